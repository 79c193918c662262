//! The rules of walking as collision tiles, called *barriers*, that an engine's physics can use. These
//! tiles are not in the atlas, but in a small picture of their own, the *collision sheet*.
//!
//! A *rim* is a thin wall along one side of a walkable cell. It stops a step to a different height.

use std::io;

use runtime::{Cell, Footing, Grid, Point, Rect, Side, Size, enter};

/// The index of the first ledge in the sheet. Before it come the solid tile and the 15 combinations of
/// rims.
const FIRST_LEDGE: u32 = 16;

const BLOCKED_COLOR: [u8; 4] = [255, 32, 64, 128];
const JUMP_COLOR: [u8; 4] = [255, 224, 64, 192];

/// A tile of the collision sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Barrier {
    Solid,
    /// Thin walls along some sides of an open cell. North is bit 0, and the rest follow clockwise.
    Rims(u32),
    /// A ledge that is jumped in one direction.
    Ledge(Side),
}

impl Barrier {
    pub(crate) const COUNT: u32 = FIRST_LEDGE + 4;

    /// In the order of the sheet.
    pub(crate) fn all() -> Vec<Self> {
        let mut all = vec![Self::Solid];
        all.extend((1..FIRST_LEDGE).map(Self::Rims));
        all.extend(Side::ALL.map(Self::Ledge));
        all
    }

    /// The solid or ledge barrier for a cell with this footing. `None` if a walker can stand there.
    pub(crate) fn on(footing: Option<Footing>) -> Option<Self> {
        match footing {
            Some(Footing {
                jump: Some(direction),
                ..
            }) => Some(Self::Ledge(direction)),
            Some(Footing { walk: true, .. }) => None,
            _ => Some(Self::Solid),
        }
    }

    /// The rims of a walkable cell: one on each side where the neighbour is walkable too, but at a
    /// height that cannot be stepped to.
    pub(crate) fn rims_of(footing: impl Fn(Cell) -> Option<Footing>, cell: Cell) -> Option<Self> {
        let open = |cell: Cell| footing(cell).filter(|ground| ground.takes_a_landing());
        let height = open(cell)?.height;
        Self::along(Side::ALL.into_iter().filter(|side| {
            let next = cell.toward(*side);
            open(next).is_some() && enter(next, *side, height, &footing, |_| false).is_none()
        }))
    }

    /// Rims along some sides, if there are any.
    pub(crate) fn along(sides: impl IntoIterator<Item = Side>) -> Option<Self> {
        let mut bits = 0;
        for side in sides {
            bits |= 1 << side as u32;
        }
        if bits == 0 {
            None
        } else {
            Some(Self::Rims(bits))
        }
    }

    /// Its place in the sheet.
    pub(crate) fn index(self) -> u32 {
        match self {
            Self::Solid => 0,
            Self::Rims(sides) => sides,
            Self::Ledge(direction) => FIRST_LEDGE + direction as u32,
        }
    }

    pub(crate) fn jump(self) -> Option<Side> {
        match self {
            Self::Ledge(direction) => Some(direction),
            Self::Solid | Self::Rims(_) => None,
        }
    }

    pub(crate) fn rims(self) -> Vec<Side> {
        let Self::Rims(sides) = self else {
            return Vec::new();
        };
        Side::ALL
            .into_iter()
            .filter(|side| sides & (1 << *side as u32) != 0)
            .collect()
    }

    /// The collision rectangles, in pixels from the top left corner of a tile whose side is `tile`.
    pub(crate) fn shapes(self, tile: i32) -> Vec<Rect> {
        let whole = Rect::new(0, 0, tile, tile);
        match self {
            Self::Solid | Self::Ledge(_) => vec![whole],
            Self::Rims(_) => self
                .rims()
                .into_iter()
                .map(|side| whole.rim(side, 1))
                .collect(),
        }
    }
}

/// The collision sheet as a PNG, with its tiles in one row. It is seen only when the hidden collision
/// layers are switched on in an editor.
pub(crate) fn collision_sheet_png(tile: i32) -> io::Result<Vec<u8>> {
    let mut sheet = Grid::new(Size::new(Barrier::COUNT as i32 * tile, tile), [0; 4]);
    for barrier in Barrier::all() {
        let corner = Point::new(barrier.index() as i32 * tile, 0);
        for shape in barrier.shapes(tile) {
            sheet.fill(shape.moved(corner), BLOCKED_COLOR);
        }
        if let Some(direction) = barrier.jump() {
            let whole = Rect::at(corner, Size::new(tile, tile));
            sheet.fill(whole.rim(direction, tile / 4), JUMP_COLOR);
        }
    }
    atlas::encode_png(&sheet)
}
