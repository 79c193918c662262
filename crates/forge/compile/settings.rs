//! The spec of `forge.toml`.

use atlas::Packing;
use composer::BuildingSpec;
use export::Export;
use export::path::NOT_SEASONS;
use kit::LookKeys;
use reader::{Field, List, Table, TextOr};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Code, Diagnostics, Named, Severity, Spanned, check_name, fold};

use super::options::OutputOptions;
use super::story::{FlagSpec, KeySpec, StorySpec};

pub(crate) const SETTINGS_FILE: &str = "forge.toml";

const DEFAULT_COLUMNS: i32 = 16;
const MAX_COLUMNS: i32 = 2048;
const MAX_EXTRUDE: i32 = 8;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Settings {
    /// A folder under kits/, or the built-in "village".
    pub kit: Field<String>,
    /// Seasons of the kit, for each of which every town ships one more atlas.
    seasons: List<String>,
    /// The output folder.
    pub out: Field<String>,
    /// The destination where a new game begins.
    pub start: Field<String>,
    /// Destinations where the game's scripts may also put the walker.
    pub entries: List<String>,
    /// Destinations that the game resolves itself.
    pub external: List<String>,
    /// The condition that finishes the game.
    goal: Field<String>,
    /// Each flag's value in a new game, or "game" for one that the game's scripts change.
    flags: Field<Table<FlagSpec>>,
    /// Each key: where it lies, "game", or a table.
    keys: Field<Table<TextOr<KeySpec>>>,
    /// The look of the walker in `forge play`: a name, or a table that puts one together.
    pub walker: Field<TextOr<LookKeys>>,
    /// Formats to ship beside the JSON.
    exports: List<Export>,
    /// How atlases are laid out.
    atlas: Field<AtlasSettings>,
    /// Maps drawn in Tiled, to check too.
    pub tiled: Field<import::tiled::Settings>,
    /// Defaults for buildings, in every town.
    pub styles: Field<Table<BuildingSpec>>,
    /// `"allow"`, `"warn"` or `"deny"` for each code that is a lint.
    lints: Field<Table<Level>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct AtlasSettings {
    /// Tiles in a row.
    columns: Field<i32>,
    /// Repeats of the edge pixels round each tile.
    extrude: Field<i32>,
    /// One atlas for all maps.
    shared: Field<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Level {
    Allow,
    Warn,
    Deny,
}

impl Level {
    /// `None` for a lint that is not reported at all.
    fn severity(self) -> Option<Severity> {
        match self {
            Self::Allow => None,
            Self::Warn => Some(Severity::Warning),
            Self::Deny => Some(Severity::Error),
        }
    }
}

impl Settings {
    pub(super) fn story_spec(&self) -> StorySpec<'_> {
        StorySpec {
            flags: &self.flags,
            keys: &self.keys,
            goal: &self.goal,
        }
    }

    /// The entries of `seasons` that have no error.
    pub(super) fn seasons(&self, diagnostics: &mut Diagnostics) -> Vec<Spanned<String>> {
        let mut seasons = Named::<&Spanned<String>>::new();
        for name in self.seasons.entries() {
            if let Some(first) = seasons.get(&name.value) {
                diagnostics.duplicate("season", name, first.span);
            } else if let Some(word) = NOT_SEASONS.iter().find(|word| **word == fold(&name.value)) {
                let message = format!(
                    "no season may be named `{word}`, which forge's own files are named by"
                );
                diagnostics.error(Code::BadSpec, name.span, message);
            } else if check_name("season", name, diagnostics) {
                seasons.insert(&name.value, name);
            }
        }
        seasons.values().map(|name| (*name).clone()).collect()
    }

    /// A value with an error falls back to its default.
    pub(super) fn output_options(&self, diagnostics: &mut Diagnostics) -> OutputOptions {
        let defaults = AtlasSettings::default();
        let atlas = self.atlas.get().unwrap_or(&defaults);
        let mut number = |field: &Field<i32>, key, range, default| {
            let value = field.within(key, range, default, Code::BadSpec, diagnostics);
            value.unwrap_or(default) as usize
        };
        OutputOptions {
            packing: Packing {
                columns: number(&atlas.columns, "columns", [1, MAX_COLUMNS], DEFAULT_COLUMNS),
                extrude: number(&atlas.extrude, "extrude", [0, MAX_EXTRUDE], 0),
            },
            has_shared_atlas: atlas.shared.unwrap_or(false),
            exports: self.exports.entries().map(|export| export.value).collect(),
        }
    }

    /// The severity that `[lints]` gives to each code that it names. `None` means that the lint is turned
    /// off.
    pub(crate) fn lint_levels(
        &self,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(Code, Option<Severity>)> {
        let lint_names: Vec<String> = Code::LINTS.iter().map(Code::to_string).collect();
        let mut levels = Vec::new();
        for (name, level) in self.lints.pairs() {
            let folded = fold(&name.value);
            let Some(index) = lint_names.iter().position(|lint| *lint == folded) else {
                let message = format!("`{}` is not a code whose level can be set", name.value);
                diagnostics
                    .error(Code::BadSpec, name.span, message)
                    .note("the codes of the gate are always errors")
                    .suggest(&name.value, lint_names.iter().map(String::as_str));
                continue;
            };
            if let Some(level) = level.get() {
                levels.push((Code::LINTS[index], level.severity()));
            }
        }
        levels
    }
}
