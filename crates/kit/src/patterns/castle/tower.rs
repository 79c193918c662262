//! Putting a round tower together: its wall, then its head, and last what moves.

use std::collections::BTreeSet;

use runtime::{Point, Size};

use crate::art::roof::{Covering, RoofArt};
use crate::art::tower::TowerArt;
use crate::art::wall::WallArt;
use crate::patterns::castle::beams::draw_beams;
use crate::patterns::castle::cone::Cover;
use crate::patterns::castle::crown::Crown;
use crate::patterns::castle::drum::Drum;
use crate::patterns::castle::masonry::{Masonry, shaded, textured};
use crate::patterns::castle::ring::Ring;
use crate::patterns::castle::tower_shape::{TowerShape, TowerSize};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the shadow of the head reaches down the wall.
const HEAD_SHADOW: i32 = 5;
/// How far the shadow of the sails falls on the tower.
const SAIL_SHADOW: Point = Point::new(3, 4);
/// How far the foot of a finial sinks into the roof.
const FINIAL_SINK: i32 = 4;

/// One tower, ready to be drawn. Its methods take and give pixels at the kit's tile size.
pub struct TowerDrawing<'a> {
    art: &'a TowerArt,
    shape: TowerShape,
    storeys: i32,
    tile: i32,
}

impl<'a> TowerDrawing<'a> {
    pub fn new(art: &'a TowerArt, size: TowerSize, tile: i32) -> Self {
        Self {
            art,
            shape: TowerShape::new(art, size, tile),
            storeys: size.storeys,
            tile,
        }
    }

    /// The size of the picture: whole cells, with the footprint in the middle of the bottom.
    pub fn size(&self) -> Size {
        self.scale_point(self.shape.size)
    }

    /// How much higher than at the very front the wall's foot is in a column.
    pub fn lift(&self, x: i32) -> i32 {
        let base = self.scale_ring(self.shape.base);
        base.depth() - base.bulge(x)
    }

    /// The row on which the front of the roof's eave lies. `None` if there is no roof.
    pub fn eave(&self) -> Option<i32> {
        let cone = self.shape.cone.as_ref()?;
        Some(self.scale(cone.centre + cone.eave.depth()))
    }

    pub fn draw_wall(&self, wall: &WallArt) -> Sprite {
        let drum = Drum {
            wall,
            masonry: Masonry::of(wall),
            base: self.scale_ring(self.shape.base),
            top_radius: self.scale(self.shape.top.radius),
            top: self.scale(self.shape.top_row),
            storeys: self.storeys,
            stripes: self.art.stripes,
            hoops: self.art.hoops,
            tile: self.tile,
        };
        drum.draw(self.size())
    }

    /// Puts the roof or the battlement on a wall, and the lantern if there is one.
    pub fn add_head(&self, tower: &mut Sprite, wall: &WallArt, roof: &RoofArt, color: Ramp) {
        let TowerShape { size, lantern, .. } = &self.shape;
        let masonry = Masonry::of(wall);
        let plain = masonry.plain_paving();
        let floor = self.art.floor.as_ref().unwrap_or(&plain);
        if let Some((lantern, ramps)) = lantern.as_ref().zip(self.art.lantern) {
            let head = lantern.draw(*size, ramps, masonry);
            let head = textured(head, self.tile, floor, Point::default());
            self.put_on(tower, &head, HEAD_SHADOW);
        }
        let Some(cone) = &self.shape.cone else {
            let crown = Crown {
                ring: self.shape.crown,
                centre: self.shape.top_row,
                masonry,
            };
            let head = textured(crown.draw(*size), self.tile, floor, Point::default());
            return self.put_on(tower, &head, HEAD_SHADOW / 2);
        };
        let cover = match &roof.covering {
            Covering::Laid(courses) => Cover::Laid(courses),
            Covering::Thatched(thatch) => Cover::Wrapped(thatch.straw.clone()),
            Covering::Sliced { gabled, slice, .. } => {
                let middle = gabled.crop(slice.middle(gabled.size()));
                Cover::Wrapped(middle.scaled(self.tile, PATTERN_TILE))
            }
        };
        let head = cone
            .draw(*size, &cover, roof.paint)
            .scaled(PATTERN_TILE, self.tile);
        let shadow = if lantern.is_some() { 2 } else { HEAD_SHADOW };
        let mut head = head.with_swapped_ramps(&[(roof.paint, color)]);
        if let Some(snow) = &roof.snow {
            snow.on_cone(&mut head, cone, &cone.heights(*size));
        }
        self.put_on(tower, &head, shadow);
        if let Some(snow) = &roof.snow {
            snow.hang_icicles(tower, &head.silhouette());
        }
    }

