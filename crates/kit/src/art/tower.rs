//! The art of a kind of round tower. Code draws most of it, from a wall and a roof of the kit.

use crate::catalog::ids::WindowId;
use crate::catalog::tower::Cap;
use crate::patterns::castle::lantern::LanternRamps;
use crate::patterns::castle::sails::Sails;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// How a tower is drawn. Its lengths are in pixels of a 16-pixel tile.
#[derive(Debug)]
pub struct TowerArt {
    pub(crate) cap: Cap,
    /// How far the wall's foot stays inside the footprint on either side.
    pub(crate) inset: i32,
    /// How far each storey leans in on either side.
    pub(crate) taper: i32,
    pub(crate) stripes: Option<Ramp>,
    pub(crate) hoops: Option<Ramp>,
    pub(crate) lantern: Option<LanternRamps>,
    pub(crate) sails: Option<Sails>,
    /// What stands on the top.
    pub(crate) finial: Option<Animation>,
    /// Two ramps of the finial that change places on a roof in the first.
    pub(crate) contrast: Option<(Ramp, Ramp)>,
    /// What is fixed to the front of the cap.
    pub(crate) hub: Option<Animation>,
    /// The texture of the floor inside a battlement or round a lantern.
    pub(crate) floor: Option<Sprite>,
    /// Its window, if not the wall's.
    pub window: Option<WindowId>,
    /// The radius of its pool of light, in cells; 0 for none.
    pub light: i32,
}

impl TowerArt {
    /// The ramp of the cloth of its sails, if it has any.
    pub fn sail_cloth(&self) -> Option<Ramp> {
        Some(self.sails?.cloth)
    }

    /// A frame of the finial, in colours that stand out from a roof of `color`.
    pub(crate) fn set_off(&self, finial: &Sprite, color: Ramp) -> Sprite {
        let swap = self.contrast.filter(|(own, _)| *own == color);
        finial.with_swapped_ramps(swap.as_slice())
    }
}
