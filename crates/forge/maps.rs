//! Every town and interior of a project: found, read and laid out.

use std::io;

use atlas::Scene;
use composer::{Context, Painter};
use interiors::{Interior, InteriorSpec, RoomArt};
use rayon::prelude::*;
use town::{Town, TownSpec};
use world::{At, Code, Destination, Faults, FileId, Files, Kind, Map, Name, Named, Source, Sources, Span, check_name};

#[derive(Debug)]
pub enum Laid {
    Town(Town),
    Interior(Interior),
    /// Too broken to lay out.
    Unreadable(Map),
}

impl Laid {
    pub fn map(&self) -> &Map {
        match self {
            Self::Town(town) => &town.site.map,
            Self::Interior(interior) => &interior.site.map,
            Self::Unreadable(map) => map,
        }
    }

    pub fn paint(&self, painter: &Painter, rooms: &RoomArt) -> Scene {
        match self {
            Self::Town(town) => town.paint(painter),
            Self::Interior(interior) => interior.paint(painter, rooms),
            Self::Unreadable(map) => Scene::new(map.letters.size(), painter.kit.tile),
        }
    }
}

/// A map that is previewed, but neither checked nor shipped.
#[derive(Debug)]
pub struct Draft {
    pub laid: Laid,
    /// Its `draft` key.
    pub span: Span,
    pub faults: Faults,
}

/// Each in order of name.
#[derive(Debug, Default)]
pub struct Maps {
    pub shipping: Vec<Laid>,
    pub drafts: Vec<Draft>,
}

pub struct MapFile {
    name: Name,
    kind: Kind,
    file: FileId,
}

/// Reads the text of every spec under `towns` and `interiors`.
pub fn find(files: &dyn Files, sources: &mut Sources) -> io::Result<Vec<MapFile>> {
    let mut found = Vec::new();
    for (folder, kind) in [("towns", Kind::Town), ("interiors", Kind::Interior)] {
        for path in files.list(folder)? {
            let file = path.rsplit('/').next().unwrap_or_default();
            if let Some((stem, _)) = file.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("toml")) {
                found.push((Name::from(world::composed(stem.trim())), kind, path.clone()));
            }
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    let texts: Vec<Source> = found.par_iter().map(|(.., path)| Source::load(files, path)).collect::<io::Result<_>>()?;
    Ok(found
        .into_iter()
        .zip(texts)
        .map(|((name, kind, _), text)| MapFile { name, kind, file: sources.add(text) })
        .collect())
}

impl Maps {
    /// Without a `context`, because the kit or the settings are broken, the specs are only read.
    pub fn lay_out(files: &[MapFile], sources: &Sources, context: Option<Context>, faults: &mut Faults) -> Self {
        let results: Vec<_> = files.par_iter().map(|file| file.lay_out(sources, context)).collect();
        let (mut maps, mut names) = (Self::default(), Named::default());
        for (laid, draft, found) in results {
            if let Some(span) = draft {
                maps.drafts.push(Draft { laid, span, faults: found });
                continue;
            }
            faults.append(found);
            let name = At::new(laid.map().name.to_string(), laid.map().span);
            let Some(first) = names.position(&name.value).map(|at| &mut maps.shipping[at]) else {
                names.insert(&name.value, ());
                maps.shipping.push(laid);
                continue;
            };
            faults.duplicate("map", &name, first.map().span);
            // There is no telling which of the two a warp means.
            let kind = if laid.map().kind == Kind::Town { Kind::Town } else { first.map().kind };
            *first = Laid::Unreadable(Map::unreadable(first.map().name.clone(), kind, first.map().span));
        }
        maps
    }
}

impl MapFile {
    /// The map, its `draft` key if it is one, and its faults.
    fn lay_out(&self, sources: &Sources, context: Option<Context>) -> (Laid, Option<Span>, Faults) {
        let (top, mut found) = (Span::top(self.file), Faults::default());
        let faults = &mut found;
        if check_name("map", &At::new(self.name.to_string(), top), faults) && !Destination::can_name(&self.name) {
            faults.error(
                Code::BadSpec,
                top,
                format!("`{}` is a word of destinations, so no map may be named so", self.name),
            );
        }
        let (laid, draft) = match self.kind {
            Kind::Town => world::read::<TownSpec>(sources, self.file, faults).map(|spec| {
                (
                    context.and_then(|context| Town::lay_out(&self.name, &spec, context, faults)).map(Laid::Town),
                    spec.value.shared.draft,
                )
            }),
            Kind::Interior => world::read::<InteriorSpec>(sources, self.file, faults).map(|spec| {
                (
                    context
                        .and_then(|context| Interior::lay_out(&self.name, &spec, context, faults))
                        .map(Laid::Interior),
                    spec.value.shared.draft,
                )
            }),
        }
        .unwrap_or_else(|| (None, world::salvage_flag(sources, self.file, "draft")));
        for fault in found.0.iter_mut().filter(|fault| fault.map.is_none()) {
            fault.map = Some(self.name.clone());
        }
        let laid = laid.unwrap_or_else(|| Laid::Unreadable(Map::unreadable(self.name.clone(), self.kind, top)));
        (laid, draft.at().filter(|draft| draft.value).map(|draft| draft.span), found)
    }
}