    fn put_on(&self, tower: &mut Sprite, head: &Sprite, shadow: i32) {
        let under = head.silhouette().swept(0, self.scale(shadow));
        tower.change_masked(&under, |pixel| shaded(pixel, -1));
        tower.paste(head, Point::default());
    }

    /// The finished tower, with its finial, its beams and its sails.
    pub fn add_moving_parts(&self, tower: &Sprite, color: Ramp) -> Animation {
        let TowerShape { hub, peak, .. } = self.shape;
        let mut parts = Vec::new();
        if let Some(finial) = &self.art.finial {
            let finial = finial.map(|frame| self.art.set_off(frame, color));
            let height = finial.first_frame().height();
            // A roof with a ridge has one at each end of that.
            let ridge = self
                .shape
                .cone
                .as_ref()
                .map_or(0, |cone| cone.eave.straight);
            for x in BTreeSet::from([hub.x - ridge, hub.x + ridge]) {
                let foot = self.scale_point(Point::new(x, peak + FINIAL_SINK));
                parts.push(Part::new(
                    finial.clone(),
                    foot.by(0, height / 2 - height),
                    false,
                ));
            }
        }
        if let Some((lantern, ramps)) = self.shape.lantern.as_ref().zip(self.art.lantern) {
            let beams = self.scale_frames(&draw_beams(lantern.room().radius, ramps.lamp));
            let lamp = self.scale_point(Point::new(hub.x, lantern.lamp_row()));
            parts.push(Part::new(beams, lamp, false));
        }
        if let Some(sails) = self.art.sails {
            let sails = self.scale_frames(&sails.draw(self.shape.sail_length));
            parts.push(Part::new(sails, self.scale_point(hub), true));
        }
        if let Some(picture) = &self.art.hub {
            let is_alone = self.art.sails.is_none();
            parts.push(Part::new(picture.clone(), self.scale_point(hub), is_alone));
        }
        Animation::combine(parts.iter().map(|part| &part.animation), |playhead| {
            let mut frame = tower.clone();
            for part in &parts {
                let sprite = part.animation.frame_at(playhead);
                if part.casts_shadow {
                    let mut shadow = Mask::empty(frame.size());
                    let corner = part.corner + self.scale_point(SAIL_SHADOW);
                    shadow.add(&sprite.silhouette(), corner);
                    frame.change_masked(&shadow, |pixel| shaded(pixel, -1));
                }
                frame.paste(sprite, part.corner);
            }
            frame
        })
    }

    fn scale(&self, pixels: i32) -> i32 {
        pixels * self.tile / PATTERN_TILE
    }

    fn scale_point(&self, point: Point) -> Point {
        Point::new(self.scale(point.x), self.scale(point.y))
    }

    fn scale_ring(&self, ring: Ring) -> Ring {
        Ring {
            axis: self.scale(ring.axis),
            radius: self.scale(ring.radius),
            straight: self.scale(ring.straight),
        }
    }

    fn scale_frames(&self, animation: &Animation) -> Animation {
        animation.map(|frame| frame.clone().scaled(PATTERN_TILE, self.tile))
    }
}

/// A picture that is drawn over the tower, and may move.
struct Part {
    animation: Animation,
    corner: Point,
    casts_shadow: bool,
}

impl Part {
    fn new(animation: Animation, middle: Point, casts_shadow: bool) -> Self {
        let size = animation.first_frame().size();
        Self {
            animation,
            corner: middle.by(-size.x / 2, -size.y / 2),
            casts_shadow,
        }
    }
}
