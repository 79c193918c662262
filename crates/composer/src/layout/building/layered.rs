//! A building's own keys, with those of its styles as fallbacks. A *style* is a named table of defaults.

use reader::Field;
use source::{Code, Diagnostics, Reported, Span};

use crate::spec::building::BuildingSpec;

/// Gives each key from the first layer that has it.
pub(super) struct LayeredSpec<'a> {
    /// The building's own keys, then its style's, then the default style's.
    pub layers: Vec<&'a BuildingSpec>,
    /// The span of the building's TOML table.
    pub span: Span,
}

impl<'a> LayeredSpec<'a> {
    /// The keys that the building gives itself.
    pub(super) fn own(&self) -> &'a BuildingSpec {
        self.layers[0]
    }

    pub(super) fn get<T>(&self, key: impl Fn(&'a BuildingSpec) -> &'a Field<T>) -> &'a Field<T> {
        Field::first(&self.layers, key)
    }

    /// Reports a broken rule. If the key at `span` is inherited, the error points at the building too.
    pub(super) fn error(
        &self,
        span: Span,
        message: impl Into<String>,
        diagnostics: &mut Diagnostics,
    ) -> Reported {
        let diagnostic = diagnostics.error(Code::BadBuilding, span, message);
        let is_own =
            span.file == self.span.file && (self.span.start..=self.span.end).contains(&span.start);
        if !is_own {
            diagnostic.also(self.span, "for this building");
        }
        diagnostic.reported()
    }
}

/// The number that a building's key gives, or `default` if the key is unset. A number outside `range`
/// is an error.
pub(super) fn number_within(
    key: &Field<i32>,
    name: &str,
    range: [i32; 2],
    default: i32,
    diagnostics: &mut Diagnostics,
) -> Result<i32, Reported> {
    key.within(name, range, default, Code::BadBuilding, diagnostics)
        .ok_or(Reported)
}
