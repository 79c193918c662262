//! The sprite sheets with which a game animates its doors.

use std::collections::BTreeMap;
use std::io;

use composer::Renderer;
use kit::{Kit, Sprite};
use runtime::Rect;
use source::Name;
use world::{Map, WarpKind};

/// A door is this many tiles high.
const DOOR_ROWS: i32 = 2;

/// What one sheet shows.
#[derive(Clone, Copy)]
pub(super) struct UsedDoor<'a> {
    pub frames: &'a [Sprite],
    pub frame_ms: u32,
    /// Whether the frames are to be drawn as on a ruin.
    is_charred: bool,
}

/// The sheets that some maps use, in order of name.
pub(super) fn doors_used<'a>(
    kit: &'a Kit,
    maps: impl IntoIterator<Item = &'a Map>,
) -> BTreeMap<&'a Name, UsedDoor<'a>> {
    let mut sheets = BTreeMap::new();
    for warp in maps.into_iter().flat_map(|map| &map.warps) {
        if let WarpKind::Door {
            style: Some(style), ..
        } = &warp.kind
            && let Some(id) = kit.catalog.doors.position(style)
        {
            for sheet in warp
                .door_sheets()
                .into_iter()
                .filter_map(|(sheet, _)| sheet)
            {
                let door = UsedDoor {
                    frames: &kit.art.doors[id].frames,
                    frame_ms: kit.art.doors[id].frame_ms,
                    is_charred: sheet != style,
                };
                sheets.insert(sheet, door);
            }
        }
    }
    sheets
}

/// A door's frames side by side.
pub(super) fn door_sheet_png(door: UsedDoor, renderer: &Renderer) -> io::Result<Vec<u8>> {
    let mut frames = door.frames.to_vec();
    if door.is_charred {
        for frame in &mut frames {
            *frame = renderer.charred_door(frame);
        }
    }
    let tile_size = renderer.kit.art.tile;
    let columns = door.frames[0].width() / tile_size;
    let mut tiles = Vec::new();
    for row in 0..DOOR_ROWS {
        for frame in &frames {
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
