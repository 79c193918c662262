//! The `[tiled]` table of `forge.toml`.

use std::sync::atomic::{AtomicBool, Ordering};

use schemars::JsonSchema;
use serde::Deserialize;
use world::{At, Code, Faults, Key, List, Span, Table, fold};

use crate::pattern::Patterns;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// Patterns for the files to check, such as "maps/**/*.tmx".
    pub(crate) maps: List<String>,
    /// What blocks a walker: "layer:NAME", "object:TYPE" or "tile:PROPERTY".
    solid: List<String>,
    /// Patterns from property names to values, which capture {map} with {x} and {y} or {spot}.
    warp: Key<Table<String>>,
    /// How warps name a map: "stem", "path" or "property:NAME".
    name: Key<String>,
    /// Warps to leave alone, as "MAP#OBJECT_ID".
    ignore: List<String>,
}

pub(crate) enum Naming {
    Stem,
    Path,
    Property(String),
}

/// An entry of `solid` or `ignore`, in two folded parts.
pub(crate) struct Entry {
    sort: String,
    name: String,
    /// Nothing for a default.
    span: Option<Span>,
    is_used: AtomicBool,
}

pub(crate) struct Entries(Vec<Entry>);

impl Entries {
    fn new(
        list: &List<String>,
        mark: char,
        is_sort: impl Fn(&str) -> bool,
        form: &str,
        faults: &mut Faults,
    ) -> Option<Self> {
        let mut entry = |text: &At<String>| {
            let parts = text.value.rsplit_once(mark).filter(|_| mark == '#').or(text.value.split_once(mark));
            let parts = parts.map(|(sort, name)| (fold(sort).into_owned(), fold(name).into_owned()));
            let Some((sort, name)) = parts.filter(|(sort, name)| is_sort(sort) && !name.is_empty()) else {
                faults.error(Code::BadSpec, text.span, format!("this should be {form}"));
                return None;
            };
            Some(Entry { sort, name, span: Some(text.span), is_used: false.into() })
        };
        let entries: Vec<_> = list.entries().map(&mut entry).collect();
        entries.into_iter().collect::<Option<_>>().filter(|_| !list.has_gaps()).map(Self)
    }

    pub(crate) fn has(&self, sort: &str, name: &str) -> bool {
        let found = self.0.iter().filter(|entry| entry.sort == fold(sort) && entry.name == fold(name));
        found.inspect(|entry| entry.is_used.store(true, Ordering::Relaxed)).count() > 0
    }

    /// An entry that nothing matches is probably misspelt, and would let faults pass in silence.
    pub(crate) fn report_unused(&self, faults: &mut Faults) {
        for span in self.0.iter().filter(|entry| !entry.is_used.load(Ordering::Relaxed)).filter_map(|entry| entry.span)
        {
            faults.warning(Code::UnknownName, span, "this matches nothing in any of the maps");
        }
    }
}

pub(crate) struct Rules {
    pub solid: Entries,
    pub ignore: Entries,
    pub warp: Patterns,
    pub naming: Naming,
}

impl Settings {
    pub(crate) fn rules(&self, faults: &mut Faults) -> Option<Rules> {
        let form = "`layer:NAME`, `object:TYPE` or `tile:PROPERTY`";
        let solid = Entries::new(&self.solid, ':', |sort| matches!(sort, "layer" | "object" | "tile"), form, faults);
        let ignore =
            Entries::new(&self.ignore, '#', |_| true, "`MAP#ID`, with an object's id or a layer's name", faults);
        let warp = Patterns::new(&self.warp, faults);
        let name = self.name.get().map_or("stem".into(), |name| fold(name));
        let naming = match (&*name, name.split_once(':')) {
            ("stem", _) if !self.name.is_bad() => Naming::Stem,
            ("path", _) => Naming::Path,
            (_, Some((word, name))) if word.trim() == "property" => Naming::Property(name.trim().to_owned()),
            _ => {
                faults.error(Code::BadSpec, self.name.span()?, "`name` is `stem`, `path` or `property:NAME`");
                return None;
            }
        };
        let mut solid = solid?;
        if solid.0.is_empty() {
            solid.0.push(Entry {
                sort: "layer".to_owned(),
                name: "collision".to_owned(),
                span: None,
                is_used: false.into(),
            });
        }
        Some(Rules { solid, ignore: ignore?, warp: warp?, naming })
    }
}
