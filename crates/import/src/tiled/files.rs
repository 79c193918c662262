//! Finds and loads the files that match the glob patterns of `maps`, a key of the `[tiled]` table. A
//! pattern's *base folder* is the last folder before any wildcard.

use std::collections::BTreeSet;
use std::io;

use globset::{GlobBuilder, GlobMatcher};
use rayon::prelude::*;
use source::{Code, Diagnostics, FileId, Files, Reported, Source, Sources, Spanned};

use crate::importer::Project;
use crate::paths::{has_ending, in_folder};
use crate::tiled::rules::Settings;

const MAP_ENDINGS: [&str; 4] = ["tmx", "tmj", "json", "xml"];

/// The paths of the files to read.
#[derive(Default)]
pub(crate) struct Listing {
    /// For each pattern, the files that may be maps.
    pub matches: Vec<Spanned<Vec<String>>>,
    /// The base folders of the patterns, other than the project's root.
    pub folders: BTreeSet<String>,
    /// Tiled's `.world` files under the base folders.
    pub worlds: BTreeSet<String>,
    /// The `.tiled-project` files under the base folders.
    pub projects: BTreeSet<String>,
}

impl Listing {
    /// The files that may be maps, each once.
    pub(crate) fn maps(&self) -> BTreeSet<String> {
        self.matches
            .iter()
            .flat_map(|paths| paths.value.iter().cloned())
            .collect()
    }

    /// Adds the files of one pattern of `maps`.
    fn add_pattern(
        &mut self,
        pattern: &Spanned<String>,
        project: &Project,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Result<(), Reported>> {
        let text = in_folder("", &pattern.value);
        let glob = match compile_glob(&text) {
            Ok(glob) => glob,
            Err(error) => {
                let message = error.kind().to_string();
                let error = diagnostics.error(Code::BadSpec, pattern.span, message);
                return Ok(Err(error.reported()));
            }
        };
        let folder = base_folder(&text);
        let is_user_file = |path: &str| !(project.is_exported)(path);
        let mut maps = Vec::new();
        for path in project.files.list(folder)? {
            if has_ending(&path, &MAP_ENDINGS) && glob.is_match(&path) && is_user_file(&path) {
                maps.push(path);
            } else if has_ending(&path, &["world"]) && is_user_file(&path) {
                self.worlds.insert(path);
            } else if has_ending(&path, &["tiled-project"]) {
                self.projects.insert(path);
            }
        }
        if maps.is_empty() {
            let message = format!("no map's file matches `{text}`");
            let error = diagnostics.error(Code::BadSpec, pattern.span, message);
            return Ok(Err(error.reported()));
        }
        self.matches.push(pattern.with(maps));
        if !folder.is_empty() {
            self.folders.insert(folder.to_owned());
        }
        Ok(Ok(()))
    }
}

/// Lists the files of every pattern. The inner result is `Err` if any pattern is wrong.
pub(crate) fn list(
    settings: &Spanned<Settings>,
    project: &Project,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Listing, Reported>> {
    let patterns = &settings.value.maps;
    let mut is_valid = !patterns.has_gaps();
    if is_valid && patterns.entries().next().is_none() {
        let message = "`maps` must list the files to check, as in [\"maps/**/*.tmx\"]";
        let error = diagnostics.error(Code::BadSpec, settings.span, message);
        return Ok(Err(error.reported()));
    }
    let mut listing = Listing::default();
    for pattern in patterns.entries() {
        is_valid &= listing.add_pattern(pattern, project, diagnostics)?.is_ok();
    }
    Ok(if is_valid { Ok(listing) } else { Err(Reported) })
}

/// Reads files in parallel, and adds them to `sources` in order of path.
pub(crate) fn load(
    paths: &BTreeSet<String>,
    files: &dyn Files,
    sources: &mut Sources,
) -> io::Result<Vec<FileId>> {
    let texts: Vec<Source> = paths
        .par_iter()
        .map(|path| Source::load(files, path))
        .collect::<io::Result<_>>()?;
    Ok(texts.into_iter().map(|text| sources.add(text)).collect())
}

fn compile_glob(pattern: &str) -> Result<GlobMatcher, globset::Error> {
    let glob = GlobBuilder::new(pattern)
        .case_insensitive(true)
        .literal_separator(true)
        .build()?;
    Ok(glob.compile_matcher())
}

/// The last folder of a pattern before any wildcard.
fn base_folder(pattern: &str) -> &str {
    let fixed = pattern.split(['*', '?', '[', '{']).next();
    match fixed.unwrap_or_default().rsplit_once('/') {
        Some((folder, _)) => folder,
        None => "",
    }
}
