//! Drawing pits. A pit has rounded corners and a chipped rim, and shows a wall of rock below its north
//! rim that fades to darkness. In a cavern it is a *chasm*, with the outline of natural rock.
//!
//! Pits are drawn for 16-pixel tiles, and then scaled to the kit's tile size. Each tile is cropped from
//! a drawing of its *window*: the block of cells round it that the tile depends on.

use composer::{Layer, SceneBuilder, SharedMap, TileArt};
use kit::{
    Art, FittingId, FittingRole, Ink, Mask, PATTERN_TILE, Sprite, WallpaperId, rounded_cells,
};
use runtime::{Cell, Grid, Point, Rect, Side, Size};

use super::room_part::RoomPart;
use crate::placed::cavern::is_open;
use crate::placed::letters::{BRIDGE, PIT, WALL, letter_at};

/// The size of the window, in cells.
const WINDOW_SIZE: Size = Size::new(3, 4);
const WINDOW_CELLS: usize = (WINDOW_SIZE.x * WINDOW_SIZE.y) as usize;
/// The position within the window of the cell that is being drawn.
const OWN_CELL: Cell = Cell::new(1, 2);

/// How many pixels deep each successive chip in the rim is. The pattern repeats every two cells.
const CHIP_DEPTHS: [i32; 8] = [0, 1, 2, 1, 0, 0, 1, 0];
/// How many pixels long each chip is.
const CHIP_LENGTH: i32 = 4;

pub(super) type PitCache = SharedMap<PitKey, TileArt>;

/// All that a tile in or beside a pit depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PitKey {
    fitting: FittingId,
    is_chasm: bool,
    /// Which cells of the window are pit, in reading order.
    is_pit: [bool; WINDOW_CELLS],
    /// The cell's position modulo the period with which the rock texture and the chips repeat.
    phase: Cell,
}

pub(super) fn render_pits(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    wallpaper: WallpaperId,
    cache: &PitCache,
) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    let catalog = &renderer.kit.catalog;
    let Some(fitting) = catalog.room_fitting(wallpaper, FittingRole::Pit) else {
        return;
    };
    let rock = art.fittings[fitting].variants[0].first_frame();
    let is_chasm = catalog.wallpapers[wallpaper].is_natural;
    for cell in letters.bounds().cells() {
        let is_near_pit = Rect::of(cell)
            .grown(1)
            .cells()
            .any(|near| is_pit(letters, near));
        if is_near_pit && (is_chasm || RoomPart::of(letters[cell]) == RoomPart::Floor) {
            let key = PitKey {
                fitting,
                is_chasm,
                is_pit: pits_around(letters, cell, is_chasm),
                phase: Cell::new(cell.x % (2 * rock.period(art.tile).x), cell.y % 2),
            };
            let tile =
                cache.get_or_insert_with(&key, || renderer.intern(draw_pit(&key, rock, art)));
            scene.add_decal(cell, Layer::UnderShadows, &tile);
        }
    }
}

fn is_pit(letters: &Grid<u8>, cell: Cell) -> bool {
    matches!(letter_at(letters, cell), PIT | BRIDGE)
}

/// A chasm goes on past the map's edge, and under the rock beside it and in front of it, unless that also has
/// ground beside it.
fn is_in_chasm(letters: &Grid<u8>, cell: Cell) -> bool {
    if is_open(letters, cell) || !letters.bounds().has(cell) {
        return matches!(letters.clamped(cell), PIT | BRIDGE);
    }
    let has_pit = |side: Side| is_pit(letters, cell.toward(side));
    let has_ground = |side: Side| is_open(letters, cell.toward(side)) && !has_pit(side);
    [Side::West, Side::North, Side::East]
        .into_iter()
        .any(has_pit)
        && !Side::ALL.into_iter().any(has_ground)
}

fn pits_around(letters: &Grid<u8>, cell: Cell, is_chasm: bool) -> [bool; WINDOW_CELLS] {
    std::array::from_fn(|index| {
        let in_window = Cell::new(index as i32 % WINDOW_SIZE.x, index as i32 / WINDOW_SIZE.x);
        let near = cell + in_window - OWN_CELL;
        if is_chasm {
            return is_in_chasm(letters, near);
        }
        // A pit goes on under a side wall.
        is_pit(letters, near)
            || (letter_at(letters, near) == WALL && is_pit(letters, Cell::new(cell.x, near.y)))
    })
}

fn draw_pit(key: &PitKey, rock: &Sprite, art: &Art) -> Sprite {
    let opening = opening(key);
    let mut sprite = Sprite::new(opening.size());
    let rim = &opening.grown() - &opening;
    sprite.fill_masked(&rim, Ink::SHADOW);
    let sunlit_rim = &(&opening.moved(0, 1) | &opening.moved(1, 0)) - &opening;
    sprite.fill_masked(&sunlit_rim, Ink::SHADOW.lightened(2));

    let own = Rect::at(
        OWN_CELL * PATTERN_TILE,
        Size::new(PATTERN_TILE, PATTERN_TILE),
    );
    // The last row of the rock texture is the darkness, and is repeated for all greater depths.
    let last_row = rock.height() - 1;
    for pixel in own.cells().filter(|pixel| opening.has(*pixel)) {
        let x = art.scale(pixel.x - own.x + key.phase.x * PATTERN_TILE);
        let y = match (1..=pixel.y).position(|up| !opening.has(pixel.by(0, -up))) {
            Some(below_rim) => art.scale(below_rim as i32).min(last_row),
            None => last_row,
        };
        sprite[pixel] = rock.wrapped(Point::new(x, y));
    }
    sprite.crop(own).scaled(PATTERN_TILE, art.tile)
}

/// The pixels of the window that lie inside the pit's rim.
fn opening(key: &PitKey) -> Mask {
    let size = WINDOW_SIZE * PATTERN_TILE;
    let cells = Grid::from_values(WINDOW_SIZE.x, key.is_pit.to_vec());
    let outline = if key.is_chasm {
        let with_margin =
            rounded_cells(WINDOW_SIZE.by(2, 2), |cell| cells.clamped(cell.by(-1, -1)));
        with_margin.crop(Rect::at(Point::new(PATTERN_TILE, PATTERN_TILE), size))
    } else {
        Mask::from_fn(size, |pixel| {
            cells[Cell::new(pixel.x / PATTERN_TILE, pixel.y / PATTERN_TILE)]
        })
    };
    let is_pit = |pixel: Point| {
        outline.has(Point::new(
            pixel.x.clamp(0, size.x - 1),
            pixel.y.clamp(0, size.y - 1),
        ))
    };
    let chipped = Mask::from_fn(size, |pixel| {
        let dx = chip_depth(pixel.y + key.phase.y * PATTERN_TILE);
        let dy = chip_depth(pixel.x + (key.phase.x + 1) * PATTERN_TILE);
        [
            pixel.by(dx, 0),
            pixel.by(-dx, 0),
            pixel.by(0, dy),
            pixel.by(0, -dy),
        ]
        .into_iter()
        .all(is_pit)
    });
    // Shrinking the opening and growing it again rounds its corners.
    let shrunk = grown_round(&chipped.inverse()).inverse();
    &grown_round(&shrunk) & &outline
}

fn chip_depth(along_rim: i32) -> i32 {
    CHIP_DEPTHS[(along_rim / CHIP_LENGTH) as usize % CHIP_DEPTHS.len()]
}

/// Dilates a mask by four pixels, with an octagon as the structuring element.
fn grown_round(mask: &Mask) -> Mask {
    mask.grown().grown().grown().grown_square(1)
}
