//! What is known while the layers of a map are read.

use source::{FileId, Span};

use crate::tiled::geometry::Vector;
use crate::tiled::parse::Element;
use crate::tiled::rules::Rules;
use crate::tiled::tilesets::{FileCache, TilesetList};

/// A map's file, and what it is read with.
pub(super) struct MapFile<'a> {
    pub id: FileId,
    pub path: &'a str,
    pub rules: &'a Rules,
    pub cache: &'a FileCache<'a>,
}

impl MapFile<'_> {
    pub(super) fn span(&self, element: &Element) -> Span {
        Span::new(self.id, element.bytes.clone())
    }
}

/// What holds for everything in one layer.
#[derive(Clone, Copy)]
pub(super) struct LayerContext<'a> {
    pub file: &'a MapFile<'a>,
    pub tilesets: &'a TilesetList,
    /// In pixels.
    pub cell_size: Vector,
    /// The layer's offset in pixels, plus the offsets of the groups that hold it.
    pub offset: Vector,
    /// Whether the `[tiled]` table's `solid` names the layer, or a group that holds the layer.
    pub is_solid: bool,
}
