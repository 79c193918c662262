//! The tiles of piers and arched bridges.

use kit::{Art, BridgeKey, BridgeTiles, Sprite};

use crate::render::shared_map::SharedMap;
use crate::render::tile_art::{TileArt, TileArtCache};

/// The layers of one cell. One that is wholly clear is `None`.
pub type BridgeLayers = BridgeTiles<Option<TileArt>>;

pub(crate) type BridgeCache = SharedMap<BridgeKey, BridgeLayers>;

pub(crate) fn draw_bridge(
    art: &Art,
    tiles: &TileArtCache,
    cache: &BridgeCache,
    key: BridgeKey,
) -> BridgeLayers {
    let Some(bridge) = &art.terrain[key.terrain].structure else {
        return BridgeLayers::default();
    };
    let key = bridge.reduced(key);
    cache.get_or_insert_with(&key, || {
        let drawn = bridge.draw(&key, art.tile);
        let intern = |sprite: Sprite| {
            let is_clear = sprite.values().iter().all(|pixel| pixel.is_clear());
            (!is_clear).then(|| tiles.intern(sprite))
        };
        BridgeTiles {
            shadow: intern(drawn.shadow),
            body: intern(drawn.body),
            front: intern(drawn.front),
        }
    })
}
