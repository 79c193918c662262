//! Raised bridges. A raised bridge over walkable ground is a deck, which is walked both on and under.

use composer::{MapBuilder, Piece};
use kit::{Catalog, Overlay};
use runtime::{Cell, Grid, Height, Rect, Side};
use source::{Code, Diagnostics, Reported, Span};
use world::{Map, Object, ObjectRole};

use super::areas::RaisedBridge;
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::placed::overlays::{OverlayFitting, OverlayLetters, overlay_fittings};

/// Adds an object for each cell of a deck, since a deck is drawn in depth order with the walkers.
/// `kit_letters` are those of the bare ground, if the map has others.
pub(super) fn add_decks(
    builder: &mut MapBuilder,
    kit_letters: Option<&Grid<u8>>,
    ground: &Ground,
    bridges: &[RaisedBridge],
    catalog: &Catalog,
) {
    if bridges.is_empty() {
        return;
    }
    let top_of_file = builder.map.source.top();
    let mut bridge_indices = Grid::new(builder.map.size(), 0_u32);
    for (index, bridge) in (0..).zip(bridges) {
        bridge_indices.fill(bridge.rect, index);
        builder.map.source.record(bridge.entry, top_of_file);
    }
    for OverlayFitting {
        cell,
        fitting,
        neighborhood,
    } in overlay_fittings(kit_letters.unwrap_or(&builder.map.terrain), ground, catalog)
    {
        if builder.map.collision.height(cell) == Height::DECK {
            let entry = bridges[bridge_indices[cell] as usize].entry;
            let mut deck = Object::new(ObjectRole::Loose, "deck".into(), Rect::of(cell), entry);
            deck.height = Some(ground.elevation.bridge_level(cell));
            builder.add_object(
                deck,
                Piece::Fitting {
                    fitting,
                    neighborhood,
                },
            );
        }
    }
}

/// Reports each bridge that lies under the ground, or on which a walker's height would be unclear.
/// `span_at` gives the place where a cell was painted.
pub(super) fn check_bridges(
    map: &Map,
    elevation: &Elevation,
    bridges: &[RaisedBridge],
    can_occur: &dyn Fn(Cell) -> bool,
    span_at: &dyn Fn(Cell) -> Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let overlays = OverlayLetters::new(catalog);
    let mut outcome = Ok(());
    for mut cells in map
        .terrain
        .connected_parts(|letter| overlays.get(letter) == Some(Overlay::Bridge))
    {
        cells.retain(|cell| can_occur(*cell) && problem_at(*cell, map, elevation).is_some());
        if let Some(&cell) = cells.first()
            && let Some(problem) = problem_at(cell, map, elevation)
        {
            let raised = bridges.iter().rfind(|bridge| bridge.rect.has(cell));
            let span = raised.map_or_else(|| span_at(cell), |bridge| bridge.height_span);
            let message = format!("the bridge at {cell} {problem}");
            let diagnostic = diagnostics.error(Code::BadHeight, span, message);
            if raised.is_none() {
                diagnostic.help(
                    "it has the height of the land that it joins; for another, give its area a `height`",
                );
            }
            outcome = Err(diagnostic.on(&map.name, cells).reported());
        }
    }
    outcome
}

/// What is wrong with one cell of a bridge, as the end of a sentence.
fn problem_at(cell: Cell, map: &Map, elevation: &Elevation) -> Option<String> {
    let ground = elevation.level(cell);
    let deck = elevation.bridge_level(cell);
    if deck < ground {
        return Some(format!("is at height {deck}, under the ground"));
    }
    if map.collision.height(cell) != Height::DECK {
        return None;
    }
    // A walker who steps onto a deck's cell keeps their height, so each neighbour must be at the height
    // of either the deck or the ground under it.
    for next in Side::ALL.map(|side| cell.toward(side)) {
        if !map
            .terrain
            .get(next)
            .is_some_and(|letter| map.collision.legend.walks(letter))
        {
            continue;
        }
        let fits = match map.collision.height(next) {
            Height::STAIRS => return Some(format!("touches the stairs at {next}")),
            Height::DECK => elevation.level(next) == ground && elevation.bridge_level(next) == deck,
            Height(level) => level == ground || level == deck,
        };
        if !fits {
            return Some(format!(
                "is at height {deck} over ground at {ground}, and touches a third height at {next}"
            ));
        }
    }
    None
}
