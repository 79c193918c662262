//! Drawing cave mouths over their cliffs.

use composer::{Layer, SceneBuilder};
use kit::Shadow;
use runtime::Point;

use crate::placed::cave::Cave;

pub(super) fn render_caves(scene: &mut SceneBuilder, caves: &[Cave]) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    let Some(cliff) = &art.cliff else {
        return;
    };
    for Cave {
        mouth,
        is_tall,
        when,
    } in caves
    {
        let picture = cliff.draw_cave(mouth.w, *is_tall, art.tile);
        let sprite = renderer.decal(&picture.into(), Point::default(), Shadow::None);
        let decals = sprite.decals(mouth.corner().by(-1, -1), Some(Layer::UnderShadows));
        scene.add_decals(decals, when, None);
    }
}
