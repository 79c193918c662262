//! The ends of a house in a terrace: party walls, their copings on the roof, and the neighbour's shadow.
//!
//! The constants are in pixels of a 16-pixel tile.

use kit::{Mask, PATTERN_TILE, Ramp, Sprite};
use runtime::{Point, Rect, Size};

use super::blueprint::Blueprint;
use super::picture::Picture;
use super::surfaces::Surface;
use crate::placed::design::TerraceEnd;
use crate::spec::building::RoofShape;

/// How far east the shadow of a party wall falls, and that of a taller house on a roof.
const PARTY_SHADOW: i32 = 2;
const HOUSE_SHADOW: i32 = 6;
/// How much of a party wall is darker, in line with the plinths.
const PARTY_FOOT: i32 = 6;

/// The stops across a coping, from the side that faces the sun, and the length of each of its stones.
const COPING_STOPS: [i32; 5] = [1, 4, 3, 2, 0];
const COPING_STONE: i32 = 8;

/// The top of a party wall or of a stepped gable, as a strip that runs from west to east.
pub(super) fn coping_strip(ramp: Ramp, tile: i32) -> Sprite {
    let size = Size::new(COPING_STONE, COPING_STOPS.len() as i32);
    let strip = Sprite::from_fn(size, |point| {
        let stop = COPING_STOPS[point.y as usize];
        let is_joint = point.x == COPING_STONE - 1 && stop > 1;
        ramp.stop(if is_joint { (stop + 1) / 2 } else { stop })
            .into()
    });
    strip.scaled(PATTERN_TILE, tile)
}

/// Whether the roof runs on to the very edge of the building, at its west and its east end. A hipped
/// roof keeps its hip at the end of the row.
pub(super) fn cut_off_ends(blueprint: &Blueprint) -> [bool; 2] {
    let composition = blueprint.composition;
    let Some(ends) = composition.terrace else {
        return [false; 2];
    };
    ends.map(|end| match composition.roof_shape {
        RoofShape::Gabled => true,
        RoofShape::Hipped => end != TerraceEnd::Free,
        _ => false,
    })
}

pub(super) fn draw_party_walls(picture: &mut Picture, blueprint: &Blueprint) {
    let Some(ends) = blueprint.composition.terrace else {
        return;
    };
    let art = blueprint.art;
    let strip = coping_strip(blueprint.wall.masonry(), art.tile).transposed();
    let ground = blueprint.ridge + blueprint.design.size.y * art.tile;
    let columns = [0, picture.sprite.width() - strip.width()];
    for ((end, x), is_cut_off) in ends.into_iter().zip(columns).zip(cut_off_ends(blueprint)) {
        let has_coping = is_cut_off && !end.is_roof_covered();
        let top = if has_coping {
            blueprint.ridge
        } else {
            blueprint.eave
        };
        let bottom = if end == TerraceEnd::Party {
            ground
        } else {
            blueprint.eave
        };
        if top == bottom {
            continue;
        }
        let mut wall = Sprite::new(Size::new(strip.width(), bottom - top));
        wall.fill_with_texture(wall.bounds(), &strip, Point::default());
        if bottom == ground {
            let foot = art.scale(PARTY_FOOT);
            wall.lighten(Rect::new(0, wall.height() - foot, wall.width(), foot), -1);
        }
        wall.outline();
        let corner = Point::new(x, top);
        let shadow = art.scale_point(PARTY_SHADOW, 0);
        picture.sprite.paste_with_shadow(&wall, corner, shadow);
        picture.surfaces.add(Surface::Wall, &wall, corner);
        if end == TerraceEnd::Party {
            // It stands clear of the eave, whose shadow must not fall on it.
            let eave = Rect::new(
                x,
                blueprint.ridge,
                strip.width(),
                blueprint.eave - blueprint.ridge,
            );
            picture.roofs = &picture.roofs - &Mask::from_rects(picture.roofs.size(), [eave]);
        }
    }
    if let TerraceEnd::Abutting {
        is_roof_covered,
        is_lower,
    } = ends[0]
    {
        let eave = blueprint.eave;
        let on_wall = Rect::new(0, eave, art.scale(PARTY_SHADOW), ground - eave);
        picture.sprite.lighten(on_wall, -1);
        if is_roof_covered {
            let reach = if is_lower { HOUSE_SHADOW } else { PARTY_SHADOW };
            let on_roof = Rect::new(0, 0, art.scale(reach), eave);
            picture.sprite.lighten(on_roof, -1);
        }
    }
}

/// The pixels at the picture's edges that lie against a neighbour, and so get no outline.
pub(super) fn abutting_edges(blueprint: &Blueprint, size: Size) -> Option<Mask> {
    let ends = blueprint.composition.terrace?;
    let ground = blueprint.ridge + blueprint.design.size.y * blueprint.art.tile;
    let mut edges = Vec::new();
    for (end, x) in ends.into_iter().zip([0, size.x - 1]) {
        if let TerraceEnd::Abutting {
            is_roof_covered, ..
        } = end
        {
            let top = if is_roof_covered {
                blueprint.ridge
            } else {
                blueprint.eave
            };
            edges.push(Rect::new(x, top, 1, ground - 1 - top));
        }
    }
    Some(Mask::from_rects(size, edges))
}
