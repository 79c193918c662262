//! The tiles that draw one cell in every stage.
//!
//! A shadow's tile is the ground as it looks under that shadow, on the shadow's own pixels. Shadows
//! do not double, so any of them may be drawn together. A flat picture's tile is made likewise, and
//! is followed by the shadows once more, as they fall on it.

use atlas::Tile;
use kit::Mask;
use runtime::{Cell, Condition, Size, When};
use source::limit;
use world::{Cases, TooManyCases, can_both_hold};

use super::cell::{CellDecal, GroundLook, GroundLooks, draw_with};
use super::quarters::{GroundPiece, ground_pieces};
use crate::render::decal::Layer;
use crate::render::renderer::Renderer;
use crate::render::tile_art::TileArt;

/// A cell's tile in the ground, and those that the story draws over it, in order.
pub(super) struct DrawnCell {
    pub ground: Option<Tile>,
    pub patches: Vec<PatchTile>,
}

pub(super) struct PatchTile {
    pub when: When,
    /// The index of the decal that it draws, if it draws one.
    pub decal: Option<usize>,
    pub tile: Tile,
}

/// Some pixels of the ground, with conditional flat pictures on them.
struct Surface {
    when: When,
    /// Indices of decals, from the lowest up.
    flats: Vec<usize>,
    pixels: Mask,
}

struct Painter<'a> {
    renderer: &'a Renderer,
    cell: Cell,
    decals: &'a [CellDecal],
    /// The indices of the decals that have a `when`.
    conditional: Vec<usize>,
    patches: Vec<PatchTile>,
}

/// `decals` are in order of their layers.
pub(super) fn draw_cell(
    renderer: &Renderer,
    cell: Cell,
    ground: &GroundLooks,
    decals: &[CellDecal],
) -> Result<DrawnCell, TooManyCases> {
    let conditional = (0..decals.len()).filter(|index| decals[*index].when.is_some());
    let painter = Painter {
        renderer,
        cell,
        decals,
        conditional: conditional.collect(),
        patches: Vec::new(),
    };
    let is_opaque = |look: &GroundLook| {
        renderer.tile(&look.bare).is_opaque() && renderer.tile(&look.covered).is_opaque()
    };
    if ground.looks.iter().all(is_opaque) {
        painter.draw_over_one_another(ground)
    } else {
        painter.draw_one_at_a_time(ground)
    }
}

