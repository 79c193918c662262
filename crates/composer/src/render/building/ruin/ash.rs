//! The ash round a ruin, and the singed ground round that.
//!
//! Its edge repeats every two cells, counted from the building, so that all ruins share a few tiles.
//! Lengths are in pixels of a 16-pixel tile.

use kit::{FittingRole, Ink, Kit, PATTERN_TILE, Sprite};
use runtime::{Cell, Point, Rect, Size};

use super::fire::{Fire, ragged};
use crate::placed::design::{Design, Form};
use crate::placed::floor::FloorDesign;
use crate::render::decal::Layer;
use crate::render::tile_art::{TileArt, TileArtCache};
use crate::render::tiled_sprite::{TileCutter, TiledSprite};

/// How far from the walls the ground is ash, and singed, give or take a wave.
const ASH_REACH: i32 = 11;
const SINGED_REACH: i32 = 20;
/// How far beyond either it goes on in specks.
const SPECKS: i32 = 2;
/// How many cells round the building it may touch, past an outside stair too.
const MARGIN: i32 = 3;
/// How far behind the top of its picture a building stands, and how far inside its corners a tower.
const BACK_INSET: i32 = 6;
const TOWER_ROUNDING: i32 = 7;
const WAVE: [i32; 16] = [0, 1, 2, 2, 2, 2, 1, 1, 0, -1, -2, -2, -1, -1, -2, -1];
/// The cinders on one cell of ash.
const CINDERS: [Point; 5] = [
    Point::new(2, 3),
    Point::new(3, 3),
    Point::new(12, 6),
    Point::new(7, 13),
    Point::new(8, 13),
];

/// What a ruin draws into the ground.
#[derive(Debug)]
pub(crate) struct Ash {
    singed: TiledSprite,
    ash: TiledSprite,
    debris: TiledSprite,
}

impl Ash {
    /// Its tiles, for a building whose picture starts at `origin`.
    pub(crate) fn decals(&self, origin: Cell) -> impl Iterator<Item = (Cell, Layer, &TileArt)> {
        let singed = self.singed.decals(origin, Some(Layer::Singed));
        let ash = self.ash.decals(origin, Some(Layer::Ash));
        let debris = self.debris.decals(origin, Some(Layer::Debris));
        singed.chain(ash).chain(debris)
    }
}

pub(crate) fn draw_ash(kit: &Kit, tiles: &TileArtCache, design: &Design, seed: u8) -> Ash {
    let fire = Fire::new(kit, seed);
    let tile = kit.art.tile;
    let wing_rows = design.wings.iter().map(|wing| wing.depth).max();
    let cells = Rect::at(Cell::default(), design.size.by(0, wing_rows.unwrap_or(0)));
    let cells = cells.grown(MARGIN);
    let corner = cells.corner() * tile;
    let (plots, rounding) = plots(design);
    let mut singed = Sprite::new(cells.size() * tile);
    let mut ash = singed.clone();
    for point in ash.bounds().cells() {
        let place = fire.pattern(point + corner);
        let distance = distance(place, &plots) - rounding;
        let is_speck = (place.x + 2 * place.y).rem_euclid(4) == 0;
        let distance = distance - if is_speck { SPECKS } else { 0 };
        if distance < ASH_REACH {
            ash[point] = ash_ink(&fire, place).into();
        } else if distance < SINGED_REACH
            && let Some(ramp) = fire.colors.singed
        {
            singed[point] = ramp.stop(3).into();
        }
    }
    let mut debris = Sprite::new(ash.size());
    strew_debris(&mut debris, &fire, design, corner);
    // These layers replace each other, so a shadow must bring the ash that it falls on.
    for (pixel, below) in debris.values_mut().iter_mut().zip(ash.values()) {
        if !pixel.is_clear() {
            *pixel = pixel.over(*below);
        }
    }
    let cutter = TileCutter {
        tiles,
        tile_size: tile,
        corner,
    };
    Ash {
        singed: cutter.cut_decal(&singed.into(), None),
        ash: cutter.cut_decal(&ash.into(), None),
        debris: cutter.cut_decal(&debris.into(), None),
    }
}

/// The rectangles that a building stands on, and by how much it is larger than those all round.
fn plots(design: &Design) -> (Vec<Rect>, i32) {
    let pixels = |cells: Rect| Rect::at(cells.corner() * PATTERN_TILE, cells.size() * PATTERN_TILE);
    let main = pixels(Rect::at(Cell::default(), design.size));
    if let Form::Tower(_) = design.form {
        return (vec![main.grown(-TOWER_ROUNDING)], TOWER_ROUNDING - 2);
    }
    let mut plots = vec![Rect::new(0, BACK_INSET, main.w, main.h - BACK_INSET)];
    for wing in &design.wings {
        let cells = Rect::new(wing.first_bay, design.size.y, wing.width, wing.depth);
        plots.push(pixels(cells));
    }
    if let Some(FloorDesign::Roof(roof)) = design.floor {
        plots.push(pixels(roof.stair_cells(design.size)));
    }
    (plots, 0)
}

/// How far a pixel lies from the nearest plot, with a wave added.
fn distance(place: Point, plots: &[Rect]) -> i32 {
    let Point { x, y } = place;
    let mut square = i32::MAX;
    for plot in plots {
        let dx = (plot.x - x).max(x + 1 - plot.right()).max(0);
        let dy = (plot.y - y).max(y + 1 - plot.bottom()).max(0);
        square = square.min(dx * dx + dy * dy);
    }
    let wave = |position: i32| WAVE[position.rem_euclid(2 * PATTERN_TILE) as usize / 2];
    square.isqrt() + wave(x + 2 * wave(y)) + wave(y + 9) / 2 + ragged(x + y.div_euclid(2) * 6) / 3
}

fn ash_ink(fire: &Fire, place: Point) -> Ink {
    let Some(ash) = fire.colors.ash else {
        return Ink::SHADOW;
    };
    let on_cell = Point::new(
        place.x.rem_euclid(PATTERN_TILE),
        place.y.rem_euclid(PATTERN_TILE),
    );
    ash.stop(if CINDERS.contains(&on_cell) { 2 } else { 3 })
}

/// Lays a piece of debris in front of every other bay or so, though not of a door or an arch.
fn strew_debris(debris: &mut Sprite, fire: &Fire, design: &Design, corner: Point) {
    let Some(strip) = fire.kit.fitting_picture(FittingRole::Debris) else {
        return;
    };
    let tile = fire.kit.art.tile;
    let count = (strip.width() / tile).max(1);
    for bay in 0..design.size.x {
        let choice = fire.dice(Point::new(bay, 1), 2 * count - count / 2);
        if choice < count && !design.has_door_in(bay) && !design.passage.has(bay) {
            let piece = strip.crop(Rect::at(
                Point::new(choice * tile, 0),
                Size::new(tile, tile),
            ));
            let cell = Cell::new(bay, design.size.y + design.depth_of(bay));
            debris.paste(&piece, cell * tile - corner);
        }
    }
}
