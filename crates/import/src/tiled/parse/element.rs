//! One tree for both of Tiled's formats, XML and JSON. It uses the XML format's tag and attribute names.

use std::ops::Range;
use std::str::FromStr;

use super::error::{ParseError, ParseResult};
use super::property::{Property, properties_named};

/// Measures in pixels stay below this, so that sums of them cannot overflow.
const PIXEL_LIMIT: f64 = 1e9;

/// How many characters of an element's first line a message underlines.
const MAX_UNDERLINED: usize = 120;

pub(crate) fn is_in_pixel_range(pixels: f64) -> bool {
    pixels.abs() < PIXEL_LIMIT
}

/// A map, a layer, an object, a tileset or the like.
///
/// It differs from the XML in two ways: a layer itself holds what the XML has in its `<data>`, and
/// properties are a flat list rather than children.
#[derive(Debug, Default)]
pub(crate) struct Element {
    pub tag: String,
    /// Names and values.
    pub(super) attributes: Vec<(String, String)>,
    pub properties: Vec<Property>,
    pub children: Vec<Element>,
    pub text: String,
    /// Where messages about it point: its first line in the file.
    pub bytes: Range<usize>,
}

impl Element {
    /// An empty element that begins at the byte `start` of `file_text`.
    pub(super) fn new(tag: String, file_text: &str, start: usize) -> Self {
        let length: usize = file_text[start..]
            .chars()
            .take(MAX_UNDERLINED)
            .take_while(|letter| !matches!(letter, '\r' | '\n'))
            .map(char::len_utf8)
            .sum();
        Self {
            tag,
            bytes: start..start + length,
            ..Self::default()
        }
    }

    /// An attribute, trimmed. An empty attribute is `None`, since Tiled's JSON has an empty string where its
    /// XML leaves the attribute out.
    pub(crate) fn attribute(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(known, _)| known == name)?;
        let value = value.trim();
        if value.is_empty() { None } else { Some(value) }
    }

    pub(crate) fn number<T: FromStr>(&self, name: &str) -> ParseResult<Option<T>> {
        let Some(text) = self.attribute(name) else {
            return Ok(None);
        };
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(self.error(format!("`{text}` is no number that `{name}` can be"))),
        }
    }

    pub(crate) fn required_number<T: FromStr>(&self, name: &str) -> ParseResult<T> {
        self.number(name)?
            .ok_or_else(|| self.error(format!("this {} has no `{name}`", self.tag)))
    }

    /// A number that is a measure in pixels.
    pub(crate) fn pixels(&self, name: &str) -> ParseResult<Option<f64>> {
        let pixels = self.number(name)?;
        if pixels.is_some_and(|pixels| !is_in_pixel_range(pixels)) {
            let message = format!("this {}'s `{name}` is out of all range", self.tag);
            return Err(self.error(message));
        }
        Ok(pixels)
    }

    /// The class of an object or a tile. Tiled 1.9 wrote it as `class`, and all other versions as `type`.
    pub(crate) fn class(&self) -> Option<&str> {
        self.attribute("class").or(self.attribute("type"))
    }

    /// The value of a property, trimmed.
    pub(crate) fn property(&self, name: &str) -> Option<&str> {
        let property = *properties_named(&self.property_refs(), name).first()?;
        Some(property.value.trim())
    }

    /// Its properties, as a list to which inherited ones can be added.
    pub(crate) fn property_refs(&self) -> Vec<&Property> {
        self.properties.iter().collect()
    }

    pub(crate) fn children_tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The first child with a tag.
    pub(crate) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// An error that points at this element.
    pub(crate) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.bytes.clone(), message)
    }
}
