//! Drawing one cell of a cliff that is cut from strips of texture: a face to the south, and a narrow
//! rim on the other three sides.

use runtime::{Cell, Grid, Point, Rect};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// After how many cells the pattern repeats, west to east.
pub const CLIFF_PERIOD: i32 = 4;

/// How far the lip of a face wanders up or down, for each run of [`WANDER_RUN`] pixels.
const WANDER: [i32; 16] = [0, 0, 1, 1, 0, 0, -1, 0, 0, 1, 0, -1, -1, 0, 0, 0];
const WANDER_RUN: usize = 4;

/// How wide the west and the east side of a plateau are.
const SIDE_WIDTH: i32 = 6;
/// How deep its north rim is.
const BACK_DEPTH: i32 = 2;
/// How many pixels a fall is set in from a side of its cell that has no water beside it.
const FALL_INSET: i32 = 3;

/// All that the cliffs on one cell depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StripKey {
    /// The heights of the cells round the cell being drawn, three cells wide. They reach one row
    /// south of that cell, and north of it by one row more than a face is deep.
    pub levels: Grid<u8>,
    /// The cell's position, modulo the period of the pattern.
    pub phase: Cell,
    /// Whether a face may be drawn here.
    pub is_face: bool,
    /// Set for a cell of water.
    pub water: Option<WaterSides>,
    /// Whether water comes over the lip above.
    pub is_pouring: bool,
}

/// Whether a cell of water has more water beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WaterSides {
    pub west: bool,
    pub east: bool,
}

impl StripKey {
    /// Where the cell itself is in `levels`.
    fn own_cell(&self) -> Cell {
        Cell::new(1, self.levels.size().y - 2)
    }

    /// How many cells deep a face is.
    fn face_rows(&self) -> i32 {
        self.own_cell().y - 1
    }

    /// The ground at `level` or above, its corners rounded and its lips wandering.
    fn plateau(&self, level: u8) -> Mask {
        // `levels` starts one cell to the west. A whole period is added to keep that positive.
        let west = (self.phase.x - 1 + CLIFF_PERIOD) * PATTERN_TILE;
        let square = Mask::from_fn(self.levels.size() * PATTERN_TILE, |point| {
            let wander = WANDER[(west + point.x) as usize / WANDER_RUN % WANDER.len()];
            let row = (point.y - wander).div_euclid(PATTERN_TILE);
            self.levels.clamped(Cell::new(point.x / PATTERN_TILE, row)) >= level
        });
        let rounded = with_rounded_corners(&square);
        with_rounded_corners(&rounded.inverse()).inverse()
    }
}

/// Rounds the outer corners of a shape, by shrinking it and growing it again.
fn with_rounded_corners(shape: &Mask) -> Mask {
    let swell = |mask: Mask| mask.grown().grown().grown_square(1);
    swell(swell(shape.inverse()).inverse())
}

/// A cliff that is cut from strips of texture.
#[derive(Debug)]
pub struct StripCliff {
    /// A face one row deep.
    pub(crate) face: Sprite,
    /// A face of two rows, whose middle repeats for more.
    pub(crate) tall: Sprite,
    /// The texture of the west and the east side.
    pub(crate) side: Sprite,
    /// The texture of a waterfall.
    pub(crate) fall: Option<Animation>,
    /// The ramp of the outlines.
    pub(crate) rim: Ramp,
}

impl StripCliff {
    /// What is drawn over a cell's own ground.
    pub fn draw(&self, key: &StripKey, tile: i32) -> Animation {
        let mut canvas = StripCanvas::new(key);
        let highest = key.levels.values().iter().copied().max().unwrap_or(0);
        for level in 1..=highest {
            canvas.draw_level(self, level);
        }
        let cut_out = |sprite: &Sprite| sprite.crop(canvas.own).scaled(PATTERN_TILE, tile);
        let (Some(water), Some(fall)) = (key.water, &self.fall) else {
            return cut_out(&canvas.sprite).into();
        };
        Animation::combine(std::iter::once(fall), |playhead| {
            cut_out(&canvas.with_fall(fall, fall.index_at(playhead), water))
        })
    }

    /// The pixel that is `down` pixels under the lip, in a face `depth` pixels deep. The top and
    /// the bottom quarter of the picture are kept, and its middle repeats.
    fn face_pixel(&self, x: i32, down: i32, depth: i32) -> Pixel {
        let face = if depth > self.face.height() {
            &self.tall
        } else {
            &self.face
        };
        let middle = face.height() / 2;
        let kept = middle / 2;
        let above_foot = depth - down;
        let row = if above_foot <= kept {
            face.height() - above_foot
        } else if down < kept {
            down
        } else {
            kept + (down - kept) % middle.max(1)
        };
        face.wrapped(Point::new(x, row))
    }
}

