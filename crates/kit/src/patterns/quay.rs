//! The border of a quay: a coping all round, on a wall that shows only where water lies to the south.

use runtime::{Point, Rect, Size};

use crate::patterns::border_canvas::BorderCanvas;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::sprite::Sprite;
use crate::sheet::quarter::{Corners, Quarter};

/// How many of the quay's own rows of pixels its south side takes. A walker's feet stay above them.
const SIDE: i32 = 3;
const COPING: i32 = 5;
/// How far its shadow falls on water.
const SHADOW: i32 = 5;

/// All but the wall. `liquid` are the corners that hold water.
pub(super) fn draw_quay(canvas: &mut BorderCanvas, liquid: Corners, stone: Ramp) {
    let cells = canvas.square_area(canvas.corners());
    let water = canvas.square_area(liquid);
    let bare = cells.inverse();
    let side = &cells & &bare.swept(0, -SIDE);
    let top = &cells - &side;
    let off = top.inverse();

    let coping = &top & &off.grown_square(COPING);
    let gutter = &(&top & &off.grown_square(COPING + 1)) - &coping;
    let west_to_east = &coping & &off.swept(0, COPING).swept(0, -COPING);
    let north_to_south = &coping - &west_to_east;
    let joints = &canvas.dithered(&west_to_east, |x, _| matches!(x % 32, 6 | 19 | 27))
        | &canvas.dithered(&north_to_south, |_, y| matches!(y % 32, 3 | 12 | 25));
    canvas.fill(&top, Ink::TEXTURE);
    canvas.fill(&coping, stone.stop(4));
    canvas.fill(&(&gutter | &joints), stone.stop(2));
    canvas.fill(&side, stone.stop(2));
    canvas.fill(&(&cells & &bare.grown()), stone.stop(1));
    canvas.fill(&(&cells & &water.moved(-1, 0)), stone.stop(0));

    let on_land = &cells.swept(1, 1) - &water;
    let on_water = &cells.swept(0, PATTERN_TILE / 2 - 1).swept(SHADOW, 0) & &water;
    canvas.darken(&(&(&on_land | &on_water) & &bare));
}

/// How much of a wall's picture shows: a border's repeat, and the rows down to the end of a dual tile.
pub(crate) fn wall_size(tile: i32) -> Size {
    Size::new(2 * tile, tile / 2 + SIDE * tile / PATTERN_TILE)
}

/// Puts the wall on a dual tile that is at the kit's scale. `phase` is as for the tile.
pub(super) fn add_wall(
    tile: &mut Sprite,
    face: &Sprite,
    quay: Corners,
    liquid: Corners,
    phase: Point,
) {
    let size = tile.width();
    let middle = size - size / 2;
    let top = size - wall_size(size).y;
    let height = face.height().min(size - top);
    let west = (Quarter::NorthWest, Quarter::SouthWest, 0, middle);
    let east = (
        Quarter::NorthEast,
        Quarter::SouthEast,
        middle,
        size - middle,
    );
    let has_wall = [west, east].map(|(north, south, ..)| quay.has(north) && liquid.has(south));
    for ((.., x, width), has_wall) in [west, east].into_iter().zip(has_wall) {
        if has_wall {
            let cell = (phase.x + i32::from(x == 0)) % 2;
            let left = if x == 0 { middle - size } else { middle };
            let origin = Point::new(left - cell * size, top);
            tile.fill_with_texture(Rect::new(x, top, width, height), face, origin);
        }
    }
    // The wall's end is outlined, but for its last row, which is the waterline.
    if has_wall[0] != has_wall[1] {
        let x = middle - i32::from(has_wall[0]);
        tile.lighten(Rect::new(x, top, 1, height - 1), -2);
    }
}
