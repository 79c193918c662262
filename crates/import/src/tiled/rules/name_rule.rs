//! What the entries of `solid` and `ignore` in the `[tiled]` table share: a pattern for a name, and a record
//! of whether it has matched anything.

use std::sync::atomic::{AtomicBool, Ordering};

use reader::List;
use source::{Code, Diagnostics, Reported, Span, Spanned};

use super::wildcard::Wildcard;

/// The name in an entry such as `layer:Walls` or `cave#12`.
pub(super) struct NameRule {
    pub pattern: Wildcard,
    /// `None` for a built-in default, which is in no file.
    pub span: Option<Span>,
    /// Atomic, since the maps are read in parallel.
    is_used: AtomicBool,
}

impl NameRule {
    pub(super) fn new(pattern: Wildcard, span: Option<Span>) -> Self {
        Self {
            pattern,
            span,
            is_used: AtomicBool::new(false),
        }
    }

    pub(super) fn mark_used(&self) {
        self.is_used.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_used(&self) -> bool {
        self.is_used.load(Ordering::Relaxed)
    }

    /// Whether the rule matches `name`. A match marks the rule as used.
    pub(super) fn apply(&self, name: &str) -> bool {
        let matches = self.pattern.matches(name);
        if matches {
            self.mark_used();
        }
        matches
    }

    /// An entry that matches nothing is probably misspelt, and would let errors pass in silence.
    pub(super) fn report_if_unused(&self, diagnostics: &mut Diagnostics) {
        if !self.is_used()
            && let Some(span) = self.span
        {
            let message = "this matches nothing in any of the maps";
            diagnostics.warning(Code::UnknownName, span, message);
        }
    }
}

/// A name rule with its prefix: the part of the entry before the name, such as `layer` or `cave`.
pub(super) struct PrefixedRule<Prefix> {
    pub prefix: Prefix,
    pub name: NameRule,
}

/// Parses a list of entries. `split` divides an entry into its prefix and its name, and `form` tells the user
/// what an entry should look like.
pub(super) fn parse_list<Prefix>(
    list: &List<String>,
    split: fn(&str) -> Option<(Prefix, &str)>,
    form: &str,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<PrefixedRule<Prefix>>, Reported> {
    let mut rules = Vec::new();
    let mut is_valid = !list.has_gaps();
    for entry in list.entries() {
        match parse_entry(entry, split, form) {
            Ok(rule) => rules.push(rule),
            Err(message) => {
                diagnostics.error(Code::BadSpec, entry.span, message);
                is_valid = false;
            }
        }
    }
    if is_valid { Ok(rules) } else { Err(Reported) }
}

fn parse_entry<Prefix>(
    entry: &Spanned<String>,
    split: fn(&str) -> Option<(Prefix, &str)>,
    form: &str,
) -> Result<PrefixedRule<Prefix>, String> {
    match split(&entry.value) {
        Some((prefix, name)) if !name.trim().is_empty() => Ok(PrefixedRule {
            prefix,
            name: NameRule::new(Wildcard::new(name)?, Some(entry.span)),
        }),
        _ => Err(format!("this should be {form}")),
    }
}
