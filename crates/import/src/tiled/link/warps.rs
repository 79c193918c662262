//! Turns a map's warp markers into warps, once every map's name is known. A marker is an object, tile or
//! layer whose properties match the patterns of `warp` in the `[tiled]` table, wholly or in part.

use runtime::{Legend, MapKind, Rect, Side};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Named, Sources};
use typed_index_collections::TiVec;
use world::{Destination, Link, Map, Warp, WarpId, WarpKind};

use super::names::MapNames;
use super::spots::add_spots;
use crate::tiled::read::{TiledMap, WarpCells, WarpMarker};
use crate::tiled::rules::{IgnoreRules, WarpMatch};

/// What is needed to tell where a marker leads.
pub(crate) struct Linker<'a> {
    pub names: &'a MapNames<'a>,
    pub ignore: &'a IgnoreRules,
    pub externals: &'a Named<()>,
    pub sources: &'a Sources,
}

/// The result of resolving one match of the `warp` patterns.
enum Outcome {
    /// A warp with this `to`.
    Warp(String),
    /// A warp was meant, but something is lacking. The text ends a warning's sentence, whose subject is the
    /// marker.
    Incomplete(String),
    /// The properties have matched by accident.
    NoWarp,
}

impl Linker<'_> {
    /// Gives a map its warps and its spots.
    pub(crate) fn link(&self, tiled: &mut TiledMap, diagnostics: &mut Diagnostics) {
        let map = &mut tiled.map;
        let mut first_warps = TiVec::new();
        for marker in &tiled.warp_markers {
            first_warps.push(self.add_warps(map, marker, diagnostics));
        }
        map.derive_collision();
        add_spots(map, &tiled.spot_markers, &first_warps);
    }

    /// Adds a warp for each destination of a marker. Returns the first warp, unless `ignore` lists the
    /// marker.
    fn add_warps(
        &self,
        map: &mut Map,
        marker: &WarpMarker<WarpCells>,
        diagnostics: &mut Diagnostics,
    ) -> Option<WarpId> {
        let is_ignored = self.ignore.is_ignored(map, &marker.ids);
        let path = &self.sources[map.source.file].path;
        let mut first_warp = None;
        let mut seen = FxHashSet::default();
        for found in &marker.matches {
            match self.resolve(found, path) {
                Outcome::Warp(to) => {
                    if seen.insert(to.clone()) {
                        let link = Link::parse(&marker.entry.with(to));
                        first_warp.get_or_insert(add_warp(map, marker, link, is_ignored));
                    }
                }
                Outcome::Incomplete(complaint) if !is_ignored => {
                    report_incomplete(map, marker, &complaint, diagnostics);
                }
                Outcome::Incomplete(_) | Outcome::NoWarp => {}
            }
        }
        if is_ignored {
            return None;
        }
        let first_warp = first_warp?;
        if map.warps[first_warp].first_cell().is_none() {
            report_off_the_map(map, marker, diagnostics);
        }
        Some(first_warp)
    }

    /// `path` is that of the file in which the match was `found`.
    fn resolve(&self, found: &WarpMatch, path: &str) -> Outcome {
        let written = match found {
            WarpMatch::Complete { map, .. } | WarpMatch::MapOnly { map, .. } => map,
            WarpMatch::NearMiss { complaint } => return Outcome::Incomplete(complaint.clone()),
        };
        let name = self.names.find(written, path);
        // `leave` and externals need no place to land on.
        let is_leave = name.is_none() && Destination::parse(written) == Destination::Leave;
        if is_leave || self.externals.contains(written) {
            return Outcome::Warp(written.clone());
        }
        if let WarpMatch::Complete { suffix, .. } = found {
            // An unknown map is for the gate to report.
            let name = name.map_or(written.as_str(), |name| name);
            return Outcome::Warp(format!("{name}{suffix}"));
        }
        if let Some(name) = name {
            return Outcome::Incomplete(format!("names the map `{name}` but no place in it"));
        }
        match found {
            WarpMatch::MapOnly {
                is_meant_as_warp: true,
                ..
            } => Outcome::Incomplete(format!(
                "names `{written}`, which is no map, and no place in it"
            )),
            _ => Outcome::NoWarp,
        }
    }
}

fn add_warp(map: &mut Map, marker: &WarpMarker<WarpCells>, to: Link, is_ignored: bool) -> WarpId {
    if to.destination == Destination::Leave {
        map.kind = MapKind::Interior;
    }
    let cells = if is_ignored {
        ignored_warp_cells(&marker.place, map.bounds())
    } else {
        marker.place.clone()
    };
    // A walker steps onto a warp even where the map has something solid.
    for &cell in &cells.own {
        map.terrain[cell] = Legend::DOOR;
    }
    let kind = WarpKind::Imported {
        title: marker.title.clone(),
        is_ignored,
        beside: cells.beside,
    };
    let entry = map.source.record(marker.entry.value, marker.entry.span);
    map.warps
        .push_and_get_key(Warp::new(kind, cells.own, to, entry))
}

/// The cells for a warp that `ignore` lists. The game may or may not let a walker through such a warp. So it
/// gets no cells of its own, and thus interrupts no path, but it can be taken from any cell on or next to its
/// marker.
fn ignored_warp_cells(cells: &WarpCells, bounds: Rect) -> WarpCells {
    let mut beside = cells.beside.clone();
    for &cell in &cells.own {
        for side in Side::ALL {
            if bounds.has(cell.toward(side)) {
                beside.push(cell.toward(side));
            }
        }
        beside.push(cell);
    }
    WarpCells {
        own: Vec::new(),
        beside,
    }
}

fn report_incomplete(
    map: &Map,
    marker: &WarpMarker<WarpCells>,
    complaint: &str,
    diagnostics: &mut Diagnostics,
) {
    let title = &marker.title;
    let message = format!("{title} {complaint}, so it is not checked as a warp");
    diagnostics
        .warning(Code::BadLanding, marker.entry.span, message)
        .help("give it all that `warp` asks for in forge.toml, or list it under `ignore`")
        .on(&map.name, []);
}

fn report_off_the_map(map: &Map, marker: &WarpMarker<WarpCells>, diagnostics: &mut Diagnostics) {
    let title = &marker.title;
    let message = format!("{title} is on no cell of `{}`, nor next to one", map.name);
    diagnostics
        .warning(Code::UnreachableWarp, marker.entry.span, message)
        .on(&map.name, []);
}
