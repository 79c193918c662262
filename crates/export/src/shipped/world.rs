//! A world that has passed the gate.

use check::Checked;
use runtime::Place;
use world::{Landing, MapId, Maps};

/// All the maps of a world, and where their links lead.
#[derive(Clone, Copy)]
pub struct ShippedWorld<'a> {
    /// The maps that were checked. Those that ship come first, and the imported ones after them.
    pub maps: &'a Maps<'a>,
    /// How many of `maps` are native, and so ship.
    pub shipped_count: usize,
    pub checked: &'a Checked,
}

impl<'a> ShippedWorld<'a> {
    pub(crate) fn shipped_maps(&self) -> &'a Maps<'a> {
        &self.maps[..MapId::from(self.shipped_count)]
    }

    /// A landing as it ships: with its map's name, and with its cell in the coordinates of that map's
    /// source file. In an infinite Tiled map, those need not start at `[0, 0]`.
    pub fn place(&self, landing: &Landing) -> Place {
        let map = self.maps[landing.map];
        Place {
            map: map.name.clone(),
            instance: landing.instance.clone(),
            land: map.source.cell_in_file(landing.cell),
        }
    }
}
