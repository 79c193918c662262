//! The parts of Tiled's map format that forge writes. The JSON and XML writers share these types.

use runtime::{Cell, Grid, Rect, Size};

use super::properties::TiledProperties;
use crate::engine::{Owner, in_pixels};

/// The version of Tiled's formats that is written.
pub(super) const TILED_VERSION: &str = "1.8";

/// A tile's number across all of a map's tilesets. 0 is no tile.
pub(super) type Gid = u32;

pub(super) const FIRST_ATLAS_TILE: Gid = 1;

pub(super) struct TiledMap<'a> {
    pub size: Size,
    /// Pixels along a tile's side.
    pub tile: i32,
    pub properties: TiledProperties,
    /// Each with the number of its first tile.
    pub tilesets: Vec<(Gid, Tileset)>,
    pub layers: Vec<Layer<'a>>,
    pub next_object_id: usize,
}

impl<'a> TiledMap<'a> {
    pub(super) fn next_layer_id(&self) -> usize {
        self.layers.len() + 1
    }

    /// Adds a layer on top, and numbers it and its objects.
    pub(super) fn add_layer(
        &mut self,
        name: &'static str,
        visibility: Visibility,
        content: Content<'a>,
    ) {
        let first_object_id = self.next_object_id;
        if let Content::Objects(objects) = &content {
            self.next_object_id += objects.len();
        }
        let is_visible = visibility == Visibility::Shown;
        self.layers.push(Layer {
            id: self.next_layer_id(),
            name,
            is_visible,
            first_object_id,
            content,
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visibility {
    Shown,
    Hidden,
}

pub(super) struct Layer<'a> {
    pub id: usize,
    pub name: &'static str,
    pub is_visible: bool,
    pub first_object_id: usize,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Tiles(Grid<Gid>),
    Objects(Vec<TiledObject<'a>>),
}

pub(super) struct TiledObject<'a> {
    pub name: &'a str,
    /// What Tiled calls its type, or its class.
    pub kind: &'a str,
    /// In pixels.
    pub rect: Rect,
    pub shape: Shape,
    pub is_visible: bool,
    /// Ties together the objects of one thing, building or prop that takes part in the story. Its
    /// object in the layer `markers` has the same value here as its pictures, patches and collision
    /// shapes.
    pub owner: Option<Owner>,
    pub properties: TiledProperties,
}

impl TiledObject<'_> {
    /// A rectangle with no name.
    pub(super) fn new(rect: Rect, properties: TiledProperties) -> Self {
        Self {
            name: "",
            kind: "",
            rect,
            shape: Shape::Rectangle,
            is_visible: true,
            owner: None,
            properties,
        }
    }

    /// The atlas's tile `index` on a cell, with no name. `side` is that of a tile, in pixels.
    pub(super) fn of_tile(cell: Cell, index: u32, side: i32, properties: TiledProperties) -> Self {
        // A tile object is placed by its bottom left corner.
        let rect = in_pixels(Rect::of(cell.by(0, 1)), side);
        Self {
            shape: Shape::Tile(FIRST_ATLAS_TILE + index),
            ..Self::new(rect, properties)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Rectangle,
    Ellipse,
    Point,
    Tile(Gid),
}

pub(super) struct Tileset {
    pub name: String,
    pub image: String,
    /// In pixels.
    pub image_size: Size,
    pub tile: Size,
    pub columns: usize,
    pub count: u32,
    pub margin: usize,
    pub spacing: usize,
    pub properties: TiledProperties,
    pub tiles: Vec<SpecialTile>,
}

/// A tile that has an animation or collision shapes, and so needs an entry of its own in the tileset.
pub(super) enum SpecialTile {
    Animated {
        id: u32,
        frames: Vec<Frame>,
    },
    Colliding {
        id: u32,
        properties: TiledProperties,
        shapes: Vec<TiledObject<'static>>,
    },
}

/// One frame of an animated tile.
pub(super) struct Frame {
    pub tile: u32,
    pub ms: u32,
}
