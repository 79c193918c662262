//! A building's picture while it is being drawn.

use kit::{Mask, Sprite};
use runtime::{Point, Size};

use super::surfaces::{Surface, Surfaces};

/// The pixels so far, and which of them are roof.
pub(super) struct Picture {
    pub sprite: Sprite,
    pub roofs: Mask,
    pub surfaces: Surfaces,
}

impl Picture {
    pub(super) fn new(size: Size, notes_surfaces: bool) -> Self {
        Self {
            sprite: Sprite::new(size),
            roofs: Mask::empty(size),
            surfaces: Surfaces::new(size, notes_surfaces),
        }
    }

    pub(super) fn add_roof(&mut self, surface: Surface, roof: &Sprite, corner: Point) {
        self.surfaces.add(surface, roof, corner);
        self.sprite.paste(roof, corner);
        self.roofs.add(&roof.silhouette(), corner);
    }
}
