//! The art of an interior's walls.

use crate::patterns::cavern::rock::NaturalRock;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// How the walls of a room are drawn.
#[derive(Debug)]
pub struct WallpaperArt {
    /// Two tiles tall, repeating sideways.
    pub strip: Sprite,
    /// The ramp of the wall tops.
    pub top: Ramp,
    /// The picture of the wall tops, which repeats. Without one they are a rim in the ramp `top`.
    pub tops: Option<Sprite>,
    /// The colour of the room's curtains, runners and mat.
    pub accent: Option<Ramp>,
    /// Set if its walls are natural. They then have this in place of straight faces and tops.
    pub rock: Option<NaturalRock>,
    /// The colour of the light at a way out of natural rock.
    pub daylight: Option<Ramp>,
}
