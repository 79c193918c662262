//! The parts of piers and arched bridges that are sorted with the walkers: rails and decks.

use std::sync::Arc;

use composer::{BridgePiece, MapBuilder, Piece};
use indexmap::IndexMap;
use kit::{BridgeKey, Catalog};
use runtime::{Cell, Grid, Legend, Rect, Side};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use source::{Code, Diagnostics, Span};
use world::{Cases, EntryId, Map, Object, ObjectRole, Section};

use crate::placed::bridges::{ArchedBridge, BridgeTile, Bridges, Holder, Misfit, find_unlevelled};
use crate::placed::ground::Ground;
use crate::placed::stages::Stages;

const RAIL: &str = "rail";
const DECK: &str = "deck";

/// An object that a structure has in some stages.
#[derive(PartialEq, Eq, Hash)]
struct Part {
    kind: &'static str,
    footprint: Rect,
    height: Option<u8>,
    piece: BridgePiece,
}

/// Adds the parts of every stage, each with the condition under which the ground has it.
/// `kit_letters` are those of the bare ground, if the map has others.
pub(super) fn add_bridge_parts(
    builder: &mut MapBuilder,
    kit_letters: Option<&Grid<u8>>,
    ground: &Ground,
    stages: Option<&Stages>,
    catalog: &Catalog,
) {
    // For each part, the stages that have it, in rising order. `None` is the unchanged map.
    let mut parts: IndexMap<Part, Vec<Option<usize>>, FxBuildHasher> = IndexMap::default();
    let mut under_rails = FxHashSet::default();
    let mut collect = |stage: Option<usize>, letters: &Grid<u8>, ground: &Ground| {
        if let Some(bridges) = Bridges::find(letters, ground, catalog) {
            for part in parts_of(&bridges) {
                parts.entry(part).or_default().push(stage);
            }
            for cell in bridges.arched.iter().flat_map(ArchedBridge::cells_beside) {
                if letters.get(cell) == Some(Legend::FENCE)
                    && let Some(under) =
                        builder.terrain_letter(ground.terrain_at(cell, catalog), catalog)
                {
                    under_rails.insert((cell, under));
                }
            }
        }
    };
    collect(None, kit_letters.unwrap_or(&builder.map.terrain), ground);
    let mut cases_by_cell = FxHashMap::default();
    if let Some(stages) = stages.filter(|stages| stages.may_have_structure(catalog)) {
        for (stage, true_conditions) in stages.true_conditions.iter().enumerate() {
            let painted = stages.paint(true_conditions, catalog);
            collect(Some(stage), &painted.letters, &painted.ground);
        }
        for class in &stages.classes {
            cases_by_cell.extend(class.cells.iter().map(|cell| (*cell, &class.stages)));
        }
    }

    builder.map.source.under_rails = under_rails;

    for (part, in_stages) in parts {
        let cases = cases_by_cell.get(&part.footprint.corner()).copied();
        let cases = cases.unwrap_or(&Cases::One(None));
        let is_there = |stage: &Option<usize>| in_stages.binary_search(stage).is_ok();
        let mut groups = cases.grouped_by(is_there).into_iter();
        if let Some((when, _)) = groups.find(|(_, stage)| is_there(stage)) {
            // Which areas made the bridge may differ from stage to stage.
            let top_of_file = builder.map.source.top();
            let areas = EntryId::whole(top_of_file.file, Section::Areas);
            let entry = builder.map.source.record(areas, top_of_file);
            let object = Object {
                height: part.height,
                when,
                ..Object::new(ObjectRole::Loose, part.kind.into(), part.footprint, entry)
            };
            builder.add_object(object, Piece::Bridge(Arc::new(part.piece)));
        }
    }
}

fn parts_of(bridges: &Bridges) -> Vec<Part> {
    let mut parts = Vec::new();
    for bridge in &bridges.flat {
        if bridge.cells.iter().any(|cell| bridges.is_deck(*cell)) {
            parts.extend(decks(bridges, &bridges.tiles_of_flat(bridge)));
        }
    }
    for bridge in &bridges.arched {
        let tiles = bridges.tiles_of_arched(bridge);
        parts.extend(decks(bridges, &tiles));
        parts.extend(rails(bridge, &tiles));
    }
    parts
}

