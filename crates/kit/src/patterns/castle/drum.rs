//! A tower's round wall: any wall of the kit, bent round a ring and lit from the west.
//!
//! Unlike most patterns it is drawn at the kit's own tile size, so that the face keeps its detail.

use runtime::{Grid, Point, Size};

use crate::art::wall::WallArt;
use crate::patterns::castle::masonry::{Masonry, shaded};
use crate::patterns::castle::ring::{Ring, round_light};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// The stops of a hoop from its lower edge up, and its height above the foot of each cell.
const HOOP: [i32; 2] = [1, 3];
const HOOP_HEIGHT: i32 = 14;

pub(crate) struct Drum<'a> {
    pub(crate) wall: &'a WallArt,
    pub(crate) masonry: Masonry,
    /// The ring on the ground. Its front touches the bottom of the picture.
    pub(crate) base: Ring,
    pub(crate) top_radius: i32,
    /// The row of the centre of the top ring.
    pub(crate) top: i32,
    pub(crate) storeys: i32,
    /// The ramp in which every other row of cells is painted.
    pub(crate) stripes: Option<Ramp>,
    /// The ramp of a hoop round each row of cells.
    pub(crate) hoops: Option<Ramp>,
    pub(crate) tile: i32,
}

impl Drum<'_> {
    pub(crate) fn draw(&self, size: Size) -> Sprite {
        let face = self.wall.bare_face();
        let middles = block_middles(&face, self.tile);
        let plinth_height = self.wall.plinth.as_ref().map_or(0, Sprite::height);
        // The face keeps in step with the cells, so that a straight stretch repeats.
        let start = self.base.straight + self.base.radius;
        let start = (start + self.tile / 2 - 1) / (self.tile / 2) * (self.tile / 2);
        let mut drum = Sprite::new(size);
        for y in self.top..size.y {
            let ring = self.ring_at(y, size.y);
            for x in ring.grown(1).columns() {
                let up = size.y - self.base.depth() + self.base.bulge(x) - 1 - y;
                // The plinth sticks out a pixel past the face.
                if up < 0 || (up >= plinth_height && !ring.columns().contains(&x)) {
                    continue;
                }
                let along = ring.along(x);
                let source = Point::new(start + along, -1 - up);
                let across = ring.across(x);
                let mut light = round_light(across);
                if light > -2 {
                    light = round_light(ring.across_at(along + middles.wrapped(source))).max(-1);
                }
                let pixel = self.painted(face.wrapped(source), up, light);
                drum.set(
                    Point::new(x, y),
                    self.with_strips(pixel, source.x, up, across),
                );
            }
        }
        drum.outline();
        drum
    }

    /// The ring whose centre is on a row.
    fn ring_at(&self, y: i32, bottom: i32) -> Ring {
        let height = bottom - self.base.depth() - self.top;
        let flare = self.base.radius - self.top_radius;
        let down = (y - self.top).clamp(0, height);
        self.base
            .with_radius(self.top_radius + (flare * down + height / 2) / height)
    }

    /// A pixel of the face in its light, and in the colour of its stripe.
    fn painted(&self, pixel: Pixel, up: i32, light: i32) -> Pixel {
        let row = (up + self.tile / 2) / self.tile;
        match self.stripes {
            Some(ramp) if row % 2 == 0 && row > 0 => {
                shaded(pixel.ink.on_ramp(ramp).into(), light - 1)
            }
            _ => self.masonry.lit(pixel, light),
        }
    }

    /// Lays the plinth, the band of a framed wall or a hoop over a pixel of the face.
    fn with_strips(&self, face: Pixel, along: i32, up: i32, across: i32) -> Pixel {
        let light = round_light(across);
        let storey = up / (2 * self.tile);
        let strip = match storey {
            0 => self.wall.plinth.as_ref(),
            // On masonry a band looks like the joint of a pipe, but a frame needs its rails.
            _ if self.wall.is_framed() && storey < self.storeys => self.wall.band.as_ref(),
            _ => None,
        };
        if let Some(strip) = strip {
            let row = strip.height() - 1 - up % (2 * self.tile);
            if row >= 0 {
                let pixel = strip.wrapped(Point::new(along, row));
                if pixel.ink.is_color() {
                    return self.masonry.lit(pixel, light.min(0)).over(face);
                }
                return pixel.over(face);
            }
        }
        let row = up % self.tile * PATTERN_TILE / self.tile - HOOP_HEIGHT;
        match self.hoops {
            Some(ramp) if row >= 0 => ramp.stop(HOOP[row as usize] + light).into(),
            _ => face,
        }
    }
}

/// For each pixel of a face, how far east the middle of its block is. The light changes by whole
/// blocks, since a straight edge of shadow makes a wall look like a tube. It is 0 where the face
/// shows no blocks.
fn block_middles(face: &Sprite, tile: i32) -> Grid<i32> {
    let mut middles = Grid::new(face.size(), 0);
    let ink_of_row = |y: i32| {
        let row = face.row(y);
        row.iter()
            .all(|pixel| pixel.ink == row[0].ink)
            .then_some(row[0].ink)
    };
    let plain_rows = (0..face.height()).filter_map(ink_of_row);
    let Some(mortar) = plain_rows.min_by_key(|ink| ink.stop()) else {
        return middles;
    };
    let mut top = 0;
    for bed in (0..face.height()).filter(|y| ink_of_row(*y) == Some(mortar)) {
        let is_joint = |x: i32| (top..bed).all(|y| face.wrapped(Point::new(x, y)).ink == mortar);
        for x in 0..face.width() {
            let east = (0..tile).find(|step| is_joint(x + step));
            let west = (1..=tile).find(|step| is_joint(x - step));
            if let (Some(east), Some(west)) = (east, west) {
                for y in top..=bed {
                    middles[Point::new(x, y)] = (east - west + 1) / 2;
                }
            }
        }
        top = bed + 1;
    }
    middles
}
