//! The battlement of a square building, and the roof that may stand inside it.
//!
//! The *frieze* is the bare wall between the top storey and the parapet. The constants are in pixels
//! of a 16-pixel tile.

use kit::{Battlement, FittingRole, Kit, Mask, PATTERN_TILE, TrimPlace};
use runtime::{Point, Rect, Size};

use super::blueprint::{Blueprint, Trim};
use super::picture::Picture;
use super::surfaces::Surface;
use super::walls::draw_walls;
use crate::spec::building::RoofShape;

/// The frieze under a bare walk and under a roof, and the fewest `roof_rows` that have room for one.
const FRIEZES: [i32; 2] = [12, 6];
const FRIEZE_ROWS: i32 = 3;
/// How far above the frieze the eave of the inner roof lies.
const INNER_EAVE: i32 = 10;
/// How far above that eave the foot of a trim stays, to clear the merlons.
const TRIM_CLEARANCE: i32 = 4;
const ROOF_SHADOW: Point = Point::new(4, 4);

/// The height of the frieze. `None` if the building has no battlement.
pub(super) fn frieze(blueprint: &Blueprint) -> Option<i32> {
    let composition = blueprint.composition;
    if composition.roof_shape != RoofShape::Battlement {
        return None;
    }
    if blueprint.roof_rows() < FRIEZE_ROWS {
        return Some(0);
    }
    Some(FRIEZES[usize::from(composition.has_inner_roof)])
}

/// It is not among the picture's roofs, since it has its own shadow on the wall.
pub(super) fn add_battlement(picture: &mut Picture, kit: &Kit, blueprint: &Blueprint) {
    let Some(frieze) = frieze(blueprint) else {
        return;
    };
    let Blueprint { art, roof, .. } = blueprint;
    let cells = Size::new(blueprint.design.size.x, blueprint.roof_rows());
    let walls = draw_walls(blueprint, blueprint.design.main_block(), art.scale(frieze));
    let bare = walls.crop(Rect::new(0, 0, walls.width(), art.scale(frieze)));
    let bare_top = blueprint.eave - bare.height();
    picture.sprite.paste(&bare, Point::new(0, bare_top));

    let wall = blueprint.wall_of(blueprint.composition.storeys - 1);
    let paving = kit.fitting_picture(FittingRole::WallWalk);
    let size = (cells * PATTERN_TILE).by(0, -frieze);
    let top = Battlement::draw(wall, paving, size, art.tile);
    let corner = Point::new(0, blueprint.ridge);
    picture.sprite.paste(&top.back, corner);
    picture.surfaces.add(Surface::Flat, &top.back, corner);
    if blueprint.composition.has_inner_roof {
        let mut sprite = roof.draw_hipped(cells.by(-1, -1), blueprint.roof_color(), art.tile);
        if !roof.is_nine_slice() {
            sprite.outline();
        }
        let top = bare_top - art.scale(INNER_EAVE) - sprite.height();
        let shadow = art.scale_point(ROOF_SHADOW.x, ROOF_SHADOW.y);
        let roof_corner = Point::new(art.tile / 2, top);
        picture
            .sprite
            .paste_with_shadow(&sprite, roof_corner, shadow);
        picture.surfaces.add(Surface::Slope, &sprite, roof_corner);
    }
    picture.sprite.paste(&top.front, corner);
    picture.surfaces.add(Surface::Parapet, &top.front, corner);
}

/// The pixel row of the top of a trim of the roof, which must not cover the front parapet.
pub(super) fn trim_y(blueprint: &Blueprint, trim: Trim, frieze: i32) -> i32 {
    let art = blueprint.art;
    let eave = blueprint.eave - art.scale(frieze + INNER_EAVE);
    let usual = match trim.place {
        TrimPlace::Ridge if blueprint.composition.has_inner_roof => blueprint.ridge + trim.art.y,
        TrimPlace::Ridge => eave,
        _ => eave + trim.art.y,
    };
    usual.min(eave - art.scale(TRIM_CLEARANCE) - trim.art.sprite.height())
}

/// Hangs a raised portcullis from the top of an arch, if the building has a battlement.
pub(super) fn hang_portcullis(
    picture: &mut Picture,
    kit: &Kit,
    blueprint: &Blueprint,
    opening: &Mask,
) {
    if frieze(blueprint).is_none() {
        return;
    }
    let Some(bars) = kit.fitting_picture(FittingRole::RaisedPortcullis) else {
        return;
    };
    let mut top = i32::MAX;
    opening.for_each_pixel(|point| top = top.min(point.y));
    opening.for_each_pixel(|point| {
        if point.y < top + bars.height() {
            picture.sprite[point] = bars.wrapped(point.by(0, -top)).over(picture.sprite[point]);
        }
    });
}
