//! Cutting the arches of a passage through a building's front. The ground shows through them, in shadow.
//!
//! The constants are in pixels of a 16-pixel tile.

use std::ops::Range;

use indexmap::IndexMap;
use kit::{Ink, Mask, Sprite};
use runtime::{Point, Rect};

use super::battlement::frieze;
use super::blueprint::Blueprint;
use super::picture::Picture;
use crate::placed::design::STOREY_ROWS;

/// The height of the opening under an eave, and under another storey.
const LOW_OPENING: i32 = 25;
const HIGH_OPENING: i32 = 30;
/// The height of a gate under a battlement, where there is room, and the width of its ring.
const GATE_OPENING: i32 = 34;
const GATE_RING: i32 = 6;
/// How far the opening stays inside its bays on either side.
const JAMB: i32 = 1;
/// The width of the ring of stones round the opening.
const RING: i32 = 4;
/// The greatest radius of the opening's top corners. A wider arch is level between them.
const RADIUS: i32 = 15;
/// The length of one stone of the ring, where that is straight. It divides a tile, so that a wide arch repeats.
const STONE: i32 = 8;
/// How much of the vault shows under the top of the opening, and of the wall inside its west side.
const VAULT: i32 = 5;
const INNER_WALL: i32 = 2;

/// Returns the pixels of each opening.
pub(super) fn cut_arches(picture: &mut Picture, blueprint: &Blueprint) -> Vec<Mask> {
    let mut openings = Vec::new();
    for bays in blueprint.design.passage.runs() {
        openings.push(cut_arch(&mut picture.sprite, blueprint, bays));
    }
    openings
}

fn cut_arch(sprite: &mut Sprite, blueprint: &Blueprint, bays: Range<i32>) -> Mask {
    let Blueprint { art, design, .. } = blueprint;
    let storey_top = blueprint.storey_top(design.main_block(), 0);
    let ground = storey_top + (STOREY_ROWS + design.depth_of(bays.start)) * art.tile;
    let frieze = match design.depth_of(bays.start) {
        0 => frieze(blueprint),
        _ => None,
    };
    let (height, ring) = match (blueprint.composition.storeys, frieze) {
        (1, None | Some(0)) => (LOW_OPENING, RING),
        (1, Some(frieze)) => (GATE_OPENING.min(LOW_OPENING - 2 + frieze), GATE_RING),
        (_, Some(_)) => (GATE_OPENING, GATE_RING),
        (_, None) => (HIGH_OPENING, RING),
    };
    let height = art.scale(height);
    let jamb = art.scale(JAMB);
    let width = bays.len() as i32 * art.tile - 2 * jamb;
    let opening = Arch {
        bounds: Rect::new(bays.start * art.tile + jamb, ground - height, width, height),
        radius: art.scale(RADIUS).min(width / 2),
    };
    let outer = opening.grown(art.scale(ring));
    let hole = Mask::from_fn(sprite.size(), |point| opening.has(point));
    let frame = Mask::from_fn(sprite.size(), |point| {
        let is_same_wall = design.depth_of(point.x / art.tile) == design.depth_of(bays.start);
        point.y < ground && outer.has(point) && is_same_wall
    });
    let stone = match frieze {
        Some(_) => blueprint.wall.coping().stop(3),
        None => frame_ink(blueprint),
    };

    sprite.change_masked(&(&frame.moved(1, 0) - &frame), |pixel| pixel.darkened(1));
    frame.for_each_pixel(|point| {
        let stone_at = |point: Point| opening.stone_at(point, art.scale(STONE));
        let is_joint = stone_at(point) != stone_at(point.by(1, 0))
            || stone_at(point) != stone_at(point.by(0, 1));
        let is_rim = !frame.has(point.by(-1, 0))
            || !frame.has(point.by(1, 0))
            || !frame.has(point.by(0, -1));
        let ink = if point.y == ground - 1 {
            stone.ramp().stop(0)
        } else if is_rim {
            stone.darkened(2)
        } else if is_joint {
            stone.darkened(1)
        } else if point.x < opening.bounds.right() - opening.radius / 2 {
            stone.lightened(1)
        } else {
            stone
        };
        sprite[point] = ink.into();
    });

    let vault = &hole - &hole.moved(0, art.scale(VAULT));
    let inner_wall = &hole - &hole.moved(art.scale(INNER_WALL), 0);
    sprite.fill_masked(&hole, Ink::SHADOW);
    sprite.fill_masked(&inner_wall, stone.ramp().stop(1));
    sprite.fill_masked(&(&vault - &inner_wall), stone.ramp().stop(0));
    sprite.fill_masked(&(&(&hole.grown() - &hole) & &frame), stone.ramp().stop(0));
    hole
}

/// The commonest ink at the corner of the ground storey. An arch is built of what the corners are.
fn frame_ink(blueprint: &Blueprint) -> Ink {
    let Blueprint { art, wall, .. } = blueprint;
    let sample = wall.draw(2, 1, 0, art.tile);
    let width = wall.corner_width().max(art.scale(RING)).max(1);
    let mut counts: IndexMap<Ink, u32> = IndexMap::new();
    for point in Rect::new(0, art.tile / 2, width + 1, art.tile).cells() {
        if sample[point].is_opaque() {
            *counts.entry(sample[point].ink).or_default() += 1;
        }
    }
    let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
    commonest.map_or(Ink::CLEAR, |(ink, _)| ink)
}

/// A rectangle whose top corners are round.
struct Arch {
    bounds: Rect,
    radius: i32,
}

impl Arch {
    fn grown(&self, by: i32) -> Self {
        Self {
            bounds: self.bounds.grown(by),
            radius: self.radius + by,
        }
    }

    /// How far a pixel's centre lies outwards and upwards of the centre of the nearer corner, in half pixels.
    fn offset_from_corner(&self, point: Point) -> Point {
        let Rect { x, y, .. } = self.bounds;
        let from_west = 2 * (x + self.radius - point.x) - 1;
        let from_east = 2 * (point.x - self.bounds.right() + self.radius) + 1;
        Point::new(
            from_west.max(from_east),
            2 * (y + self.radius - point.y) - 1,
        )
    }

    fn has(&self, point: Point) -> bool {
        let Point { x, y } = self.offset_from_corner(point);
        self.bounds.has(point) && (x < 0 || y < 0 || x * x + y * y <= 4 * self.radius * self.radius)
    }

    /// A value that the pixels of one stone of the ring share, and its neighbours do not.
    fn stone_at(&self, point: Point, length: i32) -> Point {
        let Point { x, y } = self.offset_from_corner(point);
        if y < 0 {
            Point::new(-1, -y / (2 * length))
        } else if x < 0 {
            Point::new(-2, (point.x + length / 2) / length)
        } else {
            // The joints of a corner lie along its radii, at these slopes.
            let joints = [(2, 5), (1, 1), (4, 1)];
            let passed = joints
                .iter()
                .filter(|(rise, run)| y * run > x * rise)
                .count();
            Point::new(0, passed as i32)
        }
    }
}
