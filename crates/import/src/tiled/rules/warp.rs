//! The key `warp` of the `[tiled]` table: recognising a warp, and where it leads, by its Tiled properties.
//!
//! `warp` pairs patterns for property names, in which `*` stands for any text, with patterns for their
//! values, which capture `{map}` and perhaps `{x}` and `{y}` or `{spot}`.

use reader::{Field, Table};
use source::{Code, Diagnostics, Reported, Span, Spanned};

use super::value_pattern::{Captured, Placeholder, ValuePattern};
use super::wildcard::Wildcard;
use crate::tiled::parse::Property;

/// The names and values that forge's own export writes.
const DEFAULT_PATTERNS: [(&str, &str); 3] =
    [("map", "{map}"), ("land_x", "{x}"), ("land_y", "{y}")];

/// What the patterns have found in some properties.
#[derive(Clone)]
pub(crate) enum WarpMatch {
    /// Every pattern matches.
    Complete {
        map: String,
        /// What follows the map's name in a destination: `#X,Y`, `#SPOT`, or no text.
        suffix: String,
    },
    /// The pattern with `{map}` matches, and some other does not.
    MapOnly {
        map: String,
        /// False if the property may have matched by accident.
        is_meant_as_warp: bool,
    },
    /// Something looks like a warp, but names no map.
    NearMiss {
        /// The end of a warning's sentence, whose subject is the object, tile or layer that has the
        /// properties.
        complaint: String,
    },
}

/// One key of `warp` with its value.
struct PropertyPattern {
    name: Wildcard,
    value: ValuePattern,
}

impl PropertyPattern {
    fn new(name: &str, value: &str) -> Result<Self, String> {
        Ok(Self {
            name: Wildcard::new(name)?,
            value: ValuePattern::new(value)?,
        })
    }

    /// This pattern's first match among `properties`. If `partner` is in an item of a list property, the
    /// list's other items are skipped. A name in which the stars stand for `star_text` is tried first, so
    /// that `x2` is paired with `map2`.
    fn capture_beside<'a>(
        &self,
        properties: &[&'a Property],
        partner: &Property,
        star_text: &str,
    ) -> Option<Captured<'a>> {
        let mut fitting = self.name.select(properties);
        fitting.retain(|property| property.is_in_same_item(partner));
        fitting.sort_by_key(|property| self.name.star_text(&property.name) != star_text);
        fitting
            .into_iter()
            .find_map(|property| self.value.search(&property.value).matches.first().copied())
    }
}

/// The patterns of `warp`, all of which a warp must match.
pub(crate) struct WarpRules {
    /// The pattern that captures `{map}`.
    map_pattern: PropertyPattern,
    others: Vec<PropertyPattern>,
}

impl WarpRules {
    pub(super) fn new(
        table: &Field<Table<String>>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let mut patterns = compile_patterns(table, diagnostics)?;
        let Some(index) = map_pattern_index(&patterns) else {
            let message =
                "`warp` must capture `{map}` once: alone, with `{x}` and `{y}`, or with `{spot}`";
            let span = table.span().unwrap_or_default();
            return Err(diagnostics.error(Code::BadSpec, span, message).reported());
        };
        Ok(Self {
            map_pattern: patterns.remove(index),
            others: patterns,
        })
    }

    /// Whether a property of this name could be a part of a warp.
    pub(crate) fn reads_property(&self, name: &str) -> bool {
        self.map_pattern.name.matches(name)
            || self.others.iter().any(|pattern| pattern.name.matches(name))
    }

    /// Every warp that `properties` describe, and every partial match.
    pub(crate) fn matches(&self, properties: &[&Property]) -> Vec<WarpMatch> {
        let mut matches = Vec::new();
        if properties.is_empty() {
            return matches;
        }
        let pattern = &self.map_pattern;
        // If the value pattern does not begin with plain text, an exact property name is the only sign that a
        // value was meant to match.
        let is_told_by_name = pattern.name.is_literal() && !pattern.value.has_prefix();
        for property in pattern.name.select(properties) {
            let mut findings = pattern.value.search(&property.value);
            let value = property.value.trim();
            if is_told_by_name && findings.matches.is_empty() && !value.is_empty() {
                findings.near_misses.push(value);
            }
            for text in findings.near_misses {
                let name = &property.name;
                let complaint =
                    format!("has `{text:.60}` in `{name}`, which does not fit the pattern");
                matches.push(WarpMatch::NearMiss { complaint });
            }
            for captured in findings.matches {
                matches.push(self.complete(properties, property, captured));
            }
        }
        if matches.is_empty() && self.has_landing(properties) {
            let complaint = "has a place to land on but names no map".to_owned();
            matches.push(WarpMatch::NearMiss { complaint });
        }
        matches
    }

