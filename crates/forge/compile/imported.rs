//! Reading the maps that were made in Tiled, without mistaking forge's own Tiled export for such maps.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use check::Rules;
use export::{Export, manifest, path};
use import::tiled::Tiled;
use source::Reported;
use world::Map;

use super::out_folder::OutFolder;
use super::project_maps::ProjectMaps;
use super::rules;
use super::setup::Setup;
use crate::files::project_files::ProjectFiles;
use crate::report::Report;

/// The maps that `[tiled]` names. It fails if an error hides which maps those are.
pub(super) fn read(
    files: &dyn ProjectFiles,
    setup: &Setup,
    rules: &Rules,
    maps: &ProjectMaps,
    report: &mut Report,
) -> io::Result<Result<Vec<Map>, Reported>> {
    if setup.settings.tiled.is_bad() {
        return Ok(Err(Reported));
    }
    let Some(tiled) = setup.settings.tiled.spanned() else {
        return Ok(Ok(Vec::new()));
    };

    let native: Vec<&Map> = maps.all().into();
    let exported = exported_files(files, setup, &native);
    let starts: Vec<&str> = rules::starts(rules).map(|link| &*link.text).collect();
    let project = import::Project {
        files,
        maps: &native,
        starts: &starts,
        externals: &rules.externals,
        is_exported: &|path| files.is_one_of(path, &exported),
    };
    import::read(
        &Tiled::new(tiled),
        &project,
        &mut report.sources,
        &mut report.diagnostics,
    )
}

/// The absolute paths of the files that a ship has written or would write.
fn exported_files(files: &dyn ProjectFiles, setup: &Setup, maps: &[&Map]) -> BTreeSet<PathBuf> {
    // A build script ships elsewhere, and the project's own output folder may still hold an export.
    let own_out = OutFolder::from_settings(&setup.settings, files);
    let mut exported = BTreeSet::new();
    for out in [&setup.out.path, &own_out.path] {
        if let Some(bytes) = files.read_shipped(&out.join(path::MANIFEST)) {
            for (path, _) in manifest::listed_files(&bytes) {
                exported.insert(out.join(path));
            }
        }
        // The manifest may have been lost, so the paths that a Tiled export would have are added too.
        if setup.output.exports.contains(&Export::Tiled) {
            exported.extend(tiled_export_paths(out, maps));
        }
    }
    exported
}

fn tiled_export_paths(out: &Path, maps: &[&Map]) -> Vec<PathBuf> {
    let mut paths = vec![out.join(path::TILED_WORLD)];
    for map in maps {
        for ending in ["tmx", "tmj"] {
            paths.push(out.join(path::tiled_map(&map.name, ending)));
        }
    }
    paths
}
