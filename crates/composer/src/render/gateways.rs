//! The ends of a map's gateways, which fences and walls run up to.

use kit::Art;
use runtime::{Cell, Point, Rect, Side, When};
use rustc_hash::FxHashMap;

use crate::placed::piece::{Piece, Pieces};
use crate::render::story::states::seen_when;

/// By a cell and a step from it, when each gateway is seen that the step comes to the end of.
pub(super) struct Gateways(FxHashMap<(Cell, Point), Vec<When>>);

impl Gateways {
    pub(super) fn new(art: &Art, pieces: &Pieces) -> Self {
        let mut ends = FxHashMap::<_, Vec<When>>::default();
        for placed in pieces {
            if let Piece::Prop { prop, .. } = placed.piece
                && art.props[prop].is_gateway
            {
                for approach in approaches(placed.footprint) {
                    let seen = seen_when(placed, art);
                    ends.entry(approach).or_default().push(seen);
                }
            }
        }
        Self(ends)
    }

    /// Whether a step of `offset` from `cell` comes to the end of a gateway.
    pub(super) fn meet(&self, cell: Cell, offset: Point, holds: &dyn Fn(&When) -> bool) -> bool {
        let seen = self.0.get(&(cell, offset));
        seen.is_some_and(|seen| seen.iter().any(holds))
    }
}

/// The cells beyond a footprint's ends, each with the step back from there. Its ends are its shorter
/// sides, or all four of a square.
fn approaches(footprint: Rect) -> Vec<(Cell, Point)> {
    let mut approaches = Vec::new();
    for side in Side::ALL {
        let is_end = match side {
            Side::West | Side::East => footprint.w >= footprint.h,
            Side::North | Side::South => footprint.h >= footprint.w,
        };
        for beyond in footprint.moved(side.offset()).cells() {
            if is_end && !footprint.has(beyond) {
                approaches.push((beyond, side.opposite().offset()));
            }
        }
    }
    approaches
}
