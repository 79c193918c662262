//! Towns that are joined along their sides.

use serde::{Deserialize, Serialize};

use crate::geometry::{Cell, Rect, Side, Size};

/// A side of a town across which a walker steps into a neighbouring town. `M` is the type that
/// identifies the neighbour, such as a name or an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Edge<M> {
    pub side: Side,
    pub map: M,
    /// The column or row of this town that lines up with the first column or row of the neighbour.
    pub offset: i32,
}

/// Two cells that touch across an edge, each in the coordinates of its own town.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub from: Cell,
    pub to: Cell,
}

impl<M> Edge<M> {
    /// The same edge, with the other town referred to as `map`.
    pub fn with_map<N>(&self, map: N) -> Edge<N> {
        Edge {
            side: self.side,
            map,
            offset: self.offset,
        }
    }

    /// The same edge as seen from the other town, so that it leads to `this_town`.
    pub fn reversed<N>(&self, this_town: N) -> Edge<N> {
        Edge {
            side: self.side.opposite(),
            map: this_town,
            offset: -self.offset,
        }
    }

    /// Where the other town, of `other_size`, lies when this one is at `here`.
    pub fn place(&self, here: Rect, other_size: Size) -> Rect {
        let corner = match self.side {
            Side::North => Cell::new(self.offset, -other_size.y),
            Side::South => Cell::new(self.offset, here.h),
            Side::West => Cell::new(-other_size.x, self.offset),
            Side::East => Cell::new(here.w, self.offset),
        };
        Rect::at(here.corner() + corner, other_size)
    }

    /// Every step across the edge, from a town of `size` into one of `other_size`, in order along it.
    pub fn crossings(
        &self,
        size: Size,
        other_size: Size,
    ) -> impl Iterator<Item = Crossing> + use<M> {
        let here = Rect::at(Cell::default(), size);
        let there = self.place(here, other_size);
        let step = self.side.offset();
        let arrivals = here.moved(step).clipped(there);
        arrivals.cells().map(move |cell| Crossing {
            from: cell - step,
            to: cell - there.corner(),
        })
    }
}
