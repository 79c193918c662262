//! The tiles that draw one cell in every state of the story.
//!
//! One tile lies in the ground, and *patches* are drawn over it while their conditions hold. A *guise*
//! is one picture that the ground can have, and a *decal* is a shadow or a flat picture on it.
//!
//! A shadow's patch is the shaded ground, on the shadow's own pixels. Shadows do not darken each other,
//! so any of them may be drawn together. A flat picture's patch is made likewise. That patch hides the
//! shadow patches before it, so each shadow gets a further patch, which shows it falling on the
//! picture.
//!
//! A *part* is some pixels of one guise, with the condition under which they show.

use atlas::Tile;
use kit::Mask;
use runtime::{Cell, Condition, Size, When};
use source::limit;
use world::{Cases, TooManyCases, can_both_hold};

use super::cell::{CellDecal, GroundGuise, GroundGuises, draw_with};
use super::quarters::{GroundPart, ground_parts};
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

/// What a shadow can fall on: some pixels of the ground, with any conditional flat pictures on them.
struct Surface {
    when: When,
    /// The indices of the flat pictures among the decals, from the lowest up.
    flats: Vec<usize>,
    pixels: Mask,
}

/// Collects the patches of one cell.
struct Painter<'a> {
    renderer: &'a Renderer,
    cell: Cell,
    decals: &'a [CellDecal],
    /// The indices of the decals that have a `when`.
    conditional: Vec<usize>,
    patches: Vec<PatchTile>,
}

/// Draws the ground tile and the patches of a cell. `decals` are in order of their layers.
pub(super) fn draw_cell(
    renderer: &Renderer,
    cell: Cell,
    ground: &GroundGuises,
    decals: &[CellDecal],
) -> Result<DrawnCell, TooManyCases> {
    let painter = Painter {
        renderer,
        cell,
        decals,
        conditional: (0..decals.len())
            .filter(|index| decals[*index].when.is_some())
            .collect(),
        patches: Vec::new(),
    };
    let is_opaque = |guise: &GroundGuise| {
        renderer.tile(&guise.bare).is_opaque() && renderer.tile(&guise.covered).is_opaque()
    };
    if ground.guises.iter().all(is_opaque) {
        painter.draw_overlapping(ground)
    } else {
        painter.draw_exclusive(ground)
    }
}

