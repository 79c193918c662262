//! The walls of a cutaway's room, as they are seen when the cover is off.

use kit::{Mask, Sprite};
use runtime::{Point, Rect};

use super::blueprint::Blueprint;
use super::walls::draw_walls;
use crate::placed::floor::{BACK_WALL_ROWS, RoomDesign};
use crate::render::room::walls::{TOP_THICKNESS, draw_wall_tops, wall_shadows};

/// How far below the top of its cells the back wall begins, which is where a roof does.
const TOP_INSET: i32 = 2;
/// The length of one stone in the cut top of a wall.
const STONE: i32 = 8;

/// The layers of a room, but for its floor. They are the size of the building.
pub(super) struct RoomWalls {
    /// The floor and the back wall.
    pub inside: Mask,
    pub wallpaper: Sprite,
    pub shadow: Mask,
    /// The tops of the walls, and what is left of the front.
    pub walls: Sprite,
}

/// Nothing is drawn outside `cover`, which is the building's silhouette.
pub(super) fn draw_room(blueprint: &Blueprint, room: RoomDesign, cover: &Mask) -> RoomWalls {
    let Blueprint { art, design, .. } = *blueprint;
    let size = design.size * art.tile;
    let pixels = |cells: Rect| Rect::at(cells.corner() * art.tile, cells.size() * art.tile);
    let thickness = art.scale(TOP_THICKNESS);
    let top = room.top * art.tile + art.scale(TOP_INSET);
    let boards = pixels(room.cells(design.size));
    let paper = Rect {
        y: top + thickness,
        h: boards.y - top - thickness,
        ..boards
    };
    let doorways = design
        .doors
        .iter()
        .map(|door| pixels(design.door_cells(*door)));
    let floor = Mask::from_rects(size, doorways.chain([boards]));
    let face = Mask::from_rects(size, [paper]);
    let inside = &floor | &face;

    // The walls stand in as far as the front does at its foot.
    let stump_top = boards.bottom() + thickness;
    let is_covered = |x: &i32| cover.has(Point::new(*x, stump_top));
    let inset = (0..art.tile - thickness).find(is_covered).unwrap_or(0);
    let hull = Rect::new(inset, top, size.x - 2 * inset, stump_top - top);
    let tops = &(&Mask::from_rects(size, [hull]) & cover) - &inside;

    let mut walls = draw_stump(blueprint, stump_top, &(cover - &floor));
    let wallpaper_art = &art.wallpapers[room.wallpaper];
    let lining = &tops & &Mask::from_rects(size, [paper.union(boards).grown(thickness)]);
    draw_masonry(&mut walls, &(&tops - &lining), blueprint);
    draw_wall_tops(&mut walls, &lining, &inside, wallpaper_art.top, art.tile);
    let mut wallpaper = Sprite::new(size);
    let origin = boards.corner().by(0, -BACK_WALL_ROWS * art.tile);
    wallpaper.fill_with_texture(paper, &wallpaper_art.strip, origin);
    RoomWalls {
        wallpaper,
        shadow: wall_shadows(&floor, &face, art.tile),
        walls,
        inside,
    }
}

/// The cut top of the side walls, outside the room's own lining.
fn draw_masonry(walls: &mut Sprite, cut: &Mask, blueprint: &Blueprint) {
    let ramp = blueprint.wall.coping();
    let stone = blueprint.art.scale(STONE);
    cut.for_each_pixel(|point| {
        let stop = match point.y % stone {
            0 => 4,
            row if row == stone - 1 => 2,
            _ => 3,
        };
        walls[point] = ramp.stop(stop).into();
    });
    let middle = walls.width() / 2;
    let outwards = |point: Point| point.by(if point.x < middle { -1 } else { 1 }, 0);
    let rim = cut.filtered(|point| !cut.has(outwards(point)) || !cut.has(point.by(0, -1)));
    walls.fill_masked(&rim, ramp.stop(0));
}

/// The foot of the front wall, from the pixel row `top` down and only `within` a mask.
fn draw_stump(blueprint: &Blueprint, top: i32, within: &Mask) -> Sprite {
    let Blueprint { design, wall, .. } = *blueprint;
    let storey = draw_walls(blueprint, design.main_block(), 0);
    let above = within.size().y - storey.height();
    let mut stump = Sprite::new(within.size());
    within.for_each_pixel(|point| {
        if point.y >= top {
            stump[point] = storey[point.by(0, -above)];
        }
    });
    if !wall.is_nine_slice() {
        stump.outline();
    }
    stump
}
