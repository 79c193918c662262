//! The floor of a ruin that is walked on. It has no holes, which a walker would seem to stand in.
//!
//! Lengths are in pixels of a 16-pixel tile.

use kit::{Kit, Mask, PATTERN_TILE, RuinColors, Sprite};
use runtime::{Point, Size};

use super::fire::{Fire, percent_out, ragged};
use super::fixtures::smoke;
use super::walls::add_soot;

/// The stains of a floor repeat over this. Each is a centre and radii.
const PERIOD: Size = Size::new(4 * PATTERN_TILE, 2 * PATTERN_TILE);
const STAINS: [(Point, Point); 2] = [
    (Point::new(22, 12), Point::new(14, 8)),
    (Point::new(52, 24), Point::new(8, 5)),
];
/// How far out a stain is black, ash and only darker, in percent of its radii.
const BLACK: i32 = 30;
const ASHEN: i32 = 85;
const DARKER: i32 = 125;

/// A tile of the floor of a cutaway.
pub(crate) fn sooty_floor(kit: &Kit, tile: &Sprite) -> Sprite {
    let colors = RuinColors::of(kit);
    Sprite(tile.map(|pixel| colors.smoked(pixel.darkened(1))))
}

/// Lays ash on the `floor` of `sprite`, and returns the pixels round that, which are to be darker.
pub(in crate::render::building) fn stain_floor(
    sprite: &mut Sprite,
    fire: &Fire,
    floor: &Mask,
) -> Mask {
    let distance = |point: Point| {
        let Point { x, y } = fire.pattern(point);
        let place = Point::new(x % PERIOD.x, y % PERIOD.y);
        let each = STAINS.map(|(centre, radii)| percent_out(place - centre, radii));
        each[0].min(each[1]) + (ragged(x / 3 * 5 + y / 2 * 7) - 2) * 11
    };
    if let Some(ash) = fire.colors.ash {
        floor.for_each_pixel(|point| match distance(point) {
            ..BLACK => sprite[point] = ash.stop(1).into(),
            BLACK..ASHEN => sprite[point] = ash.stop(2).into(),
            _ => {}
        });
    }
    smoke(sprite, fire);
    let first = if fire.colors.ash.is_some() {
        ASHEN
    } else {
        i32::MIN
    };
    floor.filtered(|point| (first..DARKER).contains(&distance(point)))
}

/// Blackens a wall or a parapet from its top down, by `depth` more pixels than under an eave.
pub(in crate::render::building) fn blacken(sprite: &mut Sprite, fire: &Fire, depth: i32) {
    let wall = sprite.silhouette();
    add_soot(sprite, fire, &wall, &wall.inverse().swept(0, depth), &[]);
    smoke(sprite, fire);
}
