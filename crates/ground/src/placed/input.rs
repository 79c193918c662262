//! What the ground is drawn from.

use kit::{Catalog, TerrainId};
use runtime::{Grid, Size};

use crate::placed::cave::Cave;
use crate::placed::ground::Ground;
use crate::placed::heights::is_flat;
use crate::placed::stages::Stages;

/// All that drawing a map's ground reads besides the kit and the map's pieces.
#[derive(Debug, Hash)]
pub struct GroundRenderInput {
    pub(crate) ground: Ground,
    /// The letters of the bare ground. Only they show where the stairs, ledges, bridges and cliff faces are.
    pub(crate) letters: Grid<u8>,
    /// Whether any cell has a height other than 0 for a walker.
    pub(crate) has_heights: bool,
    /// They are drawn over their cliffs, whose letters they keep here.
    pub(crate) caves: Vec<Cave>,
    /// `None` if no area has a `when`. The fields above are the ground with none of those areas.
    pub(crate) stages: Option<Box<Stages>>,
    /// In a stage, the terrain of the map with no area that has a `when`.
    pub(crate) unchanged_terrain: Option<Box<Grid<TerrainId>>>,
}

impl GroundRenderInput {
    pub fn size(&self) -> Size {
        self.letters.size()
    }

    /// The number of stages: the further grounds that are painted for the areas with a `when`.
    pub fn stage_count(&self) -> usize {
        self.stages
            .as_ref()
            .map_or(0, |stages| stages.true_conditions.len())
    }

    /// The map with the ground of one of its `stages`, and with no stages of its own.
    pub(crate) fn in_stage(&self, stages: &Stages, index: usize, catalog: &Catalog) -> Self {
        let painted = stages.paint(&stages.true_conditions[index], catalog);
        Self {
            ground: painted.ground,
            letters: painted.letters,
            has_heights: painted.heights.is_some_and(|heights| !is_flat(&heights)),
            caves: Vec::new(),
            stages: None,
            unchanged_terrain: Some(Box::new(self.ground.terrain.clone())),
        }
    }
}