    /// Adds what the other patterns capture to what was `captured` from `map_property`.
    fn complete<'a>(
        &self,
        properties: &[&'a Property],
        map_property: &Property,
        mut captured: Captured<'a>,
    ) -> WarpMatch {
        let map = captured.map.unwrap_or_default().to_owned();
        let star_text = self.map_pattern.name.star_text(&map_property.name);
        let mut unmatched = Vec::new();
        for pattern in &self.others {
            match pattern.capture_beside(properties, map_property, &star_text) {
                Some(more) => captured = captured.or(more),
                None => unmatched.push(&pattern.value),
            }
        }
        if unmatched.is_empty() {
            let suffix = destination_suffix(captured);
            return WarpMatch::Complete { map, suffix };
        }
        // A pattern that captures nothing only serves to tell warps from other objects. If such a pattern
        // fails, the properties are not those of a warp.
        let is_something_else = unmatched.iter().any(|value| !value.captures_anything());
        let is_specific = self.map_pattern.name.is_literal() || self.map_pattern.value.has_prefix();
        WarpMatch::MapOnly {
            is_meant_as_warp: is_specific && !is_something_else && !map.is_empty(),
            map,
        }
    }

    /// Whether `properties` give a place to land on: one of `others` captures something, and all of `others`
    /// match properties by a name that has no star.
    fn has_landing(&self, properties: &[&Property]) -> bool {
        let no_partner = Property::default();
        let captures = |pattern: &PropertyPattern| pattern.value.captures_anything();
        let matches = |pattern: &PropertyPattern| {
            pattern.name.is_literal()
                && pattern
                    .capture_beside(properties, &no_partner, "")
                    .is_some()
        };
        self.others.iter().any(captures) && self.others.iter().all(matches)
    }
}

fn compile_patterns(
    table: &Field<Table<String>>,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<PropertyPattern>, Reported> {
    let written = written_patterns(table)?;
    let mut patterns = Vec::new();
    for (name, value) in &written {
        match PropertyPattern::new(name, value.value) {
            Ok(pattern) => patterns.push(pattern),
            Err(message) => {
                diagnostics.error(Code::BadSpec, value.span, message);
            }
        }
    }
    if patterns.len() < written.len() {
        return Err(Reported);
    }
    Ok(patterns)
}

/// The names and values of the table, or the defaults.
fn written_patterns(table: &Field<Table<String>>) -> Result<Vec<(&str, Spanned<&str>)>, Reported> {
    let mut written = Vec::new();
    match table {
        Field::Bad => return Err(Reported),
        Field::Unset => {
            for (name, value) in DEFAULT_PATTERNS {
                written.push((name, Spanned::new(value, Span::default())));
            }
        }
        Field::Set(_) => {
            for (name, value) in table.pairs() {
                let value = value.spanned().ok_or(Reported)?;
                written.push((&name.value, value.with(&value.value)));
            }
        }
    }
    Ok(written)
}

/// Which pattern captures `{map}`. `None` unless the patterns capture exactly one destination.
fn map_pattern_index(patterns: &[PropertyPattern]) -> Option<usize> {
    let count = |placeholder| {
        let values = patterns.iter().map(|pattern| &pattern.value);
        values.filter(|value| value.captures(placeholder)).count()
    };
    let xs = count(Placeholder::X);
    let ys = count(Placeholder::Y);
    let spots = count(Placeholder::Spot);
    let has_one_landing_at_most = xs == ys && xs + spots <= 1;
    if count(Placeholder::Map) != 1 || !has_one_landing_at_most {
        return None;
    }
    patterns
        .iter()
        .position(|pattern| pattern.value.captures(Placeholder::Map))
}

fn destination_suffix(captured: Captured) -> String {
    if let (Some(x), Some(y)) = (captured.x, captured.y) {
        return format!("#{x},{y}");
    }
    match captured.spot {
        Some(spot) if !spot.is_empty() => format!("#{spot}"),
        _ => String::new(),
    }
}
