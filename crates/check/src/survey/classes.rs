//! Sorting the cells that the story affects into classes, so that the story treats all cells of a class
//! alike.
//!
//! A *plain* cell is one that the story does not affect, and is in no class. A [`Change`] gives some
//! cells another letter or height while a condition holds.

use std::sync::Arc;

use indexmap::IndexSet;
use runtime::{Cell, Collision, Condition, Footing, Grid, Height, LegendEntry, When};
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};
use source::Name;
use world::{Change, Map, Story, can_both_hold, changes};

/// A value that something has while a condition holds.
#[derive(Clone, Debug)]
pub(crate) struct Variant<T> {
    pub when: When,
    pub value: T,
}

/// All the values that something can have. Most often there is only one value, and then nothing is
/// allocated.
pub(crate) type Variants<T> = SmallVec<[Variant<T>; 1]>;

impl<T> Variant<T> {
    pub(super) fn always(value: T) -> Self {
        Self { when: None, value }
    }
}

/// What is shared by the cells that lie under the same changes and zones, and have the same letter and
/// height.
#[derive(Debug, Default)]
pub(crate) struct CellClass {
    /// The footings that the cells can have. Exactly one holds at a time.
    pub footings: Variants<Footing>,
    /// Whether a step from one such cell to the next may change the story. Each cell is then a region
    /// by itself.
    pub has_region_per_cell: bool,
    /// Indices into [`Classes::changes`].
    pub changes: Vec<usize>,
    /// Indices of the map's zones that change flags here, in order.
    pub zones: Vec<usize>,
}

impl CellClass {
    /// The condition under which its cells bear a walker, if they ever do.
    pub(crate) fn bears(&self) -> When {
        if self.footings.iter().all(|footing| footing.value.bears()) {
            return None;
        }
        let bearing = self.footings.iter().filter(|footing| footing.value.bears());
        bearing
            .map(|footing| footing.when.clone())
            .reduce(|first, second| Condition::either(&first, &second))?
    }
}

#[derive(Debug)]
pub(crate) struct Classes {
    pub changes: Vec<Change>,
    /// For each cell, one more than the index of its class in `all`, or 0 for a plain cell. `None` if
    /// all cells are plain.
    numbers: Option<Grid<u32>>,
    all: Vec<CellClass>,
}

/// One property that decides which class a cell is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mark {
    Change(usize),
    Zone(usize),
    /// The cell must be a region by itself.
    OwnRegion,
    /// A key lets the walker onto the cell's terrain.
    Opened,
    /// The cell's letter and height. This is the last mark of every marked cell.
    Ground(u8, Height),
}

/// Builds a list of marks for each cell. The lists form a trie, so a cell holds only the number of its
/// list.
struct Marker<'a> {
    collision: &'a Collision,
    numbers: Option<Grid<u32>>,
    /// Each list, as the number of the list without its last mark, and that mark. The empty list is
    /// number 0, so a list's number is one more than its index here.
    lists: IndexSet<(u32, Mark), FxBuildHasher>,
}

impl Marker<'_> {
    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        for cell in cells {
            let size = self.collision.size();
            let numbers = self.numbers.get_or_insert_with(|| Grid::new(size, 0));
            if let Some(number) = numbers.get_mut(cell) {
                *number = self.lists.insert_full((*number, mark)).0 as u32 + 1;
            }
        }
    }

    fn marks(&self, mut number: u32) -> Vec<Mark> {
        let mut marks = Vec::new();
        while number > 0 {
            let (before, mark) = self.lists[number as usize - 1];
            marks.push(mark);
            number = before;
        }
        marks.reverse();
        marks
    }
}

impl Classes {
    /// `is_lasting` says whether a flag stays true once it is set.
    pub(super) fn new(
        map: &Map,
        story: &Story,
        key_cells: &[Cell],
        is_lasting: impl Fn(&Name) -> bool,
    ) -> Self {
        let collision = &map.collision;
        let changes = changes(map);
        let mut marker = Marker {
            collision,
            numbers: None,
            lists: IndexSet::default(),
        };
        for (index, change) in changes.iter().enumerate() {
            marker.mark(change.cells.iter().copied(), Mark::Change(index));
        }
        for (index, zone) in map.zones.iter().enumerate() {
            if zone.flags.is_empty() {
                continue;
            }
            marker.mark(zone.cells.iter().copied(), Mark::Zone(index));
            let acts_again = zone.when.is_some()
                || !zone.flags.clears.is_empty()
                || !zone.flags.sets.iter().all(&is_lasting);
            if acts_again {
                marker.mark(zone.cells.iter().copied(), Mark::OwnRegion);
            }
        }
        for warp in map.warps.iter().filter(|warp| warp.when.is_some()) {
            marker.mark(warp.cells.iter().copied(), Mark::OwnRegion);
        }
        marker.mark(key_cells.iter().copied(), Mark::OwnRegion);
        for (letter, entry) in collision.legend.iter() {
            if !entry.walk && holding_a_key_to(entry, story).is_some() {
                let cells = collision.letters.find(|other| other == letter);
                marker.mark(cells, Mark::Opened);
            }
        }
        let mut classes = Self {
            changes,
            numbers: None,
            all: Vec::new(),
        };
        classes.sort_cells(marker, story);
        classes
    }

