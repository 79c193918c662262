//! Joining the houses of a terrace: of two that touch, one carries the party wall and the other abuts it.

use std::sync::Arc;

use runtime::{Cell, When};
use rustc_hash::FxHashMap;
use world::ObjectId;

use crate::placed::design::{Composition, Design, Form, TerraceEnd};
use crate::placed::piece::{Piece, Pieces};

const WEST: usize = 0;
const EAST: usize = 1;

/// A building with `terrace = true`.
struct House<'a> {
    id: ObjectId,
    design: &'a Design,
    composition: &'a Composition,
    when: &'a When,
    /// The bottom left cell of its front.
    corner: Cell,
}

/// Gives each house of a terrace the ends that its neighbours call for.
pub(super) fn join_terraces(pieces: &mut Pieces) {
    for (id, ends) in joined_ends(&houses(pieces)) {
        set_ends(pieces, id, ends);
    }
}

fn houses(pieces: &Pieces) -> Vec<House<'_>> {
    let mut houses = Vec::new();
    for (id, placed) in pieces.iter_enumerated() {
        if let Piece::Building {
            design, block: 0, ..
        } = &placed.piece
            && let Form::Composed(composition) = &design.form
            && composition.terrace.is_some()
        {
            houses.push(House {
                id,
                design,
                composition,
                when: &placed.when,
                corner: Cell::new(placed.footprint.x, placed.base_row()),
            });
        }
    }
    houses
}

fn joined_ends(houses: &[House]) -> Vec<(ObjectId, [TerraceEnd; 2])> {
    // Houses that the story keeps apart may share a plot.
    let mut by_corner: FxHashMap<Cell, Vec<usize>> = FxHashMap::default();
    for (index, house) in houses.iter().enumerate() {
        by_corner.entry(house.corner).or_default().push(index);
    }
    let mut ends: Vec<_> = houses
        .iter()
        .map(|house| (house.id, [TerraceEnd::Free; 2]))
        .collect();
    for (west_index, west) in houses.iter().enumerate() {
        let next_plot = west.corner.by(west.design.size.x, 0);
        for &east_index in by_corner.get(&next_plot).into_iter().flatten() {
            let east = &houses[east_index];
            let (mut carrier, mut other) = ((west_index, EAST), (east_index, WEST));
            if east.rank() > west.rank() {
                std::mem::swap(&mut carrier, &mut other);
            }
            if let Some(end) = houses[other.0].abutting(&houses[carrier.0]) {
                ends[carrier.0].1[carrier.1] = TerraceEnd::Party;
                ends[other.0].1[other.1] = end;
            }
        }
    }
    ends
}

impl House<'_> {
    /// Of two neighbours the one of higher rank carries the party wall, since that must reach the
    /// higher eave.
    fn rank(&self) -> (i32, i32, bool) {
        (
            self.composition.storeys,
            self.rows_at_ends(),
            self.when.is_none(),
        )
    }

    /// How many rows tall it is at either end. A gable's roof does not fill its top row there.
    fn rows_at_ends(&self) -> i32 {
        self.design.size.y - i32::from(self.composition.gables > 0)
    }

    /// Its end against `carrier`. `None` if the story can take that away, and leave the end open.
    fn abutting(&self, carrier: &Self) -> Option<TerraceEnd> {
        if carrier.when.is_some() && carrier.when != self.when {
            return None;
        }
        Some(TerraceEnd::Abutting {
            is_roof_covered: carrier.rows_at_ends() >= self.design.size.y,
            is_lower: carrier.composition.storeys > self.composition.storeys,
        })
    }
}

/// Changes the design of the main block `id`, and of its other blocks, which follow it.
fn set_ends(pieces: &mut Pieces, id: ObjectId, ends: [TerraceEnd; 2]) {
    let Piece::Building { design, .. } = &pieces[id].piece else {
        return;
    };
    let mut joined = Design::clone(design);
    if let Form::Composed(composition) = &mut joined.form {
        composition.terrace = Some(ends);
    }
    let joined = Arc::new(joined);
    for (index, placed) in pieces[id..].iter_mut().enumerate() {
        match &mut placed.piece {
            Piece::Building { design, block, .. } if index == 0 || *block > 0 => {
                *design = joined.clone();
            }
            _ => break,
        }
    }
}
