//! Drawing a map by night from the shipped JSON and atlases, with lamplight as previews have it.

use serde_json::Value;

use crate::support::json::{cell, list, number};
use crate::support::people::{Standing, people_of};
use crate::support::picture::{Color, Picture};
use crate::support::redraw::{Placement, Upright, atlas_tile, by_depth, redraw_with};
use crate::support::sandbox::Sandbox;

/// How far each level of a pool's light reaches, in twentieths of its radius.
const RINGS: [i32; 5] = [20, 16, 13, 10, 6];
/// The level of light round a glowing pixel, by distance.
const HALO: [u32; 6] = [4, 4, 3, 2, 1, 1];

pub(crate) fn redraw_by_night(
    project: &Sandbox,
    map: &Value,
    day_atlas: &Picture,
    night_atlas: &Picture,
) -> Picture {
    let people = people_of(project, map, "image");
    let day = redraw_with(map, day_atlas, &people);
    let moonlit = redraw_with(map, night_atlas, &people_of(project, map, "night"));
    let mut glow = Picture::clear(day.width, day.height);
    let mut levels = vec![0; day.pixels.len()];
    let mut shine = |x: i32, y: i32, level: u32| {
        if (0..day.width as i32).contains(&x) && (0..day.height as i32).contains(&y) {
            let known = &mut levels[(y * day.width as i32 + x) as usize];
            *known = level.max(*known);
        }
    };

    for upright in by_depth(map, &people) {
        let (index, object) = match upright {
            Upright::Object(index, object) => (index, object),
            Upright::Person(person) => {
                hide_glow(&mut glow, person);
                continue;
            }
        };
        for item in list(&object["cells"]) {
            for (x, y, _) in drawn_pixels(map, day_atlas, item) {
                glow.set_pixel(x as u32, y as u32, [0; 4]);
            }
        }
        for window in list(&map["windows"]).iter().filter(|item| item[3] == index) {
            for (x, y, color) in drawn_pixels(map, day_atlas, window) {
                glow.set_pixel(x as u32, y as u32, color);
                for (dx, dy) in square(HALO.len() as i32) {
                    let level = HALO.get((dx.abs() + dy.abs()) as usize);
                    shine(x + dx, y + dy, level.copied().unwrap_or(0));
                }
            }
        }
    }
    let side = number(&map["tile"]);
    for light in list(&map["lights"]) {
        let (column, row) = cell(&light["at"]);
        let radius = number(&light["radius"]) * side;
        for (dx, dy) in square(radius + 1) {
            let (x, y) = (column * side + side / 2, row * side + side * 3 / 4);
            shine(x + dx, y + dy, pool_level(dx, dy, radius));
        }
    }

    Picture::from_fn(day.width, day.height, |x, y| match glow.pixel(x, y) {
        [.., 0] => {
            let level = levels[(y * day.width + x) as usize];
            lamplit(day.pixel(x, y), moonlit.pixel(x, y), level)
        }
        color => color,
    })
}

/// A person hides the glow behind them, and their shadow only dims it.
fn hide_glow(glow: &mut Picture, person: &Standing) {
    let mut alone = Picture::clear(glow.width, glow.height);
    person.draw(&mut alone);
    let mut dimmed = glow.clone();
    person.draw(&mut dimmed);
    for ((glow, own), dimmed) in glow.pixels.iter_mut().zip(alone.pixels).zip(dimmed.pixels) {
        *glow = if own[3] == u8::MAX || glow[3] == 0 {
            [0; 4]
        } else {
            dimmed
        };
    }
}

/// Every offset of up to `reach` each way.
fn square(reach: i32) -> impl Iterator<Item = (i32, i32)> {
    (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)))
}

/// The pixels of a placed tile that are not clear, each with its place in the map.
fn drawn_pixels(map: &Value, atlas: &Picture, item: &Value) -> Vec<(i32, i32, Color)> {
    let placed = Placement::read(item);
    let side = number(&map["tile"]);
    let tile = atlas_tile(map, atlas, placed.tile);
    let mut pixels = Vec::new();
    for ((x, y), color) in tile.coordinates().zip(&tile.pixels) {
        if color[3] > 0 {
            pixels.push((
                placed.x * side + x as i32,
                placed.y * side + y as i32,
                *color,
            ));
        }
    }
    pixels
}

fn pool_level(dx: i32, dy: i32, radius: i32) -> u32 {
    let (x, y) = (2 * dx + 1, (2 * dy + 1) * 10 / 7);
    let distance_squared = (x * x + y * y) * 100 / radius.pow(2);
    let dither = (dx + dy) & 1;
    let rings = RINGS.iter();
    rings
        .filter(|ring| distance_squared < (**ring - dither).pow(2))
        .count() as u32
}

fn lamplit(day: Color, night: Color, level: u32) -> Color {
    if day == night {
        return day;
    }
    let full = RINGS.len() as u32;
    let sum: u32 = day[..3].iter().copied().map(u32::from).sum();
    let mut color = night;
    for (channel, (share, black)) in [(88, 4), (74, 4), (56, 12)].into_iter().enumerate() {
        let warm = (9 * u32::from(day[channel]) + sum) * share / 1200 + black;
        color[channel] = ((u32::from(night[channel]) * (full - level) + warm * level) / full) as u8;
    }
    color
}
