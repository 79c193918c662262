//! What each pixel of a building's picture shows, for the rule that burns it.

use kit::{Mask, Sprite};
use runtime::{Point, Rect, Size};

/// What a part of a building is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    /// A roof whose eave faces the viewer.
    Slope,
    /// The roof behind a gable of the main block.
    GableRoof,
    WingRoof,
    /// The roof of a round tower.
    Cone,
    /// A flat top, with the parapet round it.
    Flat,
    /// The front of a battlement.
    Parapet,
    /// A strip of roof between two storeys.
    Skirt,
    /// A wall that stands in front of a roof.
    Wall,
    Window,
    Trim,
}

/// One part, as it was drawn.
pub(super) struct DrawnPart {
    pub surface: Surface,
    /// Where its picture lies.
    pub bounds: Rect,
    pub whole: Mask,
    /// Its pixels that no later part covers.
    pub seen: Mask,
}

/// The parts of a picture, from the back to the front. What lies on none of them is wall.
pub(super) struct Surfaces {
    size: Size,
    /// `None` if nothing will ask for them.
    parts: Option<Vec<DrawnPart>>,
}

impl Surfaces {
    pub(super) fn new(size: Size, are_wanted: bool) -> Self {
        Self {
            size,
            parts: are_wanted.then(Vec::new),
        }
    }

    /// Notes that `sprite` has been drawn at `corner`.
    pub(super) fn add(&mut self, surface: Surface, sprite: &Sprite, corner: Point) {
        let Some(parts) = &mut self.parts else {
            return;
        };
        let mut whole = Mask::empty(self.size);
        whole.add(&sprite.silhouette(), corner);
        if whole.is_empty() {
            return;
        }
        let bounds = sprite.bounds().moved(corner);
        for part in parts.iter_mut() {
            if part.bounds.clipped(bounds).area() > 0 {
                part.seen = &part.seen - &whole;
            }
        }
        parts.push(DrawnPart {
            surface,
            bounds,
            seen: whole.clone(),
            whole,
        });
    }

    pub(super) fn parts(&self) -> &[DrawnPart] {
        self.parts.as_deref().unwrap_or_default()
    }

    /// The pixels that show any of some surfaces.
    pub(super) fn showing(&self, surfaces: &[Surface]) -> Mask {
        let mut pixels = Mask::empty(self.size);
        for part in self.parts() {
            if surfaces.contains(&part.surface) {
                pixels.add(&part.seen, Point::default());
            }
        }
        pixels
    }
}
