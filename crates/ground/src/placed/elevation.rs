//! How high a map's ground and bridges are.

use std::sync::Arc;

use runtime::{Cell, Grid, Rect, Size};

use crate::placed::room::Room;
use crate::placed::view::View;

/// The level of a bridge that was given none, and so follows the ground.
const ON_THE_GROUND: u8 = u8::MAX;

/// The level, from 0 to 9, of each cell's ground and bridge. In a flat map both grids are `None`.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Elevation {
    size: Size,
    levels: Option<Grid<u8>>,
    bridge_levels: Option<Grid<u8>>,
    /// How many rows a cliff face takes.
    pub cliff_rows: i32,
    /// In an interior, its plan, whose walls part one level from another.
    pub room: Option<Arc<Room>>,
}

impl Elevation {
    pub(crate) fn new(size: Size, levels: Option<Grid<u8>>, cliff_rows: i32) -> Self {
        Self {
            size,
            levels,
            bridge_levels: None,
            cliff_rows,
            room: None,
        }
    }

    /// The level of each cell's ground. `None` if the spec gives none.
    pub(crate) fn levels(&self) -> Option<&Grid<u8>> {
        self.levels.as_ref()
    }

    /// Whether any bridge has a level of its own.
    pub(crate) fn has_bridge_levels(&self) -> bool {
        self.bridge_levels.is_some()
    }

    pub(crate) fn set_level(&mut self, rect: Rect, level: u8) {
        let levels = self.levels.get_or_insert_with(|| Grid::new(self.size, 0));
        levels.fill(rect, level);
    }

    /// A bridge without a level follows the ground.
    pub(crate) fn set_bridge_level(&mut self, rect: Rect, level: Option<u8>) {
        if level.is_some() || self.has_bridge_levels() {
            let levels = self
                .bridge_levels
                .get_or_insert_with(|| Grid::new(self.size, ON_THE_GROUND));
            levels.fill(rect, level.unwrap_or(ON_THE_GROUND));
        }
    }

    /// The ground's level. A cell outside the map has the level of the nearest cell inside.
    pub(crate) fn level(&self, cell: Cell) -> u8 {
        match &self.levels {
            Some(levels) => levels.clamped(cell),
            None => 0,
        }
    }

    /// The level that a bridge on this cell has.
    pub(crate) fn bridge_level(&self, cell: Cell) -> u8 {
        self.own_bridge_level(cell)
            .unwrap_or_else(|| self.level(cell))
    }

    /// The same, unless the bridge follows the ground.
    pub(crate) fn own_bridge_level(&self, cell: Cell) -> Option<u8> {
        let level = self.bridge_levels.as_ref()?[cell];
        (level != ON_THE_GROUND).then_some(level)
    }

    /// The higher cell from which a cliff face would hang over this one.
    pub(crate) fn cliff_top(&self, cell: Cell) -> Option<Cell> {
        let column = (1..=self.cliff_rows.min(cell.y)).map(|rows| cell.by(0, -rows));
        let mut higher = column.filter(|above| self.level(*above) > self.level(cell));
        let nearest = higher.clone().next()?;
        match self.view(cell, Rect::between(cell, cell.by(0, -self.cliff_rows))) {
            Some(view) => higher.find(|above| view.sees(*above)),
            None => Some(nearest),
        }
    }

    /// What a cell sees of a window round it. `None` if no wall is in the way.
    pub(crate) fn view(&self, cell: Cell, window: Rect) -> Option<View> {
        View::new(self.room.as_ref()?, cell, window)
    }
}
