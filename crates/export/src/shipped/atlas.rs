//! An atlas, with the name of the map that it belongs to, and its seasons.

use atlas::Atlas;
use runtime::Name;

use crate::path::{self, AtlasPaths};

/// A packed atlas.
#[derive(Clone, Copy)]
pub struct ShippedAtlas<'a> {
    pub packed: &'a Atlas<'a>,
    /// The name of its map. `None` if all maps share it.
    pub owner: Option<&'a str>,
    /// The seasons that a game can ask it for.
    pub seasons: &'a [Name],
    /// Whether each of those has its own pictures. If not, the usual two serve for all.
    pub changes_with_seasons: bool,
}

impl<'a> ShippedAtlas<'a> {
    /// Each season, with the pictures that show it.
    pub(crate) fn season_paths(self) -> impl Iterator<Item = (&'a Name, AtlasPaths)> {
        self.seasons.iter().map(move |season| {
            if self.changes_with_seasons {
                (season, path::season_atlas(self.owner, season))
            } else {
                (season, path::atlas(self.owner))
            }
        })
    }
}
