//! The tilesets of one map or template, in which its gids are looked up. A gid is Tiled's global tile id,
//! which numbers the tiles of all those tilesets in one sequence.

use std::sync::Arc;

use super::tile_ref::TileRef;
use super::tileset::Tileset;
use crate::tiled::geometry::Vector;
use crate::tiled::parse::Gid;

/// A tileset, as one map or template numbers its tiles.
pub(super) struct NumberedTileset {
    pub first_gid: u32,
    pub tileset: Arc<Tileset>,
}

/// In order of their first gid.
pub(crate) struct TilesetList(Vec<NumberedTileset>);

impl TilesetList {
    pub(super) fn new(mut tilesets: Vec<NumberedTileset>) -> Self {
        tilesets.sort_by_key(|numbered| numbered.first_gid);
        Self(tilesets)
    }

    fn tilesets(&self) -> impl Iterator<Item = &Tileset> {
        self.0.iter().map(|numbered| &*numbered.tileset)
    }

    /// Whether any tile is solid, is a warp or has collision shapes.
    pub(crate) fn affects_walking(&self) -> bool {
        self.tilesets().any(|tileset| tileset.affects_walking)
    }

    /// Whether any tile could be drawn over the centre of a cell other than its own: see
    /// [`TileRef::overhangs`].
    pub(crate) fn may_overhang(&self, cell_size: Vector) -> bool {
        self.tilesets()
            .any(|tileset| tileset.overhangs(tileset.tile_size, cell_size))
    }

    /// `None` for an empty cell, and for a gid below every tileset.
    pub(crate) fn find(&self, gid: Gid) -> Option<TileRef<'_>> {
        if gid.is_empty() {
            return None;
        }
        let Gid(number) = gid.unflipped();
        let past = self
            .0
            .partition_point(|numbered| numbered.first_gid <= number);
        let NumberedTileset { first_gid, tileset } = self.0[..past].last()?;
        Some(TileRef {
            gid,
            tileset,
            info: tileset.tiles.get(&(number - first_gid)),
        })
    }
}
