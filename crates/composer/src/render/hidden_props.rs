//! The lint `invisible`, for a solid prop in a passage that its building hides.

use runtime::Cell;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostics};
use world::{Map, ObjectId, ObjectRole, can_both_hold};

use crate::placed::piece::{Piece, Pieces, PlacedPiece};
use crate::render::joining::JoiningProps;
use crate::render::renderer::Renderer;
use crate::render::silhouette::{drawn_cells, opaque_pixels};

/// Warns of each prop that blocks a passage, and of which no pixel shows.
pub fn warn_of_hidden_props(
    map: &Map,
    pieces: &Pieces,
    renderer: &Renderer,
    diagnostics: &mut Diagnostics,
) {
    let passages = Passages::find(map, pieces);
    if passages.buildings.is_empty() {
        return;
    }
    let joining = JoiningProps::new(&renderer.kit, pieces, map.size());
    let mut reported = FxHashSet::default();
    for (id, prop) in map.objects.iter_enumerated() {
        if prop.role != ObjectRole::Solid {
            continue;
        }
        let mut cells = prop.blocked_cells();
        let Some((cell, buildings)) =
            cells.find_map(|cell| passages.buildings.get_key_value(&cell))
        else {
            continue;
        };
        for building in buildings {
            let blocks = &passages.blocks[building];
            let building = &map.objects[*building];
            if can_both_hold(&building.when, &prop.when)
                && is_hidden(&pieces[id], blocks, renderer, &joining)
                && reported.insert(prop.entry)
            {
                let message = format!(
                    "{} is wholly hidden in the passage of {}",
                    prop.title(),
                    building.title()
                );
                let front = front_row(*cell, blocks);
                diagnostics
                    .warning(Code::Invisible, map.source.span(prop.entry), message)
                    .also(map.source.span(building.entry), "in front")
                    .help(format!(
                        "put it on the passage's front row, where y is {front}"
                    ))
                    .on(&map.name, prop.footprint.cells());
            }
        }
    }
}

/// The buildings that have a passage.
#[derive(Default)]
struct Passages<'a> {
    /// Those that stand over each cell of a passage. There are several only if they have a `when`.
    buildings: FxHashMap<Cell, Vec<ObjectId>>,
    /// The main block and the wings of each.
    blocks: FxHashMap<ObjectId, Vec<&'a PlacedPiece>>,
}

impl<'a> Passages<'a> {
    fn find(map: &Map, pieces: &'a Pieces) -> Self {
        let mut passages = Self::default();
        for (id, placed) in pieces.iter_enumerated() {
            let Piece::Building { design, origin, .. } = &placed.piece else {
                continue;
            };
            // What stands on a walked roof is on the same cells, and is seen.
            let building = map.objects[id].part_of.unwrap_or(id);
            let floor = map
                .floors
                .binary_search_by_key(&building, |floor| floor.building);
            if design.passage.runs().is_empty() || floor.is_ok() {
                continue;
            }
            passages.blocks.entry(building).or_default().push(placed);
            for cell in placed.footprint.cells() {
                if design.passage.has(cell.x - origin.x) {
                    passages.buildings.entry(cell).or_default().push(building);
                }
            }
        }
        passages
    }
}

/// Whether the `blocks` that are drawn after a prop cover all of it.
fn is_hidden(
    prop: &PlacedPiece,
    blocks: &[&PlacedPiece],
    renderer: &Renderer,
    joining: &JoiningProps,
) -> bool {
    let Some(cells) = drawn_cells(prop, renderer, joining) else {
        return false;
    };
    let mut showing = opaque_pixels(prop, cells, renderer, joining);
    for block in blocks {
        if block.base_row() > prop.base_row() {
            showing = &showing - &opaque_pixels(block, cells, renderer, joining);
        }
    }
    showing.is_empty()
}

/// The last row of the passage that has `cell`.
fn front_row(cell: Cell, blocks: &[&PlacedPiece]) -> i32 {
    let mut row = cell.y;
    for block in blocks {
        if (block.footprint.x..block.footprint.right()).contains(&cell.x) {
            row = row.max(block.base_row());
        }
    }
    row
}
