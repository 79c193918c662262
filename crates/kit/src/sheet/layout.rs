//! How a sheet of autotiles is arranged. Every layout answers one question: which part of the sheet
//! draws this quarter of a cell?
//!
//! A cell *joins* a neighbour that has the same terrain or prop. A *dual* layout has tiles that lie
//! half a cell off the map's grid, with the centre of a cell at each corner.

use std::collections::BTreeSet;
use std::fmt;

use runtime::{Point, Rect, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::pixels::sprite::Sprite;
use crate::sheet::neighborhood::Neighborhood;
use crate::sheet::orders;
use crate::sheet::quarter::{Corners, QuarterNeighbors};

/// The `layout` of a terrain's or a prop's sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Layout", description = "")]
pub enum SheetLayout {
    /// No sheet: a texture that repeats.
    #[default]
    Plain,
    /// Sixteen tiles by the four sides.
    Mask16,
    /// Forty-seven tiles by sides and corners.
    Blob47,
    /// Five tiles, cut into quarters.
    Quarters,
    /// A patch of three by three tiles, with no inner corners.
    Nine,
    /// RPG Maker's floor block: a preview and the inner corners, over a patch of two by two.
    Rpgmaker,
    /// Its wall block: the patch alone.
    #[serde(rename = "rpgmaker-wall")]
    RpgmakerWall,
    /// Sixteen tiles on a grid offset by half a cell.
    Dual,
    /// Four tiles, cut into quarters, that are drawn on the neighbours.
    Skirt,
    /// Sixteen tiles by the sum of north 1, east 2, south 4 and west 8, counted where the neighbour is the same.
    Bitmask,
    /// The same, by north 1, west 2, east 4 and south 8.
    #[serde(rename = "bitmask-nwes")]
    BitmaskNwes,
    /// Godot's template of sixteen tiles that match by sides.
    #[serde(rename = "godot-4x4")]
    Godot4x4,
    /// Godot's template of forty-seven tiles that match by sides and corners.
    #[serde(rename = "godot-12x4")]
    Godot12x4,
    /// RPG Maker's forty-seven shapes by number, eight to a row.
    Rpgmaker47,
    /// The usual dual grid, which is also Godot's template of sixteen tiles that match by corners.
    #[serde(rename = "dual-grid")]
    DualGrid,
    /// Five tiles, cut into quarters: alone, an upright run, a level run, a cross, enclosed.
    Minitiles,
}

impl fmt::Display for SheetLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl SheetLayout {
    /// How many columns and rows of tiles the sheet has.
    pub fn size_in_tiles(self) -> Size {
        match self {
            Self::Plain => Size::new(1, 1),
            Self::Mask16 | Self::Bitmask | Self::BitmaskNwes | Self::Godot4x4 => Size::new(4, 4),
            Self::Dual | Self::DualGrid => Size::new(4, 4),
            Self::Blob47 | Self::Rpgmaker47 => Size::new(8, 6),
            Self::Godot12x4 => Size::new(12, 4),
            Self::Quarters | Self::Minitiles => Size::new(5, 1),
            Self::Skirt => Size::new(4, 1),
            Self::Nine => Size::new(3, 3),
            Self::Rpgmaker => Size::new(2, 3),
            Self::RpgmakerWall => Size::new(2, 2),
        }
    }

    /// Whether the sheet draws only on the cells that have its terrain or prop, and not on their
    /// neighbours.
    pub fn stays_in_own_cells(self) -> bool {
        !self.is_dual() && self != Self::Skirt
    }

    /// Whether its tiles lie half a cell off the grid.
    pub fn is_dual(self) -> bool {
        self.native() == Self::Dual
    }

    /// What to add to a pixel of a quarter to get the pixel of the sheet that draws it. `None` if
    /// the sheet draws nothing on this quarter.
    pub fn source_offset(self, neighbors: QuarterNeighbors, sheet: &Sprite) -> Option<Point> {
        let tile = self.tile_rect(self.tile_number(neighbors)?, sheet.size());
        if self.is_dual() {
            Some(tile.corner() + neighbors.quarter.dual_tile_offset(tile.size()))
        } else {
            Some(tile.corner())
        }
    }

    /// The whole picture of a cell that has the sheet's terrain or prop.
    pub fn draw_cell(self, sheet: &Sprite, neighborhood: Neighborhood) -> Sprite {
        let size = self.tile_rect(0, sheet.size()).size();
        let mut cell = Sprite::new(size);
        for neighbors in QuarterNeighbors::of_cell(neighborhood) {
            let pixels = neighbors.quarter.pixels(size);
            let offset = self.source_offset(neighbors, sheet).unwrap_or_default();
            cell.paste(&sheet.crop(pixels.moved(offset)), pixels.corner());
        }
        cell
    }

    /// Of the layouts that forge itself defines, the one that has the same tiles, perhaps in
    /// another order.
    pub(crate) fn native(self) -> Self {
        match self {
            Self::Bitmask | Self::BitmaskNwes | Self::Godot4x4 => Self::Mask16,
            Self::Rpgmaker47 | Self::Godot12x4 => Self::Blob47,
            Self::DualGrid => Self::Dual,
            Self::Minitiles => Self::Quarters,
            native => native,
        }
    }

    pub(crate) fn has_inner_corners(self) -> bool {
        matches!(
            self.native(),
            Self::Blob47 | Self::Quarters | Self::Rpgmaker
        )
    }

    /// The pixels of one tile in a sheet of `size`.
    pub(crate) fn tile_rect(self, tile: i32, size: Size) -> Rect {
        let grid = self.size_in_tiles();
        let width = size.x / grid.x;
        let height = size.y / grid.y;
        Rect::new(tile % grid.x * width, tile / grid.x * height, width, height)
    }

    /// The tiles of the sheet that are ever drawn.
    pub(crate) fn tile_numbers(self) -> BTreeSet<i32> {
        match self.native() {
            Self::Plain => BTreeSet::from([0]),
            Self::Dual => Corners::combinations()
                .filter(|corners| *corners != Corners::NONE)
                .filter_map(|corners| self.dual_tile_number(corners))
                .collect(),
            Self::Skirt => (0..self.size_in_tiles().x).collect(),
            _ => Neighborhood::distinct()
                .flat_map(QuarterNeighbors::of_cell)
                .filter_map(|neighbors| self.tile_number(neighbors))
                .collect(),
        }
    }

    /// The tile of a dual layout that has these corners.
    pub(crate) fn dual_tile_number(self, corners: Corners) -> Option<i32> {
        match self {
            Self::DualGrid => orders::dual_grid(corners.0.into()),
            _ => Some(corners.0.into()),
        }
    }

    /// The tile of the sheet that draws a quarter. `None` if the sheet draws nothing on that quarter.
    pub(crate) fn tile_number(self, neighbors: QuarterNeighbors) -> Option<i32> {
        if self.stays_in_own_cells() && !neighbors.own {
            return None;
        }
        let neighborhood = neighbors.neighborhood;
        let joined = neighborhood.joined_mask();
        match self {
            Self::Plain => Some(0),
            Self::Mask16 => Some(neighborhood.side_mask().into()),
            Self::Bitmask => Some(orders::bitmask(joined)),
            Self::BitmaskNwes => Some(orders::bitmask_nwes(joined)),
            Self::Godot4x4 => orders::godot_4x4(joined),
            Self::Blob47 => Some(neighborhood.distinct_index() as i32),
            Self::Godot12x4 => orders::godot_12x4(joined),
            Self::Rpgmaker47 => orders::rpg_maker_47(joined),
            Self::Quarters => Some(quarters_tile(neighbors)),
            Self::Minitiles => orders::minitiles(quarters_tile(neighbors)),
            Self::Nine => Some(nine_tile(neighbors)),
            Self::Rpgmaker => Some(rpg_maker_floor_tile(neighbors)),
            Self::RpgmakerWall => Some(rpg_maker_patch_tile(neighbors)),
            Self::Dual | Self::DualGrid => self.dual_tile_number(neighbors.corners()),
            Self::Skirt => skirt_tile(neighbors),
        }
    }
}

/// Which of five shapes a quarter has, numbered as in the `quarters` layout. Each argument is
/// whether the quarter has a border towards that neighbour.
fn border_shape(horizontal: bool, vertical: bool, diagonal: bool) -> i32 {
    match (horizontal, vertical, diagonal) {
        (false, false, false) => 0,
        (true, false, _) => 1,
        (false, true, _) => 2,
        (true, true, _) => 3,
        (false, false, true) => 4,
    }
}

fn quarters_tile(neighbors: QuarterNeighbors) -> i32 {
    border_shape(
        !neighbors.horizontal,
        !neighbors.vertical,
        !neighbors.diagonal,
    )
}

/// A skirt is drawn on the cells beside its terrain, and has no tile for the shape with no border.
fn skirt_tile(neighbors: QuarterNeighbors) -> Option<i32> {
    let shape = border_shape(neighbors.horizontal, neighbors.vertical, neighbors.diagonal);
    if neighbors.own || shape == 0 {
        return None;
    }
    Some(shape - 1)
}

/// The tile of the `nine` layout. All quarters of a cell use the same tile, except in a strip one
/// cell wide, where each half comes from the tile for its own side.
fn nine_tile(neighbors: QuarterNeighbors) -> i32 {
    let along = |forward: Point, half: i32| {
        let joins_before = neighbors.neighborhood.joins(forward * -1);
        let joins_after = neighbors.neighborhood.joins(forward);
        match (joins_before, joins_after) {
            (false, true) => 0,
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 2 * half,
        }
    };
    let half = neighbors.quarter.position();
    along(Point::new(1, 0), half.x) + 3 * along(Point::new(0, 1), half.y)
}

fn rpg_maker_floor_tile(neighbors: QuarterNeighbors) -> i32 {
    const INNER_CORNERS: i32 = 1;
    const FIRST_OF_PATCH: i32 = 2;
    if neighbors.horizontal && neighbors.vertical && !neighbors.diagonal {
        INNER_CORNERS
    } else {
        FIRST_OF_PATCH + rpg_maker_patch_tile(neighbors)
    }
}

/// The tile within RPG Maker's block of two by two. On each axis, a quarter that faces other
/// terrain comes from the block's outer edge on that side, and any other quarter from the block's
/// middle.
fn rpg_maker_patch_tile(neighbors: QuarterNeighbors) -> i32 {
    let along = |is_joined: bool, half: i32| if is_joined { 1 - half } else { half };
    let half = neighbors.quarter.position();
    along(neighbors.horizontal, half.x) + 2 * along(neighbors.vertical, half.y)
}
