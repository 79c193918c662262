//! A kit, with all that has been drawn from it.

use std::sync::Arc;

use atlas::Tile;
use kit::{
    Animation, BridgeKey, CragCliff, CragKey, CragTile, Kit, Mask, Shadow, Sprite, StripCliff,
    StripKey, WallpaperId,
};
use runtime::Point;

use crate::placed::design::Design;
use crate::render::bridge::{BridgeCache, BridgeLayers, draw_bridge};
use crate::render::building::ruin::ash::{Ash, draw_ash};
use crate::render::building::ruin::fixtures::charred_door;
use crate::render::building::{RoofCache, draw_building};
use crate::render::ground::draw::draw_ground;
use crate::render::ground::key::GroundKey;
use crate::render::ground::quarter::BorderCache;
use crate::render::prop::{PropKey, draw_tiled_prop};
use crate::render::shadow::draw_shadow;
use crate::render::shared_map::SharedMap;
use crate::render::tile_art::{Frames, TileArt, TileArtCache};
use crate::render::tiled_sprite::{TileCutter, TiledSprite};

/// Draws each distinct building, prop and tile of ground once, for every map and thread.
#[derive(Debug)]
pub struct Renderer {
    pub kit: Arc<Kit>,
    pub(crate) tiles: TileArtCache,
    buildings: SharedMap<Arc<Design>, Arc<[Arc<TiledSprite>]>>,
    roofs: RoofCache,
    ashes: SharedMap<Arc<Design>, Arc<Ash>>,
    props: SharedMap<PropKey, Arc<TiledSprite>>,
    grounds: SharedMap<GroundKey, TileArt>,
    borders: BorderCache,
    bridges: BridgeCache,
    strips: SharedMap<(Option<WallpaperId>, StripKey), TileArt>,
    crags: SharedMap<(Option<WallpaperId>, CragKey), Arc<CragTile<TileArt>>>,
}

impl Renderer {
    pub fn new(kit: &Arc<Kit>) -> Self {
        Self::with_frames(kit, Frames::All)
    }

    /// A renderer for still pictures, which draws only the first frame of the ground.
    pub fn still(kit: &Arc<Kit>) -> Self {
        Self::with_frames(kit, Frames::First)
    }

    fn with_frames(kit: &Arc<Kit>, frames: Frames) -> Self {
        Self {
            kit: kit.clone(),
            tiles: TileArtCache::new(kit, frames),
            buildings: SharedMap::default(),
            roofs: SharedMap::default(),
            ashes: SharedMap::default(),
            props: SharedMap::default(),
            grounds: SharedMap::default(),
            borders: SharedMap::default(),
            bridges: SharedMap::default(),
            strips: SharedMap::default(),
            crags: SharedMap::default(),
        }
    }

    /// The shared copy of a picture that is the size of a tile.
    pub fn intern(&self, animation: impl Into<Animation>) -> TileArt {
        self.tiles.intern(animation)
    }

    /// A tile in its final colours.
    pub fn tile<'a>(&self, art: &'a TileArt) -> &'a Tile {
        art.colored(&self.kit.art.palette)
    }

    /// One cell of terrain.
    pub fn ground(&self, key: &GroundKey) -> TileArt {
        self.grounds.get_or_insert_with(key, || {
            draw_ground(&self.kit.art, &self.tiles, &self.borders, key)
        })
    }

    /// Some pixels of a cell of terrain.
    pub fn part_of_ground(&self, key: &GroundKey, pixels: &Mask) -> TileArt {
        self.tiles.masked(&self.ground(key), pixels)
    }

    /// One cell of a cliff of crags. The key has the wallpaper whose own cliff that is, if any.
    pub fn crags(
        &self,
        cliff: &CragCliff,
        key: &(Option<WallpaperId>, CragKey),
    ) -> Arc<CragTile<TileArt>> {
        self.crags.get_or_insert_with(key, || {
            Arc::new(
                cliff
                    .draw(&key.1, self.kit.art.tile)
                    .map(|art| self.intern(art)),
            )
        })
    }

    /// One cell of a cliff of strips, with a key like that of [`crags`](Self::crags).
    pub fn strips(&self, cliff: &StripCliff, key: &(Option<WallpaperId>, StripKey)) -> TileArt {
        self.strips
            .get_or_insert_with(key, || self.intern(cliff.draw(&key.1, self.kit.art.tile)))
    }

    /// One cell of a pier or an arched bridge.
    pub fn bridge(&self, key: BridgeKey) -> BridgeLayers {
        draw_bridge(&self.kit.art, &self.tiles, &self.bridges, key)
    }

    /// A prop or a fitting.
    pub fn prop(&self, key: &PropKey) -> Arc<TiledSprite> {
        self.props.get_or_insert_with(key, || {
            Arc::new(draw_tiled_prop(&self.kit, &self.tiles, key))
        })
    }

    /// A building's main block, then each of its wings.
    pub(crate) fn building(&self, design: &Arc<Design>) -> Arc<[Arc<TiledSprite>]> {
        self.buildings.get_or_insert_with(design, || {
            let blocks = draw_building(&self.kit, &self.tiles, &self.roofs, design);
            blocks.into_iter().map(Arc::new).collect()
        })
    }

    /// A frame of a door, as it is on a ruin. The result is not cached.
    pub fn charred_door(&self, frame: &Sprite) -> Sprite {
        charred_door(&self.kit, frame)
    }

    /// What a building draws into the ground round it, if it is a ruin.
    pub(crate) fn ash(&self, design: &Arc<Design>) -> Option<Arc<Ash>> {
        let seed = design.ruin_seed()?;
        let draw = || Arc::new(draw_ash(&self.kit, &self.tiles, design, seed));
        Some(self.ashes.get_or_insert_with(design, draw))
    }

    /// Cuts into tiles a picture that is to be drawn into the ground. `corner` is its top left, in
    /// pixels from the top left of its cell. The result is not cached.
    pub fn decal(&self, animation: &Animation, corner: Point, shadow: Shadow) -> TiledSprite {
        let art = &self.kit.art;
        let shadow = draw_shadow(art, animation.first_frame(), shadow, corner, 1);
        let cutter = TileCutter {
            tiles: &self.tiles,
            tile_size: art.tile,
            corner,
        };
        cutter.cut_decal(animation, Some(&shadow))
    }
}
