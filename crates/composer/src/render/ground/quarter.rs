//! Drawing one quarter of one frame of a cell of terrain.
//!
//! Terrains are drawn from the lowest priority up. A terrain's border is either *ruled*, which means
//! that forge draws it by a rule, or comes from a *sheet*: an artist's picture of border tiles. A *dual
//! tile* is offset by half a cell, so that it is centred on the corner where four cells meet.

use std::sync::Arc;

use kit::{
    Animation, Art, Border, BorderCorners, BorderSheet, Corners, Neighborhood, Pixel, Playhead,
    Quarter, QuarterNeighbors, RuledBorder, Sprite, TerrainId,
};
use runtime::{Cell, Point};

use super::corner::{Corner, CornerLayer};
use super::key::GroundKey;
use crate::render::shared_map::SharedMap;
use crate::render::tile_art::Frames;

/// The frames of each dual tile that a rule has drawn.
pub(crate) type BorderCache = SharedMap<BorderKey, Arc<Vec<Sprite>>>;

/// All that a dual tile of a ruled border depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BorderKey {
    terrain: TerrainId,
    corners: BorderCorners,
    phase: Cell,
}

/// The animation that a ruled border keeps time with, if it moves. `has_shore` is whether water is
/// beside a beach, or a quay beside water.
pub(super) fn border_clock<'a>(
    art: &'a Art,
    terrain: TerrainId,
    border: &'a RuledBorder,
    has_shore: bool,
) -> Option<&'a Animation> {
    match (border.rule.has_body(), has_shore) {
        (true, true) => Some(&border.surf_clock),
        (true, false) => Some(&art.terrain[terrain].texture[0]),
        (false, true) => border.face.as_ref(),
        (false, false) => None,
    }
}

/// What shows where a sheet is clear.
#[derive(Clone, Copy, PartialEq)]
enum Backing {
    /// The terrain's own texture.
    Texture,
    /// Whatever has been drawn so far.
    Below,
}

/// All that one quarter is drawn from.
pub(super) struct QuarterDrawing<'a> {
    pub art: &'a Art,
    pub borders: &'a BorderCache,
    pub frames: Frames,
    pub key: &'a GroundKey,
    /// In a room, the terrain that stands for its bare floor, and that floor's tile.
    pub floor: Option<(TerrainId, &'a Animation)>,
    pub quarter: Quarter,
    pub playhead: Playhead,
}

impl<'a> QuarterDrawing<'a> {
    pub(super) fn draw(&self, tile: &mut Sprite) {
        let corner = Corner::new(self.key, self.quarter);
        let terrains = corner.terrains(self.art);
        let lowest = corner.lowest_layer(self.key, terrains[0]);
        if let Some(ground) = self.ground_under(&terrains) {
            self.fill(tile, self.texture(ground), |texture, _| texture);
            self.draw_layer(tile, &corner, &lowest, Backing::Below);
        } else {
            self.draw_layer(tile, &corner, &lowest, Backing::Texture);
        }
        for &terrain in &terrains[1..] {
            let layer = corner.higher_layer(self.art, self.key, terrain);
            self.draw_layer(tile, &corner, &layer, Backing::Texture);
        }
    }

    /// What shows through the lowest of `terrains`, if that is see-through.
    fn ground_under(&self, terrains: &[TerrainId]) -> Option<TerrainId> {
        let lowest = &self.art.terrain[terrains[0]];
        if !lowest.is_see_through() {
            return None;
        }
        for &id in terrains {
            let terrain = &self.art.terrain[id];
            if terrain.is_opaque && !terrain.is_see_through() {
                return Some(id);
            }
        }
        // If the higher terrains are see-through as well, an opaque lowest terrain is itself the ground.
        if terrains.len() > 1 && lowest.is_opaque {
            return None;
        }
        self.key.beneath
    }

