//! Which of a cell's eight neighbours are of its own kind, meaning the same terrain or prop.
//!
//! The cell *joins* those neighbours. A corner is *hidden* if a side next to it has a border, since
//! the neighbour at that corner then makes no difference to the picture.

use std::sync::LazyLock;

use runtime::{Point, Side};

/// One bit for each neighbour that is of another kind, clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Neighborhood(u8);

/// The bits of north, east, south and west.
const SIDE_BITS: u8 = 0b0101_0101;

/// The 47 neighbourhoods that have no hidden corners, in rising order.
static DISTINCT: LazyLock<Vec<Neighborhood>> = LazyLock::new(|| {
    (0..=u8::MAX)
        .map(Neighborhood)
        .filter(|neighborhood| neighborhood.without_hidden_corners() == *neighborhood)
        .collect()
});

impl Neighborhood {
    /// The neighbourhood of a cell whose neighbours are all of its own kind.
    pub const ENCLOSED: Self = Self(0);

    /// `is_same` tells whether the neighbour at an offset is of the cell's kind.
    pub fn from_fn(is_same: impl Fn(Point) -> bool) -> Self {
        let mut bits = 0;
        for (bit, offset) in Point::AROUND.into_iter().enumerate() {
            if !is_same(offset) {
                bits |= 1 << bit;
            }
        }
        Self(bits)
    }

    /// The inverse of [`side_mask`](Self::side_mask), with every corner of the cell's own kind.
    pub(crate) fn from_side_mask(mask: u8) -> Self {
        Self((0..4).map(|side| ((mask >> side) & 1) << (2 * side)).sum())
    }

    /// The 47 neighbourhoods that a sheet can draw differently from each other.
    pub(crate) fn distinct() -> impl Iterator<Item = Self> {
        DISTINCT.iter().copied()
    }

    /// The index among [`distinct`](Self::distinct) of the neighbourhood that is drawn the same as
    /// `self`.
    pub(crate) fn distinct_index(self) -> usize {
        let visible = self.without_hidden_corners();
        DISTINCT.partition_point(|other| *other < visible)
    }

    /// Whether the neighbour at `offset` is of the cell's kind.
    pub(crate) fn joins(self, offset: Point) -> bool {
        let bit = Point::AROUND.iter().position(|around| *around == offset);
        bit.is_none_or(|bit| self.0 & (1 << bit) == 0)
    }

    pub(crate) fn joins_side(self, side: Side) -> bool {
        self.side_mask() & (1 << side as u8) == 0
    }

    /// The sides that meet another kind: the sum of north 1, east 2, south 4 and west 8.
    pub(crate) fn side_mask(self) -> u8 {
        (0..4)
            .map(|side| ((self.0 >> (2 * side)) & 1) << side)
            .sum()
    }

    /// One bit for each neighbour that is joined. A corner counts only if both sides next to it are
    /// joined too.
    pub(crate) fn joined_mask(self) -> u8 {
        !(self.0 | self.hidden_corners())
    }

    /// Whether the cell meets another kind at a corner, and at neither side of that corner.
    pub(crate) fn has_inner_corner(self) -> bool {
        self.without_hidden_corners().0 & !SIDE_BITS != 0
    }

    pub(crate) fn without_hidden_corners(self) -> Self {
        Self(self.0 & !self.hidden_corners())
    }

    /// The bits of the corners that make no difference, because a side next to them has a border.
    fn hidden_corners(self) -> u8 {
        let sides = self.0 & SIDE_BITS;
        sides.rotate_left(1) | sides.rotate_right(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blob_has_47_tiles() {
        assert_eq!(Neighborhood::distinct().count(), 47);
    }
}
