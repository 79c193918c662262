//! Finding and parsing the spec of every town and interior.

use std::io;

use composer::{MISPLACED_STORY_KEYS, SharedKeys};
use interiors::InteriorSpec;
use rayon::prelude::*;
use reader::read_with_help;
use runtime::MapKind;
use source::{
    Code, Diagnostics, FileId, Files, Name, Named, Source, Sources, Span, Spanned, check_name,
    composed,
};
use town::TownSpec;
use world::Destination;

const FOLDERS: [(&str, MapKind); 2] = [("towns", MapKind::Town), ("interiors", MapKind::Interior)];

/// A map's file, parsed.
pub(super) struct MapSpec {
    pub name: Name,
    pub kind: MapKind,
    pub file: FileId,
    pub body: SpecBody,
    /// The span of its `draft = true`, if it has one. A draft is neither checked nor shipped.
    pub draft: Option<Span>,
    /// Kept apart from the project's diagnostics, since a draft's errors must not fail the build.
    pub diagnostics: Diagnostics,
}

pub(super) enum SpecBody {
    Town(Box<Spanned<TownSpec>>),
    Interior(Box<Spanned<InteriorSpec>>),
    Unparsable,
}

/// A map's file, not yet parsed.
pub(super) struct MapFile {
    name: Name,
    kind: MapKind,
    source: Source,
}

/// Every spec under `towns` and `interiors`, in order of name.
pub(super) fn load_all(files: &dyn Files) -> io::Result<Vec<MapFile>> {
    let mut found = Vec::new();
    for (folder, kind) in FOLDERS {
        for path in files.list(folder)? {
            if let Some(name) = map_name(&path) {
                found.push((name, kind, path));
            }
        }
    }
    found.sort_by(|(first, ..), (second, ..)| first.cmp(second));
    found
        .into_par_iter()
        .map(|(name, kind, path)| {
            let source = Source::load(files, &path)?;
            Ok(MapFile { name, kind, source })
        })
        .collect()
}

pub(super) fn parse_all(files: Vec<MapFile>, sources: &mut Sources) -> Vec<MapSpec> {
    let mut added = Vec::new();
    for MapFile { name, kind, source } in files {
        added.push((name, kind, sources.add(source)));
    }
    added
        .into_par_iter()
        .map(|(name, kind, file)| MapSpec::parse(name, kind, file, sources))
        .collect()
}

/// The interiors that others name in `layout`.
pub(super) fn parents(specs: &[MapSpec]) -> Named<()> {
    let interiors = specs.iter().filter_map(MapSpec::interior);
    let names = interiors.filter_map(InteriorSpec::parent);
    names.map(|name| (&name.value, ())).collect()
}

/// The name of the map in a file. `None` if the file is not TOML.
fn map_name(path: &str) -> Option<Name> {
    let file_name = path.rsplit('/').next()?;
    let (stem, ending) = file_name.rsplit_once('.')?;
    if !ending.eq_ignore_ascii_case("toml") {
        return None;
    }
    Some(composed(stem.trim()).into())
}

impl MapSpec {
    fn parse(name: Name, kind: MapKind, file: FileId, sources: &Sources) -> Self {
        let mut diagnostics = Diagnostics::default();
        check_map_name(&name, Span::top(file), &mut diagnostics);

        let body = match kind {
            MapKind::Town => read_with_help(sources, file, MISPLACED_STORY_KEYS, &mut diagnostics)
                .map(|spec| SpecBody::Town(Box::new(spec))),
            MapKind::Interior => {
                read_with_help(sources, file, MISPLACED_STORY_KEYS, &mut diagnostics)
                    .map(|spec| SpecBody::Interior(Box::new(spec)))
            }
        };
        let body = body.unwrap_or(SpecBody::Unparsable);

        let draft_field = match &body {
            SpecBody::Town(spec) => spec.value.shared.draft.clone(),
            SpecBody::Interior(spec) => spec.value.shared.draft.clone(),
            SpecBody::Unparsable => reader::salvage_bool(sources, file, "draft"),
        };
        let draft = match draft_field.spanned() {
            Some(is_draft) if is_draft.value => Some(is_draft.span),
            _ => None,
        };
        Self {
            name,
            kind,
            file,
            body,
            draft,
            diagnostics,
        }
    }

    /// `None` if the file cannot be parsed.
    pub(super) fn shared(&self) -> Option<&SharedKeys> {
        match &self.body {
            SpecBody::Town(spec) => Some(&spec.value.shared),
            SpecBody::Interior(spec) => Some(&spec.value.shared),
            SpecBody::Unparsable => None,
        }
    }

    pub(super) fn town(&self) -> Option<&TownSpec> {
        match &self.body {
            SpecBody::Town(spec) => Some(&spec.value),
            _ => None,
        }
    }

    pub(super) fn interior(&self) -> Option<&InteriorSpec> {
        match &self.body {
            SpecBody::Interior(spec) => Some(&spec.value),
            _ => None,
        }
    }
}

fn check_map_name(name: &str, span: Span, diagnostics: &mut Diagnostics) {
    let is_well_formed = check_name("map", &Spanned::new(name.to_owned(), span), diagnostics);
    if is_well_formed && !Destination::can_name(name) {
        let message = format!("`{name}` is a word of destinations, so no map may be named so");
        diagnostics.error(Code::BadSpec, span, message);
    }
}
