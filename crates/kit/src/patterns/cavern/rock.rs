//! Drawing one cell of a cavern's rock.

use runtime::{Cell, Grid, Point, Rect, Size};

use crate::patterns::cavern::gloom::{BLACK, gloom_at};
use crate::patterns::cavern::plates::Plates;
use crate::patterns::cavern::shape::{
    FluteColumn, OWN_CELL, OWN_PIXELS, RockShape, WAVE_PERIOD, WINDOW_CELLS,
};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How far the rock's shadow falls on the floor, and how far it lies all round.
const SHADOW: Point = Point::new(5, 3);
const SHADOW_ALL_ROUND: usize = 2;
/// How far down the face the brink darkens it by one stop, and by two.
const OVERHANG: [i32; 2] = [6, 2];
/// How far up a face the brink's shade is lighter by a stop, so that a low face still shows.
const LIT_FOOT: i32 = 7;
/// How many lines of the top are the side of its plates, above the brink.
const LIP: i32 = 3;
/// The stop of the cracks and of the lip, where there is no gloom.
const CRACK_STOP: i32 = 2;
/// From this gloom on, the plates have no highlights.
const DULL_GLOOM: i32 = 3;

/// The bits of [`RockKey::is_rock`] for a cell and its eight neighbours.
const NEIGHBORHOOD: u32 = 0o777 << ((OWN_CELL.y - 1) * WINDOW_CELLS.x);
const WHOLE_WINDOW: u32 = (1 << (WINDOW_CELLS.x * WINDOW_CELLS.y)) - 1;

/// The art of natural walls.
#[derive(Debug)]
pub struct NaturalRock {
    /// Two tiles tall. Its last line is at the foot of the flutes.
    face: Sprite,
    /// The widths of the flutes, in pixels of a pattern tile.
    pub(crate) flutes: Vec<i32>,
    columns: Vec<FluteColumn>,
    pub(crate) plates: Plates,
    /// The ramp of the outlines and the cracks.
    rim: Ramp,
    /// After how many cells all the patterns repeat.
    period: Size,
    tile: i32,
}

/// All that the rock on a cell depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RockKey {
    /// A bit for each cell of the window, in reading order.
    is_rock: u32,
    /// At the cell's corners, in reading order.
    gloom: [u8; 4],
    /// The cell's position, modulo the period of the patterns.
    phase: Cell,
}

/// What the rock puts on one cell.
#[derive(Debug)]
pub struct RockTile {
    pub rock: Sprite,
    pub shadow: Sprite,
}

impl NaturalRock {
    /// With no `flutes`, each column of the face stands by itself.
    pub(crate) fn new(face: Sprite, flutes: Vec<i32>, plates: Sprite, rim: Ramp) -> Self {
        let tile = face.height() / 2;
        let columns = FluteColumn::of_flutes(if flutes.is_empty() { &[1] } else { &flutes });
        let flute_cells = (columns.len() as i32 / PATTERN_TILE).max(1);
        let widths = [face.period(tile).x, flute_cells].map(|cells| Size::new(cells, 1));
        let periods = widths.into_iter().chain([plates.period(tile)]);
        Self {
            period: periods.fold(WAVE_PERIOD, Sprite::common_period),
            plates: Plates::find(plates, tile),
            face,
            flutes,
            columns,
            rim,
            tile,
        }
    }

