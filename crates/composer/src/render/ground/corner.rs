//! The four cells that meet at one corner of a cell. They decide how the quarter of the cell at that
//! corner is drawn.
//!
//! A terrain's *family* is the terrain that it counts as at borders. A *higher* terrain has a greater
//! `priority`, and is drawn over a lower one.

use kit::{
    Art, BorderCorners, BorderRule, Corners, Neighborhood, Quarter, QuarterNeighbors, RuledBorder,
    TerrainId,
};
use runtime::Cell;

use super::key::GroundKey;

// The indices of the four cells. XOR of a cell's index with one of these gives the index of its
// neighbour in that direction.
const OWN: usize = 0b00;
const HORIZONTAL: usize = 0b01;
const VERTICAL: usize = 0b10;
const DIAGONAL: usize = 0b11;

/// The terrain families round one corner of a cell.
pub(super) struct Corner {
    quarter: Quarter,
    families: [TerrainId; 4],
}

/// One terrain at a corner, as it is drawn over the lower ones.
pub(super) struct CornerLayer {
    pub terrain: TerrainId,
    /// The cells that are of this terrain.
    pub exact: QuarterNeighbors,
    /// The `exact` cells, and the cells where this terrain continues under a higher one, so that its
    /// border runs straight up to the higher terrain's border.
    pub extended: QuarterNeighbors,
}

impl Corner {
    pub(super) fn new(key: &GroundKey, quarter: Quarter) -> Self {
        let outward = quarter.outward();
        let offsets = [
            Cell::default(),
            Cell::new(outward.x, 0),
            Cell::new(0, outward.y),
            outward,
        ];
        Self {
            quarter,
            families: offsets.map(|offset| key.family_at(offset)),
        }
    }

    /// The distinct terrains at this corner, the lowest first.
    pub(super) fn terrains(&self, art: &Art) -> Vec<TerrainId> {
        let mut terrains = self.families.to_vec();
        terrains.sort_by_key(|id| art.terrain[*id].priority);
        terrains.dedup();
        terrains
    }

    /// The lowest terrain, which goes on under all four cells.
    pub(super) fn lowest_layer(&self, key: &GroundKey, terrain: TerrainId) -> CornerLayer {
        self.layer(key, terrain, |_| true)
    }

    pub(super) fn higher_layer(
        &self,
        art: &Art,
        key: &GroundKey,
        terrain: TerrainId,
    ) -> CornerLayer {
        self.layer(key, terrain, |index| {
            self.extends_to(art, terrain, &|other| other == terrain, index)
        })
    }

    /// What the ruled border of a layer depends on.
    pub(super) fn border_corners(
        &self,
        art: &Art,
        layer: &CornerLayer,
        border: &RuledBorder,
    ) -> BorderCorners {
        let own = &art.terrain[layer.terrain];
        let is_lower = |id: TerrainId| art.terrain[id].priority < own.priority;
        let mut corners = BorderCorners {
            area: layer.extended.corners(),
            shore: Corners::NONE,
            under: Corners::NONE,
            over: Corners::NONE,
        };
        if border.rule == BorderRule::Quay {
            corners.shore = self.corners_of(|id| art.terrain[id].is_liquid && is_lower(id));
        }
        if !border.rule.has_body() {
            return corners;
        }
        let is_water =
            |id: TerrainId| id == layer.terrain || own.shares_bank_with(&art.terrain[id]);
        let is_wet = |index: usize| self.extends_to(art, layer.terrain, &is_water, index);
        corners.area = self.corners(is_wet);
        corners.under = self.corners_of(|id| is_water(id) && is_lower(id));
        if corners.under != Corners::NONE {
            corners.over = self.corners_of(|id| is_water(id) && !is_lower(id));
        }
        // A beach goes on under a higher terrain, as water does.
        let is_beach = |id: TerrainId| is_lower(id) && own.has_beach(&art.terrain[id]);
        corners.shore = self.corners(|index| {
            !is_wet(index) && self.extends_to(art, layer.terrain, &is_beach, index)
        });
        corners
    }

    fn corners(&self, has: impl Fn(usize) -> bool) -> Corners {
        self.neighbors(Neighborhood::ENCLOSED, has).corners()
    }

    fn corners_of(&self, wanted: impl Fn(TerrainId) -> bool) -> Corners {
        self.corners(|index| wanted(self.families[index]))
    }

    fn layer(
        &self,
        key: &GroundKey,
        terrain: TerrainId,
        extends_to: impl Fn(usize) -> bool,
    ) -> CornerLayer {
        let neighborhood = Neighborhood::from_fn(|offset| key.family_at(offset) == terrain);
        CornerLayer {
            terrain,
            exact: self.neighbors(neighborhood, |index| self.families[index] == terrain),
            extended: self.neighbors(neighborhood, extends_to),
        }
    }

    fn neighbors(
        &self,
        neighborhood: Neighborhood,
        has: impl Fn(usize) -> bool,
    ) -> QuarterNeighbors {
        QuarterNeighbors {
            quarter: self.quarter,
            own: has(OWN),
            horizontal: has(HORIZONTAL),
            vertical: has(VERTICAL),
            diagonal: has(DIAGONAL),
            neighborhood,
        }
    }

    /// Whether a `wanted` terrain is on the cell with this `index`, or continues there under one that is
    /// higher than `terrain`.
    fn extends_to(
        &self,
        art: &Art,
        terrain: TerrainId,
        wanted: &impl Fn(TerrainId) -> bool,
        index: usize,
    ) -> bool {
        let is_terrain = |index: usize| wanted(self.families[index]);
        let is_higher = |index: usize| {
            art.terrain[self.families[index]].priority > art.terrain[terrain].priority
                && !is_terrain(index)
        };
        if !is_higher(index) {
            return is_terrain(index);
        }
        if is_higher(index ^ HORIZONTAL) && is_higher(index ^ VERTICAL) {
            return is_terrain(index ^ DIAGONAL);
        }
        is_terrain(index ^ HORIZONTAL) || is_terrain(index ^ VERTICAL)
    }
}
