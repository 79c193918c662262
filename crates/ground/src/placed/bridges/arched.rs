//! One arched bridge: which way it runs, and where its arches are.
//!
//! A bridge is worked out as if it ran from west to east. One from north to south has x and y swapped.

use kit::{Arch, ArchedCell, BridgeKey, BridgeShape, Overlay, TerrainId};
use runtime::{Cell, Height, Rect, Side};

use super::site::Site;
use super::tile::{BridgeTile, Holder};

/// The longest span, in cells, that is one arch.
const LONGEST_ARCH: i32 = 5;
/// How many cells a bridge's picture reaches past its far side and its near side. It reaches one past
/// each end.
const FAR_REACH: i32 = 2;
const NEAR_REACH: i32 = 2;

pub(crate) struct ArchedBridge {
    pub terrain: TerrainId,
    pub rect: Rect,
    /// Whether it runs from west to east.
    pub runs_across: bool,
    pub level: u8,
    /// For each cell along it, the arch there, counted from the bridge's first cell.
    arches: Vec<Option<Arch>>,
}

/// Why a bridge cannot be arched.
#[derive(Clone, Copy)]
pub(crate) enum Misfit {
    NotRectangular,
    NotLevel,
    /// Stairs, a ledge or another bridge on this cell would lead through its rail.
    JoinedAt(Cell),
}

impl ArchedBridge {
    pub(super) fn new(terrain: TerrainId, cells: &[Cell], site: &Site) -> Result<Self, Misfit> {
        let rect = Rect::around(cells);
        if rect.area() != cells.len() as u64 {
            return Err(Misfit::NotRectangular);
        }
        let elevation = &site.ground.elevation;
        let level = elevation.bridge_level(cells[0]);
        if rect
            .cells()
            .any(|cell| elevation.bridge_level(cell) != level)
        {
            return Err(Misfit::NotLevel);
        }
        let mut bridge = Self {
            terrain,
            rect,
            runs_across: runs_across(rect, level, site),
            level,
            arches: Vec::new(),
        };
        let joins = |cell: &Cell| match site.overlay(*cell) {
            Some(Overlay::Ledge) => true,
            Some(Overlay::Stairs | Overlay::Bridge) => site.is_level_with(*cell, level),
            None => false,
        };
        if let Some(cell) = bridge.cells_beside().find(joins) {
            return Err(Misfit::JoinedAt(cell));
        }
        bridge.arches = bridge.find_arches(site);
        Ok(bridge)
    }

    /// The cells along its two rails. Some may be outside the map.
    pub(crate) fn cells_beside(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = if self.runs_across {
            Side::North
        } else {
            Side::West
        };
        cells_past(self.rect, side)
    }

    pub(super) fn tiles(&self, site: &Site) -> Vec<BridgeTile> {
        let floor = self.floor();
        let picture = Rect::new(
            -1,
            -FAR_REACH,
            floor.w + 2,
            floor.h + FAR_REACH + NEAR_REACH,
        );
        let mut tiles = Vec::new();
        for place in picture.cells() {
            let cell = self.cell_at(place);
            if !site.letters.bounds().has(cell) {
                continue;
            }
            let nearest = self.cell_at(Cell::new(place.x, place.y.clamp(0, floor.h - 1)));
            let holder = if self.rect.has(nearest) && site.height(nearest) == Height::DECK {
                Holder::Deck(nearest)
            } else if (0..floor.h).contains(&place.y) {
                Holder::Ground
            } else {
                Holder::Rail
            };
            let key = BridgeKey {
                terrain: self.terrain,
                phase: place,
                shape: BridgeShape::Arched(self.seen_from(place)),
            };
            tiles.push(BridgeTile { cell, key, holder });
        }
        tiles
    }

    /// Its length and its width, from its own first cell.
    fn floor(&self) -> Rect {
        Rect::at(Cell::default(), self.turned(self.rect.size()))
    }

    fn cell_at(&self, place: Cell) -> Cell {
        self.rect.corner() + self.turned(place)
    }

    fn turned(&self, place: Cell) -> Cell {
        if self.runs_across {
            place
        } else {
            Cell::new(place.y, place.x)
        }
    }

    fn seen_from(&self, place: Cell) -> ArchedCell {
        let sight = Rect::of(Cell::default()).grown(ArchedCell::SIGHT);
        let arch_at = |along: i32| {
            let arch = (*self.arches.get(usize::try_from(along).ok()?)?)?;
            Some(Arch {
                start: (arch.start - place.x).max(sight.x),
                end: (arch.end - place.x).min(sight.right()),
                ..arch
            })
        };
        ArchedCell {
            runs_across: self.runs_across,
            length: self.floor().w.min(ArchedCell::FULL_LENGTH),
            floor: self.floor().moved(place * -1).clipped(sight),
            arches: [-1, 0, 1].map(|step| arch_at(place.x + step)),
        }
    }