    /// `None` for a cell that has neither rock nor its shadow. Outside the map, each edge goes on as it is.
    pub fn key(&self, is_rock: &Grid<bool>, gloom: &Grid<u8>, cell: Cell) -> Option<RockKey> {
        let mut bits = 0;
        let window = Rect::at(cell - OWN_CELL, WINDOW_CELLS);
        for (index, near) in window.cells().enumerate() {
            bits |= u32::from(is_rock.clamped(near)) << index;
        }
        if bits & NEIGHBORHOOD == 0 {
            return None;
        }
        let gloom = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| gloom[cell.by(dx, dy)]);
        let mut phase = Cell::new(cell.x % self.period.x, cell.y % self.period.y);
        if gloom == [BLACK; 4] {
            (bits, phase) = (WHOLE_WINDOW, Cell::default());
        }
        Some(RockKey {
            is_rock: bits,
            gloom,
            phase,
        })
    }

    /// `darkness` is the texture that the top fades into.
    pub fn draw(&self, key: &RockKey, darkness: Option<&Sprite>) -> RockTile {
        let is_rock = |cell: Cell| (key.is_rock >> (cell.y * WINDOW_CELLS.x + cell.x)) & 1 == 1;
        let shape = RockShape::new(is_rock, key.phase, &self.columns);
        let RockShape { top, face, .. } = &shape;
        let solid = top | face;
        let lip = top - &top.moved(0, -LIP);
        let overhang = OVERHANG.map(|depth| top.swept(0, depth));
        let sunny_rim =
            &(top - &(&top.moved(1, 0) & &top.moved(0, 1))) | &(face - &solid.moved(1, 0));
        let shaded_rim = |part: &Mask| part - &(&part.moved(-1, 0) & &part.moved(0, -1));
        let shaded_rim = &shaded_rim(top) | &shaded_rim(&solid);

        let size = Size::new(self.tile, self.tile);
        let rock = Sprite::from_fn(size, |pixel| {
            let point = self.in_window(pixel);
            if shaded_rim.has(point) {
                self.rim.stop(0).into()
            } else if sunny_rim.has(point) {
                self.rim.stop(1).into()
            } else if top.has(point) {
                let plate = self.top_pixel(key, pixel, lip.has(point));
                plate.unwrap_or_else(|| match darkness {
                    Some(texture) => texture.wrapped(pixel),
                    None => self.rim.stop(0).into(),
                })
            } else if face.has(point) {
                let height = shape.height_on_face(point);
                let shade = overhang.iter().filter(|shade| shade.has(point)).count() as i32;
                self.face_pixel(key, pixel, height)
                    .darkened(shade.min(height / LIT_FOOT))
            } else {
                Pixel::default()
            }
        });

        let all_round = (0..SHADOW_ALL_ROUND).fold(solid.clone(), |mask, _| mask.grown());
        let shaded = &(&solid.swept(SHADOW.x, SHADOW.y) | &all_round) - &solid;
        let mut shadow = Sprite::new(OWN_PIXELS.size());
        shadow.fill_masked(&shaded.crop(OWN_PIXELS), Ink::SHADOW);
        RockTile {
            rock,
            shadow: shadow.scaled(PATTERN_TILE, self.tile),
        }
    }

    /// Where a pixel of the tile is in the masks of its window.
    fn in_window(&self, pixel: Point) -> Point {
        let unscale = |along: i32| along * PATTERN_TILE / self.tile;
        OWN_PIXELS.corner().by(unscale(pixel.x), unscale(pixel.y))
    }

    /// `None` where it is darker than its ramp goes.
    fn top_pixel(&self, key: &RockKey, pixel: Point, is_lip: bool) -> Option<Pixel> {
        let corner = key.phase * self.tile;
        let mut lit = self.plates.picture.wrapped(corner + pixel);
        if is_lip || lit.is_clear() {
            lit = self.rim.stop(CRACK_STOP).into();
        }
        let anchor = self.plates.anchor(corner, pixel, self.tile);
        let gloom = gloom_at(key.gloom, anchor, self.tile);
        // The gloom is in the stops of a ramp of five, and this ramp may have more or fewer.
        let ramp = lit.ink.ramp();
        let mut stops = ramp.stop(gloom).stop();
        if gloom >= DULL_GLOOM {
            stops += (lit.ink.stop() - ramp.stop(DULL_GLOOM).stop()).max(0);
        }
        if gloom > DULL_GLOOM || stops > lit.ink.stop() {
            return None;
        }
        Some(lit.darkened(stops))
    }

    /// `height` is in pixels of a pattern tile, up from the foot.
    fn face_pixel(&self, key: &RockKey, pixel: Point, height: i32) -> Pixel {
        let line = pixel.y * PATTERN_TILE / self.tile;
        let to_foot = (line + height + 1) * self.tile / PATTERN_TILE - pixel.y;
        let y = (self.face.height() - to_foot).clamp(0, self.face.height() - 1);
        let x = key.phase.x * self.tile + pixel.x;
        self.face.wrapped(Point::new(x, y))
    }
}
