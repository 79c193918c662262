//! A town that is laid out.

use composer::{MapBuilder, Person};
use ground::{BareGround, clear_scatter};
use runtime::Cell;
use world::Map;

use crate::placed::TownRenderInput;

/// A laid-out town: the map that the gate checks, and the separate input that the renderer reads.
#[derive(Debug)]
pub struct Town {
    pub map: Map,
    pub render_input: TownRenderInput,
    pub people: Vec<Person>,
}

impl Town {
    pub(super) fn new(builder: MapBuilder, ground: BareGround, people: Vec<Person>) -> Self {
        let (map, pieces) = builder.finish();
        let ground = ground.finish(&map);
        let render_input = TownRenderInput { ground, pieces };
        Self {
            map,
            render_input,
            people,
        }
    }

    /// Takes away the scattered props that block any of `cells`, so that a walker can be put there.
    pub fn clear_scatter(&mut self, cells: &[Cell]) {
        clear_scatter(&mut self.map, &mut self.render_input.pieces, cells);
    }
}