    /// Arches go wherever the ground beside the near rail is not level with the bridge, and goes on
    /// under it.
    fn find_arches(&self, site: &Site) -> Vec<Option<Arch>> {
        let floor = self.floor();
        let is_open = |along: &i32| {
            let beside = self.cell_at(Cell::new(*along, floor.h));
            let is_on_bank = site.has_dry_ground_at(self.cell_at(Cell::new(*along, 0)), self.level);
            if site.letters.bounds().has(beside) {
                // Where a river widens below the bridge, it only laps the wall.
                let behind = self.cell_at(Cell::new(*along, -1));
                let is_lapped =
                    is_on_bank && site.is_liquid(beside) && site.is_level_with(behind, self.level);
                !site.is_level_with(beside, self.level) && !is_lapped
            } else {
                !is_on_bank
            }
        };
        let is_deck = |along: i32| {
            (0..floor.w).contains(&along)
                && site.height(self.cell_at(Cell::new(along, floor.h - 1))) == Height::DECK
        };
        // An arch of one cell is too small to walk through, so it takes in its neighbours.
        let is_narrow = |along: i32| is_deck(along) && !is_deck(along - 1) && !is_deck(along + 1);
        let is_walked_under =
            |&along: &i32| is_deck(along) || is_narrow(along - 1) || is_narrow(along + 1);
        let open: Vec<i32> = (0..floor.w).filter(is_open).collect();
        let mut arches = vec![None; floor.w as usize];
        for run in open.chunk_by(|a, b| a + 1 == *b && is_walked_under(a) == is_walked_under(b)) {
            let length = run.len() as i32;
            // Nothing may seem to stand in the way of a walker underneath.
            let lengths = if is_walked_under(&run[0]) {
                vec![length]
            } else {
                arch_lengths(length)
            };
            let mut start = run[0];
            for length in lengths {
                let end = start + length;
                let from_end = (start + end)
                    .min(2 * floor.w - start - end)
                    .min(ArchedCell::FULL_LENGTH);
                arches[start as usize..end as usize].fill(Some(Arch {
                    start,
                    end,
                    from_end,
                    is_in_water: (start..end)
                        .all(|along| site.is_liquid(self.cell_at(Cell::new(along, floor.h)))),
                }));
                start = end;
            }
        }
        arches
    }
}

/// Divides a span into arches that are the same from either end. Most are of three cells. Any of two
/// are outermost, and any of four or five is in the middle.
fn arch_lengths(span: i32) -> Vec<i32> {
    if span <= LONGEST_ARCH {
        return vec![span];
    }
    let middle = [0, 3, 4, 3, 0, 5][span as usize % 6];
    let side = (span - middle) / 2;
    let mut half = vec![3; side as usize / 3];
    if side % 3 > 0 {
        half.insert(0, side % 3);
    }
    let mut lengths = half.clone();
    if middle > 0 {
        lengths.push(middle);
    }
    lengths.extend(half.iter().rev());
    lengths
}

/// A bridge runs towards the two sides of which the greater share can be stepped off, or else the long way.
fn runs_across(rect: Rect, level: u8, site: &Site) -> bool {
    let ways_off = |side: Side| {
        let level_cells = cells_past(rect, side).filter(|cell| site.is_level_with(*cell, level));
        level_cells.count() as i32
    };
    let west_and_east = ways_off(Side::West) * rect.w;
    let north_and_south = ways_off(Side::North) * rect.h;
    (west_and_east, rect.w) >= (north_and_south, rect.h)
}

/// The cells just outside one side of a rectangle, and outside the opposite one.
fn cells_past(rect: Rect, side: Side) -> impl Iterator<Item = Cell> {
    [side, side.opposite()]
        .into_iter()
        .flat_map(move |side| rect.rim(side, 1).moved(side.offset()).cells())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arches_fill_their_span_alike_from_either_end() {
        for span in 1..=60 {
            let lengths = arch_lengths(span);
            assert_eq!(lengths.iter().sum::<i32>(), span);
            assert!(lengths.iter().eq(lengths.iter().rev()), "{lengths:?}");
            assert_eq!(lengths.len() == 1, span <= LONGEST_ARCH, "{lengths:?}");
            assert!(span == 1 || !lengths.contains(&1), "{lengths:?}");
        }
    }
}
