//! The battlement of a square building, and the roof that may stand inside it.

use kit::{FittingRole, Kit, Mask, Sprite, draw_battlement};
use runtime::{Point, Size};

use super::blueprint::Blueprint;
use super::picture::Picture;
use crate::spec::building::RoofShape;

/// It is not among the picture's roofs, since it has its own shadow on the wall.
pub(super) fn add_battlement(picture: &mut Picture, kit: &Kit, blueprint: &Blueprint) {
    if blueprint.composition.roof_shape != RoofShape::Battlement {
        return;
    }
    let Blueprint { art, roof, .. } = blueprint;
    let cells = Size::new(blueprint.design.size.x, blueprint.roof_rows());
    let paving = picture_of(kit, FittingRole::WallWalk);
    let mut inner_roof = None;
    if blueprint.composition.has_inner_roof {
        let mut sprite = roof.draw_hipped(cells.by(-1, -1), blueprint.roof_color(), art.tile);
        if !roof.is_nine_slice() {
            sprite.outline();
        }
        inner_roof = Some(sprite);
    }
    let wall = blueprint.wall_of(blueprint.composition.storeys - 1);
    let top = draw_battlement(wall, paving, inner_roof.as_ref(), cells, art.tile);
    picture.sprite.paste(&top, Point::new(0, blueprint.ridge));
}

/// Hangs a raised portcullis from the top of an arch, if the building has a battlement.
pub(super) fn hang_portcullis(
    picture: &mut Picture,
    kit: &Kit,
    blueprint: &Blueprint,
    opening: &Mask,
) {
    if blueprint.composition.roof_shape != RoofShape::Battlement {
        return;
    }
    let Some(bars) = picture_of(kit, FittingRole::RaisedPortcullis) else {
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

fn picture_of(kit: &Kit, role: FittingRole) -> Option<&Sprite> {
    let id = kit.catalog.fitting(role)?;
    Some(kit.art.fittings[id].variants[0].first_frame())
}
