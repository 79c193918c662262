//! The trait that each map format implements, and the steps that run after the importer of any format.

use std::io;

use source::{Diagnostics, Files, Named, Reported, Sources};
use world::{Map, Policy};

use crate::indoors;

/// The project into which maps are imported.
pub struct Project<'a> {
    pub files: &'a dyn Files,
    /// The maps that forge has laid out itself.
    pub maps: &'a [&'a Map],
    /// The game's start and its further starts (`entries` in `forge.toml`), as written.
    pub starts: &'a [&'a str],
    /// The destinations that are left to the game.
    pub externals: &'a Named<()>,
    /// Whether forge exported the file at a path. Such a file is not imported again.
    pub is_exported: &'a dyn Fn(&str) -> bool,
}

/// Reads the maps of one tool.
pub trait Importer {
    /// How the gate treats this tool's maps.
    fn policy(&self) -> Policy;

    /// The maps with their terrain, warps, spots and edges. Each is a town, unless its own file shows
    /// that it is indoors.
    ///
    /// A broken map is reported, and stands in the list as [`Map::unreadable`]. The inner result is
    /// `Err` only if it is not even known which maps there are.
    fn read_maps(
        &self,
        project: &Project,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Result<Vec<Map>, Reported>>;
}

/// The maps of an importer, ready for the gate. It fails as [`Importer::read_maps`] does.
pub fn read(
    importer: &dyn Importer,
    project: &Project,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Vec<Map>, Reported>> {
    let mut maps = importer.read_maps(project, sources, diagnostics)?;
    if let Ok(maps) = &mut maps {
        for map in maps.iter_mut() {
            map.policy = importer.policy();
        }
        indoors::mark_interiors(maps, project.maps, project.starts);
    }
    Ok(maps)
}
