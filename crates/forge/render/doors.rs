//! The sprite sheets with which a game animates its doors.

use std::collections::BTreeSet;
use std::io;

use composer::Renderer;
use kit::{DoorArt, Kit};
use runtime::Rect;
use source::Name;
use world::{Map, WarpKind};

/// A door is this many tiles high.
const DOOR_ROWS: i32 = 2;

/// The styles of door that some maps use, in order of name.
pub(super) fn doors_used<'k, 'm>(
    kit: &'k Kit,
    maps: impl IntoIterator<Item = &'m Map>,
) -> Vec<(&'k Name, &'k DoorArt)> {
    let mut styles = BTreeSet::new();
    for warp in maps.into_iter().flat_map(|map| &map.warps) {
        if let WarpKind::Door {
            style: Some(style), ..
        } = &warp.kind
        {
            styles.insert(style);
        }
    }
    styles
        .into_iter()
        .filter_map(|style| kit.catalog.doors.position(style))
        .map(|id| (kit.catalog.doors.name(id), &*kit.art.doors[id]))
        .collect()
}

/// A door's frames side by side.
pub(super) fn door_sheet_png(door: &DoorArt, renderer: &Renderer) -> io::Result<Vec<u8>> {
    let tile_size = renderer.kit.art.tile;
    let columns = door.frames[0].width() / tile_size;
    let mut tiles = Vec::new();
    for row in 0..DOOR_ROWS {
        for frame in &door.frames {
            for column in 0..columns {
                let part = frame.crop(Rect::new(
                    column * tile_size,
                    row * tile_size,
                    tile_size,
                    tile_size,
                ));
                tiles.push(renderer.tile(&renderer.intern(part)).clone());
            }
        }
    }
    atlas::sheet_png(&tiles, door.frames.len() * columns as usize, tile_size)
}
