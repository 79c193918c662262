//! Making one tile of those that the seasons have in the same place.

use atlas::{Scene, Tile, TileId};
use kit::Playhead;
use rustc_hash::FxHashMap;

/// For each season, a tile of that season's scene. `None` is clear.
pub(super) type SeasonTiles = [Option<TileId>];

/// Makes the tiles of the joined scene.
pub(super) struct TileJoiner<'a> {
    scenes: &'a [Scene],
    joined: Scene,
    clear: Tile,
    known: FxHashMap<Box<SeasonTiles>, Option<TileId>>,
}

impl<'a> TileJoiner<'a> {
    pub(super) fn new(scenes: &'a [Scene]) -> Self {
        let side = scenes[0].tile;
        Self {
            scenes,
            joined: Scene::new(scenes[0].ground.size(), side),
            clear: Tile::clear(side),
            known: FxHashMap::default(),
        }
    }

    /// The joined scene, which has only its tiles as yet.
    pub(super) fn into_scene(self) -> Scene {
        self.joined
    }

    /// The tile of each cell, in reading order.
    pub(super) fn join_ground(&mut self) -> Vec<Option<TileId>> {
        let grounds: Vec<&[Option<TileId>]> = self
            .scenes
            .iter()
            .map(|scene| scene.ground.values())
            .collect();
        let mut ids = vec![None; grounds.len()];
        let mut joined = Vec::with_capacity(grounds[0].len());
        for cell in 0..grounds[0].len() {
            for (id, ground) in ids.iter_mut().zip(&grounds) {
                *id = ground[cell];
            }
            joined.push(self.join(&ids));
        }
        joined
    }

    /// `None` if the tile is clear in every season.
    pub(super) fn join(&mut self, ids: &SeasonTiles) -> Option<TileId> {
        if let Some(known) = self.known.get(ids) {
            return *known;
        }
        let mut tiles = Vec::with_capacity(ids.len());
        for (id, scene) in ids.iter().zip(self.scenes) {
            tiles.push(id.map_or(&self.clear, |id| scene.tile_of(id)).clone());
        }
        let id = self.joined.intern(&Tile::of_seasons(in_step(tiles)));
        self.known.insert(ids.into(), id);
        id
    }
}

/// Gives tiles the same frames, since one list of animations serves every season. Each keeps its own
/// speed, as far as the animations of one cell would.
fn in_step(tiles: Vec<Tile>) -> Vec<Tile> {
    let first = tiles[0].durations();
    if tiles.iter().all(|tile| tile.durations() == first) {
        return tiles;
    }
    let moments = Playhead::of_combined_frames(tiles.iter().map(Tile::durations));
    let durations: Vec<u32> = moments.iter().map(|(_, ms)| *ms).collect();
    let retimed = |tile: &Tile| {
        let frames = moments
            .iter()
            .map(|(playhead, _)| playhead.frame(tile.durations()));
        tile.retimed(frames, &durations)
    };
    tiles.iter().map(retimed).collect()
}