impl Painter<'_> {
    fn draw_over_one_another(mut self, ground: &GroundLooks) -> Result<DrawnCell, TooManyCases> {
        let side = self.renderer.kit.art.tile;
        let pieces = ground_pieces(&self.renderer.tiles, ground, Size::new(side, side));
        for (index, piece) in pieces.iter().enumerate() {
            if index > 0 {
                let art = self.draw(piece.look, &[]);
                self.add(piece.when.clone(), None, &art, &piece.pixels)?;
            }
            self.add_covered_variant(piece)?;
            for surface in self.surfaces(piece)? {
                self.add_surface(piece.look, &surface)?;
            }
        }
        let first = self.draw(pieces[0].look, &[]);
        Ok(DrawnCell {
            ground: Some(self.renderer.tile(&first).clone()),
            patches: self.patches,
        })
    }

    /// A tile that can be seen through hides nothing. So the ground is left empty, and exactly one
    /// whole tile is drawn in each stage.
    fn draw_one_at_a_time(mut self, ground: &GroundLooks) -> Result<DrawnCell, TooManyCases> {
        for (ground_when, index) in ground.cases.by(|index| &ground.looks[*index]) {
            let look = &ground.looks[*index];
            let mut relevant = self.conditional.clone();
            // No shadow shows on nothing.
            let has_flats = relevant.iter().any(|index| !self.is_shadow(*index));
            if !has_flats && self.renderer.tile(&self.draw(look, &[])).is_clear() {
                relevant.clear();
            }
            let cases = Cases::explore(self.cell, &ground_when, |story| {
                let mut present = relevant.clone();
                present.retain(|index| story.holds(&self.decals[*index].when));
                present
            })?;
            for (when, present) in cases.by(|present| self.draw(look, present)) {
                let tile = self.renderer.tile(&self.draw(look, present)).clone();
                self.push(Condition::both(&ground_when, &when), None, tile)?;
            }
        }
        let always = self.patches.pop_if(|patch| patch.when.is_none());
        Ok(DrawnCell {
            ground: always.map(|patch| patch.tile),
            patches: self.patches,
        })
    }

    /// Ground that is bare but for conditional decals takes another variant while any of them is there.
    fn add_covered_variant(&mut self, piece: &GroundPiece) -> Result<(), TooManyCases> {
        let look = piece.look;
        if look.bare == look.covered || self.draw(look, &[]) != look.bare {
            return Ok(());
        }
        for index in self.conditional.clone() {
            if let Some(when) = self.together_with(&piece.when, index) {
                self.add(when, Some(index), &look.covered, &piece.pixels)?;
            }
        }
        Ok(())
    }

    /// The piece itself, and then each flat picture on it. Where a picture can be seen through, it is
    /// also drawn on each earlier one.
    fn surfaces(&self, piece: &GroundPiece) -> Result<Vec<Surface>, TooManyCases> {
        let mut surfaces = vec![Surface {
            when: piece.when.clone(),
            flats: Vec::new(),
            pixels: piece.pixels.clone(),
        }];
        for &flat in self.conditional.iter().filter(|i| !self.is_shadow(**i)) {
            let art = &self.decals[flat].art;
            let drawn = art.drawn_pixels();
            let see_through = &drawn - &art.opaque_pixels();
            for index in 0..surfaces.len() {
                let below = &surfaces[index];
                let pixels = &below.pixels & if index == 0 { &drawn } else { &see_through };
                if !pixels.is_empty()
                    && let Some(when) = self.together_with(&below.when, flat)
                {
                    let flats = [&below.flats[..], &[flat]].concat();
                    surfaces.push(Surface {
                        when,
                        flats,
                        pixels,
                    });
                }
            }
            if surfaces.len() > limit::CELL_CASES {
                return Err(TooManyCases(self.cell));
            }
        }
        Ok(surfaces)
    }

    /// Adds a surface's topmost flat picture, and each shadow as it falls on the surface.
    fn add_surface(&mut self, look: &GroundLook, surface: &Surface) -> Result<(), TooManyCases> {
        let unshaded = self.draw(look, &surface.flats);
        if let Some(&flat) = surface.flats.last() {
            self.add(surface.when.clone(), Some(flat), &unshaded, &surface.pixels)?;
        }
        for shadow in self.conditional.clone() {
            if !self.is_shadow(shadow) {
                continue;
            }
            let pixels = &self.decals[shadow].art.drawn_pixels() & &surface.pixels;
            if !pixels.is_empty()
                && let Some(when) = self.together_with(&surface.when, shadow)
            {
                let shaded = self.draw(look, &[&surface.flats[..], &[shadow]].concat());
                self.add(when, Some(shadow), &shaded, &pixels)?;
            }
        }
        Ok(())
    }

    /// The condition that `when` holds and a decal is there. `None` if that cannot be.
    fn together_with(&self, when: &When, decal: usize) -> Option<When> {
        let own = &self.decals[decal].when;
        can_both_hold(when, own).then(|| Condition::both(own, when))
    }

    fn is_shadow(&self, decal: usize) -> bool {
        self.decals[decal].layer == Layer::Shadows
    }

    fn draw(&self, look: &GroundLook, chosen: &[usize]) -> TileArt {
        draw_with(&self.renderer.tiles, look, self.decals, chosen)
    }

    fn add(
        &mut self,
        when: When,
        decal: Option<usize>,
        art: &TileArt,
        pixels: &Mask,
    ) -> Result<(), TooManyCases> {
        let masked = self.renderer.tiles.masked(art, pixels);
        self.push(when, decal, self.renderer.tile(&masked).clone())
    }

    fn push(&mut self, when: When, decal: Option<usize>, tile: Tile) -> Result<(), TooManyCases> {
        if self.patches.len() == limit::CELL_CASES {
            return Err(TooManyCases(self.cell));
        }
        self.patches.push(PatchTile { when, decal, tile });
        Ok(())
    }
}
