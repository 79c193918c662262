//! A picture of some flat ground with no map, for the contact sheet of a kit.

use composer::{GroundKey, Renderer};
use kit::{BridgeTiles, Sprite, TerrainId};
use runtime::{Grid, Rect, Size};

use super::depths::add_depths;
use crate::placed::area::PlacedArea;
use crate::placed::bridges::Bridges;
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;

/// Draws `size` cells of `base` with some rectangles of terrain painted on them, in order. Of the overlays,
/// only those with a `structure` are drawn.
pub fn draw_sample(
    renderer: &Renderer,
    size: Size,
    base: TerrainId,
    areas: &[(TerrainId, Rect)],
) -> Sprite {
    let kit = &*renderer.kit;
    let mut letters = Grid::new(size, kit.catalog.terrain[base].letter);
    let mut ground = Ground {
        terrain: Grid::new(size, base),
        base,
        elevation: Elevation::new(size, None, 1),
        bridges: None,
        opened_letters: Vec::new(),
    };
    for &(terrain, rect) in areas {
        let area = PlacedArea {
            rects: vec![rect],
            terrain: Some(terrain),
            level: None,
            condition: None,
        };
        area.paint(&mut letters, &mut ground, &kit.catalog);
    }
    let mut visible = ground.terrain.clone();
    add_depths(&mut visible, &ground.terrain, &ground.terrain, &kit.art);

    let mut sample = Sprite::new(size * kit.art.tile);
    for cell in visible.bounds().cells() {
        let art = renderer.ground(&GroundKey::new(&kit.art, &visible, cell, Some(base)));
        sample.paste(art.animation().first_frame(), cell * kit.art.tile);
    }
    let bridges = Bridges::find(&letters, &ground, &kit.catalog);
    for tile in bridges.iter().flat_map(Bridges::tiles) {
        let BridgeTiles {
            shadow,
            body,
            front,
        } = renderer.bridge(tile.key);
        for art in [shadow, body, front].iter().flatten() {
            sample.paste(art.animation().first_frame(), tile.cell * kit.art.tile);
        }
    }
    sample
}
