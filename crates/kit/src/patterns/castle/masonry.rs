//! The colours in which the parts of a wall that code draws, such as merlons, match its face.

use runtime::{Point, Size};

use crate::art::wall::WallArt;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// The stop at which code draws a plain face that looks at the viewer.
const FACE_STOP: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Masonry {
    /// The commonest colour of the wall's face.
    face: Ink,
    coping: Option<Ramp>,
    sunlit: Option<Ramp>,
}

impl Masonry {
    pub(crate) fn of(wall: &WallArt) -> Self {
        Self {
            face: wall.face.commonest_ink(),
            coping: wall.snow.or(wall.coping),
            sunlit: wall.sunlit,
        }
    }

    /// A stop from 0 to 4 of an upright face. The two darkest are for outlines, so they do not
    /// follow a face that is drawn darker or lighter than usual.
    pub(crate) fn side(self, stop: i32) -> Ink {
        if stop <= 1 {
            self.face.ramp().stop(stop)
        } else {
            shaded(self.face.into(), stop - FACE_STOP).ink
        }
    }

    /// A stop from 0 to 4 of what faces the sky.
    pub(crate) fn top(self, stop: i32) -> Ink {
        match self.coping {
            Some(ramp) => ramp.stop(stop),
            None => self.side(stop),
        }
    }

    /// What a walk is paved with if the kit has nothing for it.
    pub(crate) fn plain_paving(self) -> Sprite {
        Sprite::from_fn(Size::new(1, 1), |_| self.side(2).into())
    }

    /// A pixel of the wall where it turns toward the sun, or away from it if `stops` is negative.
    pub(crate) fn lit(self, pixel: Pixel, stops: i32) -> Pixel {
        if stops > 0
            && let Some(sunlit) = self.sunlit
            && pixel.ink.ramp() == self.face.ramp()
        {
            let ink = pixel.ink.on_ramp(sunlit);
            return Pixel { ink, ..pixel };
        }
        shaded(pixel, stops)
    }
}

/// A pixel made lighter or darker, but not as dark as an outline.
pub(crate) fn shaded(pixel: Pixel, stops: i32) -> Pixel {
    let room = pixel.ink.stop() - pixel.ink.ramp().stop(1).stop();
    pixel.lightened(stops.max(-room.max(0)))
}

/// Scales a pattern to the kit's tile size, and fills what it left as [`Ink::TEXTURE`]. The texture
/// has the kit's tile size already, and one repeat of it starts at `origin`.
pub(crate) fn textured(pattern: Sprite, tile: i32, texture: &Sprite, origin: Point) -> Sprite {
    let pattern = pattern.scaled(PATTERN_TILE, tile);
    Sprite::from_fn(pattern.size(), |point| {
        pattern[point].over_with_texture(texture.wrapped(point - origin), Pixel::default())
    })
}
