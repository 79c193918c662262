//! Which pixels round one cell are the top of the rock, and which its face.
//!
//! The masks are of a *window*: the cells that the one in it depends on. They are right to half a cell past that
//! one, and no rule here reaches further sideways.

use runtime::{Cell, Point, Rect, Size};

use crate::patterns::cavern::outline::rounded_cells;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

pub(super) const WINDOW_CELLS: Size = Size::new(3, 6);
pub(super) const OWN_CELL: Cell = Cell::new(1, 2);
pub(super) const OWN_PIXELS: Rect = Rect::new(
    OWN_CELL.x * PATTERN_TILE,
    OWN_CELL.y * PATTERN_TILE,
    PATTERN_TILE,
    PATTERN_TILE,
);
/// After how many cells the waves of the brink repeat.
pub(super) const WAVE_PERIOD: Size = Size::new(2, 2);

/// How tall a face is, if the rock is thick enough.
const FACE_HEIGHT: i32 = 28;
/// How much top is left on thin rock, whose face is lower.
const LEAST_TOP: i32 = 9;
/// How far under the north side of thin rock its flutes begin.
const BEHIND_TOP: i32 = 4;
/// How far a flute may go on up behind the brink.
const TALLEST_FLUTE: i32 = 35;
/// How far from open ground the rock is solid, however its brink and its flutes lie.
const DEEP: i32 = 3;
/// The stretches of the brink: how long each is, and how far it is moved outwards or inwards.
const WAVES: [(i32, i32); 8] = [
    (2, 0),
    (6, 1),
    (4, 0),
    (4, -1),
    (2, 0),
    (4, 1),
    (4, 0),
    (6, -1),
];
/// How far a flute's round foot hangs below the rock, by the distance from its side.
const FOOT: [i32; 3] = [0, 2, 3];

/// Where a column of pixels lies in its flute.
#[derive(Clone, Copy, Debug)]
pub(super) struct FluteColumn {
    /// The way to the column in the flute's middle.
    to_middle: i32,
    foot: i32,
}

impl FluteColumn {
    /// The columns of flutes that have these widths.
    pub(super) fn of_flutes(widths: &[i32]) -> Vec<Self> {
        let mut columns = Vec::new();
        for (index, &width) in (0..).zip(widths) {
            for x in 0..width {
                let from_side = x.min(width - 1 - x) as usize;
                columns.push(Self {
                    to_middle: width / 2 - x,
                    // Every other flute stands a little further back.
                    foot: (FOOT[from_side.min(FOOT.len() - 1)] - index % 2).max(0),
                });
            }
        }
        columns
    }
}

/// The rock in a window.
pub(super) struct RockShape<'a> {
    /// The rounded cells, which the top and the face only roughly fill.
    cells: Mask,
    flutes: &'a [FluteColumn],
    /// The window's place in the patterns, in pixels.
    corner: Point,
    pub(super) top: Mask,
    pub(super) face: Mask,
}

impl<'a> RockShape<'a> {
    /// `phase` is the own cell's place in the patterns.
    pub(super) fn new(
        is_rock: impl Fn(Cell) -> bool,
        phase: Cell,
        flutes: &'a [FluteColumn],
    ) -> Self {
        let cells = rounded_cells(WINDOW_CELLS, &is_rock);
        let window = Rect::at(Cell::default(), WINDOW_CELLS);
        let squares = window.cells().filter(|cell| !is_rock(*cell));
        let open_squares = Mask::from_rects(
            cells.size(),
            squares.map(|cell| Rect::at(cell * PATTERN_TILE, OWN_PIXELS.size())),
        );
        let empty = Mask::empty(cells.size());
        let mut shape = Self {
            cells,
            flutes,
            corner: (phase - OWN_CELL) * PATTERN_TILE,
            top: empty.clone(),
            face: empty,
        };
        shape.top = shape.find_top(&open_squares);
        shape.face = shape.find_face();
        shape
    }

    /// How many lines of its flute lie under a pixel of the face.
    pub(super) fn height_on_face(&self, pixel: Point) -> i32 {
        let flute = self.flute_at(pixel.x);
        let start = pixel.by(flute.to_middle, -flute.foot);
        let rock_below = (1..TALLEST_FLUTE).take_while(|down| self.cells.has(start.by(0, *down)));
        rock_below.count() as i32 + FOOT[FOOT.len() - 1] - flute.foot
    }

    fn find_top(&self, open_squares: &Mask) -> Mask {
        let open = self.cells.inverse();
        // The top of thin rock hardly follows a rounded corner down, or it would look like an arch.
        let cap = &smeared(&open, LEAST_TOP) & &smeared(open_squares, LEAST_TOP + 1);
        let upright = &smeared(&open, -FACE_HEIGHT) - &cap;
        let level = &self.cells - &upright;
        let size = level.size();
        let mut swayed = Mask::empty(size);
        let mut top = Mask::empty(size);
        for (y, rows, wave) in waves(self.corner.y, size.y) {
            let band = level.crop(Rect::new(0, y, size.x, rows));
            swayed.add(&band, Point::new(wave, y));
        }
        for (x, columns, wave) in waves(self.corner.x, size.x) {
            let band = swayed.crop(Rect::new(x, 0, columns, size.y));
            top.add(&band, Point::new(x, wave));
        }
        // Shrinking it and growing it again takes off single pixels.
        top.inverse().grown().inverse().grown()
    }

    /// Each flute stands where the rock ends at its middle.
    fn find_face(&self) -> Mask {
        let open = self.cells.inverse();
        let upright = &self.cells & &smeared(&open, -TALLEST_FLUTE);
        let size = upright.size();
        let mut face = Mask::empty(size);
        for x in OWN_PIXELS.x - PATTERN_TILE / 2..OWN_PIXELS.right() + PATTERN_TILE / 2 {
            let flute = self.flute_at(x);
            let middle = upright.crop(Rect::new(x + flute.to_middle, 0, 1, size.y));
            face.add(&middle, Point::new(x, flute.foot));
        }
        // No flute may show above the top of thin rock.
        let under_top = self
            .cells
            .moved(0, BEHIND_TOP)
            .swept(0, LEAST_TOP - BEHIND_TOP);
        // Nor may the floor show in a gap, deep in the rock.
        let deep = open.grown_square(DEEP).inverse();
        &(&(&face & &under_top) | &deep) - &self.top
    }

    fn flute_at(&self, x: i32) -> FluteColumn {
        self.flutes[(self.corner.x + x).rem_euclid(self.flutes.len() as i32) as usize]
    }
}

/// The start, the length and the move of each stretch of the brink, in `length` pixels that begin at `first`.
fn waves(first: i32, length: i32) -> impl Iterator<Item = (i32, i32, i32)> {
    let mut end = -first.rem_euclid(WAVE_PERIOD.x * PATTERN_TILE);
    let stretches = WAVES.into_iter().cycle().map(move |(pixels, wave)| {
        end += pixels;
        (end - pixels, pixels, wave)
    });
    stretches.take_while(move |(start, ..)| *start < length)
}

/// A mask swept `lines` down, or up if negative. Doubling the step makes a long sweep quick.
fn smeared(mask: &Mask, lines: i32) -> Mask {
    let mut smear = mask.clone();
    let mut done = 0;
    while done < lines.abs() {
        let step = (done + 1).min(lines.abs() - done);
        smear.add(&smear.clone(), Point::new(0, step * lines.signum()));
        done += step;
    }
    smear
}
