//! The `[tiled]` table of `forge.toml`, as it is written and as it is applied.

use reader::{Field, List, Table};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Code, Diagnostics, Reported, fold};

use super::ignore::IgnoreRules;
use super::solid::SolidRules;
use super::warp::WarpRules;

// The table as it is written. A doc comment here would go into the schema.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// Patterns for the files to check, such as "maps/**/*.tmx".
    pub(crate) maps: List<String>,
    /// What blocks a walker: "layer:NAME", "object:TYPE" or "tile:PROPERTY".
    pub(crate) solid: List<String>,
    /// Patterns from property names to values, which capture {map} with {x} and {y} or {spot}.
    pub(crate) warp: Field<Table<String>>,
    /// How warps name a map: "stem", "path" or "property:NAME".
    name: Field<String>,
    /// Warps to leave alone, as "MAP#ID" with an object's id or name.
    ignore: List<String>,
}

/// The settings, with their patterns compiled.
pub(crate) struct Rules {
    pub solid: SolidRules,
    pub ignore: IgnoreRules,
    pub warp: WarpRules,
    pub naming: Naming,
}

impl Rules {
    pub(crate) fn new(
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        // All are read before any may fail, so that each reports its own errors.
        let solid = SolidRules::new(&settings.solid, diagnostics);
        let ignore = IgnoreRules::new(&settings.ignore, diagnostics);
        let warp = WarpRules::new(&settings.warp, diagnostics);
        let naming = Naming::new(&settings.name, diagnostics);
        Ok(Self {
            solid: solid?,
            ignore: ignore?,
            warp: warp?,
            naming: naming?,
        })
    }
}

/// Where a map's name comes from.
pub(crate) enum Naming {
    /// Its file's name, without the ending.
    Stem,
    /// Its file's path.
    Path,
    /// The value of this property of the map.
    Property(String),
}

impl Naming {
    fn new(field: &Field<String>, diagnostics: &mut Diagnostics) -> Result<Self, Reported> {
        let written = match field {
            Field::Unset => return Ok(Self::Stem),
            Field::Bad => return Err(Reported),
            Field::Set(written) => written,
        };
        if let Some((word, property)) = written.value.split_once(':')
            && fold(word) == "property"
        {
            return Ok(Self::Property(property.trim().to_owned()));
        }
        match &*fold(&written.value) {
            "stem" => Ok(Self::Stem),
            "path" => Ok(Self::Path),
            _ => {
                let message = "`name` is `stem`, `path` or `property:NAME`";
                let error = diagnostics.error(Code::BadSpec, written.span, message);
                Err(error.reported())
            }
        }
    }
}