/// A canvas that covers all the cells in a [`StripKey`]'s `levels`.
struct StripCanvas<'a> {
    key: &'a StripKey,
    sprite: Sprite,
    /// For each pixel of a face, how far it is under the lip.
    under_lip: Grid<Option<i32>>,
    /// How many pixels deep a face is.
    depth: i32,
    /// The pixels of the cell being drawn.
    own: Rect,
    /// The offset from a pixel of the canvas to the same pixel of the map, modulo the pattern's period.
    to_map: Point,
}

impl<'a> StripCanvas<'a> {
    fn new(key: &'a StripKey) -> Self {
        let size = key.levels.size() * PATTERN_TILE;
        let corner = key.own_cell() * PATTERN_TILE;
        Self {
            key,
            sprite: Sprite::new(size),
            under_lip: Grid::new(size, None),
            depth: key.face_rows() * PATTERN_TILE,
            own: Rect::new(corner.x, corner.y, PATTERN_TILE, PATTERN_TILE),
            to_map: key.phase * PATTERN_TILE - corner,
        }
    }

    /// Draws one plateau over those below it.
    fn draw_level(&mut self, art: &StripCliff, level: u8) {
        let top = self.key.plateau(level);
        let low = top.inverse();
        let mut face = &top.swept(0, self.depth) & &low;
        // A face is drawn only on cells that may have one. The exception is a cell of the plateau
        // itself, where the face fills the corners that were rounded off.
        if !self.key.is_face && level > self.key.levels[self.key.own_cell()] {
            face = face.filtered(|point| !self.own.has(point));
        }
        let open = &low - &face;
        let west = &top.swept(-SIDE_WIDTH, 0) & &open;
        let east = &top.swept(SIDE_WIDTH, 0) & &open;
        let sides = &west | &east;
        let body = &(&top | &face) | &sides;
        let with_back = top.swept(0, -BACK_DEPTH);

        let shadow = &body.swept(3, 2) - &body;
        let sunlit_rim = &top & &low.moved(0, 1);
        self.sprite.fill_masked(&top, Ink::CLEAR);
        self.sprite.fill_masked(&shadow, Ink::SHADOW);
        self.sprite
            .fill_masked(&sunlit_rim, Ink::SHADOW.lightened(2));
        self.sprite
            .fill_masked(&(&with_back & &open), art.rim.stop(2));
        self.draw_side(art, &west, 0);
        self.draw_side(art, &east, 1);
        self.draw_face(art, &face, &top);

        let rock = &(&body | &with_back) & &low;
        let outside = (&rock | &top).inverse();
        let outline = &(&rock & &self.sprite.silhouette()) & &outside.grown();
        self.sprite.fill_masked(&outline, art.rim.stop(0));
        self.sprite
            .fill_masked(&(&top & &sides.grown()), Ink::SHADOW);
    }

    fn draw_side(&mut self, art: &StripCliff, side: &Mask, stops_darker: i32) {
        side.for_each_pixel(|point| {
            self.sprite[point] = art.side.wrapped(point + self.to_map).darkened(stops_darker);
        });
    }

    /// Draws the face only on the cell being drawn and one pixel round it, which is all that the
    /// cell's outline depends on.
    fn draw_face(&mut self, art: &StripCliff, face: &Mask, top: &Mask) {
        for point in self.own.grown(1).cells() {
            if !face.has(point) {
                continue;
            }
            let lip = (0..self.depth).find(|down| top.has(point.by(0, -down - 1)));
            let down = lip.unwrap_or(0);
            self.sprite[point] = art.face_pixel(point.x + self.to_map.x, down, self.depth);
            self.under_lip[point] = Some(down);
        }
    }

    /// The canvas with one frame of the water that runs over it.
    fn with_fall(&self, fall: &Animation, frame: usize, beside: WaterSides) -> Sprite {
        let mut stream = self.own;
        if !beside.west {
            stream.x += FALL_INSET;
            stream.w -= FALL_INSET;
        }
        if !beside.east {
            stream.w -= FALL_INSET;
        }
        let mut wet = self.sprite.clone();
        for point in stream.cells() {
            let dry = self.sprite[point];
            let water = fall.frames[frame].wrapped(point + self.to_map);
            wet[point] = match self.under_lip[point] {
                Some(down) if self.key.is_pouring => {
                    water.lightened(self.spray(point.x, down, frame as i32))
                }
                Some(_) => dry,
                None if dry.ink.is_color() => water.lightened(1),
                None => Pixel::default(),
            };
        }
        wet
    }

    /// How many stops lighter a fall is: it is bright where it goes over, and foams where it lands.
    fn spray(&self, x: i32, down: i32, frame: i32) -> i32 {
        let above_foot = self.depth - down;
        let foam_height = 4 + (x / 2 + frame) % 3;
        if down < 2 || above_foot < foam_height {
            2
        } else if down < 4 || above_foot < 8 {
            1
        } else {
            0
        }
    }
}
