//! A pattern for a property's value, such as `teleport {map},{x},{y}*`.
//!
//! A value may be a script in the game's own language. An *action* is one command of such a script.

use regex::{Captures, Match, Regex};

use super::wildcard::compile_regex;

/// What scripts put between one action and the next.
const SEPARATORS: [char; 3] = ['\n', ';', '|'];

/// What a pattern may capture, by its name in braces.
#[derive(Clone, Copy)]
pub(super) enum Placeholder {
    Map,
    X,
    Y,
    Spot,
}

impl Placeholder {
    const ALL: [Self; 4] = [Self::Map, Self::X, Self::Y, Self::Spot];

    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::X => "x",
            Self::Y => "y",
            Self::Spot => "spot",
        }
    }

    fn regex(self) -> &'static str {
        match self {
            Self::X | Self::Y => "-?[0-9]+",
            Self::Map | Self::Spot => ".*?",
        }
    }
}

/// The text of each placeholder in one match.
#[derive(Clone, Copy)]
pub(super) struct Captured<'a> {
    pub map: Option<&'a str>,
    pub x: Option<&'a str>,
    pub y: Option<&'a str>,
    pub spot: Option<&'a str>,
}

impl<'a> Captured<'a> {
    /// `None` if `{x}` or `{y}` captured only a part of a run of digits in `text`.
    fn new(text: &'a str, captures: &Captures<'a>) -> Option<Self> {
        let [map, x, y, spot] = Placeholder::ALL.map(|known| captures.name(known.name()));
        for number in [x, y].into_iter().flatten() {
            if is_between_digits(text, number.start()) || is_between_digits(text, number.end()) {
                return None;
            }
        }
        let trimmed = |found: Match<'a>| found.as_str().trim();
        Some(Self {
            map: map.map(trimmed),
            x: x.map(trimmed),
            y: y.map(trimmed),
            spot: spot.map(trimmed),
        })
    }

    /// These captures, with each missing one taken from `other`.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            map: self.map.or(other.map),
            x: self.x.or(other.x),
            y: self.y.or(other.y),
            spot: self.spot.or(other.spot),
        }
    }
}

/// What a pattern finds in one value.
#[derive(Default)]
pub(super) struct Findings<'a> {
    pub matches: Vec<Captured<'a>>,
    /// The actions that have the pattern's leading plain text, but do not match the pattern.
    pub near_misses: Vec<&'a str>,
}

/// A pattern with placeholders, in which `*` stands for any text.
pub(super) struct ValuePattern {
    /// Matches a whole action.
    whole: Regex,
    /// The pattern without its outer stars, to find several matches within one action. `None` if the pattern
    /// has no `prefix` or ends in `{map}` or `{spot}`, since the bounds of a match are then ambiguous.
    repeated: Option<Regex>,
    starts_with_star: bool,
    ends_with_star: bool,
    /// The plain text that the pattern begins with, after any stars, in lower case.
    prefix: String,
    /// The [`SEPARATORS`] at which a value is split into actions: those that do not occur in the pattern.
    separators: Vec<char>,
}

impl ValuePattern {
    /// The error is a message for the user.
    pub(super) fn new(pattern: &str) -> Result<Self, String> {
        let pattern = pattern.trim();
        let whole = compile_regex(&format!("^{}$", to_regex(pattern)?))?;

        let inner = pattern.trim_matches('*');
        let prefix = inner.split(['{', '*']).next().unwrap_or_default();
        let is_open_ended = inner.ends_with("{map}") || inner.ends_with("{spot}");
        let repeated = if prefix.is_empty() || is_open_ended {
            None
        } else {
            Some(compile_regex(&to_regex(inner)?)?)
        };
        Ok(Self {
            whole,
            repeated,
            starts_with_star: pattern.starts_with('*'),
            ends_with_star: pattern.ends_with('*'),
            prefix: prefix.to_lowercase(),
            separators: SEPARATORS
                .into_iter()
                .filter(|separator| !pattern.contains(*separator))
                .collect(),
        })
    }

    pub(super) fn captures(&self, placeholder: Placeholder) -> bool {
        let mut names = self.whole.capture_names();
        names.any(|name| name == Some(placeholder.name()))
    }

    pub(super) fn captures_anything(&self) -> bool {
        Placeholder::ALL
            .into_iter()
            .any(|placeholder| self.captures(placeholder))
    }

    /// Whether the pattern begins with plain text, which makes an accidental match unlikely.
    pub(super) fn has_prefix(&self) -> bool {
        !self.prefix.is_empty()
    }

    /// Searches a value, which may be a script of several actions.
    pub(super) fn search<'a>(&self, value: &'a str) -> Findings<'a> {
        let separators = self.separators.as_slice();
        let mut findings = Findings::default();
        for action in value.split(separators).map(str::trim) {
            let matches = self.matches_in_action(action);
            if matches.is_empty() && self.begins_alike(action) {
                findings.near_misses.push(action);
            }
            findings.matches.extend(matches);
        }
        // The pattern may span several actions.
        if findings.matches.is_empty() && value.contains(separators) {
            findings.matches = self.matches_in_action(value.trim());
            if !findings.matches.is_empty() {
                findings.near_misses.clear();
            }
        }
        findings
    }

    fn matches_in_action<'a>(&self, action: &'a str) -> Vec<Captured<'a>> {
        let Some(whole) = self.whole.captures(action) else {
            return Vec::new();
        };
        if let Some(repeated) = &self.repeated {
            let matches: Vec<Captured> = repeated
                .captures_iter(action)
                .filter_map(|captures| Captured::new(action, &captures))
                .collect();
            if matches.len() > 1 || (self.ends_with_star && !matches.is_empty()) {
                return matches;
            }
        }
        match Captured::new(action, &whole) {
            Some(captured) => vec![captured],
            None => Vec::new(),
        }
    }

    fn begins_alike(&self, action: &str) -> bool {
        if !self.has_prefix() {
            return false;
        }
        let action = action.to_lowercase();
        if self.starts_with_star {
            action.contains(&self.prefix)
        } else {
            action.starts_with(&self.prefix)
        }
    }
}

/// The text of a regex, with a named group for each placeholder.
fn to_regex(pattern: &str) -> Result<String, String> {
    let mut regex = regex::escape(pattern).replace(r"\*", ".*?");
    for placeholder in Placeholder::ALL {
        let name = placeholder.name();
        let escaped = regex::escape(&format!("{{{name}}}"));
        regex = regex.replace(&escaped, &format!("(?<{name}>{})", placeholder.regex()));
    }
    if regex.contains(r"\{") {
        return Err("a pattern may capture only `{map}`, `{x}`, `{y}` and `{spot}`".to_owned());
    }
    Ok(regex)
}

/// Whether the offset `byte` lies between two digits.
fn is_between_digits(text: &str, byte: usize) -> bool {
    let (before, after) = text.as_bytes().split_at(byte);
    before.last().is_some_and(u8::is_ascii_digit) && after.first().is_some_and(u8::is_ascii_digit)
}