    fn texture(&self, id: TerrainId) -> &'a Sprite {
        let variant = match self.floor {
            Some((floor, tile)) if floor == id => tile,
            _ => self.key.pick_variant(&self.art.terrain[id].texture),
        };
        variant.frame_at(self.playhead)
    }

    /// `opaque_backing` is what shows through the gaps of a sheet whose texture is opaque.
    fn draw_layer(
        &self,
        tile: &mut Sprite,
        corner: &Corner,
        layer: &CornerLayer,
        opaque_backing: Backing,
    ) {
        let terrain = &self.art.terrain[layer.terrain];
        let texture = self.texture(if layer.exact.own {
            self.key.own
        } else {
            layer.terrain
        });
        let has_border = layer.extended.corners() != Corners::ALL;
        match &terrain.border {
            Border::Rule(border) if has_border => {
                let corners = corner.border_corners(self.art, layer, border);
                self.draw_ruled_border(tile, layer.terrain, corners, border, texture)
            }
            Border::Rule(_) | Border::Straight => {
                if layer.extended.own {
                    self.fill(tile, texture, |texture, _| texture);
                }
            }
            Border::Sheet(sheet) if sheet.layout.stays_in_own_cells() => {
                let backing = if sheet.is_mask {
                    Backing::Texture
                } else if terrain.is_opaque {
                    opaque_backing
                } else {
                    Backing::Below
                };
                self.draw_sheet_in_own_cells(tile, layer, sheet, texture, backing);
            }
            Border::Sheet(sheet) if has_border => {
                self.draw_sheet(tile, sheet, layer.extended, texture, Backing::Below)
            }
            Border::Sheet(_) => self.fill(tile, texture, Pixel::over),
        }
    }

    fn draw_ruled_border(
        &self,
        tile: &mut Sprite,
        terrain: TerrainId,
        corners: BorderCorners,
        border: &RuledBorder,
        texture: &Sprite,
    ) {
        let vertex = self.key.phase + self.quarter.position();
        let key = BorderKey {
            terrain,
            corners,
            phase: Cell::new(vertex.x % 2, vertex.y % 2),
        };
        let clock = border_clock(self.art, terrain, border, corners.shore != Corners::NONE);
        let frames = self.borders.get_or_insert_with(&key, || {
            let frame_count = match (self.frames, clock) {
                (Frames::All, Some(clock)) => clock.frames.len(),
                _ => 1,
            };
            let draw = |frame| border.draw(corners, key.phase, frame, self.art.tile);
            Arc::new((0..frame_count).map(draw).collect())
        });
        let frame = clock.map_or(0, |clock| clock.index_at(self.playhead));
        let stencil = &frames[frame % frames.len()];
        let shift = self.quarter.dual_tile_offset(tile.size());
        self.fill_through(tile, texture, stencil, shift, Pixel::over_with_texture);
    }

    /// Draws a terrain whose sheet never reaches into its neighbours' cells.
    fn draw_sheet_in_own_cells(
        &self,
        tile: &mut Sprite,
        layer: &CornerLayer,
        sheet: &'a BorderSheet,
        texture: &Sprite,
        backing: Backing,
    ) {
        if !layer.exact.own {
            if layer.extended.own && backing == Backing::Texture {
                self.fill(tile, texture, Pixel::over);
            }
        } else if self.key.own != layer.terrain
            && layer.exact.neighborhood == Neighborhood::ENCLOSED
        {
            // The cell's own terrain is only `like` this one, and shows its own texture away from borders.
            self.fill(tile, texture, Pixel::over);
        } else if layer.extended.corners() == Corners::ALL {
            self.draw_sheet(tile, sheet, layer.exact, texture, backing);
        } else {
            self.draw_sheet(tile, sheet, layer.exact, texture, Backing::Below);
        }
    }

    /// Draws the part of a sheet that suits `neighbors`.
    fn draw_sheet(
        &self,
        tile: &mut Sprite,
        sheet: &'a BorderSheet,
        neighbors: QuarterNeighbors,
        texture: &Sprite,
        backing: Backing,
    ) {
        let stencil = self
            .key
            .pick_sheet(sheet, self.quarter)
            .frame_at(self.playhead);
        let Some(shift) = sheet.layout.source_offset(neighbors, stencil) else {
            // A sheet with the layout `Skirt` draws only on neighbouring cells, and not on the terrain's own.
            self.fill(tile, texture, Pixel::over);
            return;
        };
        self.fill_through(tile, texture, stencil, shift, |own, texture, below| {
            if own.ink.is_texture() {
                own.over_with_texture(texture, below).over(below)
            } else if backing == Backing::Texture {
                own.over(texture.over(below))
            } else {
                own.over(below)
            }
        });
    }

    /// Sets each pixel of the quarter to `mix(texture, below)`.
    fn fill(&self, tile: &mut Sprite, texture: &Sprite, mix: impl Fn(Pixel, Pixel) -> Pixel) {
        let rect = self.quarter.pixels(tile.size());
        for y in rect.y..rect.bottom() {
            let row = &mut tile.row_mut(y)[rect.x as usize..rect.right() as usize];
            let texture_row = texture.repeating_row(self.texture_offset().by(rect.x, y));
            for (below, texture) in row.iter_mut().zip(texture_row) {
                *below = mix(texture, *below);
            }
        }
    }

    /// Sets each pixel of the quarter to `mix(stencil, texture, below)`. The stencil's pixels lie
    /// `shift` from the tile's.
    fn fill_through(
        &self,
        tile: &mut Sprite,
        texture: &Sprite,
        stencil: &Sprite,
        shift: Point,
        mix: impl Fn(Pixel, Pixel, Pixel) -> Pixel,
    ) {
        let rect = self.quarter.pixels(tile.size());
        for y in rect.y..rect.bottom() {
            let row = &mut tile.row_mut(y)[rect.x as usize..rect.right() as usize];
            let stencil_row = &stencil.row(y + shift.y)[(rect.x + shift.x) as usize..];
            let texture_row = texture.repeating_row(self.texture_offset().by(rect.x, y));
            for ((below, own), texture) in row.iter_mut().zip(stencil_row).zip(texture_row) {
                *below = mix(*own, texture, *below);
            }
        }
    }

    /// The pixel of a texture that lies at the top left of this cell.
    fn texture_offset(&self) -> Point {
        self.key.phase * self.art.tile
    }
}
