//! Cutting a building that has a floor into its [parts](Part).

use kit::{Mask, Shadow, Sprite};
use runtime::{Point, Rect};

use super::blueprint::Blueprint;
use super::cutaway::draw_room;
use super::flat_roof::FlatRoof;
use super::ruin::room::{blacken, stain_floor};
use super::ruin::thin_shadow;
use crate::placed::floor::{FloorDesign, Part, RoomDesign};
use crate::render::shadow::draw_shadow;
use crate::render::tiled_sprite::{TileCutter, TiledSprite};

/// `picture` is the building as it would be without a floor, and `cutter` is set to cut that.
pub(super) fn cut_into_parts(
    blueprint: &Blueprint,
    floor: FloorDesign,
    picture: &Sprite,
    cutter: TileCutter,
) -> Vec<TiledSprite> {
    let mut parts = Vec::new();
    parts.resize_with(Part::COUNT, TiledSprite::default);
    match floor {
        FloorDesign::Roof(_) => cut_walked_roof(&mut parts, blueprint, picture, cutter),
        FloorDesign::Room(room) => cut_cutaway(&mut parts, blueprint, room, picture, cutter),
    }
    parts
}

fn cut_walked_roof(
    parts: &mut [TiledSprite],
    blueprint: &Blueprint,
    picture: &Sprite,
    cutter: TileCutter,
) {
    let mut roof = FlatRoof::new(blueprint);
    if let Some(fire) = &blueprint.fire {
        let paving = roof.floor.silhouette();
        roof.shadow = &roof.shadow | &stain_floor(&mut roof.floor, fire, &paving);
        blacken(&mut roof.back, fire, 0);
    }
    let eave = blueprint.roof_rows() * blueprint.art.tile - cutter.corner.y;
    let above = Rect::new(0, 0, picture.width(), eave);
    parts[Part::FrontParapet as usize] = cutter.cut_object(&picture.crop(above).into(), None);

    let corner = roof.corner;
    let front_corner = cutter.corner - corner;
    let cutter = TileCutter { corner, ..cutter };
    let mut front = Sprite::new(roof.floor.size());
    let below = Rect::new(0, eave, picture.width(), picture.height() - eave);
    front.paste(&picture.crop(below), front_corner.by(0, eave));
    let mut whole = roof.floor.clone();
    whole.paste(picture, front_corner);
    let shadow = shadow_beside(blueprint, &whole, corner, &roof.floor.silhouette());

    parts[Part::Main as usize] = cutter.cut_object(&front.into(), Some(&shadow));
    parts[Part::BackParapet as usize] = cutter.cut_object(&roof.back.into(), None);
    parts[Part::Floor as usize] = cutter.cut_decal(&roof.floor.into(), Some(&roof.shadow));
}

fn cut_cutaway(
    parts: &mut [TiledSprite],
    blueprint: &Blueprint,
    room: RoomDesign,
    picture: &Sprite,
    cutter: TileCutter,
) {
    let size = blueprint.design.size * blueprint.art.tile;
    let cover = picture
        .silhouette()
        .crop(Rect::at(cutter.corner * -1, size));
    let mut room = draw_room(blueprint, room, &cover);
    if let Some(fire) = &blueprint.fire {
        let floor = &room.inside - &room.wallpaper.silhouette();
        room.shadow = &room.shadow | &stain_floor(&mut room.walls, fire, &floor);
        blacken(&mut room.wallpaper, fire, blueprint.art.tile / 2);
    }
    let inside = room.inside.crop(picture.bounds().moved(cutter.corner));
    let shadow = shadow_beside(blueprint, picture, cutter.corner, &inside);
    let nothing = Sprite::new(picture.size());
    parts[Part::Main as usize] = cutter.cut_decal(&nothing.into(), Some(&shadow));
    parts[Part::Cover as usize] = cutter.cut_object(&picture.clone().into(), None);

    let corner = Point::default();
    let cutter = TileCutter { corner, ..cutter };
    parts[Part::Floor as usize] = cutter.cut_decal(&room.wallpaper.into(), Some(&room.shadow));
    parts[Part::RoomWalls as usize] = cutter.cut_decal(&room.walls.into(), None);
}

/// A building's shadow, without what would darken its `floor`.
fn shadow_beside(blueprint: &Blueprint, whole: &Sprite, corner: Point, floor: &Mask) -> Mask {
    let rows = blueprint.design.size.y;
    let shadow = draw_shadow(blueprint.art, whole, Shadow::Long, corner, rows);
    let shadow = thin_shadow(blueprint.fire, blueprint.design, shadow, corner);
    &shadow - &floor.crop(Rect::at(Point::default(), shadow.size()))
}