fn decks(bridges: &Bridges, tiles: &[BridgeTile]) -> Vec<Part> {
    let mut by_deck: IndexMap<Cell, Vec<(Cell, BridgeKey)>, FxBuildHasher> = IndexMap::default();
    for tile in tiles {
        if let Holder::Deck(deck) = tile.holder {
            by_deck.entry(deck).or_default().push((tile.cell, tile.key));
        }
    }
    let parts = by_deck.iter().map(|(&deck, keys)| Part {
        kind: DECK,
        footprint: Rect::of(deck),
        height: Some(bridges.level(deck)),
        piece: BridgePiece {
            keys: keys.clone(),
            is_front: false,
            is_deck: true,
            // It must hide the head of a walker who is under the next deck to the south.
            base: deck.y + i32::from(by_deck.contains_key(&deck.toward(Side::South))),
        },
    });
    parts.collect()
}

/// The rails that lie behind every walker on the bridge, and the near one if it hides them.
fn rails(bridge: &ArchedBridge, tiles: &[BridgeTile]) -> Vec<Part> {
    let rect = bridge.rect;
    let rail = |side: Side, wanted: &dyn Fn(&BridgeTile) -> bool| {
        let is_front = side == Side::South;
        let wanted = tiles.iter().filter(|tile| wanted(tile));
        Part {
            kind: RAIL,
            footprint: if bridge.runs_across {
                rect.rim(side, 1)
            } else {
                rect
            },
            height: None,
            piece: BridgePiece {
                keys: wanted.map(|tile| (tile.cell, tile.key)).collect(),
                is_front,
                is_deck: false,
                // A walker is drawn over the objects of their own row.
                base: if is_front { rect.bottom() } else { rect.y },
            },
        }
    };
    let mut rails = vec![rail(Side::North, &|tile| tile.holder == Holder::Rail)];
    if bridge.runs_across {
        rails.push(rail(Side::South, &|tile| tile.cell.y >= rect.bottom() - 2));
    }
    rails
}

/// `no-effect`: a bridge that cannot be arched. `span_at` gives the place where a cell was painted.
pub(super) fn warn_of_flat_bridges(
    map: &Map,
    ground: &Ground,
    can_occur: &dyn Fn(Cell) -> bool,
    span_at: &dyn Fn(Cell) -> Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let Some(bridges) = Bridges::find(&map.terrain, ground, catalog) else {
        return;
    };
    let follows_ground = |cell: &Cell| ground.elevation.own_bridge_level(*cell).is_none();
    for bridge in bridges.flat {
        let first = bridge.cells[0];
        let why = match bridge.misfit {
            Some(_) if !can_occur(first) => continue,
            Some(Misfit::NotRectangular) => "it is not a rectangle".to_owned(),
            // It has the warning about its banks.
            Some(Misfit::NotLevel) if bridge.cells.iter().all(follows_ground) => continue,
            Some(Misfit::NotLevel) => "its cells are at different heights".to_owned(),
            Some(Misfit::JoinedAt(cell)) => {
                let name = map.letter_name(map.terrain[cell]);
                format!("its rail would cut off the {name} at {cell}")
            }
            None => continue,
        };
        let name = catalog.terrain.name(bridge.terrain);
        let message = format!("the {name} at {first} is drawn flat, with no rails: {why}");
        diagnostics
            .warning(Code::NoEffect, span_at(first), message)
            .on(&map.name, bridge.cells);
    }
}

/// `dead-end`: a structure with no `height`, of which the land round it does not tell the level.
pub(super) fn warn_of_uneven_banks(
    map: &Map,
    ground: &Ground,
    can_occur: &dyn Fn(Cell) -> bool,
    span_at: &dyn Fn(Cell) -> Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for part in find_unlevelled(&map.terrain, ground, catalog) {
        let first = part.cells[0];
        if let Err([low, high]) = part.level
            && can_occur(first)
            && let Some(terrain) = ground.structure_at(first, map.terrain[first], catalog)
        {
            let name = catalog.terrain.name(terrain);
            let message = format!(
                "the {name} at {first} joins land at heights {low} and {high}, and cannot be walked from one to the other"
            );
            diagnostics
                .warning(Code::DeadEnd, span_at(first), message)
                .help("give its area the `height` of one, and lay stairs between it and the other")
                .on(&map.name, part.cells);
        }
    }
}