    /// Makes one class for each distinct list of marks, and gives each marked cell the number of its
    /// class.
    fn sort_cells(&mut self, mut marker: Marker, story: &Story) {
        let collision = marker.collision;
        let Some(numbers) = &marker.numbers else {
            return;
        };
        let first_whole_list = marker.lists.len() as u32;
        let marked: Vec<Cell> = numbers.find(|number| number > 0).collect();
        for &cell in &marked {
            let ground = Mark::Ground(collision.letters[cell], collision.height(cell));
            marker.mark([cell], ground);
        }
        for number in first_whole_list..marker.lists.len() as u32 {
            let class = self.class_of(&marker.marks(number + 1), collision, story);
            self.all.push(class);
        }
        if let Some(numbers) = &mut marker.numbers {
            for cell in marked {
                numbers[cell] -= first_whole_list;
            }
        }
        self.numbers = marker.numbers;
    }

    fn class_of(&self, marks: &[Mark], collision: &Collision, story: &Story) -> CellClass {
        let mut class = CellClass::default();
        for &mark in marks {
            match mark {
                Mark::Change(index) => class.changes.push(index),
                Mark::Zone(index) => class.zones.push(index),
                Mark::OwnRegion => class.has_region_per_cell = true,
                Mark::Opened => {}
                Mark::Ground(letter, height) => {
                    let changes = class.changes.iter().map(|index| &self.changes[*index]);
                    class.footings = footings(grounds(letter, height, changes), collision, story);
                }
            }
        }
        class
    }

    /// Cells of one class have the same number, which is 0 for plain cells and outside the map.
    #[inline]
    pub(super) fn number(&self, cell: Cell) -> u32 {
        match &self.numbers {
            Some(numbers) => numbers.get(cell).unwrap_or(0),
            None => 0,
        }
    }

    /// Every cell that is in a class.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.numbers
            .iter()
            .flat_map(|numbers| numbers.find(|number| number > 0))
    }

    /// `None` for a plain cell.
    #[inline]
    pub(crate) fn at(&self, cell: Cell) -> Option<&CellClass> {
        self.all.get((self.number(cell) as usize).checked_sub(1)?)
    }
}

/// The condition that the walker has a key which opens some terrain. `None` if no key does.
fn holding_a_key_to(terrain: &LegendEntry, story: &Story) -> When {
    let mut held = Vec::new();
    for (name, key) in story.keys.iter() {
        if key.opens.contains(&terrain.is) {
            held.push(Condition::AtLeast(name.clone(), 1));
        }
    }
    match held.len() {
        0 => None,
        1 => held.pop().map(Arc::new),
        _ => Some(Arc::new(Condition::Any(held))),
    }
}

/// Each letter and height that some changes can give a cell.
fn grounds<'a>(
    letter: u8,
    height: Height,
    changes: impl Iterator<Item = &'a Change>,
) -> Variants<(u8, Height)> {
    let mut variants: Variants<_> = smallvec![Variant::always((letter, height))];
    for change in changes {
        for old in std::mem::take(&mut variants) {
            let changed = (change.letter, change.height.unwrap_or(old.value.1));
            split(&mut variants, old, &change.when, changed);
        }
    }
    variants
}

fn footings(
    grounds: Variants<(u8, Height)>,
    collision: &Collision,
    story: &Story,
) -> Variants<Footing> {
    let mut footings = Variants::new();
    for Variant { when, value } in grounds {
        let (letter, height) = value;
        let Some(entry) = collision.legend.get(letter) else {
            continue;
        };
        let plain = Variant {
            when,
            value: entry.footing(height),
        };
        let opened = Footing {
            walk: true,
            ..plain.value
        };
        match holding_a_key_to(entry, story) {
            Some(held) => split(&mut footings, plain, &Some(held), opened),
            None => add_variant(&mut footings, plain),
        }
    }
    footings.retain(|footing| can_both_hold(&footing.when, &None));
    footings
}

/// Adds `old` to `variants`, except that its value is `changed` while `when` holds.
fn split<T: PartialEq>(variants: &mut Variants<T>, old: Variant<T>, when: &When, changed: T) {
    if changed == old.value {
        return add_variant(variants, old);
    }
    let new = Variant {
        when: Condition::both(&old.when, when),
        value: changed,
    };
    if let Some(condition) = when {
        let otherwise = Some(Arc::new(condition.negated()));
        let when = Condition::both(&old.when, &otherwise);
        add_variant(variants, Variant { when, ..old });
    }
    add_variant(variants, new);
}

/// Adds a variant. If a variant with the same value is already there, its condition is widened instead.
pub(super) fn add_variant<T: PartialEq>(variants: &mut Variants<T>, new: Variant<T>) {
    match variants.iter_mut().find(|old| old.value == new.value) {
        Some(old) => old.when = Condition::either(&old.when, &new.when),
        None => variants.push(new),
    }
}
