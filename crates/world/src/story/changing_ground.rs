//! Which grounds a cell can have while an entry is there.

use runtime::{Cell, Grid, Height, When};
use rustc_hash::FxHashMap;

use super::meetings::{Meetings, Presence};
use super::on_map::GroundChange;
use super::satisfiable::none_of;

/// The bare ground of one cell, at some point of the story.
#[derive(Clone, Debug)]
pub struct Underfoot {
    pub letter: u8,
    pub height: Height,
    /// The condition under which it is so. `None` if the cell never changes.
    pub when: When,
}

/// A map's changes of ground, by cell.
#[derive(Debug)]
pub struct ChangingGround<'a> {
    terrain: &'a Grid<u8>,
    heights: Option<&'a Grid<Height>>,
    changes: &'a [GroundChange],
    /// Each cell's index into `lists`. It is empty if nothing changes.
    list_of: Grid<u32>,
    /// Lists of indices into `changes`, as chains that share their tails. The first is the empty list.
    lists: Vec<List>,
    presences: Vec<Presence>,
    meetings: Meetings,
}

#[derive(Debug, Default)]
struct List {
    change: usize,
    /// An index into the lists.
    rest: u32,
    /// The condition under which none of its changes holds, once that has been asked for.
    unchanged: Option<Presence>,
}

impl<'a> ChangingGround<'a> {
    pub(crate) fn new(
        terrain: &'a Grid<u8>,
        heights: Option<&'a Grid<Height>>,
        changes: &'a [GroundChange],
    ) -> Self {
        let mut list_of = Grid::default();
        if !changes.is_empty() {
            list_of = Grid::new(terrain.size(), 0);
        }
        let mut lists = vec![List::default()];
        let mut meetings = Meetings::default();
        let mut presences = Vec::new();
        for (change, GroundChange { when, cells, .. }) in changes.iter().enumerate() {
            presences.push(meetings.presence(when));
            let mut longer: FxHashMap<u32, u32> = FxHashMap::default();
            for &cell in cells {
                let rest = list_of[cell];
                list_of[cell] = *longer.entry(rest).or_insert_with(|| {
                    lists.push(List {
                        change,
                        rest,
                        unchanged: None,
                    });
                    lists.len() as u32 - 1
                });
            }
        }
        Self {
            terrain,
            heights,
            changes,
            list_of,
            lists,
            presences,
            meetings,
        }
    }

    /// Whether a cell's ground is the same whatever the story.
    #[inline]
    pub fn is_fixed(&self, cell: Cell) -> bool {
        self.list_of.get(cell).is_none_or(|list| list == 0)
    }

    /// The first ground that is wanted, of those that a cell can have while `when` holds.
    #[inline]
    pub fn find(
        &mut self,
        cell: Cell,
        when: &When,
        is_wanted: impl Fn(&Underfoot) -> bool,
    ) -> Option<Underfoot> {
        self.all(cell, when).find(is_wanted)
    }

    /// Each ground that a cell can have while `when` holds.
    #[inline]
    pub fn all(&mut self, cell: Cell, when: &When) -> impl Iterator<Item = Underfoot> + use<> {
        // Most cells are fixed, and for those nothing is allocated.
        let (fixed, changing) = if self.is_fixed(cell) {
            (Some(self.unchanged(cell, None)), Vec::new())
        } else {
            (None, self.possible_grounds(cell, when))
        };
        fixed.into_iter().chain(changing)
    }

    fn possible_grounds(&mut self, cell: Cell, when: &When) -> Vec<Underfoot> {
        let presence = self.meetings.presence(when);
        let list = self.list_of[cell];
        let mut grounds = Vec::new();
        let unchanged = self.when_unchanged(list);
        if self.meetings.can_meet(unchanged, presence) {
            grounds.push(self.unchanged(cell, self.meetings.when(unchanged).clone()));
        }
        for index in self.changes_in(list) {
            if self.meetings.can_meet(self.presences[index], presence) {
                let change = &self.changes[index];
                grounds.push(Underfoot {
                    letter: change.letter,
                    height: change.height,
                    when: change.when.clone(),
                });
            }
        }
        grounds
    }

    #[inline]
    fn unchanged(&self, cell: Cell, when: When) -> Underfoot {
        Underfoot {
            letter: self.terrain[cell],
            height: self.heights.map_or(Height(0), |heights| heights[cell]),
            when,
        }
    }

    /// In the order of the map's changes.
    fn changes_in(&self, mut list: u32) -> Vec<usize> {
        let mut indices = Vec::new();
        while list != 0 {
            indices.push(self.lists[list as usize].change);
            list = self.lists[list as usize].rest;
        }
        indices.reverse();
        indices
    }

    fn when_unchanged(&mut self, list: u32) -> Presence {
        if let Some(presence) = self.lists[list as usize].unchanged {
            return presence;
        }
        let changes = self.changes_in(list).into_iter();
        let when = none_of(changes.map(|index| &self.changes[index].when));
        let presence = self.meetings.presence(&when);
        self.lists[list as usize].unchanged = Some(presence);
        presence
    }
}
