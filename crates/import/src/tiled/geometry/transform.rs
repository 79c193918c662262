//! The transform from a shape's own pixel coordinates to those of the map or tile that holds it.

use super::vector::Vector;
use crate::tiled::parse::{ObjectElement, ParseResult};

/// Scales, then shifts, then rotates, and then moves to an object's position.
#[derive(Clone, Copy)]
pub(crate) struct Transform {
    pub scale: Vector,
    pub shift: Vector,
    sin: f64,
    cos: f64,
    position: Vector,
}

impl Transform {
    /// The position and rotation of an object, in a layer that is moved by `layer_offset`.
    pub(crate) fn of_object(object: ObjectElement, layer_offset: Vector) -> ParseResult<Self> {
        let position = Vector::new(object.pixels("x")?, object.pixels("y")?) + layer_offset;
        let (sin, cos) = object.pixels("rotation")?.to_radians().sin_cos();
        Ok(Self {
            scale: Vector::ONE,
            shift: Vector::ZERO,
            sin,
            cos,
            position,
        })
    }

    /// Mirrors a picture of some `width` horizontally, so that it covers the same area as before.
    pub(crate) fn flip_x(&mut self, width: f64) {
        self.shift.x += width * self.scale.x;
        self.scale.x = -self.scale.x;
    }

    /// Mirrors a picture of some `height` vertically, so that it covers the same area as before.
    pub(crate) fn flip_y(&mut self, height: f64) {
        self.shift.y += height * self.scale.y;
        self.scale.y = -self.scale.y;
    }

    pub(super) fn apply(&self, point: Vector) -> Vector {
        let Vector { x, y } = point * self.scale + self.shift;
        Vector::new(
            self.position.x + x * self.cos - y * self.sin,
            self.position.y + x * self.sin + y * self.cos,
        )
    }

    pub(super) fn undo(&self, point: Vector) -> Vector {
        let Vector { x, y } = point - self.position;
        let unrotated = Vector::new(x * self.cos + y * self.sin, y * self.cos - x * self.sin);
        (unrotated - self.shift) / self.scale
    }
}
