//! Warnings for picture keys that were read and had no effect.
//!
//! Whatever draws with a key marks it as used, and every key left over is reported. So a
//! combination that nobody thought of is still caught.

use rustc_hash::FxHashSet;
use source::{Named, Span, Spanned};

use crate::load::checks::season::check_added_ramps;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::ink::Ramp;
use crate::spec::picture::ArtKeys;

/// Which picture keys have had an effect.
pub(crate) struct UsedKeys<'a> {
    /// The tables that pictures were made from.
    watched: Vec<&'a ArtKeys>,
    /// The spans of the keys that have been used. A key that has been reported is added too, so
    /// that a table which many pieces share is reported once.
    spans: FxHashSet<Span>,
    /// The kit's ramps, if it is in a season of the project's, which may add one that nothing uses.
    ramps: Option<Named<Ramp>>,
}

impl<'a> UsedKeys<'a> {
    pub(super) fn new(ramps: Option<Named<Ramp>>) -> Self {
        Self {
            watched: Vec::new(),
            spans: FxHashSet::default(),
            ramps,
        }
    }

    /// Adds a table to those that [`report_all`](Self::report_all) goes through.
    pub(crate) fn watch(&mut self, keys: &'a ArtKeys) {
        self.watched.push(keys);
    }

    pub(crate) fn mark(&mut self, span: Span) {
        self.spans.insert(span);
    }

    /// Marks a key as used if it is given, and returns it.
    pub(crate) fn read<'k, T>(&mut self, key: Option<&'k Spanned<T>>) -> Option<&'k Spanned<T>> {
        let key = key?;
        self.mark(key.span);
        Some(key)
    }

    /// Reports the unused keys of every watched table, and a season's unused ramps. Call it after every piece has been made.
    pub(crate) fn report_all(&mut self, reporter: &mut Reporter) {
        for keys in std::mem::take(&mut self.watched) {
            self.report(keys, why_key_is_unused, reporter);
        }
        if let Some(ramps) = &self.ramps {
            check_added_ramps(ramps, reporter);
        }
    }

    /// Reports the unused keys of one table. `why` gives the reason for a key's name.
    pub(crate) fn report(
        &mut self,
        keys: &ArtKeys,
        why: impl Fn(&str) -> &'static str,
        reporter: &mut Reporter,
    ) {
        for (key, span) in keys.spans() {
            let Some(span) = span else {
                continue;
            };
            let is_key_unused = self.spans.insert(span);
            if is_key_unused {
                reporter.no_effect(key, Some(span), why(key));
            }
            for (entry, _) in keys.entries_of(key) {
                let is_entry_unused = self.spans.insert(entry.span);
                if is_entry_unused && !is_key_unused {
                    reporter.no_effect(&entry.value, Some(entry.span), why_entry_is_unused(key));
                }
            }
        }
    }
}

/// Says when a key would have an effect.
fn why_key_is_unused(key: &str) -> &'static str {
    match key {
        "rect" => "it takes a part of an `image`",
        "tile" => "it takes a tile of an `image`",
        "tiles" => "it takes tiles of an `image`, where there is no `tile`",
        "margin" | "spacing" => {
            "it counts for `tile` and `tiles`, and for a terrain's sheet that has room for it"
        }
        "lit_image" => "it goes with an `image`; `pixels` glow by `lit`",
        "frames" => {
            "of a file with frames of its own it takes the first so many, and the file has not that many"
        }
        "ms" => "the picture has only one frame",
        "variants" => {
            "only terrain, floors, props and fittings have them, and a variant has none of its own"
        }
        _ => "nothing is drawn with it",
    }
}

/// Says why one entry had no effect, in the table that is named `key`, `swap` or `lit`.
fn why_entry_is_unused(key: &str) -> &'static str {
    if key == "key" {
        "the picture has no such colour; for an `image`, a `key` names colours as \"#rrggbb\""
    } else {
        "the picture has no colour of that ramp"
    }
}
