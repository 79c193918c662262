//! `forge.toml`.

use std::path::{Component, Path, PathBuf};

use check::Rules;
use composer::BuildingSpec;
use serde::Deserialize;
use world::{At, Code, Destination, Faults, Key, Kind, List, Map, Severity, Span, Table, fold};

/// The folders that `out` must keep clear of.
const OWN_FOLDERS: [&str; 6] = ["towns", "interiors", "kits", "preview", ".forge", "rescued"];

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub kit: Key<String>,
    out: Key<String>,
    start: Key<String>,
    entries: List<String>,
    external: List<String>,
    keys: Key<Table<String>>,
    atlas: Key<AtlasSettings>,
    pub styles: Key<Table<BuildingSpec>>,
    lints: Key<Table<Level>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct AtlasSettings {
    columns: Key<i32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Allow,
    Warn,
    Deny,
}

/// Where a path really is, though its last parts may not exist yet.
fn real(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut real, part| {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real.canonicalize().unwrap_or(real)
    })
}

impl Settings {
    /// The output folder as written, and where it is.
    pub fn out(&self, root: &Path, top: Span, faults: &mut Faults) -> (String, PathBuf) {
        let written = self.out.get().map_or("out".to_owned(), |out| out.trim().replace('\\', "/"));
        let out = real(&root.join(&written));
        // Folded, since on most artists' disks `Towns` is `towns`.
        let folded = |path: &Path| PathBuf::from(&*fold(&path.to_string_lossy()));
        let clashes = |folder: &&str| {
            let (out, folder) = (folded(&out), folded(&real(&root.join(folder))));
            out.starts_with(&folder) || folder.starts_with(&out)
        };
        if let Some(folder) = OWN_FOLDERS.into_iter().find(clashes) {
            let message = format!("`out` may not be, hold or lie in the project's `{folder}` folder");
            faults.error(Code::BadSpec, self.out.span().unwrap_or(top), message);
        }
        (written.trim_end_matches('/').to_owned(), out)
    }

    pub fn columns(&self, faults: &mut Faults) -> usize {
        let columns =
            self.atlas.get().and_then(|atlas| atlas.columns.within("columns", [1, 2048], 16, Code::BadSpec, faults));
        columns.unwrap_or(16) as usize
    }

    pub fn rules(&self, maps: &[&Map], top: Span, faults: &mut Faults) -> Rules {
        let mut rules = Rules {
            start: if self.start.is_unset() { only_town(maps, top, faults) } else { self.start.at().cloned() },
            entries: self.entries.entries().cloned().collect(),
            incomplete: self.entries.has_gaps() || self.external.has_gaps() || self.keys.is_bad(),
            keys: self.keys.named("key", faults).map(|(_, place)| place.at().cloned()),
            levels: self.levels(faults),
            ..Rules::default()
        };
        for external in self.external.entries() {
            rules.externals.insert(&external.value, ());
        }
        rules
    }

    pub fn levels(&self, faults: &mut Faults) -> Vec<(Code, Option<Severity>)> {
        let mut levels = Vec::new();
        let names: Vec<String> = Code::LINTS.iter().map(Code::to_string).collect();
        for (name, level) in self.lints.pairs() {
            let Some(at) = names.iter().position(|known| *known == fold(&name.value)) else {
                let message = format!("`{}` is not a code whose level can be set", name.value);
                let fault =
                    faults.error(Code::BadSpec, name.span, message).note("the codes of the gate are always errors");
                fault.suggest(&name.value, names.iter().map(String::as_str));
                continue;
            };
            let severity = level.get().map(|level| match level {
                Level::Allow => None,
                Level::Warn => Some(Severity::Warning),
                Level::Deny => Some(Severity::Error),
            });
            levels.extend(severity.map(|severity| (Code::LINTS[at], severity)));
        }
        levels
    }
}

fn only_town(maps: &[&Map], top: Span, faults: &mut Faults) -> Option<At<String>> {
    let towns: Vec<_> = maps.iter().filter(|map| map.kind == Kind::Town).collect();
    match towns[..] {
        // A town with a bad name has been reported.
        [town] => return Destination::can_name(&town.name).then(|| At::new(town.name.to_string(), town.span)),
        [] => faults
            .error(Code::BadSpec, top, "there is no town to start in")
            .help("add one under towns/, or set `start`"),
        [first, ..] => faults
            .error(Code::BadSpec, top, format!("with {} towns, `start` must say where a new game begins", towns.len()))
            .help(format!("for example: start = \"{}\"", first.name)),
    };
    None
}
