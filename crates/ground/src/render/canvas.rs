//! What every part of a map's ground is drawn with.

use composer::{FloorKey, GroundKey, Renderer};
use kit::{CliffArt, CliffRock, TerrainId, WallpaperId};
use runtime::{Cell, Rect};

use super::levels::{MIDDLE, at_level, cells_round};
use crate::placed::floor::floor_id;
use crate::placed::ground::Ground;
use crate::placed::input::GroundRenderInput;

/// A ground, and the renderer that draws it.
#[derive(Clone, Copy)]
pub(super) struct Canvas<'a> {
    pub ground: &'a Ground,
    pub renderer: &'a Renderer,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(input: &'a GroundRenderInput, renderer: &'a Renderer) -> Self {
        Self {
            ground: &input.ground,
            renderer,
        }
    }

    pub(super) fn cliff(self) -> Option<&'a CliffArt> {
        let art = &self.renderer.kit.art;
        match self.cliff_owner() {
            Some(wallpaper) => art.room_cliffs[wallpaper].as_ref(),
            None => art.cliff.as_deref(),
        }
    }

    /// The room's wallpaper, if that has a cliff of its own.
    pub(super) fn cliff_owner(self) -> Option<WallpaperId> {
        let wallpaper = self.ground.room()?.wallpaper;
        let cliff = &self.renderer.kit.art.room_cliffs[wallpaper];
        cliff.as_ref().map(|_| wallpaper)
    }

    /// The cells whose ground counts as that of a cell and its eight neighbours, in reading order. One that
    /// is outside the map, or behind a wall, is replaced by the nearest that is not.
    pub(super) fn cells_round(self, cell: Cell) -> [Cell; 9] {
        let cells = cells_round(cell, self.ground.terrain.size());
        match self.ground.elevation.view(cell, Rect::of(cell).grown(1)) {
            Some(view) => cells.map(|near| view.stand_in(near)),
            None => cells,
        }
    }

    /// For each cell that the cliff on `cell` can depend on, the one whose ground counts as its own.
    pub(super) fn cliff_view(self, cell: Cell) -> impl Fn(Cell) -> Cell {
        let elevation = &self.ground.elevation;
        let window = Rect::between(cell, cell.by(0, 1 - elevation.cliff_rows)).grown(2);
        let view = elevation.view(cell, window);
        move |near| view.as_ref().map_or(near, |view| view.stand_in(near))
    }

    /// The key of a cell's own ground, given the terrains and levels of [`cells_round`](Self::cells_round).
    /// Two terrains that a cliff of crags parts do not meet.
    pub(super) fn key(
        self,
        cell: Cell,
        mut terrains: [TerrainId; 9],
        levels: [u8; 9],
        beneath: Option<TerrainId>,
    ) -> GroundKey {
        let has_crags = |cliff: &CliffArt| matches!(cliff.rock, CliffRock::Crags(_));
        if levels != [levels[MIDDLE]; 9] && self.cliff().is_some_and(has_crags) {
            terrains = at_level(terrains, levels, levels[MIDDLE], &self.renderer.kit);
        }
        self.flat_key(cell, terrains, beneath)
    }

    /// The key of a cell on which these terrains meet at one level.
    pub(super) fn flat_key(
        self,
        cell: Cell,
        terrains: [TerrainId; 9],
        beneath: Option<TerrainId>,
    ) -> GroundKey {
        let kit = &self.renderer.kit;
        let key = GroundKey::from_neighborhood(&kit.art, terrains, cell, beneath);
        let Some(room) = self.ground.room() else {
            return key;
        };
        let floor = match kit.catalog.corridor_floor {
            Some(corridor) if room.is_corridor(cell) => corridor,
            _ => room.floor,
        };
        key.on_floor(floor_id(&kit.catalog), FloorKey::new(floor, cell, &kit.art))
    }
}
