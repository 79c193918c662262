//! Painting a laid-out town.

use atlas::Scene;
use composer::{GroundKey, Layer, Painter, Piece, Stage};
use kit::{Brink, CLIFF_PERIOD};
use world::{Cell, Grid, Height, Legend, Rect};

use crate::Town;

impl Town {
    pub fn paint(&self, painter: &Painter) -> Scene {
        let terrain = self.drawn_terrain();
        let mut stage = Stage::new(painter, terrain.size());
        self.paint_cliffs(painter, &mut stage);
        for (cell, look) in
            self.overlay_looks().into_iter().filter(|(cell, _)| self.site.map.height(*cell) != Height::DECK)
        {
            // Over the shadows, or its own would fall on it.
            stage.lay(&painter.prop(&look), cell, Layer::Over);
        }
        stage.furnish(&self.site);
        stage.finish(|cell, marked| GroundKey::new(&painter.kit, &terrain, cell, marked), |key| painter.ground(key))
    }

    /// Only where a height ends.
    fn paint_cliffs(&self, painter: &Painter, stage: &mut Stage) {
        let (kit, rows) = (&painter.kit, self.relief.cliff_rows);
        let (Some(cliff), Some(levels)) = (&kit.cliff, self.drawn_levels()) else { return };
        let is_liquid = |cell: Cell| kit.terrain[usize::from(self.terrain.clamped(cell))].liquid;
        for cell in levels.bounds().cells() {
            let window = Rect::new(cell.x - 1, cell.y - rows - 1, 3, rows + 3);
            if window.cells().all(|near| levels.clamped(near) == levels[cell]) {
                continue;
            }
            let heights: u16 = window.cells().fold(0, |heights, near| heights | (1 << levels.clamped(near)));
            // Only their order matters.
            let rank = |near: Cell| (heights & ((1 << levels.clamped(near)) - 1)).count_ones() as u8;
            let brink = Brink {
                levels: Grid::from_fn(window.size(), |at| rank(window.corner() + at)),
                phase: Cell::new(cell.x % CLIFF_PERIOD, cell.y % 2),
                is_face: self.site.map.terrain[cell] == Legend::CLIFF || self.site.map.height(cell) == Height::STAIRS,
                water: is_liquid(cell).then(|| [-1, 1].map(|dx| is_liquid(cell.by(dx, 0)))),
                pours: is_liquid(cell) && is_liquid(self.relief.lip(cell).unwrap_or(cell)),
            };
            stage.mark(cell, Layer::Under, &painter.brink(cliff, &brink));
        }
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
