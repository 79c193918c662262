//! What towns and interiors have in common, from their keys to their tiles.
//!
//! - `spec` holds the keys that both kinds of map share.
//! - `layout` places objects on a [`MapBuilder`]. It knows the kit's catalog and none of its art.
//! - `placed` is the plain data that layout hands to rendering.
//! - `render` turns that data into a scene, through a [`Renderer`] that draws each distinct piece
//!   once for the whole project.

mod layout;
mod placed;
mod render;
mod spec;

pub use layout::builder::MapBuilder;
pub use layout::building::place::add_buildings;
pub use layout::building::style_lints::check_styles;
pub use layout::building::styles::Styles;
pub use layout::context::LayoutContext;
pub use layout::entities::add_entities;
pub use layout::entries::{Entries, Entry, Grouping, SharedEntries};
pub use layout::groups::Groups;
pub use layout::limits::{check_object_limit, check_shape_limits, shape_area};
pub use layout::props::{ColoredProp, add_props, add_ramparts, resolve_prop};
pub use layout::size::map_size;
pub use layout::spots::{add_derived_spot, add_spots, move_blocked_prop_spots};
pub use layout::story::{resolve_needs, resolve_when};
pub use layout::warps::{WrittenWarps, add_warps};
pub use layout::zones::add_zones;
pub use placed::person::Person;
pub use placed::piece::{BridgePiece, Piece, Pieces, PlacedPiece, PlacedThing};
pub use render::all_seasons::join_seasons;
pub use render::bridge::BridgeLayers;
pub use render::decal::Layer;
pub use render::door_frames::with_frames_in;
pub use render::ground::key::GroundKey;
pub use render::hidden_doors::warn_of_hidden_doors;
pub use render::hidden_props::warn_of_hidden_props;
pub use render::objects::render_objects;
pub use render::prop::{PropAppearance, PropKey, draw_prop};
pub use render::renderer::Renderer;
pub use render::room::floor::{FloorKey, texture_tile};
pub use render::room::hung::{HungFittingCache, hang};
pub use render::room::walls::{
    TOP_THICKNESS, draw_wall_tops, north_west_rim, south_east_rim, wall_shadows,
};
pub use render::scene_builder::SceneBuilder;
pub use render::shared_map::SharedMap;
pub use render::story::cell::{GroundGuise, GroundGuises};
pub use render::story::states::seen_when;
pub use render::tile_art::TileArt;
pub use render::tiled_sprite::TiledSprite;
pub use spec::building::BuildingSpec;
pub use spec::group::{GroupKeys, GroupSpec};
pub use spec::misplaced_keys::MISPLACED_STORY_KEYS;
pub use spec::shape::ShapeKeys;
pub use spec::shared::SharedKeys;
