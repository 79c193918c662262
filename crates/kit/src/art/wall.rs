//! The art of a building's wall, drawn at any size from its face and its mouldings.

use runtime::{Point, Rect, Size};

use crate::catalog::ids::WindowId;
use crate::pixels::ink::Ramp;
use crate::pixels::slice::NineSlice;
use crate::pixels::sprite::Sprite;

/// How a wall is drawn.
#[derive(Debug)]
pub struct WallArt {
    /// The main surface of the wall.
    pub(crate) face: Sprite,
    /// The two corners.
    pub(crate) west: Option<Sprite>,
    pub(crate) east: Option<Sprite>,
    /// The strip under the eave.
    pub(crate) beam: Option<Sprite>,
    /// The strip between storeys.
    pub(crate) band: Option<Sprite>,
    /// The strip along the ground.
    pub(crate) plinth: Option<Sprite>,
    /// The treads of an outside stair. Without them they are drawn by rule.
    pub steps: Option<Sprite>,
    /// The ramp of the top of a parapet, if the kit names one.
    pub(crate) coping: Option<Ramp>,
    /// Set if the whole wall is `face`, resized by nine-slicing, with no corners or strips.
    pub(crate) slice: Option<NineSlice>,
    /// How many pixels the roof overhangs each end.
    pub(crate) inset: i32,
    pub windows: WallWindows,
}

/// The windows that suit a wall.
#[derive(Debug)]
pub struct WallWindows {
    pub plain: Option<WindowId>,
    /// For a bay at the end of a wall, where the plain window does not fit.
    pub narrow: Option<WindowId>,
    /// For a gable.
    pub attic: Option<WindowId>,
    /// Stretched over any number of bays.
    pub shop: Option<WindowId>,
}

impl WallArt {
    /// Whether it is an artist's whole picture, which forge neither shades nor outlines.
    pub fn is_nine_slice(&self) -> bool {
        self.slice.is_some()
    }

    /// The ramp of the top of a parapet: the wall's `coping`, or else the one in the middle of its face.
    pub fn coping(&self) -> Ramp {
        let middle = Point::new(self.face.width() / 2, self.face.height() / 2);
        self.coping.unwrap_or(self.face[middle].ink.ramp())
    }

    /// How many pixels in from either end of a building the corners reach.
    pub fn corner_width(&self) -> i32 {
        self.inset + self.east.as_ref().map_or(0, Sprite::width)
    }

    /// A wall `bays` cells wide and two cells tall for each storey. Above the storeys is a bare
    /// stretch of face, `attic` pixels tall, for a gable.
    pub fn draw(&self, bays: i32, storeys: i32, attic: i32, tile: i32) -> Sprite {
        let storey_height = 2 * tile;
        let size = Size::new(bays * tile, attic + storeys * storey_height);
        if let Some(slice) = self.slice {
            return self.face.nine_sliced(size, slice);
        }

        let mut wall = Sprite::new(size);
        let body = Rect::new(self.inset, 0, size.x - 2 * self.inset, size.y);
        wall.fill_with_texture(body, &self.face, Point::new(0, attic));
        if let Some(beam) = &self.beam {
            draw_strip(&mut wall, beam, body, attic);
        }
        if let Some(west) = &self.west {
            draw_corner(&mut wall, west, Point::new(body.x, attic));
        }
        if let Some(east) = &self.east {
            let origin = Point::new(body.right() - east.width(), attic);
            draw_corner(&mut wall, east, origin);
        }
        for storey in 1..=storeys {
            let is_lowest = storey == storeys;
            let strip = if is_lowest { &self.plinth } else { &self.band };
            if let Some(strip) = strip {
                let top = attic + storey * storey_height - strip.height();
                // These strips stick out a pixel past the face.
                draw_strip(&mut wall, strip, body.grown(1), top);
            }
        }
        wall
    }
}

/// Repeats a strip across the columns of `span`, from row `top` down.
fn draw_strip(wall: &mut Sprite, strip: &Sprite, span: Rect, top: i32) {
    let rect = Rect::new(span.x, top, span.w, strip.height());
    wall.fill_with_texture(rect, strip, Point::new(0, top));
}

/// Repeats a corner from `origin` down to the ground.
fn draw_corner(wall: &mut Sprite, corner: &Sprite, origin: Point) {
    let rect = Rect::at(origin, Size::new(corner.width(), wall.height()));
    wall.fill_with_texture(rect, corner, origin);
}
