//! A building's main roof, and the *trims* that stand on it: ornaments such as chimneys.

use std::sync::Arc;

use kit::{Ramp, RoofId, Sprite, TrimPlace};
use runtime::{Point, Rect, Size};

use super::battlement;
use super::blueprint::{Blueprint, Trim};
use super::flat_roof;
use super::gables::roof_trim_corner;
use super::picture::Picture;
use super::surfaces::Surface;
use super::terrace::cut_off_ends;
use crate::render::shared_map::SharedMap;
use crate::spec::building::RoofShape;

/// How far below the top of its picture a roof's ridge lies.
const RIDGE_INSET: i32 = 2;
/// How many cells longer a roof is drawn at an end that is then cut off. It is the period of a pattern.
const CUT_OFF_CELLS: i32 = 2;

/// Main roofs, which many designs share.
pub(crate) type RoofCache = SharedMap<RoofKey, Arc<Sprite>>;

/// All that a main roof depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoofKey {
    roof: RoofId,
    color: Ramp,
    shape: RoofShape,
    cells: Size,
    /// Whether it is cut off at its west and its east end.
    cut_off_ends: [bool; 2],
}

pub(super) fn main_roof(blueprint: &Blueprint, cache: &RoofCache) -> Arc<Sprite> {
    // A flat roof depends on the wall too, and is not shared.
    if blueprint.composition.roof_shape == RoofShape::Flat {
        return Arc::new(flat_roof::main_roof(blueprint));
    }
    let key = RoofKey {
        roof: blueprint.composition.materials.roof,
        color: blueprint.roof_color(),
        shape: blueprint.composition.roof_shape,
        cells: Size::new(blueprint.design.size.x, blueprint.roof_rows()),
        cut_off_ends: cut_off_ends(blueprint),
    };
    let tile = blueprint.art.tile;
    cache.get_or_insert_with(&key, || {
        let [west, east] = key
            .cut_off_ends
            .map(|is_cut| i32::from(is_cut) * CUT_OFF_CELLS);
        let cells = key.cells.by(west + east, 0);
        let kept = Rect::at(Point::new(west * tile, 0), key.cells * tile);
        Arc::new(match key.shape {
            RoofShape::Gabled => blueprint
                .roof
                .draw_gabled(cells, key.color, tile)
                .crop(kept),
            RoofShape::Hipped => blueprint
                .roof
                .draw_hipped(cells, key.color, tile)
                .crop(kept),
            // It depends on the wall too, and is drawn by itself.
            RoofShape::Battlement => Sprite::default(),
            // Each gable's roof is drawn with the gable.
            RoofShape::FrontGable | RoofShape::Gambrel | RoofShape::Flat => Sprite::default(),
        })
    })
}

pub(super) fn draw_roof_trims(picture: &mut Picture, blueprint: &Blueprint, main_roof: &Sprite) {
    for trim in blueprint.roof_trims() {
        let mut gables = blueprint.gables.iter();
        let gable = gables.find(|gable| gable.block.has(trim.first_bay));
        let mut wings = blueprint.design.wings.iter().copied();
        let wing = wings.find(|wing| wing.has(trim.first_bay));
        if let Some(block) = wing.or(gable.map(|gable| gable.block))
            && let Some((on_gable, _)) = blueprint.gable_trim(block)
            && on_gable.first_bay == trim.first_bay
            && trim.art.on_gable.is_some()
        {
            // The trim was already drawn on its gable.
            continue;
        }
        let sprite = blueprint.tinted(trim, &trim.art.sprite);
        let corner = match gable {
            Some(gable) => roof_trim_corner(blueprint, gable, trim),
            None => trim_corner(blueprint, trim, main_roof),
        };
        let shadow_offset = if blueprint.roof.is_nine_slice() {
            Point::default()
        } else {
            trim.art.shadow_offset
        };
        picture
            .sprite
            .paste_with_shadow(&sprite, corner, shadow_offset);
        picture.surfaces.add(Surface::Trim, &sprite, corner);
    }
}

/// The top left of a trim on a roof whose eave faces the viewer.
fn trim_corner(blueprint: &Blueprint, trim: Trim, main_roof: &Sprite) -> Point {
    let width = trim.art.sprite.width();
    let x = blueprint
        .centered_x(trim)
        .min(blueprint.picture_size().x - width)
        .max(0);
    if let Some(frieze) = battlement::frieze(blueprint) {
        return Point::new(x, battlement::trim_y(blueprint, trim, frieze));
    }
    let y = match trim.place {
        TrimPlace::Ridge => ridge_trim_y(blueprint, trim, main_roof, x + width / 2),
        _ => slope_trim_y(blueprint, trim),
    };
    Point::new(x, y)
}

/// The pixel row of the top of a trim on the ridge. At the sloping end of a hipped roof the roof starts
/// lower down, and the trim sinks with it, though not past the eave.
fn ridge_trim_y(blueprint: &Blueprint, trim: Trim, main_roof: &Sprite, middle_x: i32) -> i32 {
    let roof_top = (0..main_roof.height())
        .find(|&y| !main_roof.clamped(Point::new(middle_x, y)).is_clear())
        .unwrap_or(0);
    let room_below = main_roof.height() - trim.art.sprite.height() - trim.art.y;
    let sink = (roof_top - blueprint.art.scale(RIDGE_INSET))
        .max(0)
        .min(room_below);
    blueprint.ridge + trim.art.y + sink
}

/// The pixel row of the top of a trim on the slope. On a low roof the trim moves down to stay under the
/// ridge, though not past the eave.
fn slope_trim_y(blueprint: &Blueprint, trim: Trim) -> i32 {
    let art = blueprint.art;
    let under_ridge = blueprint.ridge + art.scale(RIDGE_INSET);
    let on_eave = blueprint.eave + art.scale(1) - trim.art.sprite.height();
    (blueprint.eave + trim.art.y).max(under_ridge.min(on_eave))
}
