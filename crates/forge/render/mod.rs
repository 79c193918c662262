//! The second phase: from a checked world to every file of a ship, in memory.

pub(crate) mod artifacts;
mod doors;
mod group_key;
mod packager;
mod people;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use atlas::TooLarge;
use export::{manifest, path};
use rayon::prelude::*;
use source::{Code, Reported};
use world::{Map, MapId, TooManyCases};

use self::artifacts::{Artifact, Artifacts, GroupCache, NoCache};
use self::group_key::group_key;
use self::packager::{Packager, PastLimit};
use crate::compile::checked_world::CheckedWorld;
use crate::compile::options::OutputOptions;
use crate::progress::{MapCounter, Progress, ignore_progress};
use crate::report::Report;

/// Draws, packs and exports every map.
///
/// `report` must be that of the world's compilation. The outer error means that a file could not be
/// encoded. The inner one means that an atlas would exceed the size limit for pictures, or that the story
/// changes a cell in too many ways.
pub fn render(world: &CheckedWorld, report: &mut Report) -> Result<Result<Artifacts, Reported>> {
    render_with_cache(world, &NoCache, ignore_progress, report)
}

/// As [`render`], but takes from `cache` the files of the maps that have not changed.
pub(crate) fn render_with_cache(
    world: &CheckedWorld,
    cache: &dyn GroupCache,
    progress: Progress,
    report: &mut Report,
) -> Result<Result<Artifacts, Reported>> {
    let maps = world.maps();
    let native_ids: Vec<MapId> = world.maps.native.keys().collect();
    let packager = Packager::new(world, &maps, &native_ids, &world.output)?;
    let maps_per_atlas = if world.output.has_shared_atlas {
        native_ids.len().max(1)
    } else {
        1
    };

    let counter = MapCounter::new(progress, native_ids.len());
    let outcomes: Vec<_> = native_ids
        .par_chunks(maps_per_atlas)
        .map(|ids| {
            counter.begin(&maps[ids[0]].name);
            let key = group_key(world, &packager.shipped, ids);
            let group = match cache.cached_group(&key) {
                Some(cached) => Ok(cached),
                None => packager.atlas_group(ids)?,
            };
            Ok((key, group))
        })
        .collect::<Result<_>>()?;

    let mut artifacts = Artifacts::new(world);
    let mut failure = None;
    for (ids, (key, group)) in native_ids.chunks(maps_per_atlas).zip(outcomes) {
        match group {
            Ok(group) => artifacts.add_group(key, group),
            Err(PastLimit::Atlas(size)) => {
                failure = Some(report_too_large(size, maps[ids[0]], world, report))
            }
            Err(PastLimit::Story(map, cases)) => {
                failure = Some(report_too_many_cases(cases, maps[map], report))
            }
        }
    }
    if let Some(reported) = failure {
        return Ok(Err(reported));
    }

    artifacts.files.extend(packager.doors.files()?);
    artifacts.files.extend(packager.world_files()?);
    artifacts.files.extend(packager.looks.into_files());
    let hashes = artifacts.files.iter().map(Artifact::path_and_hash);
    let manifest = manifest::write(&packager.shipped, &world.seasons, hashes.collect())?;
    artifacts
        .files
        .push(Artifact::new(path::MANIFEST, manifest));
    Ok(Ok(artifacts))
}

/// One map's JSON, atlases, door sheets and walking sheets, as a ship with no shared atlas would write them. An
/// imported map has none.
pub fn render_map(world: &CheckedWorld, map: MapId) -> Result<Vec<Artifact>> {
    if world.is_imported(map) {
        return Ok(Vec::new());
    }
    let maps = world.maps();
    let options = OutputOptions {
        packing: world.output.packing,
        has_shared_atlas: false,
        exports: BTreeSet::new(),
    };
    let packager = Packager::new(world, &maps, &[map], &options)?;
    let group = match packager.atlas_group(&[map])? {
        Ok(group) => group,
        Err(PastLimit::Atlas(_)) => {
            let atlas = path::atlas(Some(&maps[map].name));
            bail!("{} would pass the limit of a picture", atlas.day);
        }
        Err(PastLimit::Story(_, cases)) => bail!("in `{}`, {cases}", maps[map].name),
    };
    let mut files = group.files;
    files.extend(packager.doors.files()?);
    files.extend(packager.looks.into_files());
    Ok(files)
}

/// A manifest that lists no files, to go with [`render_map`].
pub fn render_manifest(world: &CheckedWorld) -> Result<Artifact> {
    let maps = world.maps();
    let manifest = manifest::write(&world.shipped(&maps), &world.seasons, BTreeMap::new())?;
    Ok(Artifact::new(path::MANIFEST, manifest))
}

fn report_too_many_cases(cases: TooManyCases, map: &Map, report: &mut Report) -> Reported {
    let message = format!("in `{}`, {cases}", map.name);
    report
        .diagnostics
        .error(Code::Limit, map.source.top(), message)
        .help("let the areas and flat props near that cell share their conditions, or move them apart")
        .on(&map.name, [cases.0])
        .reported()
}

/// `map` is the first of the maps that are drawn from the atlas.
fn report_too_large(
    size: TooLarge,
    map: &Map,
    world: &CheckedWorld,
    report: &mut Report,
) -> Reported {
    let diagnostics = &mut report.diagnostics;
    let diagnostic = if world.output.has_shared_atlas {
        let message = format!("the shared atlas needs {size}");
        diagnostics.error(Code::Limit, world.settings_span, message)
    } else {
        let message = format!("`{}` needs {size}", map.name);
        diagnostics.error(Code::Limit, map.source.top(), message)
    };
    diagnostic.on(&map.name, []).reported()
}
