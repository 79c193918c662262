//! Keeping a [`Draft`] clear of `bad-height`, `bad-ground` and `bad-landing`, which other tests
//! cover.

use super::draft::{Draft, Entry, Kind, Stage};
use crate::oracle::map::DECK;
use crate::support::json::Cell;

impl Draft {
    pub(super) fn is_well_laid_out(&self) -> bool {
        let spots = self.spots();
        self.towns.iter().all(|town| {
            let stages = self.stages(town);
            let mut landings = spots.iter().filter(|spot| spot.map == *town);
            let mut entries = self.entries_of(town).into_iter();
            !stages.iter().any(|stage| stage.ground.has_ambiguous_deck())
                && landings.all(|spot| is_open(&stages[0], spot.cell))
                && entries.all(|entry| stages.iter().all(|stage| fits(entry, stage)))
        })
    }
}

/// Whether a cell can be stood on, and has one height.
fn is_open(stage: &Stage, at: Cell) -> bool {
    let (letter, height) = stage.ground.letters_at(at);
    b".^=".contains(&letter) && height != DECK
}

/// What is solid stands on level ground, and the story leaves decks alone.
fn fits(entry: &Entry, stage: &Stage) -> bool {
    let height = |at: &Cell| stage.ground.letters_at(*at).1;
    if matches!(entry.kind, Kind::Area(_)) {
        return entry.when().is_none() || entry.cells.iter().all(|at| height(at) != DECK);
    }
    let cells = entry.footprint();
    cells
        .iter()
        .all(|at| is_open(stage, *at) && height(at) == height(&cells[0]))
}
