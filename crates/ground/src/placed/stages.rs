//! The other grounds that a map has, for its areas with a `when`.
//!
//! A stage is the whole map with some of those areas present. A few stages serve for all the states of
//! the story, since the guise of a cell depends only on the areas near it: each combination that matters
//! to a cell occurs in some stage.

use kit::Catalog;
use runtime::{Cell, Grid, Height};
use world::Cases;

use crate::placed::area::PlacedArea;
use crate::placed::ground::Ground;
use crate::placed::heights::finish_ground;
use crate::placed::spokes::Spokes;

/// Cells whose guise depends on the same areas. This includes cells that are only near those areas,
/// whose guise may be the same in every stage.
#[derive(Debug, Hash)]
pub(crate) struct StageClass {
    pub cells: Vec<Cell>,
    /// Which stage shows how the cells look, in each state of the story. An outcome is the index of
    /// a stage, or `None` for the map with no area that has a `when`.
    pub stages: Cases<Option<usize>>,
}

/// A map's stages, and what they are painted from. Each is painted when it is needed, so that
/// memory does not grow with their number.
#[derive(Debug, Hash)]
pub(crate) struct Stages {
    /// For each stage, the sorted indices of the areas' conditions that hold.
    pub true_conditions: Vec<Vec<usize>>,
    /// No cell is in two classes.
    pub classes: Vec<StageClass>,
    /// `letters` and `ground` are the map before any area is painted.
    pub letters: Grid<u8>,
    pub ground: Ground,
    pub areas: Vec<PlacedArea>,
    pub spokes: Option<Spokes>,
}

/// The ground of one stage.
pub(crate) struct StageGround {
    pub letters: Grid<u8>,
    pub ground: Ground,
    /// `None` if it has neither levels nor stairs.
    pub heights: Option<Grid<Height>>,
}

impl Stages {
    /// Whether any stage may have a pier or an arched bridge.
    pub(crate) fn may_have_structure(&self, catalog: &Catalog) -> bool {
        let laid = self.areas.iter().filter_map(|area| area.terrain);
        let mut bridges = laid.map(|id| &catalog.terrain[id]);
        self.ground.structures(&self.letters, catalog).is_some()
            || bridges.any(|terrain| {
                let owner = catalog.terrain_by_letter(terrain.letter);
                terrain.form.is_some() || owner.is_some_and(|id| catalog.terrain[id].form.is_some())
            })
    }

    /// The ground while only the conditions with these sorted indices hold.
    pub(crate) fn paint(&self, true_conditions: &[usize], catalog: &Catalog) -> StageGround {
        let mut letters = self.letters.clone();
        let mut ground = self.ground.clone();
        for area in &self.areas {
            if area.is_present(true_conditions) {
                area.paint(&mut letters, &mut ground, catalog);
            }
        }
        let heights = finish_ground(&mut letters, &mut ground, catalog);
        if let Some(spokes) = &self.spokes {
            spokes.paint(&mut letters, &mut ground.terrain, catalog);
        }
        StageGround {
            letters,
            ground,
            heights,
        }
    }
}
