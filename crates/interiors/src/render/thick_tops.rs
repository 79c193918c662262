//! The wall tops of a wallpaper that has a picture for them. They cover every cell of wall, where those
//! of other wallpapers are only a rim round the room. A *kerb* of light stones runs along their inner edge.

use composer::{TOP_THICKNESS, north_west_rim, south_east_rim, texture_tile};
use kit::{Art, Mask, PATTERN_TILE, Ramp, Sprite, WallpaperId};
use runtime::{Cell, Grid, Rect};

use crate::placed::letters::{WALL, letter_at};

/// How many stops darker the tops are where no room is within a cell.
const DEEP_SHADE: i32 = 1;
/// The length of a stone of the kerb, in pixels of a 16-pixel tile.
const KERB_STONE: i32 = 8;

/// All that a thick top depends on besides the parts of the room round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ThickTop {
    wallpaper: WallpaperId,
    /// Which tile of the repeating picture the cell shows.
    phase: Cell,
    /// For the cell and its neighbours, in reading order.
    is_wall: [bool; 9],
}

impl ThickTop {
    /// `None` if the wallpaper has no picture for its tops.
    pub(super) fn new(
        wallpaper: WallpaperId,
        letters: &Grid<u8>,
        cell: Cell,
        art: &Art,
    ) -> Option<Self> {
        let period = art.wallpapers[wallpaper].tops.as_ref()?.period(art.tile);
        let near = |index: usize| cell.by(index as i32 % 3 - 1, index as i32 / 3 - 1);
        Some(Self {
            wallpaper,
            phase: Cell::new(cell.x % period.x, cell.y % period.y),
            is_wall: std::array::from_fn(|index| letter_at(letters, near(index)) == WALL),
        })
    }

    /// The cell's tile. The masks are of the cell and its neighbours, in which `own` is the cell: the
    /// `rim` that any room has, and what is `inside` that.
    pub(super) fn draw(self, rim: &Mask, inside: &Mask, own: Rect, art: &Art) -> Sprite {
        let wallpaper = &art.wallpapers[self.wallpaper];
        let walls = Mask::from_fn(rim.size(), |pixel| {
            self.is_wall[(pixel.y / PATTERN_TILE * 3 + pixel.x / PATTERN_TILE) as usize]
        });
        let top = &walls | rim;
        let within_outline = &top - &top.inverse().grown_square(1);

        let mut edges = Sprite::new(rim.size());
        edges.fill_masked(&(&top - &within_outline), wallpaper.top.stop(0));
        draw_kerb(&mut edges, &within_outline, inside, wallpaper.top);
        let edges = edges.crop(own).scaled(PATTERN_TILE, art.tile);

        let tops = wallpaper.tops.as_ref().expect("`new` has seen the picture");
        let texture = texture_tile(tops, self.phase, art);
        let shade = if inside.is_empty() { DEEP_SHADE } else { 0 };
        let mut tile = Sprite::new(texture.size());
        for point in tile.bounds().cells() {
            let unscaled = Cell::new(point.x * own.w / art.tile, point.y * own.h / art.tile);
            if top.has(own.corner() + unscaled) {
                tile[point] = edges[point].over(texture[point]).darkened(shade);
            }
        }
        tile
    }
}

fn draw_kerb(sprite: &mut Sprite, top: &Mask, inside: &Mask, color: Ramp) {
    let reach = TOP_THICKNESS - 1;
    let kerb = top & &inside.grown_square(reach);
    let is_joint = |along: i32| along % KERB_STONE == KERB_STONE - 1;
    let level = &inside.moved(0, reach) | &inside.moved(0, -reach);
    let upright = &inside.moved(reach, 0) | &inside.moved(-reach, 0);
    let joints =
        &level.filtered(|pixel| is_joint(pixel.x)) | &upright.filtered(|pixel| is_joint(pixel.y));

    sprite.fill_masked(&(top & &kerb.grown_square(1)), color.stop(0));
    sprite.fill_masked(&kerb, color.stop(3));
    sprite.fill_masked(&south_east_rim(&kerb), color.stop(2));
    sprite.fill_masked(&north_west_rim(&kerb), color.stop(4));
    sprite.fill_masked(&(&kerb & &joints), color.stop(2));
}
