//! The art of a prop or a fitting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::ids::{PropId, TerrainId, WallId};
use crate::catalog::prop::Stand;
use crate::patterns::snow::pieces::PropSnow;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;

/// How a prop or a fitting is drawn.
#[derive(Debug)]
pub struct PropArt {
    /// The prop's usual pictures, of which a hash of the cell chooses one. If `layout` is not
    /// `Plain`, each variant is a whole sheet of joining tiles.
    pub variants: Vec<Animation>,
    /// The variants that show once the prop has been used or unlocked. May be empty.
    pub open: Vec<Animation>,
    /// The variants that show while the first flag that the prop toggles or sets is true. May be empty.
    pub on: Vec<Animation>,
    pub layout: SheetLayout,
    /// Whether solid props that join, such as fences, run up to its ends.
    pub is_gateway: bool,
    /// If set, the prop is a castle wall of this wall, and its picture only paves the top.
    pub rampart: Option<WallId>,
    /// The ramp that a `color` replaces.
    pub paint: Option<Ramp>,
    pub shadow: Shadow,
    /// How far the art reaches below the footprint, in sixteenths of a tile.
    pub sink: i32,
    /// The radius of its pool of light, in cells; 0 for none.
    pub light: i32,
    /// If not empty, an area of this prop is drawn as a wood: these props are planted over it in
    /// staggered rows, and the prop's own picture only fills the gaps at the area's edge.
    pub grove: Vec<PropId>,
    /// The terrain that is drawn under it.
    pub ground: Option<TerrainId>,
    /// Its own depth of snow, if it has one. At 0 it takes none.
    pub(crate) snow_depth: Option<i32>,
    /// The snow that is laid on it as it is drawn.
    pub(crate) snow: Option<PropSnow>,
}

impl PropArt {
    /// The picture on one cell, from a frame of any variant.
    pub fn draw_cell(&self, frame: &Sprite, neighborhood: Neighborhood) -> Sprite {
        match &self.snow {
            Some(snow) => snow.draw_cell(self.layout, frame, neighborhood),
            None => self.layout.draw_cell(frame, neighborhood),
        }
    }

    /// Every frame of every picture.
    pub(crate) fn frames_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        let pictures = [&mut self.variants, &mut self.open, &mut self.on];
        pictures
            .into_iter()
            .flatten()
            .flat_map(|variant| &mut variant.frames)
    }

    /// The variants that show in `state`. Empty if the prop has no picture for that state.
    pub fn variants_in(&self, state: PropState) -> &[Animation] {
        match state {
            PropState::Plain => &self.variants,
            PropState::Open => &self.open,
            PropState::On => &self.on,
        }
    }

    /// The states that it has a picture for.
    pub fn states(&self) -> impl Iterator<Item = PropState> {
        [PropState::Plain, PropState::Open, PropState::On]
            .into_iter()
            .filter(|state| !self.variants_in(*state).is_empty())
    }

    /// Every variant of every picture.
    pub fn all_variants(&self) -> impl Iterator<Item = &Animation> {
        self.states().flat_map(|state| self.variants_in(state))
    }
}

/// Which of a prop's pictures the story shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PropState {
    #[default]
    Plain,
    Open,
    On,
}

/// The shape of a shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Shadow {
    /// Cast from the foot of the art.
    #[default]
    Base,
    /// That, and a sliver down the east side, for furniture against a wall.
    Side,
    /// An oval under a crown.
    Oval,
    /// The silhouette, one pixel down and right.
    Drop,
    /// The silhouette, well clear of something that is held up.
    Raised,
    /// The long shadow of a building.
    Long,
    None,
}

impl Shadow {
    /// The shadow of a prop that names none.
    pub(crate) fn default_for(stand: Stand) -> Self {
        match stand {
            Stand::Solid => Self::Base,
            Stand::Loose | Stand::Hung => Self::Drop,
            Stand::Flat | Stand::Top => Self::None,
        }
    }
}
