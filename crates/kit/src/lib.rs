//! Kits: named pieces and the art behind them.
//!
//! Every kit, the built-in one too, is read from TOML by [`load()`]. The code itself holds only
//! patterns, such as how a roof is laid. A [`Kit`] has two halves: the [`Catalog`], which is all
//! that laying out a map may know, and the [`Art`], which holds the pixels.

mod art;
mod catalog;
mod eject;
mod kit;
mod lazy;
mod lint;
mod load;
mod patterns;
mod pixels;
mod ruin;
mod sheet;
mod spec;

pub use art::Art;
pub use art::bridge::BridgeArt;
pub use art::building::{DoorArt, Tint, TintSource, TrimArt};
pub use art::cliff::{CliffArt, CliffRock};
pub use art::prop::{PropArt, PropState, Shadow};
pub use art::roof::RoofArt;
pub use art::terrain::{Border, BorderSheet, Priority, TerrainArt};
pub use art::tower::TowerArt;
pub use art::walking_sheet::{WalkingSheet, walking_colors};
pub use art::wall::{WallArt, WallEnd, WallWindows};
pub use art::wallpaper::WallpaperArt;
pub use catalog::Catalog;
pub use catalog::building::{Roof, Stamp, Trim, TrimPlace};
pub use catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TowerId, TrimId, WallId,
    WallpaperId, WindowId,
};
pub use catalog::look::Look;
pub use catalog::people::{ChosenLook, People};
pub use catalog::prop::{Prop, Stand};
pub use catalog::roles::FittingRole;
pub use catalog::sides::SideView;
pub use catalog::terrain::{BridgeForm, Overlay, Terrain};
pub use catalog::tower::{Cap, ROUND_WIDTH, TOWER_WIDTHS, Tower};
pub use catalog::wallpaper::Wallpaper;
pub use eject::eject;
pub use eject::season::eject_seasons;
pub use kit::Kit;
pub use lazy::Lazy;
pub use lint::counts::LintCounts;
pub use lint::groups::TileGroups;
pub use lint::kit::lint_kit;
pub use lint::sheet::lint_sheet;
pub use load::load;
pub use load::resolver::picture_files::read_picture;
pub use load::season::load_seasons;
pub use patterns::border::{BorderCorners, BorderRule, RuledBorder};
pub use patterns::bridge::key::{Arch, ArchedCell, BridgeKey, BridgeShape, BridgeTiles, PierCell};
pub use patterns::castle::battlement::Battlement;
pub use patterns::castle::rampart::{RAMPART_CELL, RAMPART_RISE, RampartCell};
pub use patterns::castle::tower::TowerDrawing;
pub use patterns::castle::tower_shape::TowerSize;
pub use patterns::cavern::daylight::{DAYLIGHT_REACH, draw_daylight};
pub use patterns::cavern::gloom::gloom_at_corners;
pub use patterns::cavern::outline::rounded_cells;
pub use patterns::cavern::rock::{NaturalRock, RockKey};
pub use patterns::cliff::crags::{CragCliff, CragTile};
pub use patterns::cliff::key::{CliffCell, CliffSurface, CragKey};
pub use patterns::cliff::strips::{CLIFF_PERIOD, StripCliff, StripKey, WaterSides};
pub use patterns::gable::Gable;
pub use patterns::snow::rule::Snow;
pub use patterns::tile::PATTERN_TILE;
pub use pixels::animation::{Animation, Playhead};
pub use pixels::ink::{Ink, Ramp};
pub use pixels::mask::Mask;
pub use pixels::palette::Palette;
pub use pixels::pixel::Pixel;
pub use pixels::sprite::Sprite;
pub use ruin::RuinColors;
pub use sheet::layout::SheetLayout;
pub use sheet::neighborhood::Neighborhood;
pub use sheet::quarter::{Corners, Quarter, QuarterNeighbors};
pub use spec::kit::KitSpec;
pub use spec::palette_file::PaletteFile;
pub use spec::people::LookKeys;
