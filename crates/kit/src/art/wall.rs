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
    pub band: Option<Sprite>,
    /// The strip along the ground.
    pub(crate) plinth: Option<Sprite>,
    /// The treads of an outside stair. Without them they are drawn by rule.
    pub steps: Option<Sprite>,
    /// The ramp of the top of a parapet, if the kit names one.
    pub(crate) coping: Option<Ramp>,
    /// The ramp of the snow that lies on its tops, in a season that has some.
    pub snow: Option<Ramp>,
    /// The ramp that the face takes on the sunny side of a round tower.
    pub(crate) sunlit: Option<Ramp>,
    /// The strip under a storey that overhangs.
    pub(crate) jetty: Option<Sprite>,
    /// What holds up the west end of that strip.
    pub bracket: Option<Sprite>,
    /// The framing of a bay that has no opening, and of the bay at the west corner.
    pub panel: Option<Sprite>,
    pub corner_panel: Option<Sprite>,
    /// The ramp of the boards along a gable, if it is not the roof's own.
    pub bargeboard: Option<Ramp>,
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

/// How one end of a wall is drawn.
#[derive(Clone, Copy, Debug)]
pub struct WallEnd {
    /// How many pixels short of its last cell's edge the wall stops.
    pub inset: i32,
    /// Without a corner the face is cut off, for another wall to go on from.
    pub has_corner: bool,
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

    /// The ramp of a party wall, which is masonry even in a wooden house: that of the plinth, or else
    /// the coping's.
    pub fn masonry(&self) -> Ramp {
        let mut pixels = self.plinth.iter().flat_map(|plinth| plinth.values());
        match pixels.find(|pixel| pixel.is_opaque() && Some(pixel.ink.ramp()) != self.snow) {
            Some(pixel) => pixel.ink.ramp(),
            None => self.coping(),
        }
    }

    /// The end of a wall that stands free under its roof.
    pub fn free_end(&self) -> WallEnd {
        WallEnd {
            inset: self.inset,
            has_corner: true,
        }
    }

    /// Whether it has posts between its bays, so that a window must keep to its own.
    pub fn is_framed(&self) -> bool {
        self.panel.is_some()
    }

    /// The strip under a storey that overhangs.
    pub fn jetty(&self) -> Option<&Sprite> {
        self.jetty.as_ref().or(self.band.as_ref())
    }

    pub fn has_beam(&self) -> bool {
        self.beam.is_some()
    }

    /// The face with no corners, as a texture that repeats.
    pub(crate) fn bare_face(&self) -> Sprite {
        match self.slice {
            Some(slice) => self.face.crop(slice.middle(self.face.size())),
            None => self.face.clone(),
        }
    }

    /// The bare face over the plinth, as a texture of some height that repeats sideways.
    pub(crate) fn face_on_plinth(&self, height: i32) -> Sprite {
        let face = self.bare_face();
        let size = Size::new(face.width(), height);
        let mut wall = Sprite::from_fn(size, |point| face.wrapped(point.by(0, -height)));
        if let Some(plinth) = &self.plinth {
            let span = wall.bounds();
            draw_strip(&mut wall, plinth, span, height - plinth.height());
        }
        wall
    }

    /// A wall `bays` cells wide and two cells tall for each storey. Above the storeys is a bare
    /// stretch of face, `attic` pixels tall, for a gable.
    pub fn draw(&self, bays: i32, storeys: i32, attic: i32, tile: i32) -> Sprite {
        self.draw_between([self.free_end(); 2], bays, storeys, attic, tile)
    }

    /// Like [`draw`](Self::draw), with any west and east end.
    pub fn draw_between(
        &self,
        ends: [WallEnd; 2],
        bays: i32,
        storeys: i32,
        attic: i32,
        tile: i32,
    ) -> Sprite {
        let [west_end, east_end] = ends;
        let storey_height = 2 * tile;
        let size = Size::new(bays * tile, attic + storeys * storey_height);
        if let Some(slice) = self.slice {
            // The picture has its own inset. A border that is not wanted falls outside.
            let margin = |end: WallEnd, border: i32| {
                if end.has_corner {
                    (end.inset - self.inset).max(0)
                } else {
                    -border
                }
            };
            let (west, east) = (margin(west_end, slice.left), margin(east_end, slice.right));
            let wall = self.face.nine_sliced(size.by(-west - east, 0), slice);
            return wall.crop(Rect::at(Point::new(-west, 0), size));
        }

        let mut wall = Sprite::new(size);
        let body = Rect::new(
            west_end.inset,
            0,
            size.x - west_end.inset - east_end.inset,
            size.y,
        );
        wall.fill_with_texture(body, &self.face, Point::new(0, attic));
        if let Some(beam) = &self.beam {
            draw_strip(&mut wall, beam, body, attic);
        }
        if let Some(west) = &self.west
            && west_end.has_corner
        {
            draw_corner(&mut wall, west, Point::new(body.x, attic));
        }
        if let Some(east) = &self.east
            && east_end.has_corner
        {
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
