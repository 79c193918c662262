//! The samples of what meets water: beaches, quays, piers and arched bridges.

use composer::Renderer;
use ground::draw_sample;
use kit::{BorderRule, BridgeForm, Sprite, TerrainId};
use runtime::{Rect, Size};

/// Each sample, with its label.
pub(super) fn shore_samples(renderer: &Renderer) -> Vec<(String, Sprite)> {
    let terrains = &renderer.kit.catalog.terrain;
    let art = &renderer.kit.art.terrain;
    let land = TerrainId::from(0);
    let water = terrains.ids().find(|id| terrains[*id].liquid);
    let water = water.unwrap_or(land);
    let mut samples = Vec::new();
    for id in terrains.ids() {
        let name = terrains.name(id);
        let mut add = |label: String, size: Size, areas: &[(TerrainId, Rect)]| {
            samples.push((label, draw_sample(renderer, size, land, areas)));
        };
        if let Some(beach) = terrains.ids().find(|other| art[id].has_beach(&art[*other])) {
            let areas = [
                (beach, Rect::new(0, 0, 4, 3)),
                (id, Rect::new(2, 1, 4, 1)),
                (id, Rect::new(0, 2, 6, 4)),
            ];
            let label = format!("{name} on {}", terrains.name(beach));
            add(label, Size::new(6, 6), &areas);
        }
        let bay = (water, Rect::new(0, 2, 6, 4));
        if art[id].ruled_border().map(|border| border.rule) == Some(BorderRule::Quay) {
            let areas = [
                bay,
                (id, Rect::new(1, 1, 4, 2)),
                (id, Rect::new(3, 3, 2, 1)),
            ];
            add(name.to_string(), Size::new(6, 6), &areas);
        }
        match terrains[id].form {
            Some(BridgeForm::Piles) => {
                let areas = [
                    bay,
                    (id, Rect::new(2, 2, 1, 1)),
                    (id, Rect::new(1, 3, 4, 2)),
                ];
                add(name.to_string(), Size::new(6, 6), &areas);
            }
            Some(BridgeForm::Trestles | BridgeForm::Arches) => {
                let areas = [(water, Rect::new(2, 0, 6, 6)), (id, Rect::new(1, 2, 8, 2))];
                add(name.to_string(), Size::new(10, 6), &areas);
                let areas = [(water, Rect::new(0, 2, 5, 2)), (id, Rect::new(1, 1, 2, 4))];
                add(format!("{name} upright"), Size::new(5, 6), &areas);
            }
            None => {}
        }
    }
    samples
}
