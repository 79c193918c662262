//! Decals: shadows and flat pictures, which are drawn into the tiles of the ground.

use crate::render::tile_art::{TileArt, TileArtCache};

/// Where in the ground a decal lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// The ground round the ash of a ruin. Like that, it changes the ground and does not hide it.
    Singed,
    Ash,
    /// What lies in that ash, which a neighbour's must not hide.
    Debris,
    /// The floor of a building covers it.
    UnderFloors,
    /// Shadows fall on it.
    UnderShadows,
    Shadows,
    /// Shadows pass under it.
    OverShadows,
}

/// A cell's ground with `decals` drawn on. `decals` must be sorted by layer.
pub(crate) fn flatten(
    cache: &TileArtCache,
    ground: &TileArt,
    decals: &[(Layer, &TileArt)],
) -> TileArt {
    if decals.is_empty() {
        return ground.clone();
    }
    let (ash, decals) = decals.split_at(decals.partition_point(|decal| decal.0 <= Layer::Debris));
    let mut stack = vec![ground.clone()];
    if !ash.is_empty() {
        let tiles: Vec<TileArt> = ash.iter().map(|(_, art)| (*art).clone()).collect();
        stack[0] = cache.with_ash(ground, cache.merge_shadows(&tiles));
    }
    for same_layer in decals.chunk_by(|a, b| a.0 == b.0) {
        let tiles: Vec<TileArt> = same_layer.iter().map(|(_, art)| (*art).clone()).collect();
        if same_layer[0].0 == Layer::Shadows && tiles.len() > 1 {
            stack.push(cache.merge_shadows(&tiles));
        } else {
            stack.extend(tiles);
        }
    }
    cache.stack(stack)
}
