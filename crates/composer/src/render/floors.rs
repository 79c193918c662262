//! Drawing the floors of buildings into the ground, so that flat props and shadows lie on them.

use kit::{Catalog, FittingRole, Neighborhood, Stand};
use runtime::{Cell, Rect, When};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::placed::bays::Bays;
use crate::placed::design::{Design, Form};
use crate::placed::floor::{FloorDesign, Part, RoomDesign};
use crate::placed::piece::{Piece, Pieces};
use crate::render::building::ruin::room::sooty_floor;
use crate::render::decal::Layer;
use crate::render::prop::PropKey;
use crate::render::room::floor::FloorKey;
use crate::render::room::hung::{HungFittingCache, hang};
use crate::render::scene_builder::SceneBuilder;
use crate::render::tile_art::TileArt;

/// How many bays a window of a room takes, and how many are left between two.
const WINDOW_BAYS: usize = 2;
const WINDOW_GAP: usize = 2;

/// A building with a floor.
struct Site<'a> {
    /// Its index among the map's objects.
    object: usize,
    when: &'a When,
    design: &'a Design,
    origin: Cell,
}

/// What the rooms of one map share.
struct Rooms {
    /// By the tile, and whether it is in a ruin.
    floors: FxHashMap<(FloorKey, bool), TileArt>,
    hung: HungFittingCache,
    /// The cells of the props that would stand in front of a window, or hang on it.
    furnished: FxHashSet<Cell>,
}

/// Call it before any prop is drawn.
pub(super) fn render_floors(scene: &mut SceneBuilder, pieces: &Pieces) {
    let renderer = scene.renderer();
    let mut rooms = None;
    for (object, placed) in pieces.iter().enumerate() {
        let Piece::Building {
            ref design,
            block: 0,
            origin,
        } = placed.piece
        else {
            continue;
        };
        let Some(floor) = design.floor else { continue };
        for (design, when) in &design.guises(&placed.when) {
            let parts = renderer.building(design);
            for (part, layer) in [
                (Part::Floor, Layer::UnderShadows),
                (Part::RoomWalls, Layer::OverShadows),
            ] {
                let decals = parts[part as usize].decals(origin, Some(layer));
                scene.add_decals(decals, when, Some(object));
            }
            if let FloorDesign::Room(room) = floor {
                let site = Site {
                    object,
                    when,
                    design,
                    origin,
                };
                let catalog = &renderer.kit.catalog;
                let rooms = rooms.get_or_insert_with(|| Rooms::new(pieces, catalog));
                rooms.lay_floor(scene, &site, room);
                if design.ruin.is_none() {
                    rooms.hang_windows(scene, &site, room);
                }
            }
        }
    }
}

impl Rooms {
    fn new(pieces: &Pieces, catalog: &Catalog) -> Self {
        let mut furnished = FxHashSet::default();
        for placed in pieces {
            if let Piece::Prop { prop, .. } = placed.piece
                && let prop = &catalog.props[prop]
                && !prop.is_rampart
                && (prop.stand == Stand::Hung || prop.rise > 0)
            {
                furnished.extend(placed.footprint.cells());
            }
        }
        Self {
            floors: FxHashMap::default(),
            hung: HungFittingCache::default(),
            furnished,
        }
    }

    /// The floor runs on through each doorway, which has a mat unless that has burnt.
    fn lay_floor(&mut self, scene: &mut SceneBuilder, site: &Site, room: RoomDesign) {
        let renderer = scene.renderer();
        let art = &renderer.kit.art;
        let when = site.when;
        let is_ruin = site.design.ruin.is_some();
        let doors = site.design.doors.iter();
        let doorways: Vec<Rect> = doors.map(|door| site.design.door_cells(*door)).collect();
        for rect in doorways.iter().chain([&room.cells(site.design.size)]) {
            for cell in rect.cells() {
                let key = FloorKey::new(room.floor, cell, art);
                let tile = self.floors.entry((key, is_ruin)).or_insert_with(|| {
                    let tile = key.draw(art);
                    if is_ruin {
                        return renderer
                            .intern(tile.map(|frame| sooty_floor(&renderer.kit, frame)));
                    }
                    renderer.intern(tile)
                });
                let decal = (site.origin + cell, Layer::UnderShadows, &*tile);
                scene.add_decals([decal].into_iter(), when, Some(site.object));
            }
        }
        if is_ruin {
            return;
        }
        let catalog = &renderer.kit.catalog;
        let Some(mat) = catalog.room_fitting(room.wallpaper, FittingRole::Mat) else {
            return;
        };
        let color = art.wallpapers[room.wallpaper].accent;
        for doorway in doorways {
            for cell in doorway.cells() {
                let neighborhood = Neighborhood::from_fn(|offset| doorway.has(cell + offset));
                let sprite = renderer.prop(&PropKey::fitting(art, mat, cell, color, neighborhood));
                let decals = sprite.decals(site.origin + cell, Some(Layer::UnderShadows));
                scene.add_decals(decals, when, Some(site.object));
            }
        }
    }

    /// Spaces windows along each stretch of the back wall that the furniture leaves bare. A building that
    /// has no windows in front has none there either.
    fn hang_windows(&self, scene: &mut SceneBuilder, site: &Site, room: RoomDesign) {
        if let Form::Composed(composition) = &site.design.form
            && composition.windows == Some(Bays::NONE)
        {
            return;
        }
        let paper = room.wallpaper;
        let when = site.when;
        let floor = room.cells(site.design.size).moved(site.origin);
        let wall: Vec<Cell> = Rect::new(floor.x, floor.y - 1, floor.w, 1)
            .cells()
            .collect();
        let is_bare = |cell: &Cell| {
            !self.furnished.contains(cell) && !self.furnished.contains(&cell.by(0, 1))
        };
        for stretch in wall.split(|cell| !is_bare(cell)) {
            for face in window_places(stretch) {
                if face.w < WINDOW_BAYS as i32 {
                    hang(
                        scene,
                        FittingRole::NarrowWindow,
                        face,
                        paper,
                        when,
                        &self.hung,
                    );
                    continue;
                }
                hang(scene, FittingRole::Window, face, paper, when, &self.hung);
                if floor.holds(Rect::new(face.x, floor.y, face.w + 1, 2)) {
                    hang(scene, FittingRole::Sunbeam, face, paper, when, &self.hung);
                }
            }
        }
    }
}

/// The cells that each window is centred on, in a stretch of wall.
fn window_places(stretch: &[Cell]) -> Vec<Rect> {
    if stretch.len() < WINDOW_BAYS + WINDOW_GAP {
        return if stretch.is_empty() {
            Vec::new()
        } else {
            vec![Rect::around(stretch)]
        };
    }
    let pitch = WINDOW_BAYS + WINDOW_GAP;
    let count = stretch.len() / pitch;
    let spare = stretch.len() + WINDOW_GAP - count * pitch;
    // With a cell over, each window is centred on one more, which moves them all by half a cell.
    let width = WINDOW_BAYS + spare % 2;
    let places = stretch[spare / 2..].chunks(pitch).take(count);
    places.map(|cells| Rect::around(&cells[..width])).collect()
}
