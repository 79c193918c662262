//! Fittings on a room's walls. A wall that faces the viewer is two rows tall: the *cornice* above and the
//! *face* below.

use std::sync::Arc;

use kit::{FittingRole, Neighborhood, Shadow, WallpaperId};
use runtime::{Point, Rect, When};

use crate::render::decal::Layer;
use crate::render::prop::{PropKey, draw_prop};
use crate::render::scene_builder::SceneBuilder;
use crate::render::shared_map::SharedMap;
use crate::render::tiled_sprite::TiledSprite;

/// The fittings that hang on walls, by picture and by the width in cells that each is centred on.
pub type HungFittingCache = SharedMap<(PropKey, i32), Arc<TiledSprite>>;

/// Hangs a fitting from the top of the cornice, centred on some cells of the `face`.
pub fn hang(
    scene: &mut SceneBuilder,
    role: FittingRole,
    face: Rect,
    wallpaper: WallpaperId,
    when: &When,
    cache: &HungFittingCache,
) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    let Some(fitting) = renderer.kit.catalog.room_fitting(wallpaper, role) else {
        return;
    };
    let color = art.wallpapers[wallpaper].accent;
    let key = PropKey::fitting(art, fitting, face.corner(), color, Neighborhood::default());
    let sprite = cache.get_or_insert_with(&(key, face.w), || {
        let mut animation = draw_prop(&art.fittings[fitting], &key.appearance);
        if role == FittingRole::Opening {
            // Its middle half tile repeats, twice for each further cell.
            let width = animation.first_frame().width();
            let (wider, cap) = (width + (face.w - 1) * art.tile, (width - art.tile / 2) / 2);
            animation = animation.map(|frame| frame.stretched(wider, cap));
        }
        let spare_width = face.w * art.tile - animation.first_frame().width();
        let corner = Point::new(spare_width.div_euclid(2), -art.tile);
        let shadow = if role == FittingRole::Sunbeam {
            Shadow::None
        } else {
            Shadow::Drop
        };
        Arc::new(renderer.decal(&animation, corner, shadow))
    });
    let decals = sprite.decals(face.corner(), Some(Layer::OverShadows));
    scene.add_decals(decals, when, None);
}
