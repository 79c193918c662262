//! The pictures of a kit's pieces.

pub(crate) mod bridge;
pub(crate) mod building;
pub(crate) mod cliff;
pub(crate) mod indoors;
pub(crate) mod people;
pub(crate) mod prop;
pub(crate) mod roof;
pub(crate) mod shores;
pub(crate) mod snowy;
pub(crate) mod terrain;
pub(crate) mod tower;
pub(crate) mod walking_sheet;
pub(crate) mod wall;
pub(crate) mod wallpaper;

use std::sync::Arc;

use runtime::Point;
use typed_index_collections::TiVec;

use crate::art::building::{DoorArt, TrimArt};
use crate::art::cliff::CliffArt;
use crate::art::people::PeopleArt;
use crate::art::prop::PropArt;
use crate::art::roof::RoofArt;
use crate::art::terrain::TerrainArt;
use crate::art::tower::TowerArt;
use crate::art::wall::WallArt;
use crate::art::wallpaper::WallpaperArt;
use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TowerId, TrimId, WallId,
    WallpaperId, WindowId,
};
use crate::lazy::Lazy;
use crate::patterns::snow::rule::Snow;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::{PaletteShift, Ramp};
use crate::pixels::palette::Palette;
use crate::pixels::sprite::Sprite;

/// How each piece of the catalog is drawn, at the kit's tile size.
#[derive(Debug)]
pub struct Art {
    /// Pixels along a tile's side.
    pub tile: i32,
    pub palette: Palette,
    /// The snow of its season, if that has any.
    pub snow: Option<Arc<Snow>>,
    /// In a season: the props as they are without it, and where their colours lie in the palette.
    pub(crate) indoor_props: Option<(TiVec<PropId, Lazy<PropArt>>, PaletteShift)>,
    pub terrain: TiVec<TerrainId, Lazy<TerrainArt>>,
    pub cliff: Option<Lazy<CliffArt>>,
    /// The cliff of each wallpaper's rooms, if that is another.
    pub room_cliffs: TiVec<WallpaperId, Lazy<Option<CliffArt>>>,
    pub props: TiVec<PropId, Lazy<PropArt>>,
    pub fittings: TiVec<FittingId, Lazy<PropArt>>,
    pub walls: TiVec<WallId, Lazy<WallArt>>,
    pub roofs: TiVec<RoofId, Lazy<RoofArt>>,
    pub doors: TiVec<DoorId, Lazy<DoorArt>>,
    pub windows: TiVec<WindowId, Lazy<Sprite>>,
    pub trims: TiVec<TrimId, Lazy<TrimArt>>,
    pub towers: TiVec<TowerId, Lazy<TowerArt>>,
    /// Whole buildings that an artist drew as one picture each.
    pub stamps: TiVec<StampId, Lazy<Animation>>,
    pub wallpapers: TiVec<WallpaperId, Lazy<WallpaperArt>>,
    /// The variants of each floor's texture.
    pub floors: TiVec<FloorId, Lazy<Vec<Animation>>>,
    pub(crate) people: PeopleArt,
}

impl Art {
    /// Whether props look different in the room of a cutaway, which they do in a season.
    pub fn has_indoor_props(&self) -> bool {
        self.indoor_props.is_some()
    }

    /// A prop's art in the room of a cutaway.
    pub fn indoor_prop(&self, id: PropId) -> &PropArt {
        match &self.indoor_props {
            Some((props, _)) => &props[id],
            None => &self.props[id],
        }
    }

    /// One of the kit's ramps, with the colours that it has in such a room.
    pub fn indoor_ramp(&self, ramp: Ramp) -> Ramp {
        match &self.indoor_props {
            Some((_, shift)) => shift.ramp(ramp),
            None => ramp,
        }
    }

    /// Scales a length in pixels from [`PATTERN_TILE`] to this kit's tile size.
    pub fn scale(&self, pixels: i32) -> i32 {
        pixels * self.tile / PATTERN_TILE
    }

    /// [`scale`](Self::scale) on both axes.
    pub fn scale_point(&self, x: i32, y: i32) -> Point {
        Point::new(self.scale(x), self.scale(y))
    }
}
