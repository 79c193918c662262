//! What stands on a map: buildings, props, decks and solid entities.

use std::sync::Arc;

use runtime::{Cell, Condition, Grid, Legend, Properties, Rect, Side, When};
use source::Name;

use crate::entry::EntryId;
use crate::ids::ObjectId;

/// The kind of an object, which decides whether it blocks walkers and what it may overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectRole {
    Building,
    /// A part of a building that stands forward, with a base row of its own.
    Wing,
    /// A prop that blocks its cells.
    Solid,
    /// An entity that blocks its cell.
    Entity,
    /// A solid prop that forge placed by rule, for a town's `border` or `scatter`. The rule keeps it
    /// clear of other objects.
    Filler,
    /// A prop that hangs on a wall face.
    Hung,
    /// Something that is walked over, and may share its cells with anything.
    Loose,
}

/// A cell of a building that can be walked into.
#[derive(Clone, Copy, Debug)]
pub struct DoorCell {
    pub cell: Cell,
    pub letter: u8,
}

/// Something that stands on the map.
#[derive(Clone, Debug)]
pub struct Object {
    pub role: ObjectRole,
    /// `building`, `wing`, `deck`, an entity's kind, or a prop's name in the kit.
    pub kind: Name,
    pub id: Option<Name>,
    pub footprint: Rect,
    /// The way that a prop faces, if its entry says or it has turned to fit a doorway.
    pub facing: Option<Side>,
    /// How many of the footprint's top rows a walker may pass behind.
    pub open_rows: u8,
    /// Whether each cell of the footprint is the object's own. `None` if all are. The others, such as
    /// those under an arch, are bare ground: they are walked on, and other objects may stand there.
    pub solid: Option<Arc<Grid<bool>>>,
    /// The letter of the cells that it blocks.
    pub letter: u8,
    pub doors: Box<[DoorCell]>,
    /// For a wing, its building.
    pub part_of: Option<ObjectId>,
    /// Whether a walker can talk to someone or use a thing across the object, as across a shop's counter.
    pub is_counter: bool,
    /// The letter of a terrain that it may stand on though no walker can, as a boat does on water.
    pub stands_on: Option<u8>,
    /// For a deck, the height of the walkers on it.
    pub height: Option<u8>,
    /// The object is present only while this condition holds.
    pub when: When,
    /// If the object is part of a thing that has a `lock` or that breaks, that thing's id. Once the thing
    /// is used, the object blocks nothing.
    pub opens_with: Option<Name>,
    /// If set, the object blocks nothing while this holds.
    pub open_while: Option<Arc<Condition>>,
    pub properties: Properties,
    /// The entry that placed the object. The gate reports on all the objects of one entry together.
    pub entry: EntryId,
}

impl Object {
    pub fn new(role: ObjectRole, kind: Name, footprint: Rect, entry: EntryId) -> Self {
        Self {
            role,
            kind,
            id: None,
            footprint,
            facing: None,
            open_rows: 0,
            solid: None,
            letter: Legend::SOLID,
            doors: Box::default(),
            part_of: None,
            is_counter: false,
            stands_on: None,
            height: None,
            when: None,
            opens_with: None,
            open_while: None,
            properties: None,
            entry,
        }
    }

    /// The cells of the footprint that no other object may share.
    pub fn own_cells(&self) -> impl Iterator<Item = Cell> {
        self.footprint
            .cells()
            .filter(|cell| self.is_solid_at(*cell))
    }

    /// The cells that no walker can pass, its doors aside.
    pub fn blocked_cells(&self) -> impl Iterator<Item = Cell> {
        self.blocking_rows()
            .cells()
            .filter(|cell| self.is_solid_at(*cell))
    }

    /// Whether `cell` is one of the [`blocked_cells`](Self::blocked_cells).
    pub fn blocks(&self, cell: Cell) -> bool {
        self.blocking_rows().has(cell) && self.is_solid_at(cell)
    }

    /// Gives each of the [`blocked_cells`](Self::blocked_cells) a value.
    pub fn fill_blocked<T: Copy>(&self, grid: &mut Grid<T>, value: T) {
        if self.solid.is_none() {
            return grid.fill(self.blocking_rows(), value);
        }
        for cell in self.blocked_cells() {
            grid.set(cell, value);
        }
    }

    fn is_solid_at(&self, cell: Cell) -> bool {
        match &self.solid {
            Some(solid) => solid[cell - self.footprint.corner()],
            None => true,
        }
    }

    /// The footprint without the rows that a walker passes behind. It may have no rows.
    fn blocking_rows(&self) -> Rect {
        let open_rows = match self.role {
            ObjectRole::Hung | ObjectRole::Loose => self.footprint.h,
            _ => i32::from(self.open_rows),
        };
        Rect {
            y: self.footprint.y + open_rows,
            h: self.footprint.h - open_rows,
            ..self.footprint
        }
    }

    /// Whether the story decides if the object blocks its cells.
    pub fn has_story(&self) -> bool {
        self.when.is_some() || self.opens_with.is_some() || self.open_while.is_some()
    }

    /// The condition under which the object blocks its cells. `None` if it always does.
    pub fn blocks_when(&self) -> When {
        Condition::both(&self.when, &self.shut_while())
    }

    /// The condition under which the object has not been opened. `None` if nothing opens it.
    pub fn shut_while(&self) -> When {
        let is_shut = |thing: &Name| Arc::new(Condition::Used(thing.clone()).negated());
        let unused = self.opens_with.as_ref().map(is_shut);
        let not_held_open = self
            .open_while
            .as_ref()
            .map(|open| Arc::new(open.negated()));
        Condition::both(&unused, &not_held_open)
    }

    /// Writes this object's letters into a map's collision, unless its blocking depends on the story.
    pub(crate) fn write_letters(&self, letters: &mut Grid<u8>) {
        if self.has_story() {
            return;
        }
        self.fill_blocked(letters, self.letter);
        for door in &self.doors {
            letters[door.cell] = door.letter;
        }
    }

    /// How a message names the object, such as "the barrel at [1, 2]".
    pub fn title(&self) -> String {
        match &self.id {
            Some(id) => format!("the {} `{id}`", self.kind),
            None => format!("the {} at {}", self.kind, self.footprint.corner()),
        }
    }
}
