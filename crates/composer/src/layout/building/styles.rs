//! The styles that supply a building's defaults.

use reader::{Field, Table};
use source::{Code, Diagnostics, Named, Reported, Spanned};

use crate::spec::building::BuildingSpec;

/// The name of the style from which every building inherits.
pub(super) const DEFAULT_STYLE: &str = "default";

/// Named building defaults. A town's style overrides the project's style of the same name, key by key.
#[derive(Clone, Debug, Default)]
pub struct Styles<'a> {
    named: Named<&'a Field<BuildingSpec>>,
    /// The project's styles, if these are a town's.
    inherited: Option<&'a Styles<'a>>,
    /// Whether an error hides some of the styles.
    has_gaps: bool,
}

impl<'a> Styles<'a> {
    /// `inherited` are the project's styles, if `table` is a town's.
    pub fn new(
        table: &'a Field<Table<BuildingSpec>>,
        inherited: Option<&'a Self>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let named = table.named("style", diagnostics).map(|(_, style)| style);
        for style in named.values() {
            if let Some(style) = style.get()
                && let Some(span) = style.style.span()
            {
                diagnostics.error(Code::BadSpec, span, "a style cannot name another style");
            }
        }
        Self {
            named,
            inherited,
            has_gaps: table.is_bad() || inherited.is_some_and(|styles| styles.has_gaps),
        }
    }

    /// A building's own keys, then its style's, then the default style's. Fails if any is unknown.
    pub(super) fn layers(
        &self,
        building: &'a BuildingSpec,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<&'a BuildingSpec>, Reported> {
        if self.has_gaps || building.style.is_bad() {
            return Err(Reported);
        }
        let mut styles = Vec::new();
        if let Some(name) = building.style.spanned() {
            styles.extend(self.all_named(&name.value));
            if styles.is_empty() {
                return Err(self.report_unknown(name, diagnostics));
            }
        }
        styles.extend(self.all_named(DEFAULT_STYLE));
        let mut layers = vec![building];
        for style in styles {
            layers.push(style.get().ok_or(Reported)?);
        }
        Ok(layers)
    }

    /// The town's style of this name, then the project's.
    fn all_named(&self, name: &str) -> impl Iterator<Item = &'a Field<BuildingSpec>> + use<'a> {
        let own = self.named.get(name).copied();
        let inherited = self
            .inherited
            .and_then(|styles| styles.named.get(name).copied());
        [own, inherited].into_iter().flatten()
    }

    /// Reports a name that no style has, with suggestions from both tables.
    fn report_unknown(&self, name: &Spanned<String>, diagnostics: &mut Diagnostics) -> Reported {
        let mut candidates = Named::new();
        for styles in [self.inherited, Some(self)].into_iter().flatten() {
            for similar in styles.named.similar(&name.value) {
                candidates.insert(similar, ());
            }
        }
        candidates.find(name, "style", diagnostics);
        Reported
    }
}
