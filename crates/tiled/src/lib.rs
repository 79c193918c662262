//! Maps drawn by hand in Tiled, read as far as the gate needs them: what is solid, the warps, and named places.

mod data;
mod drawing;
mod element;
mod json;
mod library;
mod link;
mod pattern;
mod settings;
mod shape;
mod xml;

use std::collections::BTreeSet;
use std::io;

use globset::GlobBuilder;
use rayon::prelude::*;
use world::{At, Code, Faults, Files, Map, Named, Source, Sources, Span};

use crate::drawing::Drawing;
use crate::library::Library;
pub use crate::settings::Settings;

/// What lies round the maps that are read.
pub struct Project<'a> {
    pub files: &'a dyn Files,
    /// forge's own.
    pub maps: &'a [&'a Map],
    pub externals: &'a Named<()>,
    pub is_exported: &'a dyn Fn(&str) -> bool,
}

/// The maps that a `[tiled]` table names, in order of path. Nothing if the table is at fault.
pub fn read(
    settings: &At<Settings>,
    project: &Project,
    sources: &mut Sources,
    faults: &mut Faults,
) -> io::Result<Option<Vec<Map>>> {
    let (rules, paths) = (settings.value.rules(faults), find(settings, project, faults)?);
    let Some((rules, paths)) = rules.zip(paths) else { return Ok(None) };
    let texts: Vec<Source> =
        paths.par_iter().map(|path| Source::load(project.files, path)).collect::<io::Result<_>>()?;
    let files: Vec<_> = texts.into_iter().map(|text| sources.add(text)).collect();
    let (library, sources) = (Library::new(project.files), &*sources);
    let draw = |file: &world::FileId| {
        let mut faults = Faults::default();
        (Drawing::read(*file, sources, &rules, &library, &mut faults), faults)
    };
    let (drawings, found): (Vec<_>, Vec<_>) = files.par_iter().map(draw).unzip();
    found.into_iter().for_each(|found| faults.append(found));
    Ok(Some(link::link(drawings.into_iter().flatten().collect(), &rules, project, sources, faults)))
}

fn find(settings: &At<Settings>, project: &Project, faults: &mut Faults) -> io::Result<Option<BTreeSet<String>>> {
    let (patterns, errors) = (&settings.value.maps, faults.errors());
    let mut refuse = |span: Span, why: String| _ = faults.error(Code::BadSpec, span, why);
    if patterns.entries().next().is_none() && !patterns.has_gaps() {
        refuse(settings.span, "`maps` must list the files to check, as in [\"maps/**/*.tmx\"]".to_owned());
    }
    let mut paths = BTreeSet::new();
    for pattern in patterns.entries() {
        let text = library::beside("", &pattern.value);
        let glob = match GlobBuilder::new(&text).case_insensitive(true).literal_separator(true).build() {
            Ok(glob) => glob.compile_matcher(),
            Err(error) => {
                refuse(pattern.span, error.kind().to_string());
                continue;
            }
        };
        let fixed = text.split(['*', '?', '[', '{']).next().unwrap_or_default();
        let mut found = project.files.list(fixed.rsplit_once('/').map_or("", |(folder, _)| folder))?;
        let is_map =
            |path: &str| [".tmx", ".tmj", ".json", ".xml"].iter().any(|ending| path.to_lowercase().ends_with(ending));
        found.retain(|path| glob.is_match(path) && is_map(path) && !(project.is_exported)(path));
        if found.is_empty() {
            refuse(pattern.span, format!("no map's file matches `{text}`"));
        }
        paths.extend(found);
    }
    Ok((faults.errors() == errors && !patterns.has_gaps()).then_some(paths))
}
