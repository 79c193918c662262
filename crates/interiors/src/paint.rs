//! Painting a laid-out interior.

use std::sync::Arc;

use atlas::Scene;
use composer::{Figure, Layer, Memo, Painter, Patch, PropLook, Stage, period};
use kit::{Near, Ramp, Shadow, Sprite};
use world::{Cell, Grid, Rect, Role, noise};

use crate::Interior;
use crate::plan::{CORNICE, DOWN, FACE, FLOOR, MAT, RUG, UP, VOID, WALL, WINDOW, is_face};
use crate::walls::{self, Part};

/// What rooms draw once and share.
#[derive(Debug, Default)]
pub struct RoomArt {
    surfaces: Memo<Surface, Patch>,
    walls: Memo<([Part; 9], Ramp), [Option<Patch>; 2]>,
    /// By fitting, colour and width in cells.
    fittings: Memo<(usize, Option<Ramp>, i32), Arc<Figure>>,
}

/// All that a cell's own art depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Surface {
    Backdrop,
    Paper { paper: usize, phase: Cell },
    Floor { floor: usize, variant: usize, phase: Cell },
}

fn part(letter: u8) -> Part {
    match letter {
        WALL | VOID => Part::Outside,
        CORNICE => Part::Cornice,
        _ if is_face(letter) => Part::Face,
        _ => Part::Ground,
    }
}

struct Room<'a> {
    interior: &'a Interior,
    painter: &'a Painter,
    art: &'a RoomArt,
    stage: Stage<'a>,
}

impl Interior {
    pub fn paint(&self, painter: &Painter, art: &RoomArt) -> Scene {
        let letters = &self.site.map.terrain;
        let mut room = Room { interior: self, painter, art, stage: Stage::new(painter, letters.size()) };
        room.flat("rug", RUG, self.rug);
        room.flat("mat", MAT, room.accent());
        room.stage.furnish(&self.site);
        letters.bounds().cells().for_each(|cell| room.walls(cell));
        room.windows();
        for (letter, fitting) in [(UP, "stair-up"), (DOWN, "stair-down")] {
            letters.find(|there| there == letter).for_each(|cell| room.hang(fitting, cell, 1, Shadow::Drop));
        }
        room.stage.finish(|cell, _| self.surface(cell), |surface| art.surfaces.get(surface, || draw(*surface, painter)))
    }

    fn surface(&self, cell: Cell) -> Surface {
        let kit = &self.site.kit;
        let paper = |row: i32| {
            let phase = Cell::new(cell.x % period(&kit.wallpapers[self.wallpaper].strip, kit.tile).x, row);
            Surface::Paper { paper: self.wallpaper, phase }
        };
        match part(self.site.map.terrain[cell]) {
            Part::Outside => Surface::Backdrop,
            Part::Cornice => paper(0),
            Part::Face => paper(1),
            Part::Ground => {
                let looks = &kit.floors[self.floor];
                let period = period(looks[0].still(), kit.tile);
                let variant = noise(0, Cell::new(cell.x / period.x, cell.y / period.y)) as usize % looks.len();
                Surface::Floor { floor: self.floor, variant, phase: Cell::new(cell.x % period.x, cell.y % period.y) }
            }
        }
    }
}

fn draw(surface: Surface, painter: &Painter) -> Patch {
    let kit = &painter.kit;
    let cell = |texture: &Sprite, phase: Cell| {
        Sprite::from_fn(Cell::new(kit.tile, kit.tile), |at| texture.wrapped(phase * kit.tile + at))
    };
    match surface {
        Surface::Paper { paper, phase } => painter.patch(cell(&kit.wallpapers[paper].strip, phase)),
        Surface::Floor { floor, variant, phase } => {
            painter.patch(kit.floors[floor][variant].map(|frame| cell(frame, phase)))
        }
        Surface::Backdrop => match kit.fittings.get("backdrop") {
            Some(backdrop) => painter.patch(cell(backdrop.looks[0].still(), Cell::default())),
            None => painter.patch(Sprite::new(Cell::new(kit.tile, kit.tile))),
        },
    }
}

