//! Names in which `*` stands for any text.

use regex::{Regex, RegexBuilder};
use source::fold;

use crate::tiled::parse::{Property, properties_named};

/// Compiles the regex that a user's pattern was turned into. The error is a message for the user.
pub(super) fn compile_regex(regex: &str) -> Result<Regex, String> {
    RegexBuilder::new(regex)
        .case_insensitive(true)
        .dot_matches_new_line(true)
        .build()
        .map_err(|_| "this pattern is too long, or captures something twice".to_owned())
}

/// A pattern for a name, which matches in any letter case.
pub(super) enum Wildcard {
    /// A name without a star.
    Literal(String),
    /// A name with stars, each of which is a capture group of the regex.
    Starred(Regex),
}

impl Wildcard {
    pub(super) fn new(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if !text.contains('*') {
            return Ok(Self::literal(text));
        }
        let regex = regex::escape(text).replace(r"\*", "(.*?)");
        compile_regex(&format!("^{regex}$")).map(Self::Starred)
    }

    pub(super) fn literal(name: &str) -> Self {
        Self::Literal(name.to_owned())
    }

    /// The name as it was written. `None` if it has a star.
    pub(super) fn as_literal(&self) -> Option<&str> {
        match self {
            Self::Literal(name) => Some(name),
            Self::Starred(_) => None,
        }
    }

    pub(super) fn is_literal(&self) -> bool {
        self.as_literal().is_some()
    }

    pub(super) fn matches(&self, name: &str) -> bool {
        match self {
            Self::Literal(literal) => fold(name) == fold(literal),
            Self::Starred(regex) => regex.is_match(name.trim()),
        }
    }

    /// All the text that the stars stand for, in a name that matches.
    pub(super) fn star_text(&self, name: &str) -> String {
        if let Self::Starred(regex) = self
            && let Some(captures) = regex.captures(name.trim())
        {
            let stars = captures.iter().skip(1).flatten();
            return stars.map(|star| star.as_str()).collect();
        }
        String::new()
    }

    /// The properties whose name it matches.
    pub(super) fn select<'a>(&self, properties: &[&'a Property]) -> Vec<&'a Property> {
        match self {
            Self::Literal(name) => properties_named(properties, name),
            Self::Starred(_) => properties
                .iter()
                .copied()
                .filter(|property| self.matches(&property.name))
                .collect(),
        }
    }
}
