//! One tileset, with the user's rules already applied to its tiles.

use rustc_hash::FxHashMap;

use crate::tiled::geometry::{Shape, Vector};
use crate::tiled::parse::{Element, ObjectElement, ParseResult, Property};
use crate::tiled::rules::{Rules, WarpMatch};

/// The data that a tileset has for one of its tiles. Most tiles have none.
pub(crate) struct TileInfo {
    pub class: Option<String>,
    pub properties: Vec<Property>,
    pub is_solid: bool,
    pub warp_matches: Vec<WarpMatch>,
    /// The shapes that were drawn on the tile in Tiled's Collision Editor.
    pub collision_shapes: Vec<Shape>,
    /// The tile's own size in pixels, in a tileset that has a separate image for each tile.
    pub(super) size: Option<Vector>,
}

impl TileInfo {
    fn new(tile: &Element, rules: &Rules) -> ParseResult<Self> {
        let mut collision_shapes = Vec::new();
        for group in tile.children_tagged("objectgroup") {
            for object in group.children_tagged("object") {
                let object = ObjectElement::without_template(object);
                collision_shapes.push(Shape::of_object(object, Vector::ZERO)?);
            }
        }
        let image_size = match tile.child("image") {
            Some(image) => read_size(image, "width", "height")?,
            None => read_size(tile, "imagewidth", "imageheight")?,
        };
        let properties = tile.property_refs();
        Ok(Self {
            class: tile.class().map(str::to_owned),
            properties: tile.properties.clone(),
            is_solid: rules.solid.is_solid_tile(&properties),
            warp_matches: rules.warp.matches(&properties),
            collision_shapes,
            size: read_size(tile, "width", "height")?.or(image_size),
        })
    }

    fn affects_walking(&self) -> bool {
        self.is_solid || !self.warp_matches.is_empty() || !self.collision_shapes.is_empty()
    }
}

pub(super) struct Tileset {
    /// By a tile's id within the tileset.
    pub tiles: FxHashMap<u32, TileInfo>,
    /// In pixels. In a tileset that has a separate image for each tile, it is the size of the largest.
    pub tile_size: Vector,
    /// The offset in pixels at which its tiles are drawn.
    pub offset: Vector,
    /// The point of a tile that lies at the position of an object which shows it, from 0 to 1 on each axis.
    pub alignment: Vector,
    /// Whether a tile keeps its proportions on an object of another shape.
    pub keeps_aspect: bool,
    /// Whether any tile is solid, is a warp or has collision shapes.
    pub affects_walking: bool,
    /// Whether a layer shows its tiles at the size of a cell.
    is_scaled_to_grid: bool,
}

impl Tileset {
    pub(super) fn new(tileset: &Element, rules: &Rules) -> ParseResult<Self> {
        let mut tiles = FxHashMap::default();
        let mut affects_walking = false;
        for element in tileset.children_tagged("tile") {
            let tile = TileInfo::new(element, rules)?;
            affects_walking |= tile.affects_walking();
            tiles.insert(element.required_number("id")?, tile);
        }
        Ok(Self {
            tiles,
            tile_size: read_size(tileset, "tilewidth", "tileheight")?.unwrap_or_default(),
            offset: read_offset(tileset)?,
            alignment: read_alignment(tileset),
            keeps_aspect: tileset.attribute("fillmode") == Some("preserve-aspect-fit"),
            affects_walking,
            is_scaled_to_grid: tileset.attribute("tilerendersize") == Some("grid"),
        })
    }

    /// Whether a layer shows a tile of `size` over the centre of some other cell than its own.
    pub(super) fn overhangs(&self, size: Vector, cell_size: Vector) -> bool {
        let size = if self.is_scaled_to_grid {
            cell_size
        } else {
            size
        };
        // Measured from the bottom left of the tile's cell, to the right and up.
        let start = Vector::new(self.offset.x, -self.offset.y);
        let end = start + size;
        let centre_before = cell_size * Vector::splat(-0.5);
        let centre_after = cell_size * Vector::splat(1.5);
        start.x < centre_before.x
            || start.y < centre_before.y
            || end.x > centre_after.x
            || end.y > centre_after.y
    }
}

/// A size from the two attributes named. `None` unless both are there.
fn read_size(element: &Element, width: &str, height: &str) -> ParseResult<Option<Vector>> {
    match (element.pixels(width)?, element.pixels(height)?) {
        (Some(width), Some(height)) => Ok(Some(Vector::new(width, height))),
        _ => Ok(None),
    }
}

fn read_offset(tileset: &Element) -> ParseResult<Vector> {
    let Some(offset) = tileset.child("tileoffset") else {
        return Ok(Vector::ZERO);
    };
    let x = offset.pixels("x")?.unwrap_or(0.0);
    let y = offset.pixels("y")?.unwrap_or(0.0);
    Ok(Vector::new(x, y))
}

/// Reads a word such as `topleft`, `bottom` or `center`.
fn read_alignment(tileset: &Element) -> Vector {
    let word = match tileset.attribute("objectalignment") {
        None | Some("unspecified") => "bottomleft",
        Some(word) => word,
    };
    let fraction = |start: &str, end: &str| {
        if word.contains(start) {
            0.0
        } else if word.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    Vector::new(fraction("left", "right"), fraction("top", "bottom"))
}
