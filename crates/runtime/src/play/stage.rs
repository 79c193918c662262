//! A map with the changes that the current state of the story makes to it.

use super::loaded_map::LoadedMap;
use crate::format::{Manifest, ThingData, WarpData};
use crate::geometry::{Cell, Rect, Side};
use crate::story::StoryView;
use crate::walking::{Footing, Height, Position, enter, standpoints};

/// One instance of a map, in one state of the story.
#[derive(Clone, Debug)]
pub struct Stage<'a, 's> {
    pub map: &'a LoadedMap,
    pub story: StoryView<'s>,
    pub(super) manifest: &'a Manifest,
}

impl<'a> Stage<'a, '_> {
    /// The ground of a cell, with what the story has changed. `None` outside the map.
    pub fn footing(&self, cell: Cell) -> Option<Footing> {
        let collision = &self.map.collision;
        let mut letter = collision.letters.get(cell)?;
        let mut height = collision.height(cell);
        for change in self.map.changes_at(cell) {
            if self.story.allows(&change.when) {
                letter = change.letter;
                height = change.height.unwrap_or(height);
            }
        }
        let entry = collision.legend.get(letter)?;
        let mut footing = entry.footing(height);
        for (key, terrains) in &self.manifest.opens {
            if terrains.contains(&entry.is) && self.story.state.count(key) > 0 {
                footing.walk = true;
            }
        }
        Some(footing)
    }

    /// The warp that is present on a cell.
    pub fn warp_at(&self, cell: Cell) -> Option<&'a WarpData> {
        self.map
            .warps_at(cell)
            .find(|warp| self.story.allows(&warp.when))
    }

    /// Where a walker at `height` ends up by stepping onto `cell`, heading in `direction`.
    pub fn enter(&self, cell: Cell, direction: Side, height: Height) -> Option<Position> {
        let is_warp = |cell| self.warp_at(cell).is_some();
        enter(cell, direction, height, |cell| self.footing(cell), is_warp)
    }

    /// Whether a thing is present, and near enough for a walker to use it.
    pub fn is_within_reach(&self, thing: &ThingData, walker: Position) -> bool {
        self.story.allows(&thing.rules.when)
            && thing.cells.iter().any(|cell| self.reaches(walker, *cell))
    }

    fn reaches(&self, walker: Position, target: Cell) -> bool {
        if walker.cell == target {
            return true;
        }
        let Some(ground) = self.footing(target) else {
            return false;
        };
        walker.height.is_level_with(ground.height)
            && standpoints(target).iter().any(|standpoint| {
                standpoint.cell == walker.cell
                    && standpoint.across.is_none_or(|cell| self.has_counter(cell))
            })
    }

    /// Whether a cell holds a counter: a prop, such as a shop counter, across which things can be used.
    fn has_counter(&self, cell: Cell) -> bool {
        self.map.data.counters.iter().any(|counter| {
            Rect::at(counter.at, counter.size).has(cell) && self.story.allows(&counter.when)
        })
    }
}
