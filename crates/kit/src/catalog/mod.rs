//! All that laying out a map may know of a kit. Nothing here holds a pixel.

pub(crate) mod building;
pub(crate) mod ids;
pub(crate) mod look;
pub(crate) mod people;
pub(crate) mod prop;
pub(crate) mod roles;
pub(crate) mod sides;
pub(crate) mod terrain;
pub(crate) mod tower;
pub(crate) mod wallpaper;
pub(crate) mod wardrobe;

use std::sync::Arc;

use runtime::Legend;
use source::{Name, Named};

use crate::catalog::building::{Door, Roof, Stamp, Trim};
use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TowerId, TrimId, WallId,
    WallpaperId, WindowId,
};
use crate::catalog::people::People;
use crate::catalog::prop::Prop;
use crate::catalog::roles::{FittingRole, FittingsByRole};
use crate::catalog::terrain::Terrain;
use crate::catalog::tower::Tower;
use crate::catalog::wallpaper::Wallpaper;
use crate::lazy::Lazy;
use crate::pixels::ink::Ramp;

/// A kit's pieces by name, with their footprints and how they are walked on.
#[derive(Debug)]
pub struct Catalog {
    pub name: Name,
    /// A note to add to the error for an unknown piece. It names another kit that the user may have
    /// meant to use.
    pub hint: Option<String>,
    /// What each letter of a town's cells means.
    pub legend: Arc<Legend>,
    /// The colours that a spec may name.
    pub ramps: Named<Ramp>,
    pub terrain: Named<Terrain, TerrainId>,
    pub has_cliff: bool,
    pub props: Named<Lazy<Prop>, PropId>,
    /// What the letters of a plan are drawn with, such as a stair or a mat.
    pub fittings: Named<Lazy<Prop>, FittingId>,
    pub walls: Named<(), WallId>,
    pub roofs: Named<Lazy<Roof>, RoofId>,
    pub doors: Named<Lazy<Door>, DoorId>,
    pub windows: Named<(), WindowId>,
    pub trims: Named<Lazy<Trim>, TrimId>,
    pub towers: Named<Lazy<Tower>, TowerId>,
    pub stamps: Named<Lazy<Stamp>, StampId>,
    pub wallpapers: Named<Lazy<Wallpaper>, WallpaperId>,
    pub floors: Named<(), FloorId>,
    pub people: People,
    /// The ground of a town whose spec names no ground.
    pub default_ground: Option<TerrainId>,
    /// The terrain of spokes, where the spec names no terrain for them.
    pub default_road: Option<TerrainId>,
    /// The floor under the corridor letter of a plan.
    pub corridor_floor: Option<FloorId>,
    /// The prop that lights the sample street in the kit's preview.
    pub sample_lamp: Option<PropId>,
    /// The prop that is scattered on the sample street in the kit's preview.
    pub sample_flowers: Option<PropId>,
    /// Indexed by ASCII letter.
    pub(crate) terrain_by_letter: Vec<Option<TerrainId>>,
    pub(crate) fittings_by_role: FittingsByRole,
}

impl Catalog {
    /// Whether a terrain's `overlay` is drawn with a fitting.
    pub(crate) fn is_overlay_fitting(&self, id: FittingId) -> bool {
        let mut terrains = self.terrain.values();
        terrains.any(|terrain| [terrain.fitting, terrain.fitting_across].contains(&Some(id)))
    }

    /// The terrain that defines a letter. Other terrains may share the letter through their `like` key.
    pub fn terrain_by_letter(&self, letter: u8) -> Option<TerrainId> {
        *self.terrain_by_letter.get(usize::from(letter))?
    }

    /// The fitting that plays a role, if the kit has it.
    pub fn fitting(&self, role: FittingRole) -> Option<FittingId> {
        self.fittings_by_role.get(role)
    }

    /// The fitting that plays a role in a room: its wallpaper's own, or else the kit's usual one.
    pub fn room_fitting(&self, wallpaper: WallpaperId, role: FittingRole) -> Option<FittingId> {
        let own = &self.wallpapers[wallpaper].fittings;
        match own.iter().find(|(own_role, _)| *own_role == role) {
            Some((_, fitting)) => Some(*fitting),
            None => self.fitting(role),
        }
    }
}
