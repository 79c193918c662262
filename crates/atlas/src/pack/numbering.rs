//! Numbering the tiles that scenes use, in order of first use.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::scene::Scene;
use crate::tile::Tile;
use crate::tile_set::TileId;

/// The distinct tiles of some scenes. A tile's number is its index here.
pub(super) type UsedTiles<'a> = IndexSet<&'a Tile, FxBuildHasher>;

/// The number of each tile of one scene, by its id; `None` for one that no cell shows.
pub(super) struct Numbers(Vec<Option<usize>>);

impl Numbers {
    /// Numbers the tiles of the ground, the objects, the objects' night glow and the patches, in that order.
    /// Tiles that are not yet in `used` are added to it.
    pub(super) fn assign<'a>(scene: &'a Scene, used: &mut UsedTiles<'a>) -> Self {
        let mut numbers = vec![None; scene.tiles.len()];
        let mut number = |id: TileId| {
            if numbers[id.index()].is_none() {
                numbers[id.index()] = Some(used.insert_full(&scene.tiles[id]).0);
            }
        };
        for id in scene.ground.values().iter().flatten() {
            number(*id);
        }
        for object in &scene.objects {
            for (_, id) in scene.cells(object) {
                number(id);
            }
        }
        for object in &scene.objects {
            for (_, id) in scene.lit(object) {
                number(id);
            }
        }
        for (_, id) in scene.patches.iter().flat_map(|patch| &patch.cells) {
            number(*id);
        }
        Self(numbers)
    }

    /// `first_slots` is the index in the atlas of each tile, by its number.
    pub(super) fn to_indices(&self, first_slots: &[u32]) -> Indices {
        let index = |number: &Option<usize>| number.map_or(0, |number| first_slots[number]);
        Indices(self.0.iter().map(index).collect())
    }
}

/// Where one scene's tiles are in an atlas.
#[derive(Debug)]
pub struct Indices(Vec<u32>);

impl Indices {
    /// The index of a tile, or of its first frame.
    pub fn of(&self, id: TileId) -> u32 {
        self.0[id.index()]
    }
}
