//! Drawing a building as one picture: walls, windows and roofs, then shading and the outline, and last
//! the roof's trims, which are ornaments such as chimneys.
//!
//! Lengths in this folder are in pixels of a 16-pixel tile, and are scaled to the kit's tile size.

mod arch;
mod attic;
mod battlement;
mod blueprint;
mod cutaway;
mod flat_plan;
mod flat_roof;
mod floor_parts;
mod front;
mod gables;
mod picture;
mod roof;
pub(crate) mod ruin;
mod surfaces;
mod terrace;
mod tower;
mod walls;
mod wing;

use kit::{Animation, Kit, Pixel, Shadow, Sprite};
use runtime::{Point, Rect};

use crate::placed::design::{Composition, Design, Form};
use crate::placed::floor::FloorDesign;
use crate::render::shadow::draw_shadow;
use crate::render::tile_art::TileArtCache;
use crate::render::tiled_sprite::{TileCutter, TiledSprite};
use crate::spec::building::RoofShape;
use blueprint::{Blueprint, headroom};
use picture::Picture;
pub(crate) use roof::RoofCache;
use ruin::fire::Fire;
use ruin::fixtures::charred_door;
use ruin::{Burning, burn_stamp, thin_shadow};
use surfaces::Surface;

/// How far each of the two shadows under an eave reaches. The wall is darker where they overlap.
const EAVE_SHADOWS: [i32; 2] = [5, 2];

/// The tiles of the building's main block and then of each wing. They are cut apart because each block
/// has its own base row.
pub(crate) fn draw_building(
    kit: &Kit,
    tiles: &TileArtCache,
    roofs: &RoofCache,
    design: &Design,
) -> Vec<TiledSprite> {
    let art = &kit.art;
    let mut corner = Point::default();
    let mut own_shadow = None;
    let fire = Fire::of(kit, design);
    let mut animation: Animation = match &design.form {
        Form::Stamp(stamp) => match &fire {
            Some(fire) => burn_stamp(fire, design, art.stamps[*stamp].first_frame()).into(),
            None => art.stamps[*stamp].clone(),
        },
        Form::Composed(composition) => {
            corner.y = -headroom(kit, design, composition);
            compose(kit, roofs, design, composition).into()
        }
        Form::Tower(round) => {
            let drawn = tower::draw_tower(kit, design, round);
            corner = drawn.corner;
            own_shadow = Some(drawn.shadow);
            drawn.animation
        }
        Form::Unknown => Sprite::new(design.size * art.tile).into(),
    };
    // Doors are pasted last, so that a closed door looks exactly like the first frame of its animation.
    for &door in &design.doors {
        let Some(style) = door.style else { continue };
        let cell = design.door_cells(door).corner();
        let door_corner = cell.by(0, -1) * art.tile - corner;
        let door = match (design.floor, &art.doors[style].frames[..]) {
            (Some(FloorDesign::Room(_)), [.., open]) => open,
            (_, frames) => &frames[0],
        };
        let charred = fire.map(|_| charred_door(kit, door));
        for frame in &mut animation.frames {
            frame.paste(charred.as_ref().unwrap_or(door), door_corner);
        }
    }
    let cutter = TileCutter {
        tiles,
        tile_size: art.tile,
        corner,
    };
    if let (Some(floor), Form::Composed(composition)) = (design.floor, &design.form) {
        let blueprint = Blueprint::new(kit, design, composition);
        return floor_parts::cut_into_parts(&blueprint, floor, animation.first_frame(), cutter);
    }
    let shadow = own_shadow.unwrap_or_else(|| {
        let sprite = animation.first_frame();
        let shadow = draw_shadow(art, sprite, Shadow::Long, corner, design.size.y);
        thin_shadow(fire, design, shadow, corner)
    });

    let mut blocks = Vec::new();
    for wing in &design.wings {
        let height = animation.first_frame().height();
        let columns = Rect::new(wing.first_bay * art.tile, 0, wing.width * art.tile, height);
        let wing_cutter = TileCutter {
            corner: corner + columns.corner(),
            ..cutter
        };
        blocks.push(wing_cutter.cut_object(&animation.map(|frame| frame.crop(columns)), None));
        for frame in &mut animation.frames {
            frame.fill(columns, Pixel::default());
        }
    }
    blocks.insert(0, cutter.cut_object(&animation, Some(&shadow)));
    blocks
}

/// Puts a building together from the kit's parts, all but its door.
fn compose(kit: &Kit, roofs: &RoofCache, design: &Design, composition: &Composition) -> Sprite {
    let blueprint = Blueprint::new(kit, design, composition);
    let mut picture = Picture::new(blueprint.picture_size(), blueprint.fire.is_some());
    let main = design.main_block();
    if blueprint.gables.is_empty() {
        let walls = walls::draw_walls(&blueprint, main, 0);
        picture.sprite.paste(&walls, Point::new(0, blueprint.eave));
    } else {
        gables::draw_gabled_front(&mut picture, &blueprint);
    }
    let main_roof = roof::main_roof(&blueprint, roofs);
    let ridge = Point::new(0, blueprint.ridge);
    if composition.roof_shape == RoofShape::Flat {
        // It has no eave, so awnings and porches stand out in front of it.
        flat_roof::lay_on_wall(&mut picture, &blueprint, &main_roof);
        picture.surfaces.add(Surface::Flat, &main_roof, ridge);
        front::draw_front(&mut picture, &blueprint, main);
    } else {
        front::draw_front(&mut picture, &blueprint, main);
        picture.add_roof(Surface::Slope, &main_roof, ridge);
    }
    battlement::add_battlement(&mut picture, kit, &blueprint);
    terrace::draw_party_walls(&mut picture, &blueprint);
    for &wing in &design.wings {
        wing::draw_wing(&mut picture, &blueprint, wing);
    }
    shade_and_outline(&mut picture, &blueprint);
    if let Some(snow) = &kit.art.snow {
        snow.hang_icicles(&mut picture.sprite, &picture.roofs);
    }
    for opening in arch::cut_arches(&mut picture, &blueprint) {
        battlement::hang_portcullis(&mut picture, kit, &blueprint, &opening);
    }
    roof::draw_roof_trims(&mut picture, &blueprint, &main_roof);
    if let Some(fire) = &blueprint.fire {
        let burning = Burning {
            fire,
            design,
            surfaces: &picture.surfaces,
            corner: ridge * -1,
        };
        burning.burn(&mut picture.sprite);
    }
    picture.sprite
}

/// Adds the eaves' shadows and the outline. A nine-slice wall or roof is an artist's finished picture,
/// and gets neither.
fn shade_and_outline(picture: &mut Picture, blueprint: &Blueprint) {
    let Picture { sprite, roofs, .. } = picture;
    let roofs = &*roofs;
    let mut unfinished = sprite.silhouette();
    if blueprint.wall.is_nine_slice() {
        unfinished = &unfinished & roofs;
    }
    if blueprint.roof.is_nine_slice() {
        unfinished = &unfinished - roofs;
    }
    for reach in EAVE_SHADOWS {
        let under_eaves = &roofs.swept(0, blueprint.art.scale(reach)) - roofs;
        sprite.change_masked(&(&under_eaves & &unfinished), |pixel| pixel.darkened(1));
    }
    if let Some(edges) = terrace::abutting_edges(blueprint, sprite.size()) {
        unfinished = &unfinished - &edges;
    }
    sprite.outline_within(&unfinished);
}
