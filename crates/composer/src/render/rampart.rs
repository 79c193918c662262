//! Castle walls: how each cell joins its neighbours and the buildings that it runs into, and its picture.

use kit::{Art, Neighborhood, PropArt, PropId, RAMPART_CELL, RampartCell, WallId};
use runtime::{Cell, Point, Side};

use crate::placed::backdrop::Backdrop;
use crate::placed::design::{Design, Form};
use crate::placed::tower::is_in_base;
use crate::render::tile_art::TileArtCache;
use crate::render::tiled_sprite::{TileCutter, TiledSprite};

/// What a wall finds on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbor {
    Wall,
    /// A building, or the edge of the map: the wall goes on behind it, with no end of its own.
    Building,
    Ground,
}

/// Whether a building would hide the end of a wall on a cell of its footprint, counted from its origin.
pub(crate) fn hides_a_wall(design: &Design, cell: Cell) -> bool {
    match design.form {
        _ if Backdrop::of(design, cell).is_some() => false,
        Form::Tower(_) => is_in_base(design.size.x, cell),
        _ => !design.passage.has(cell.x),
    }
}

/// How the wall on `cell` is drawn. `at` tells what is at an offset from it.
pub(crate) fn rampart_cell(
    art: &Art,
    prop: &PropArt,
    wall: WallId,
    cell: Cell,
    at: impl Fn(Point) -> Neighbor,
) -> RampartCell {
    let is_wall = |offset: Point| at(offset) == Neighbor::Wall;
    // A wall that only passes along a building keeps its parapet on that side.
    let meets = |offset: Point| {
        let across = Point::new(offset.y, offset.x);
        let passes = !is_wall(offset * -1) && (is_wall(across) || is_wall(across * -1));
        at(offset) == Neighbor::Building && !passes
    };
    let neighborhood = Neighborhood::from_fn(|offset| {
        let sides = [Point::new(offset.x, 0), Point::new(0, offset.y)];
        match at(offset) {
            Neighbor::Wall => true,
            Neighbor::Ground => false,
            Neighbor::Building if offset.x == 0 || offset.y == 0 => meets(offset),
            Neighbor::Building => sides.into_iter().any(meets) && sides.into_iter().any(is_wall),
        }
    });
    let paving = prop.variants[0].first_frame();
    let period = RampartCell::period(&art.walls[wall], paving, art.tile);
    RampartCell {
        wall,
        neighborhood,
        meets: Side::ALL.map(|side| meets(side.offset())),
        phase: Cell::new(cell.x % period.x, cell.y % period.y),
    }
}

pub(crate) fn draw_tiled_rampart(
    art: &Art,
    tiles: &TileArtCache,
    prop: PropId,
    cell: RampartCell,
) -> TiledSprite {
    let paving = art.props[prop].variants[0].first_frame();
    let (sprite, shadow) = cell.draw(&art.walls[cell.wall], paving, art.tile);
    let cutter = TileCutter {
        tiles,
        tile_size: art.tile,
        corner: RAMPART_CELL * -art.tile,
    };
    cutter.cut_object(&sprite.into(), Some(&shadow))
}
