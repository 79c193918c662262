//! The pictures that people are put together from.

use runtime::Size;
use typed_index_collections::TiVec;

use crate::art::walking_sheet::WalkingSheet;
use crate::catalog::ids::{LookId, PartId};
use crate::lazy::Lazy;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// A part is drawn from the south, the east and the north. The west is the east mirrored.
pub(crate) const VIEWS: usize = 3;
/// Standing, and the two steps.
pub(crate) const POSES: usize = 3;

#[derive(Debug)]
pub(crate) struct PeopleArt {
    pub(crate) bodies: TiVec<PartId, Lazy<BodyArt>>,
    pub(crate) faces: TiVec<PartId, Lazy<Views>>,
    pub(crate) hair: TiVec<PartId, Lazy<Views>>,
    pub(crate) beards: TiVec<PartId, Lazy<Views>>,
    pub(crate) hats: TiVec<PartId, Lazy<HatArt>>,
    pub(crate) outfits: TiVec<PartId, Lazy<OutfitArt>>,
    pub(crate) items: TiVec<PartId, Lazy<Views>>,
    /// For each look, the artist's own sheet if it has one.
    pub(crate) sheets: TiVec<LookId, Lazy<Option<WalkingSheet>>>,
}

/// One picture of a part, from each side. It is centred in the frame.
#[derive(Debug)]
pub(crate) struct Views {
    /// One for each of the [`POSES`], or else one for all.
    pub(crate) poses: Vec<[Sprite; VIEWS]>,
    /// Pixels below the top of the frame.
    pub(crate) y: i32,
}

#[derive(Debug)]
pub(crate) struct BodyArt {
    pub(crate) head: Views,
    pub(crate) arms: Option<Views>,
    pub(crate) legs: Option<Views>,
    /// Of a frame.
    pub(crate) size: Size,
    /// How many pixels a picture with one pose drops on a step.
    pub(crate) bob: i32,
    /// The rows that are taken out below the head, from the top down.
    pub(crate) omit: Vec<i32>,
    pub(crate) outline: Option<Ramp>,
    pub(crate) outline_width: i32,
}

#[derive(Debug)]
pub(crate) struct HatArt {
    pub(crate) views: Views,
    /// So many rows of the frame show neither hair nor head.
    pub(crate) brim: i32,
}

#[derive(Debug)]
pub(crate) struct OutfitArt {
    pub(crate) trunk: Views,
    /// What lies over the arms.
    pub(crate) over: Option<Views>,
    /// What takes the place of the body's legs.
    pub(crate) legs: Option<Views>,
    pub(crate) sleeves: Option<Ramp>,
}
