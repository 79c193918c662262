//! The ground under natural rock, which shows where the rock's outline falls short of its cells.
//!
//! A cell of a thin wall has the ground of only one of its sides. So each side is drawn as the open cell
//! there sees it, and a pool does not show on the dry side.

use composer::{Layer, TileArt};
use kit::Mask;
use runtime::{Cell, Rect, Size};

use super::canvas::Canvas;
use super::levels::MIDDLE;
use super::rock_view::{SIGHT, cells_seen_from};
use super::terrain::with_deep_terrain;
use crate::placed::floor::floor_id;
use crate::placed::room::Room;

/// Hands `add` the ground on each side of a cell of rock, and on an open cell beside it, where that is not
/// the cell's own.
pub(super) fn render_under_rock(canvas: Canvas, mut add: impl FnMut(Cell, Layer, &TileArt)) {
    let (ground, kit) = (canvas.ground, &canvas.renderer.kit);
    let is_cavern = |room: &&Room| kit.catalog.wallpapers[room.wallpaper].is_natural;
    let Some(room) = ground.room().filter(is_cavern) else {
        return;
    };
    let visible = with_deep_terrain(&ground.terrain, &kit.art);
    let bounds = room.cells.bounds();
    for cell in bounds.cells() {
        let mut in_sight = Rect::of(cell).grown(SIGHT).clipped(bounds).cells();
        if !room.has_wall_in(Rect::of(cell).grown(1))
            || in_sight.all(|near| ground.terrain[near] == ground.terrain[cell])
        {
            continue;
        }
        let offsets = viewers(room, cell);
        let key_of = |cells: [Cell; 9]| {
            let terrains = cells.map(|near| visible[near]);
            let levels = cells.map(|near| ground.elevation.level(near));
            let is_opaque = kit.art.terrain[terrains[MIDDLE]].is_opaque;
            let beneath = (!is_opaque).then(|| floor_id(&kit.catalog));
            let key = canvas.key(cell, terrains, levels, beneath);
            key.with_first_variant()
        };
        let own = key_of(canvas.cells_round(cell));
        for &offset in &offsets {
            let key = key_of(cells_seen_from(
                cell + offset,
                cell,
                ground,
                room,
                &kit.catalog,
            ));
            if key != own {
                let pixels = pixels_nearest(offset, &offsets, kit.art.tile);
                if !pixels.is_empty() {
                    let art = canvas.renderer.part_of_ground(&key, &pixels);
                    add(cell, Layer::UnderShadows, &art);
                }
            }
        }
    }
}

/// The offsets of the open cells whose ground shows on a cell. The diagonal ones come last.
fn viewers(room: &Room, cell: Cell) -> Vec<Cell> {
    if room.is_open(cell) {
        return vec![Cell::default()];
    }
    let mut offsets = Cell::AROUND.to_vec();
    offsets.retain(|offset| room.is_open(cell + *offset));
    offsets.sort_by_key(|offset| offset.x != 0 && offset.y != 0);
    offsets
}

/// The pixels of a cell that are nearer to the neighbour at `offset` than to the others of `offsets`.
fn pixels_nearest(offset: Cell, offsets: &[Cell], tile: i32) -> Mask {
    let size = Size::new(tile, tile);
    let gap = |pixel: i32, step: i32| match step {
        -1 => pixel + 1,
        1 => tile - pixel,
        _ => 0,
    };
    Mask::from_fn(size, |pixel| {
        let distance = |to: &&Cell| gap(pixel.x, to.x) + gap(pixel.y, to.y);
        offsets.iter().min_by_key(distance) == Some(&offset)
    })
}
