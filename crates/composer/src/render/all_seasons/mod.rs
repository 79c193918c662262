//! Joining the scenes of one map, which are drawn one for each season, into the one scene that ships.
//!
//! Each tile of the joined scene has a picture for every season. Where a season has nothing that
//! another has, such as an icicle, its picture is clear. So in any season and any stage of the story,
//! the joined scene draws just what that season's own scene does.
//!
//! Lists with an item for each season are in the order of the scenes. The usual guise counts as a season
//! here, and is the first.

mod guises;
mod objects;
mod patches;
mod tiles;

use atlas::Scene;
use world::TooManyCases;

use self::objects::join_objects;
use self::patches::join_patches;
use self::tiles::TileJoiner;

/// `scenes` are those of one map: its usual guise, and then one for each season.
pub fn join_seasons(scenes: &[Scene]) -> Result<Scene, TooManyCases> {
    let usual = &scenes[0];
    let mut tiles = TileJoiner::new(scenes);
    let ground = tiles.join_ground();
    let objects = join_objects(scenes, &mut tiles)?;
    let patches = join_patches(scenes, &objects, &mut tiles);

    let mut joined = tiles.into_scene();
    joined.ground.values_mut().copy_from_slice(&ground);
    joined.objects = objects.list;
    joined.patches = patches;
    // A season changes no `light`.
    joined.lights = usual.lights.clone();
    Ok(joined)
}
