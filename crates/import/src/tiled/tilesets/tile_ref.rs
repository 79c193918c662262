//! A tile that has been looked up, and where it lies when an object shows it.

use super::tileset::{TileInfo, Tileset};
use crate::tiled::geometry::{Shape, Transform, Vector};
use crate::tiled::parse::{Gid, ObjectElement, ParseResult};

/// Where an object lies on the map.
pub(crate) struct ObjectShapes {
    /// The object's own shape. For an object that shows a tile, that is the tile's whole picture.
    pub whole: Shape,
    /// The collision shapes of its tile.
    pub collision: Vec<Shape>,
}

/// One use of a tile, with its flips.
#[derive(Clone, Copy)]
pub(crate) struct TileRef<'a> {
    pub(super) gid: Gid,
    pub(super) tileset: &'a Tileset,
    /// `None` if the tileset has no data for this particular tile.
    pub info: Option<&'a TileInfo>,
}

impl TileRef<'_> {
    /// The tile's size in pixels, or 0 if the tileset does not give one.
    fn size(&self) -> Vector {
        let own_size = self.info.and_then(|info| info.size);
        own_size.unwrap_or(self.tileset.tile_size)
    }

    /// Whether a tile layer draws this tile over the centre of a cell other than its own.
    pub(crate) fn overhangs(&self, cell_size: Vector) -> bool {
        self.tileset.overhangs(self.size(), cell_size)
    }

    /// The shapes of an object that shows this tile, in a layer that is moved by `layer_offset`.
    pub(crate) fn shapes_on(
        &self,
        object: ObjectElement,
        layer_offset: Vector,
    ) -> ParseResult<ObjectShapes> {
        // If the object has no size it takes the tile's, and if the tile has none it takes the object's.
        let written_size = Vector::new(object.pixels("width")?, object.pixels("height")?);
        let object_size = positive_or(written_size, self.size());
        let tile_size = positive_or(self.size(), object_size.max(Vector::ONE));

        let mut scale = object_size / tile_size;
        if self.tileset.keeps_aspect {
            scale = Vector::splat(scale.x.min(scale.y));
        }
        let margin = (object_size - tile_size * scale) * Vector::HALF;
        let corner = margin - self.tileset.alignment * object_size;

        let mut transform = Transform::of_object(object, layer_offset)?;
        transform.scale = scale;
        transform.shift = corner + self.tileset.offset * scale;
        let whole = Shape::rectangle(tile_size, transform);

        if self.gid.is_flipped_x() {
            transform.flip_x(tile_size.x);
        }
        if self.gid.is_flipped_y() {
            transform.flip_y(tile_size.y);
        }
        let mut collision = Vec::new();
        if let Some(info) = self.info {
            for shape in &info.collision_shapes {
                collision.push(shape.transformed(transform));
            }
        }
        Ok(ObjectShapes { whole, collision })
    }
}

/// `size`, with any component that is not positive replaced by that of `fallback`.
fn positive_or(size: Vector, fallback: Vector) -> Vector {
    Vector::new(
        if size.x > 0.0 { size.x } else { fallback.x },
        if size.y > 0.0 { size.y } else { fallback.y },
    )
}
