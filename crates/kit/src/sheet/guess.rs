//! Guessing the layout of a sheet of autotiles. A layout's *fit*, from 0 to 1, is how well it
//! explains which sides of the sheet's tiles look like borders.

use atlas::Rgba;
use runtime::{Grid, Size};

use crate::sheet::fit::fit;
use crate::sheet::layout::SheetLayout;

/// The layouts that can be told apart by their pixels.
const BY_PIXELS: [SheetLayout; 11] = [
    SheetLayout::Mask16,
    SheetLayout::Bitmask,
    SheetLayout::BitmaskNwes,
    SheetLayout::Godot4x4,
    SheetLayout::Dual,
    SheetLayout::DualGrid,
    SheetLayout::Blob47,
    SheetLayout::Rpgmaker47,
    SheetLayout::Godot12x4,
    SheetLayout::Quarters,
    SheetLayout::Minitiles,
];

/// The layouts that are recognised by the sheet's size alone.
const BY_SIZE: [SheetLayout; 3] = [
    SheetLayout::Nine,
    SheetLayout::Rpgmaker,
    SheetLayout::RpgmakerWall,
];

/// How well another layout must fit to be suggested.
const GOOD_FIT: f64 = 0.7;
/// By how much the other layout's fit must exceed that of the layout which the spec names.
const CLEAR_LEAD: f64 = 0.25;

/// What a sheet draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetKind {
    Terrain,
    Prop,
}

impl SheetKind {
    fn allows(self, layout: SheetLayout) -> bool {
        self == Self::Terrain || layout.stays_in_own_cells()
    }

    /// Whether a sheet of `size` can be in a layout. A prop's pictures may be taller than a tile.
    fn allows_size(self, layout: SheetLayout, size: Size, tile: i32) -> bool {
        let tiles = layout.size_in_tiles();
        let square = tiles * tile;
        match self {
            Self::Terrain => size == square,
            Self::Prop => size.x == square.x && size.y >= square.y && size.y % tiles.y == 0,
        }
    }
}

/// A layout that fits a sheet clearly better than the one `named`. `tile` is the kit's tile size.
pub(crate) fn better_layout(
    sheet: &Grid<Rgba>,
    named: SheetLayout,
    tile: i32,
    kind: SheetKind,
) -> Option<SheetLayout> {
    let to_beat = GOOD_FIT.max(fit(sheet, named) + CLEAR_LEAD);
    if to_beat > 1.0 {
        return None;
    }
    let is_rival = |layout: &SheetLayout| {
        let has_same_grid = layout.size_in_tiles() == named.size_in_tiles();
        kind.allows(*layout) && (has_same_grid || kind.allows_size(*layout, sheet.size(), tile))
    };
    let (best, best_fit) = best_of(sheet, BY_PIXELS.into_iter().filter(is_rival))?;
    if best_fit >= to_beat {
        Some(best)
    } else {
        None
    }
}

/// The layout that a sheet is most likely in, among those that have its size.
pub(crate) fn layout_by_size(
    sheet: &Grid<Rgba>,
    tile: i32,
    kind: SheetKind,
) -> Option<SheetLayout> {
    let is_possible = |layout: &SheetLayout| {
        kind.allows(*layout) && kind.allows_size(*layout, sheet.size(), tile)
    };
    match best_of(sheet, BY_PIXELS.into_iter().filter(is_possible)) {
        Some((best, _)) => Some(best),
        None => BY_SIZE.into_iter().find(is_possible),
    }
}

/// The layout that fits best, and how well.
fn best_of(
    sheet: &Grid<Rgba>,
    layouts: impl Iterator<Item = SheetLayout>,
) -> Option<(SheetLayout, f64)> {
    layouts
        .map(|layout| (layout, fit(sheet, layout)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
}
