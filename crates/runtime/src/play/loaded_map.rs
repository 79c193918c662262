//! A shipped map, made ready for walking.

use std::collections::HashMap;
use std::sync::Arc;

use crate::format::{CellChange, MapData, ThingData, WarpData, Zone};
use crate::geometry::{Cell, Size};
use crate::grid::Grid;
use crate::story::When;
use crate::walking::{Collision, Height, Legend};

/// A map's data, with its letters, warps and story indexed by cell.
#[derive(Debug)]
pub struct LoadedMap {
    pub data: MapData,
    pub collision: Collision,
    /// For each cell, the indices into `data.warps` of the warps there.
    warps: HashMap<Cell, Vec<usize>>,
    /// For each cell, the indices into `data.zones` of the zones there that change flags.
    flag_zones: HashMap<Cell, Vec<usize>>,
    changes: HashMap<Cell, Vec<LoadedChange>>,
}

/// A [`CellChange`] whose letter and height have been checked and parsed.
#[derive(Clone, Debug)]
pub(super) struct LoadedChange {
    pub when: When,
    pub letter: u8,
    pub height: Option<Height>,
}

impl LoadedChange {
    fn new(change: &CellChange, legend: &Legend) -> Option<Self> {
        let letter = u8::try_from(change.letter).ok()?;
        legend.get(letter)?;
        let height = match change.height {
            Some(height) => Some(Height::from_letter(u8::try_from(height).ok()?)?),
            None => None,
        };
        Some(Self {
            when: change.when.clone(),
            letter,
            height,
        })
    }
}

impl LoadedMap {
    /// The error says what is wrong with the data.
    pub(super) fn new(data: MapData) -> Result<Self, String> {
        let mut legend = Legend::default();
        for (&letter, entry) in &data.legend {
            if !letter.is_ascii() {
                return Err(format!("the letter {letter:?} is not ASCII"));
            }
            legend.define(letter as u8, &entry.is, entry.walk).jump = entry.jump;
        }
        let is_known = |letter: u8| legend.get(letter).map(|_| letter);
        let letters = parse_rows("letters", &data.letters, data.size, is_known)?;
        let heights = match &data.heights {
            Some(rows) => Some(parse_rows("heights", rows, data.size, Height::from_letter)?),
            None => None,
        };

        let mut warps = HashMap::<Cell, Vec<usize>>::new();
        for (index, warp) in data.warps.iter().enumerate() {
            warps.entry(warp.at).or_default().push(index);
        }
        let mut flag_zones = HashMap::<Cell, Vec<usize>>::new();
        for (index, zone) in data.zones.iter().enumerate() {
            if !zone.flags.is_empty() {
                for &cell in &zone.cells {
                    flag_zones.entry(cell).or_default().push(index);
                }
            }
        }
        let mut changes = HashMap::<Cell, Vec<LoadedChange>>::new();
        for change in &data.changes {
            let loaded =
                LoadedChange::new(change, &legend).ok_or("`changes` has an unknown letter")?;
            for &cell in &change.cells {
                changes.entry(cell).or_default().push(loaded.clone());
            }
        }
        let collision = Collision {
            letters,
            legend: Arc::new(legend),
            heights,
        };
        Ok(Self {
            data,
            collision,
            warps,
            flag_zones,
            changes,
        })
    }

    /// The thing with this id, whether or not its `when` holds at present.
    pub fn thing(&self, id: &str) -> Option<&ThingData> {
        self.data.things.iter().find(|thing| *thing.id == *id)
    }

    /// The warps on a cell. At most one is present at a time.
    pub(super) fn warps_at(&self, cell: Cell) -> impl Iterator<Item = &WarpData> {
        let indices = self.warps.get(&cell).into_iter().flatten();
        indices.map(|index| &self.data.warps[*index])
    }

    /// The zones on a cell that change flags, in order.
    pub(super) fn flag_zones_at(&self, cell: Cell) -> impl Iterator<Item = &Zone> {
        let indices = self.flag_zones.get(&cell).into_iter().flatten();
        indices.map(|index| &self.data.zones[*index])
    }

    pub(super) fn changes_at(&self, cell: Cell) -> &[LoadedChange] {
        self.changes.get(&cell).map_or(&[], Vec::as_slice)
    }
}

/// The rows of the field `name` as a grid of `size`.
fn parse_rows<T>(
    name: &str,
    rows: &[String],
    size: Size,
    parse: impl Fn(u8) -> Option<T>,
) -> Result<Grid<T>, String> {
    let has_size = size.x > 0
        && rows.len() == size.y as usize
        && rows.iter().all(|row| row.len() == size.x as usize);
    if !has_size {
        return Err(format!("`{name}` does not have the map's size, {size}"));
    }
    let mut values = Vec::new();
    for letter in rows.iter().flat_map(|row| row.bytes()) {
        match parse(letter) {
            Some(value) => values.push(value),
            None => {
                return Err(format!(
                    "`{name}` has the unknown letter {:?}",
                    char::from(letter)
                ));
            }
        }
    }
    Ok(Grid::from_values(size.x, values))
}
