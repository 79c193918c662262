//! An `<object>`, seen together with the template that it inherits from.

use super::element::Element;
use super::error::ParseResult;

/// An object in Tiled's sense. Whatever it does not set itself is taken from its template.
#[derive(Clone, Copy)]
pub(crate) struct ObjectElement<'a> {
    pub own: &'a Element,
    /// The object in the template's file.
    pub template: Option<&'a Element>,
}

impl<'a> ObjectElement<'a> {
    pub(crate) fn without_template(own: &'a Element) -> Self {
        Self {
            own,
            template: None,
        }
    }

    /// Its own element, and then its template's.
    fn elements(self) -> impl Iterator<Item = &'a Element> {
        [Some(self.own), self.template].into_iter().flatten()
    }

    /// A measure in pixels, which is 0 if it is not given.
    pub(crate) fn pixels(self, name: &str) -> ParseResult<f64> {
        for element in self.elements() {
            if let Some(pixels) = element.pixels(name)? {
                return Ok(pixels);
            }
        }
        Ok(0.0)
    }

    pub(crate) fn name(self) -> Option<&'a str> {
        self.elements()
            .find_map(|element| element.attribute("name"))
    }

    pub(crate) fn class(self) -> Option<&'a str> {
        self.elements().find_map(Element::class)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = &'a Element> {
        self.elements().flat_map(|element| &element.children)
    }
}