impl Painter<'_> {
    /// Draws opaque ground, on which each patch may cover those before it.
    fn draw_overlapping(mut self, ground: &GroundGuises) -> Result<DrawnCell, TooManyCases> {
        let side = self.renderer.kit.art.tile;
        let parts = ground_parts(&self.renderer.tiles, ground, Size::new(side, side));
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                let art = self.draw(part.guise, &[]);
                self.add_masked(part.when.clone(), None, &art, &part.pixels)?;
            }
            self.add_covered_variant(part)?;
            for surface in self.surfaces(part)? {
                self.add_surface(part.guise, &surface)?;
            }
        }
        let first = self.draw(parts[0].guise, &[]);
        Ok(DrawnCell {
            ground: Some(self.renderer.tile(&first).clone()),
            patches: self.patches,
        })
    }

    /// Draws ground that can be seen through, where a patch would not hide what is under it. Each
    /// patch is then a whole tile, and exactly one of them is present at a time.
    fn draw_exclusive(mut self, ground: &GroundGuises) -> Result<DrawnCell, TooManyCases> {
        for (ground_when, index) in ground.cases.grouped_by(|index| &ground.guises[*index]) {
            let guise = &ground.guises[*index];
            let mut relevant = self.conditional.clone();
            // A shadow does not show on clear ground.
            let has_flats = relevant.iter().any(|index| !self.is_shadow(*index));
            if !has_flats && self.renderer.tile(&self.draw(guise, &[])).is_clear() {
                relevant.clear();
            }
            let cases = Cases::explore(self.cell, &ground_when, |story| {
                let mut present = relevant.clone();
                present.retain(|index| story.holds(&self.decals[*index].when));
                present
            })?;
            for (when, present) in cases.grouped_by(|present| self.draw(guise, present)) {
                let tile = self.renderer.tile(&self.draw(guise, present)).clone();
                self.add_patch(Condition::both(&ground_when, &when), None, tile)?;
            }
        }
        // If the cell turns out never to change, its only tile goes in the ground and is no patch.
        let always = self.patches.pop_if(|patch| patch.when.is_none());
        Ok(DrawnCell {
            ground: always.map(|patch| patch.tile),
            patches: self.patches,
        })
    }

    /// Adds patches that swap a guise's `bare` art for its `covered` art while a conditional decal is
    /// there. A guise with a decal that is always there needs none.
    fn add_covered_variant(&mut self, part: &GroundPart) -> Result<(), TooManyCases> {
        let guise = part.guise;
        if guise.bare == guise.covered || self.draw(guise, &[]) != guise.bare {
            return Ok(());
        }
        for index in self.conditional.clone() {
            if let Some(when) = self.together_with(&part.when, index) {
                self.add_masked(when, Some(index), &guise.covered, &part.pixels)?;
            }
        }
        Ok(())
    }

    /// The surfaces of a part: the part itself, and then each flat picture on it. Where a picture can
    /// be seen through, it also makes a surface on top of each earlier picture's surface.
    fn surfaces(&self, part: &GroundPart) -> Result<Vec<Surface>, TooManyCases> {
        let mut surfaces = vec![Surface {
            when: part.when.clone(),
            flats: Vec::new(),
            pixels: part.pixels.clone(),
        }];
        for &flat in self.conditional.iter().filter(|i| !self.is_shadow(**i)) {
            let art = &self.decals[flat].art;
            let drawn = art.drawn_pixels();
            let see_through = &drawn - &art.opaque_pixels();
            for index in 0..surfaces.len() {
                let below = &surfaces[index];
                let pixels = if below.flats.is_empty() {
                    &below.pixels & &drawn
                } else {
                    &below.pixels & &see_through
                };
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
    fn add_surface(&mut self, guise: &GroundGuise, surface: &Surface) -> Result<(), TooManyCases> {
        let unshaded = self.draw(guise, &surface.flats);
        if let Some(&flat) = surface.flats.last() {
            self.add_masked(surface.when.clone(), Some(flat), &unshaded, &surface.pixels)?;
        }
        for shadow in self.conditional.clone() {
            if !self.is_shadow(shadow) {
                continue;
            }
            let pixels = &self.decals[shadow].art.drawn_pixels() & &surface.pixels;
            if !pixels.is_empty()
                && let Some(when) = self.together_with(&surface.when, shadow)
            {
                let shaded = self.draw(guise, &[&surface.flats[..], &[shadow]].concat());
                self.add_masked(when, Some(shadow), &shaded, &pixels)?;
            }
        }
        Ok(())
    }

    /// The condition that `when` holds and the decal with this index is there. `None` if the two are
    /// never both true.
    fn together_with(&self, when: &When, decal: usize) -> Option<When> {
        let own = &self.decals[decal].when;
        if !can_both_hold(when, own) {
            return None;
        }
        Some(Condition::both(own, when))
    }

    fn is_shadow(&self, decal: usize) -> bool {
        self.decals[decal].layer == Layer::Shadows
    }

    fn draw(&self, guise: &GroundGuise, chosen: &[usize]) -> TileArt {
        draw_with(&self.renderer.tiles, guise, self.decals, chosen)
    }

    /// Adds a patch that has only some pixels of `art`.
    fn add_masked(
        &mut self,
        when: When,
        decal: Option<usize>,
        art: &TileArt,
        pixels: &Mask,
    ) -> Result<(), TooManyCases> {
        let masked = self.renderer.tiles.masked(art, pixels);
        self.add_patch(when, decal, self.renderer.tile(&masked).clone())
    }

    fn add_patch(
        &mut self,
        when: When,
        decal: Option<usize>,
        tile: Tile,
    ) -> Result<(), TooManyCases> {
        if self.patches.len() == limit::CELL_CASES {
            return Err(TooManyCases(self.cell));
        }
        self.patches.push(PatchTile { when, decal, tile });
        Ok(())
    }
}
