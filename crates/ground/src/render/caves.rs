//! Drawing cave mouths over their cliffs.

use composer::{Layer, SceneBuilder};
use kit::Shadow;
use runtime::Point;
use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use crate::placed::cave::Cave;

pub(super) fn render_caves(scene: &mut SceneBuilder, canvas: Canvas, caves: &[Cave]) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    // The cliff is made when it is first looked at.
    if caves.is_empty() {
        return;
    }
    let Some(cliff) = canvas.cliff() else {
        return;
    };
    let draw = |cave: &Cave, is_behind_fall: bool| {
        let picture = if is_behind_fall {
            cliff.draw_cave_behind_fall(cave.mouth.w, cave.is_tall, art.tile)
        } else {
            cliff.draw_cave(cave.mouth.w, cave.is_tall, art.tile)
        };
        renderer.decal(&picture.into(), Point::default(), Shadow::None)
    };
    let mut sprites = FxHashMap::default();
    // The jambs of all caves come before any mouth, so that two caves side by side make one opening.
    for is_mouth in [false, true] {
        for cave in caves {
            let mouth = cave.mouth;
            for column in &cave.columns {
                let sprite = sprites
                    .entry((mouth.w, cave.is_tall, column.is_behind_fall))
                    .or_insert_with(|| draw(cave, column.is_behind_fall));
                let decals = sprite.decals(mouth.corner().by(-1, -1), Some(Layer::UnderShadows));
                // A jamb goes with the column beside it.
                let part = decals.filter(|(cell, ..)| {
                    let nearest = cell.x.clamp(mouth.x, mouth.right() - 1);
                    nearest == column.x && (nearest == cell.x) == is_mouth
                });
                scene.add_decals(part, &column.when, None);
            }
        }
    }
}
