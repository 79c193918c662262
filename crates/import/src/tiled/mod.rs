//! The importer for maps made in [Tiled](https://www.mapeditor.org). Its phases are:
//!
//! 1. `rules` reads the user's `[tiled]` table, and `files` finds the files that it names.
//! 2. `parse` turns XML and JSON into one kind of tree.
//! 3. `read` turns each map's tree into cells, with the help of `tilesets` and `geometry`. The maps
//!    are read in parallel, and know nothing of each other.
//! 4. `link` names the maps, and gives them their warps, spots and edges.
//! 5. `warnings` says what was not checked.

mod files;
mod geometry;
mod link;
mod parse;
mod read;
mod rules;
mod tilesets;
mod warnings;

use std::io;

use source::{Diagnostics, Reported, Sources, Spanned};
use world::{Map, Policy};

use self::rules::Rules;
pub use self::rules::Settings;
use crate::importer::{Importer, Project};

/// Imports the maps that a `[tiled]` table names, in order of path.
pub struct Tiled<'a> {
    settings: &'a Spanned<Settings>,
}

impl<'a> Tiled<'a> {
    pub fn new(settings: &'a Spanned<Settings>) -> Self {
        Self { settings }
    }
}

impl Importer for Tiled<'_> {
    fn policy(&self) -> Policy {
        Policy {
            has_scripts: true,
            lands_on_warps: true,
            edges_may_be_closed: true,
            spots_are_landings: false,
            has_named_terrain: false,
        }
    }

    fn read_maps(
        &self,
        project: &Project,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Result<Vec<Map>, Reported>> {
        let rules = Rules::new(&self.settings.value, diagnostics);
        let listing = files::list(self.settings, project, diagnostics)?;
        let (Ok(rules), Ok(listing)) = (rules, listing) else {
            return Ok(Err(Reported));
        };
        let map_files = files::load(&listing.maps(), project.files, sources)?;
        let world_files = files::load(&listing.worlds, project.files, sources)?;
        let project_files = files::load(&listing.projects, project.files, sources)?;

        let mut maps = read::read_maps(&map_files, &rules, project.files, sources, diagnostics);
        // This must run before `name_maps` drops the maps with a duplicate name, since a pattern that matches
        // only such maps has still matched Tiled maps.
        warnings::report_patterns_without_maps(&listing, &maps, sources, diagnostics);

        let names = link::name_maps(
            &mut maps,
            project.maps,
            &rules.naming,
            &listing.folders,
            diagnostics,
        );
        let linker = link::Linker {
            names: &names,
            ignore: &rules.ignore,
            externals: project.externals,
            sources,
        };
        for map in &mut maps {
            linker.link(map, diagnostics);
        }
        for file in world_files {
            link::add_edges(file, &mut maps, sources, diagnostics);
        }

        for file in project_files {
            warnings::report_class_defaults(file, &rules, sources, diagnostics);
        }
        warnings::report_unread_features(&maps, diagnostics);
        warnings::report_unused_rules(self.settings, &rules, &maps, diagnostics);
        Ok(Ok(maps.into_iter().map(|tiled| tiled.map).collect()))
    }
}
