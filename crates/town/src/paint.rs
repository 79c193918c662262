//! Painting a laid-out town.

use atlas::Scene;
use composer::{GroundKey, Painter, Piece, Stage};
use world::{Cell, Grid};

use crate::Town;

impl Town {
    pub fn paint(&self, painter: &Painter) -> Scene {
        let terrain = self.drawn_terrain();
        let mut stage = Stage::new(painter, terrain.size());
        stage.furnish(&self.site);
        stage.finish(|cell, marked| GroundKey::new(&painter.kit, &terrain, cell, marked), |key| painter.ground(key))
    }

    /// The terrain as it looks: deep in the middle of water, dark under a wood.
    fn drawn_terrain(&self) -> Grid<u8> {
        let kit = &self.site.kit;
        let mut drawn = self.terrain.clone();
        let deeps: Vec<Option<usize>> = kit.terrain.values().map(|terrain| terrain.deep).collect();
        for cell in self.terrain.find(|id| deeps[usize::from(id)].is_some()) {
            let id = self.terrain[cell];
            if Cell::AROUND.iter().all(|offset| self.terrain.clamped(cell + *offset) == id) {
                drawn[cell] = deeps[usize::from(id)].map_or(id, |deep| deep as u8);
            }
        }
        for (thing, piece) in self.site.map.things.iter().zip(&self.site.pieces) {
            let Piece::Prop { prop, .. } = piece else { continue };
            let Some(ground) = kit.props[*prop].ground else { continue };
            for cell in
                thing.footprint.cells().filter(|cell| self.site.map.terrain[*cell] == kit.terrain[ground].letter)
            {
                drawn[cell] = ground as u8;
            }
        }
        drawn
    }
}
