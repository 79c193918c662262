//! Drawing cave mouths over their cliffs.

use composer::{Layer, SceneBuilder};
use kit::Shadow;
use runtime::Point;
use rustc_hash::FxHashMap;

use crate::placed::cave::Cave;

pub(super) fn render_caves(scene: &mut SceneBuilder, caves: &[Cave]) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    let Some(cliff) = &art.cliff else {
        return;
    };
    let draw = |cave: &Cave| {
        let picture = cliff.draw_cave(cave.mouth.w, cave.is_tall, art.tile);
        renderer.decal(&picture.into(), Point::default(), Shadow::None)
    };
    let mut sprites = FxHashMap::default();
    // The jambs of all caves come before any mouth, so that two caves side by side make one opening.
    for is_mouth in [false, true] {
        for cave in caves {
            let Cave {
                mouth,
                is_tall,
                when,
            } = cave;
            let sprite = sprites
                .entry((mouth.w, *is_tall))
                .or_insert_with(|| draw(cave));
            let decals = sprite.decals(mouth.corner().by(-1, -1), Some(Layer::UnderShadows));
            let columns = mouth.x..mouth.right();
            let part = decals.filter(|(cell, ..)| columns.contains(&cell.x) == is_mouth);
            scene.add_decals(part, when, None);
        }
    }
}
