//! What a tile's number stands for.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use world::fold;

use crate::data::UNFLIPPED;
use crate::element::{Element, Result};
use crate::library::{Library, beside};
use crate::settings::Entries;

struct Tileset<'a> {
    first: u32,
    embedded: &'a Element,
    external: Option<Arc<Element>>,
    /// By id, where a tile is among the children, and whether it is solid.
    tiles: FxHashMap<u32, (usize, bool)>,
}

/// In order of their first numbers.
pub(super) struct Tilesets<'a>(Vec<Tileset<'a>>);

/// Whether one of some properties is named by a `tile:` entry, and is not false.
pub(super) fn is_solid<'p>(mut properties: impl Iterator<Item = &'p (String, String)>, solid: &Entries) -> bool {
    properties.any(|(name, value)| solid.has("tile", name) && !matches!(&*fold(value), "false" | "0"))
}

impl<'a> Tilesets<'a> {
    /// Those of a map or a template, whose file is at `path`.
    pub(super) fn of(owner: &'a Element, path: &str, solid: &Entries, library: &Library) -> Result<Self> {
        let read = |embedded: &'a Element| {
            // Tiled's own tiles for automapping rules are in no file.
            let source =
                embedded.get("source").filter(|source| !source.starts_with(":/") && !source.starts_with("qrc:"));
            let external = source.map(|source| library.open(&beside(path, source), "tileset", embedded)).transpose()?;
            let tiles = external
                .as_deref()
                .unwrap_or(embedded)
                .children
                .iter()
                .enumerate()
                .filter(|(_, child)| child.tag == "tile");
            let tiles = tiles
                .filter_map(|(at, tile)| {
                    Some((tile.get("id")?.parse().ok()?, (at, is_solid(tile.properties.iter(), solid))))
                })
                .collect();
            Ok(Tileset { first: embedded.required("firstgid")?, embedded, external, tiles })
        };
        let mut tilesets = owner.all("tileset").map(read).collect::<Result<Vec<_>>>()?;
        tilesets.sort_by_key(|tileset| tileset.first);
        Ok(Self(tilesets))
    }

    fn holder(&self, number: u32) -> Option<(&Tileset<'a>, u32)> {
        let number = number & UNFLIPPED;
        let tileset = self.0[..self.0.partition_point(|tileset| tileset.first <= number)].last()?;
        Some((tileset, number - tileset.first))
    }

    pub(super) fn any_solid(&self) -> bool {
        self.0.iter().any(|tileset| tileset.tiles.values().any(|(_, is_solid)| *is_solid))
    }

    pub(super) fn is_solid(&self, number: u32) -> bool {
        self.holder(number).and_then(|(tileset, id)| tileset.tiles.get(&id)).is_some_and(|(_, is_solid)| *is_solid)
    }

    /// A tile's tileset, and the tile itself if there is anything to say of it.
    pub(super) fn find(&self, number: u32) -> Option<(&Element, Option<&Element>)> {
        let (tileset, id) = self.holder(number)?;
        let element = tileset.external.as_deref().unwrap_or(tileset.embedded);
        Some((element, tileset.tiles.get(&id).map(|(at, _)| &element.children[*at])))
    }
}
