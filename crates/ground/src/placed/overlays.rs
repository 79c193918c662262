//! *Overlays*, which are stairs, ledges and bridges: which way each runs, and which of its neighbours
//! it joins.

use kit::{Catalog, FittingId, Neighborhood, Overlay};
use runtime::{Cell, Grid, Legend, Rect, Side};

use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;

/// How many values a letter's byte has.
const LETTER_COUNT: usize = 256;

/// The overlay that each letter stands for, as a table that is quick to ask for every cell.
pub struct OverlayLetters([Option<Overlay>; LETTER_COUNT]);

impl OverlayLetters {
    pub fn new(catalog: &Catalog) -> Self {
        Self(std::array::from_fn(|letter| {
            let terrain = catalog.terrain_by_letter(letter as u8)?;
            catalog.terrain[terrain].overlay
        }))
    }

    pub fn get(&self, letter: u8) -> Option<Overlay> {
        self.0[usize::from(letter)]
    }
}

/// The fitting that draws the overlay on one cell.
pub(crate) struct OverlayFitting {
    pub cell: Cell,
    pub fitting: FittingId,
    pub neighborhood: Neighborhood,
}

/// The fitting of every cell with an overlay that the kit can draw.
pub(crate) fn overlay_fittings(
    letters: &Grid<u8>,
    ground: &Ground,
    catalog: &Catalog,
) -> Vec<OverlayFitting> {
    let elevation = &ground.elevation;
    let mut is_used = [false; LETTER_COUNT];
    for &letter in letters.values() {
        is_used[usize::from(letter)] = true;
    }
    let mut fittings = Vec::new();
    for terrain in catalog.terrain.values() {
        if terrain.overlay.is_none()
            || terrain.form.is_some()
            || !is_used[usize::from(terrain.letter)]
        {
            continue;
        }
        for mut cells in letters.connected_parts(|letter| letter == terrain.letter) {
            cells.retain(|cell| {
                ground
                    .structure_at(*cell, terrain.letter, catalog)
                    .is_none()
            });
            if cells.is_empty() {
                continue;
            }
            let part = OverlayPart {
                cells: &cells,
                is_bridge: terrain.overlay == Some(Overlay::Bridge),
                letters,
                legend: &catalog.legend,
                elevation,
            };
            let fitting = match (terrain.fitting_across, terrain.fitting) {
                (Some(across), _) if part.runs_across() => across,
                (_, Some(fitting)) => fitting,
                (_, None) => continue,
            };
            let fitting = match ground.room() {
                Some(room) => catalog.wallpapers[room.wallpaper].overlay_fitting(fitting),
                None => fitting,
            };
            for cell in cells {
                let neighborhood = Neighborhood::from_fn(|offset| {
                    letters.clamped(cell + offset) == terrain.letter
                });
                fittings.push(OverlayFitting {
                    cell,
                    fitting,
                    neighborhood,
                });
            }
        }
    }
    fittings
}

/// The cells of one bridge, ledge or flight of stairs, and the ground round them.
struct OverlayPart<'a> {
    cells: &'a [Cell],
    is_bridge: bool,
    letters: &'a Grid<u8>,
    legend: &'a Legend,
    elevation: &'a Elevation,
}

/// At how many of two opposite sides a walker can step off an overlay, and whether the levels there
/// differ. The variants are in order: the overlay runs along the axis whose variant is listed later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Ends {
    None,
    One,
    BothAtOneLevel,
    BothAtDifferentLevels,
}

impl OverlayPart<'_> {
    /// Whether a bridge's ends, or the two levels of a stair, lie to the west and east.
    fn runs_across(&self) -> bool {
        let west_and_east = self.ends(Side::West);
        let north_and_south = self.ends(Side::North);
        if west_and_east != north_and_south {
            return west_and_east > north_and_south;
        }
        let bounds = Rect::around(self.cells);
        self.is_bridge && bounds.w > bounds.h
    }

    /// The ends on `side` and opposite it.
    fn ends(&self, side: Side) -> Ends {
        match (self.level_beyond(side), self.level_beyond(side.opposite())) {
            (Some(first), Some(second)) if first != second => Ends::BothAtDifferentLevels,
            (Some(_), Some(_)) => Ends::BothAtOneLevel,
            (Some(_), None) | (None, Some(_)) => Ends::One,
            (None, None) => Ends::None,
        }
    }

    /// The level of the first cell on one side that a walker can step off onto.
    fn level_beyond(&self, side: Side) -> Option<u8> {
        for &cell in self.cells {
            let next = cell.toward(side);
            let level = self.elevation.level(next);
            if let Some(letter) = self.letters.get(next)
                && letter != self.letters[cell]
                && self.legend.walks(letter)
                && (!self.is_bridge || level == self.elevation.bridge_level(cell))
            {
                return Some(level);
            }
        }
        None
    }
}
