//! The cache of tiles and sprites that are drawn once and shared between interiors.

use composer::{HungFittingCache, SharedMap, TileArt};

use super::cavern::{DaylightCache, RockCache};
use super::pits::PitCache;
use super::surface::Surface;
use super::walls::WallCache;

/// The art that only interiors have, kept for every interior of a project.
#[derive(Debug, Default)]
pub struct InteriorCache {
    pub(super) surfaces: SharedMap<Surface, TileArt>,
    pub(super) walls: WallCache,
    pub(super) rock: RockCache,
    pub(super) daylight: DaylightCache,
    pub(super) pits: PitCache,
    pub(super) hung_fittings: HungFittingCache,
}
