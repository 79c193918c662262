//! Drawing every frame of a cell of terrain.

use kit::{Animation, Art, Border, Quarter, Sprite, TerrainId};
use runtime::{Cell, Size};

use super::key::GroundKey;
use super::quarter::{BorderCache, QuarterDrawing, border_clock};
use crate::render::tile_art::{TileArt, TileArtCache};

pub(crate) fn draw_ground(
    art: &Art,
    tiles: &TileArtCache,
    borders: &BorderCache,
    key: &GroundKey,
) -> TileArt {
    let floor = key.floor.map(|(id, floor)| (id, floor.draw(art)));
    let floor = floor.as_ref().map(|(id, texture)| (*id, texture));
    let mut animations = animations_shown(art, key);
    animations.extend(floor.map(|(_, texture)| texture));
    tiles.combine(animations.into_iter(), |playhead| {
        let mut tile = Sprite::new(Size::new(art.tile, art.tile));
        for quarter in Quarter::ALL {
            let drawing = QuarterDrawing {
                art,
                borders,
                frames: tiles.frames,
                key,
                floor,
                quarter,
                playhead,
            };
            drawing.draw(&mut tile);
        }
        tile
    })
}

/// Every texture and every sheet of border tiles that a cell may show. Together they decide the cell's
/// frames.
fn animations_shown<'a>(art: &'a Art, key: &GroundKey) -> Vec<&'a Animation> {
    let own_family = key.family_at(Cell::default());
    let mut animations = Vec::new();
    for &id in key.families.iter().chain([&key.own]).chain(&key.beneath) {
        // A terrain that is `like` another counts as that other terrain (its family) only at borders,
        // so the family's art is not drawn away from them.
        if !key.is_on_border() && id == own_family && id != key.own {
            continue;
        }
        let terrain = &art.terrain[id];
        animations.push(key.pick_variant(&terrain.texture));
        match &terrain.border {
            Border::Sheet(sheet) => {
                animations.extend(Quarter::ALL.map(|quarter| key.pick_sheet(sheet, quarter)));
            }
            Border::Rule(border) if key.is_on_border() => {
                animations.extend(border_clock(art, id, border, false));
                let is_shore = |other: &TerrainId| {
                    let other = &art.terrain[*other];
                    terrain.has_beach(other) || (border.face.is_some() && other.is_liquid)
                };
                if key.families.iter().any(is_shore) {
                    animations.extend(border_clock(art, id, border, true));
                }
            }
            Border::Rule(_) | Border::Straight => {}
        }
    }
    animations
}
