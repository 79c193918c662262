//! The canvas on which one dual tile of a terrain's border is drawn.
//!
//! A *dual tile* lies half a cell off the map's grid, and has the centre of a cell at each corner.
//! So the border runs through its middle, and all of the border's shading fits inside.

use runtime::{Point, Rect, Size};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::quarter::{Corners, Quarter};

/// The widest margin that a canvas may have.
pub(super) const WIDE_MARGIN: i32 = 12;

/// After how many pixels a border repeats: two cells.
pub(super) const REPEAT: usize = 2 * PATTERN_TILE as usize;

/// The fixed-point number 1, in which corners are blended.
const ONE: i32 = 256;

/// A [depth](BorderCanvas::depth) of one pixel.
pub(super) const FINE: i32 = 16;
/// The depth at the centre of a cell.
pub(super) const DEEPEST: i32 = FINE * PATTERN_TILE / 2;

/// For each pixel along a border, by how many pixels the border is displaced from a straight line.
pub(super) type Wander = [i32; REPEAT];

/// The shape of a terrain's rim.
pub(super) struct Contour {
    pub(super) wander: &'static Wander,
    /// Where the rim lies, in hundredths of the way from the other terrain's centre to this one's.
    pub(super) level: i32,
    /// From 0, which chamfers a corner and turns a staircase of cells into a diagonal, to 10, which
    /// rounds it.
    pub(super) roundness: i32,
}

/// One tile being drawn. Its masks cover the tile and a margin round it, so that shading can depend
/// on shapes just outside the tile.
pub(super) struct BorderCanvas {
    corners: Corners,
    margin: i32,
    /// The offset from a pixel of a mask to the same pixel of the map, modulo [`REPEAT`].
    to_map: Point,
    /// The pixels of the tile, without the margin.
    pub(super) sprite: Sprite,
}

impl BorderCanvas {
    /// `phase` is the position, modulo 2, of the cell at the tile's south-east corner.
    pub(super) fn new(corners: Corners, phase: Point, margin: i32) -> Self {
        // Whole repeats are added, so that no position is negative.
        let to_cell = 2 * REPEAT as i32 - PATTERN_TILE / 2 - margin;
        Self {
            corners,
            margin,
            to_map: (phase * PATTERN_TILE).by(to_cell, to_cell),
            sprite: Sprite::new(Size::new(PATTERN_TILE, PATTERN_TILE)),
        }
    }

    /// The pixels that the terrain covers: those where a bilinear blend of the four corners exceeds
    /// the contour's `level`.
    pub(super) fn blended_area(&self, contour: &Contour) -> Mask {
        // From one pixel before the tile to one past it. Further out the weight stays the same.
        let weights: [i32; PATTERN_TILE as usize + 2] =
            std::array::from_fn(|index| eased_weight(index as i32 - 1, contour.roundness));
        let weight = |position: i32| {
            weights[(position - self.margin + 1).clamp(0, PATTERN_TILE + 1) as usize]
        };
        let wander_from = |start: i32| -> [i32; (PATTERN_TILE + 2 * WIDE_MARGIN) as usize] {
            std::array::from_fn(|index| contour.wander[(start as usize + index) % REPEAT])
        };
        let wander_by_row = wander_from(self.to_map.y);
        let wander_by_column = wander_from(self.to_map.x);

        let [north_west, north_east, south_west, south_east] =
            Quarter::ALL.map(|corner| i32::from(self.corners.has(corner)));
        let eastward = north_east - north_west;
        let southward = south_west - north_west;
        let twist = south_east - south_west - eastward;
        let threshold = contour.level * ONE * ONE / 100;
        Mask::from_fn(self.size(), |point| {
            let east = weight(point.x - wander_by_row[point.y as usize]);
            let south = weight(point.y - wander_by_column[point.x as usize]);
            let linear = north_west * ONE + eastward * east + southward * south;
            linear * ONE + twist * east * south > threshold
        })
    }

    pub(super) fn corners(&self) -> Corners {
        self.corners
    }

    /// How far a pixel of the tile lies on the side of the corners `inside`, from the line half way to
    /// those `outside`. Any other corners count for neither.
    pub(super) fn depth(&self, inside: Corners, outside: Corners, point: Point) -> i32 {
        let weight = |corners: Corners| -> i32 {
            let nearness = |pixel: i32, end: i32| 2 * PATTERN_TILE - (2 * pixel + 1 - end).abs();
            let wanted = Quarter::ALL.into_iter().filter(|it| corners.has(*it));
            wanted
                .map(|corner| corner.position() * (2 * PATTERN_TILE))
                .map(|corner| nearness(point.x, corner.x) * nearness(point.y, corner.y))
                .sum()
        };
        let (inside, outside) = (weight(inside), weight(outside));
        DEEPEST * (inside - outside) / (inside + outside).max(1)
    }

    /// Where a pixel of the tile is on the map, modulo [`REPEAT`]. It is never negative.
    pub(super) fn on_map(&self, point: Point) -> Point {
        (point + self.to_map).by(self.margin, self.margin)
    }

    /// The pixels that lie on the cells of some corners.
    pub(super) fn square_area(&self, corners: Corners) -> Mask {
        let middle = self.size().x / 2;
        Mask::from_fn(self.size(), |point| {
            corners.has(match (point.x < middle, point.y < middle) {
                (true, true) => Quarter::NorthWest,
                (false, true) => Quarter::NorthEast,
                (true, false) => Quarter::SouthWest,
                (false, false) => Quarter::SouthEast,
            })
        })
    }

    /// The pixels of `mask` for which `keeps` is true. `keeps` is given map coordinates, so that
    /// its pattern lines up from one tile to the next.
    pub(super) fn dithered(&self, mask: &Mask, keeps: impl Fn(i32, i32) -> bool) -> Mask {
        mask.filtered(|point| keeps(point.x + self.to_map.x, point.y + self.to_map.y))
    }

    pub(super) fn fill(&mut self, mask: &Mask, ink: Ink) {
        self.sprite.fill_masked(&mask.crop(self.tile()), ink);
    }

    /// Darkens what has been drawn, and elsewhere casts a shadow on the terrain below.
    pub(super) fn darken(&mut self, mask: &Mask) {
        self.sprite.change_masked(&mask.crop(self.tile()), |pixel| {
            if pixel.is_clear() {
                Ink::SHADOW.into()
            } else {
                pixel.darkened(1)
            }
        });
    }

    fn tile(&self) -> Rect {
        Rect::new(self.margin, self.margin, PATTERN_TILE, PATTERN_TILE)
    }

    fn size(&self) -> Size {
        self.tile().grown(self.margin).size()
    }
}

/// How far the centre of a pixel is across the tile, from 0 to [`ONE`], eased towards a smoothstep.
fn eased_weight(pixel: i32, roundness: i32) -> i32 {
    let linear = ((2 * pixel + 1) * ONE / (2 * PATTERN_TILE)).clamp(0, ONE);
    let smooth = linear * linear * (3 * ONE - 2 * linear) / (ONE * ONE);
    linear + roundness * (smooth - linear) / 10
}