impl Room<'_> {
    fn letter(&self, cell: Cell) -> u8 {
        self.interior.site.map.terrain.get(cell).unwrap_or(VOID)
    }

    fn accent(&self) -> Option<Ramp> {
        self.painter.kit.wallpapers[self.interior.wallpaper].accent
    }

    /// Lays a joining fitting on every cell of a letter.
    fn flat(&mut self, fitting: &str, letter: u8, color: Option<Ramp>) {
        let Some(prop) = self.painter.kit.fittings.position(fitting) else { return };
        for cell in self.interior.site.map.terrain.find(|there| there == letter) {
            let others = Near::others(|offset| self.letter(cell + offset) == letter);
            let look = PropLook { prop, is_fitting: true, color, others, ..PropLook::default() };
            self.stage.lay(&self.painter.prop(&look), cell, Layer::Under);
        }
    }

    fn walls(&mut self, cell: Cell) {
        let around: [Part; 9] =
            std::array::from_fn(|at| part(self.letter(cell.by(at as i32 % 3 - 1, at as i32 / 3 - 1))));
        if around == [Part::Ground; 9] {
            return;
        }
        let (kit, painter) = (&self.painter.kit, self.painter);
        let top = kit.wallpapers[self.interior.wallpaper].top;
        let keep =
            |sprite: Sprite| sprite.values().iter().any(|pixel| !pixel.is_clear()).then(|| painter.patch(sprite));
        let patches = self.art.walls.get(&(around, top), || walls::draw(around, top, kit).map(keep));
        for (patch, layer) in patches.iter().zip([Layer::Shadow, Layer::Over]) {
            patch.iter().for_each(|patch| self.stage.mark(cell, layer, patch));
        }
    }

    /// A window with curtains is two cells wide: it takes a pair of `N`s, or spreads over bare wall.
    fn windows(&mut self) {
        let map = &self.interior.site.map;
        // Wall that a picture hangs on, or that furniture stands against.
        let mut taken = Grid::new(map.terrain.size(), false);
        for thing in map.things.iter().filter(|thing| thing.role != Role::Loose) {
            taken.fill(Rect { y: thing.footprint.y - 1, h: 2, ..thing.footprint }, true);
        }
        let mut next = Cell::new(-1, -1);
        for cell in map.terrain.find(|letter| letter == WINDOW) {
            if cell == next {
                continue;
            }
            let bare = |dx: i32| {
                self.letter(cell.by(dx, 0)) == FACE
                    && !taken[cell.by(dx, 0)]
                    && !matches!(self.letter(cell.by(2 * dx, 0)), UP | DOWN)
            };
            let width = if self.letter(cell.by(1, 0)) == WINDOW { 2 } else { 1 };
            next = cell.by(width - 1, 0);
            self.hang(
                if width == 2 || (bare(-1) && bare(1)) { "window" } else { "narrow-window" },
                cell,
                width,
                Shadow::Drop,
            );
            if Rect::new(cell.x, cell.y + 1, 2, 2).cells().all(|cell| matches!(self.letter(cell), FLOOR | RUG)) {
                self.hang("sunbeam", cell, width, Shadow::None);
            }
        }
    }

    /// Hangs a fitting from the top of the cornice, centred on `width` cells of the face.
    fn hang(&mut self, fitting: &str, cell: Cell, width: i32, shadow: Shadow) {
        let (kit, color) = (&self.painter.kit, self.accent());
        let Some(prop) = kit.fittings.position(fitting) else { return };
        let figure = self.art.fittings.get(&(prop, color, width), || {
            let look = self.painter.prop_art(&kit.fittings[prop], &PropLook { color, ..PropLook::default() });
            self.painter.decal(&look, Cell::new((width * kit.tile - look.still().w()).div_euclid(2), -kit.tile), shadow)
        });
        self.stage.lay(&figure, cell, Layer::Over);
    }
}
