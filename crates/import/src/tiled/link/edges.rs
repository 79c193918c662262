//! Gives an edge to outdoor maps that touch in a `.world` file, so that a walker steps from one to the next.
//! A `.world` is Tiled's file for placing maps side by side.

use runtime::{Edge, MapKind, Side};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, FileId, Sources, Span, Spanned};

use super::world_file::{World, WorldPoint};
use crate::tiled::read::TiledMap;

/// The pixels that a map takes up along one axis of its world.
#[derive(Clone, Copy)]
struct Extent {
    start: i64,
    /// One past its last pixel.
    end: i64,
    pixels_per_cell: i64,
}

impl Extent {
    /// `zero` is the world pixel at which cell 0 of the map's file begins. In an infinite map, `first_cell`
    /// need not be 0.
    fn new(zero: i64, first_cell: i32, cell_count: i32, pixels_per_cell: f64) -> Self {
        let pixels_per_cell = pixels_per_cell as i64;
        let start = zero + i64::from(first_cell) * pixels_per_cell;
        Self {
            start,
            end: start + i64::from(cell_count) * pixels_per_cell,
            pixels_per_cell,
        }
    }

    fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// Where a map lies in a world.
struct MapInWorld {
    /// The map's index among the imported maps.
    index: usize,
    x: Extent,
    y: Extent,
}

impl MapInWorld {
    fn new(index: usize, tiled: &TiledMap, position: WorldPoint) -> Self {
        let origin = tiled.map.source.origin;
        let size = tiled.map.size();
        Self {
            index,
            x: Extent::new(position.x, origin.x, size.x, tiled.cell_size.x),
            y: Extent::new(position.y, origin.y, size.y, tiled.cell_size.y),
        }
    }

    /// Its extent in the direction in which a walker crosses `side`.
    fn across(&self, side: Side) -> Extent {
        match side {
            Side::East | Side::West => self.x,
            Side::North | Side::South => self.y,
        }
    }

    /// Its extent in the direction in which `side` runs.
    fn along(&self, side: Side) -> Extent {
        match side {
            Side::East | Side::West => self.y,
            Side::North | Side::South => self.x,
        }
    }
}

/// A map, and another that touches its east or south side.
struct Contact<'a> {
    here: &'a MapInWorld,
    side: Side,
    there: &'a MapInWorld,
}

impl Contact<'_> {
    /// The [`Edge::offset`]: the column or row of `here` at which the first one of `there` lies. `None` if
    /// the cells of the two maps do not line up.
    fn offset(&self) -> Option<i32> {
        let (here, there) = (self.here, self.there);
        let is_same_grid = here.x.pixels_per_cell == there.x.pixels_per_cell
            && here.y.pixels_per_cell == there.y.pixels_per_cell;
        let along = here.along(self.side);
        let shift = there.along(self.side).start - along.start;
        if !is_same_grid || shift % along.pixels_per_cell != 0 {
            return None;
        }
        Some((shift / along.pixels_per_cell) as i32)
    }
}

/// Adds the edges that the `.world` in `file` gives to `maps`.
pub(crate) fn add_edges(
    file: FileId,
    maps: &mut [TiledMap],
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    let Some(text) = sources.text(file, diagnostics) else {
        return;
    };
    let span = Span::top(file);
    let world = match World::parse(text, &sources[file].path) {
        Ok(world) => world,
        Err(reason) => {
            let message = format!("this world is not read, so its maps are not joined: {reason}");
            diagnostics.warning(Code::Unread, span, message);
            return;
        }
    };
    let towns = towns_in(&world, maps, sources);
    for contact in find_contacts(&towns) {
        let neighbour = maps[contact.there.index].map.name.to_string();
        let map = &mut maps[contact.here.index].map;
        match contact.offset() {
            Some(offset) => map.edges.push(Edge {
                side: contact.side,
                map: Spanned::new(neighbour, span),
                offset,
            }),
            None => {
                let message = format!(
                    "`{}` and `{neighbour}` touch, but their cells do not line up, so they are not joined",
                    map.name
                );
                diagnostics.warning(Code::Unread, span, message);
            }
        }
    }
}

fn towns_in(world: &World, maps: &[TiledMap], sources: &Sources) -> Vec<MapInWorld> {
    let mut towns = Vec::new();
    for (index, tiled) in maps.iter().enumerate() {
        if tiled.map.kind == MapKind::Town
            && let Some(position) = world.position_of(&sources[tiled.map.source.file].path)
        {
            towns.push(MapInWorld::new(index, tiled, position));
        }
    }
    towns
}

/// Finds the pairs of towns that touch. Only east and south sides are searched, since an edge is declared by
/// only one of its two maps.
fn find_contacts(towns: &[MapInWorld]) -> Vec<Contact<'_>> {
    let mut contacts = Vec::new();
    for side in [Side::East, Side::South] {
        let mut by_start = FxHashMap::<i64, Vec<&MapInWorld>>::default();
        for town in towns {
            let start = town.across(side).start;
            by_start.entry(start).or_default().push(town);
        }
        for here in towns {
            let Some(beyond) = by_start.get(&here.across(side).end) else {
                continue;
            };
            for &there in beyond {
                if here.along(side).overlaps(there.along(side)) {
                    contacts.push(Contact { here, side, there });
                }
            }
        }
    }
    contacts
}
