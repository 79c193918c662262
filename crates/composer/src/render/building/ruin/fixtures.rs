//! Charring what is fixed to a building: its doors, its trims, and the sails of a windmill.
//!
//! Lengths are in pixels of a 16-pixel tile.

use kit::{Kit, Mask, Pixel, Ramp, Sprite, TintSource, TrimArt, TrimPlace};
use runtime::Point;

use super::fire::{Fire, ragged};
use super::windows::{break_glass, glass_of};

/// How far down its picture a door is black, and how far it is darker.
const BLACK_DOOR: i32 = 13;
const DARK_DOOR: i32 = 22;

/// One frame of a ruin's door. It is the same on every ruin, so that they share a sheet.
pub(crate) fn charred_door(kit: &Kit, frame: &Sprite) -> Sprite {
    let fire = Fire::new(kit, 0);
    let mut door = put_out(&fire, frame);
    door.change_masked(&above(&fire, frame, DARK_DOOR), |pixel| pixel.darkened(1));
    door.change_masked(&above(&fire, frame, BLACK_DOOR), |pixel| {
        fire.colors.charred(pixel, 1)
    });
    smoke(&mut door, &fire);
    door
}

pub(in crate::render::building) fn charred_trim(
    fire: &Fire,
    place: TrimPlace,
    art: &TrimArt,
    sprite: &Sprite,
) -> Sprite {
    let mut trim = put_out(fire, sprite);
    let height = fire.unscale(sprite.height());
    let is_roofed = art.tint.is_some_and(|tint| tint.source == TintSource::Roof);
    let reach = match place {
        TrimPlace::Climber => height,
        _ if is_roofed => height / 2 - 2,
        _ => height / 3 - 2,
    };
    trim.change_masked(&above(fire, sprite, reach + height / 3), |pixel| {
        pixel.darkened(1)
    });
    // What takes the door's paint is cloth or thin wood, and burns away from below.
    let is_flimsy = art.tint.is_some_and(|tint| tint.source == TintSource::Door);
    let burnt = if is_flimsy {
        let left = above(fire, sprite, height * 3 / 5 - 1);
        trim.change_masked(&left.inverse(), |_| Pixel::default());
        &left - &above(fire, sprite, height * 3 / 5 - 4)
    } else {
        let plants = Mask::from_grid(sprite, |pixel| fire.colors.is_green(pixel.ink));
        let is_planter = place == TrimPlace::Window && !plants.is_empty();
        above(fire, sprite, if is_planter { height } else { reach })
    };
    trim.change_masked(&burnt, |pixel| fire.colors.charred(pixel, 1));
    trim
}

/// What stands on a tower's cap. Of sails in the ramp `cloth`, rags are left on the bare lattice.
pub(super) fn char_top(sprite: &mut Sprite, fire: &Fire, cloth: Option<Ramp>) {
    let axis = sprite.width() / 2;
    let rags = sprite.silhouette().filtered(|point| {
        let Point { x, y } = fire.pattern(point.by(-axis, 0));
        Some(sprite[point].ink.ramp()) == cloth
            && (x * fire.side() + ragged(y) + y / 2).rem_euclid(44) < 15
    });
    let scorched = &rags - &rags.inverse().grown().inverse();
    sprite.silhouette().for_each_pixel(|point| {
        let pixel = sprite[point];
        let is_cloth = Some(pixel.ink.ramp()) == cloth && fire.colors.lightness(pixel.ink) > 2;
        if scorched.has(point) {
            sprite[point] = fire.colors.char(3, pixel);
        } else if rags.has(point) {
            sprite[point] = pixel.darkened(1);
        } else if is_cloth {
            sprite[point] = Pixel::default();
        } else {
            sprite[point] = fire.colors.charred(pixel, 1);
        }
    });
}

/// Drains every colour, and puts out whatever still glows.
pub(super) fn smoke(sprite: &mut Sprite, fire: &Fire) {
    for pixel in sprite.values_mut() {
        *pixel = fire.colors.smoked(*pixel);
    }
}

/// A copy with its glass broken.
fn put_out(fire: &Fire, sprite: &Sprite) -> Sprite {
    let mut copy = sprite.clone();
    let glass = glass_of(sprite);
    break_glass(&mut copy, fire, &glass, &glass);
    copy
}

/// The pixels of a picture above a jagged line that begins `reach` below its top.
fn above(fire: &Fire, sprite: &Sprite, reach: i32) -> Mask {
    sprite.silhouette().filtered(|point| {
        let Point { x, y } = fire.pattern(point);
        y < reach + ragged(x + 3)
    })
}
