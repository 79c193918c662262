//! The first phase: from a project's files to a checked world. It reads only through
//! [`ProjectFiles`], and writes nothing.

pub(crate) mod checked_world;
pub(crate) mod compilation;
mod imported;
pub(crate) mod kit_loader;
pub(crate) mod kits;
pub(crate) mod laid_out_map;
mod lay_out;
mod map_kits;
mod map_specs;
pub(crate) mod options;
pub(crate) mod out_folder;
pub(crate) mod project_maps;
pub(crate) mod render_cache;
mod rules;
pub(crate) mod settings;
pub(crate) mod setup;
mod story;
mod strays;
mod traps;

use std::io;
use std::sync::Arc;

use check::{Checked, Rules};
use composer::{Styles, check_styles};
use kit::Kit;
use rayon::prelude::*;
use source::{Code, Diagnostics, Named, Reported, Severity};

use self::checked_world::CheckedWorld;
use self::compilation::Compilation;
use self::kits::Kits;
use self::lay_out::ProjectContext;
use self::map_specs::MapSpec;
use self::options::CompileOptions;
use self::project_maps::ProjectMaps;
use self::render_cache::{RenderCache, RenderCaches};
use self::setup::{Basis, Setup};
use self::strays::StrayFinder;
use self::traps::LoweredTraps;
use crate::files::hashing::HashingFiles;
use crate::files::project_files::ProjectFiles;
use crate::report::Report;

/// Reads, lays out and checks a project.
///
/// It fails only if a file cannot be read. What is wrong inside the files goes into the
/// [`Compilation`]'s report.
pub fn compile(files: &dyn ProjectFiles, options: &CompileOptions) -> io::Result<Compilation> {
    let files = StrayFinder::new(files);
    let mut report = Report::default();

    // The kit loads on one thread, which leaves the other threads free to read the maps' files.
    let hashing = HashingFiles::new(&files);
    let (basis, map_files) = rayon::join(
        || Basis::read(&files, &hashing, None, &mut report),
        || map_specs::load_all(&files),
    );
    let basis = basis?;
    let mut specs = map_specs::parse_all(map_files?, &mut report.sources);
    let setup = Setup::new(basis, &mut specs, &files, &hashing, options, &mut report)?;
    let mut maps = lay_out_maps(specs, &setup, &mut report);

    let mut passed = Err(Reported);
    let mut rules = None;
    if let Ok(kits) = &setup.kits {
        let catalogs: Vec<_> = kits.iter().map(|kit| &*kit.catalog).collect();
        check_styles(
            &setup.settings.styles,
            &maps.styles_used,
            &catalogs,
            &setup.story,
            &mut report.diagnostics,
        );
        files.warn_of_strays(&mut report);

        let render_caches = kits.map(RenderCache::new);
        let complete = complete_world(&files, &setup, &render_caches, &mut maps, &mut report)?;
        let checked = check_world(
            &maps,
            rules.insert(complete),
            options,
            &mut report.diagnostics,
        );
        passed = checked.map(|checked| (checked, render_caches));
        add_kit_notes(kits, &maps, &mut report.diagnostics);
    }
    files.add_notes_on_strays(&mut report.diagnostics);
    report.sort();

    if options.deny_warnings {
        for diagnostic in report.diagnostics.iter_mut() {
            diagnostic.severity = Severity::Error;
            let is_kept_trap = options.keep_traps && diagnostic.code == Code::Trap;
            if !is_kept_trap {
                passed = Err(Reported);
            }
        }
    }

    let maps = Arc::new(maps);
    let world = passed.map(|(checked, render_caches)| {
        CheckedWorld::new(Arc::clone(&maps), checked, render_caches, &setup)
    });
    Ok(Compilation {
        report,
        world,
        maps,
        setup,
        rules,
    })
}

/// Lays out every town and interior, unless the project's kit or the settings are broken.
fn lay_out_maps(specs: Vec<MapSpec>, setup: &Setup, report: &mut Report) -> ProjectMaps {
    let styles = Styles::new(&setup.settings.styles, None, &mut report.diagnostics);
    let context = setup.kits.as_ref().ok().map(|kits| ProjectContext {
        kits,
        story: &setup.story,
        styles: &styles,
    });
    let maps = lay_out::lay_out_all(&specs, context, report);
    // Freeing the specs is slow enough to be worth doing in parallel.
    specs.into_par_iter().for_each(drop);
    maps
}

/// Does the steps that need every map to be laid out: reading imported maps, clearing scattered props off
/// landings, and warning of hidden doors. Returns the rules for the gate.
fn complete_world(
    files: &dyn ProjectFiles,
    setup: &Setup,
    render_caches: &RenderCaches,
    maps: &mut ProjectMaps,
    report: &mut Report,
) -> io::Result<Rules> {
    let mut rules = rules::from_setup(setup, maps, &mut report.diagnostics);
    match imported::read(files, setup, &rules, maps, report)? {
        Ok(imported) => {
            maps.imported = imported;
            if setup.settings.start.is_unset() {
                let diagnostics = &mut report.diagnostics;
                rules.start = rules::default_start(&maps.all(), setup.span, diagnostics).ok();
            }
        }
        Err(Reported) => rules.is_incomplete = true,
    }

    maps.clear_landings(rules::links(&rules));
    maps.warn_of_hidden_art(render_caches, &mut report.diagnostics);
    Ok(rules)
}

fn check_world(
    maps: &ProjectMaps,
    rules: &mut Rules,
    options: &CompileOptions,
    diagnostics: &mut Diagnostics,
) -> Result<Checked, Reported> {
    let maps = maps.all();
    if !options.keep_traps {
        return check::check(&maps, rules, diagnostics);
    }
    let lowered = LoweredTraps::new(rules);
    let checked = check::check(&maps, rules, diagnostics);
    lowered.restore(&maps, diagnostics);
    checked
}

/// Adds to every diagnostic about an unknown name a note on which kit was looked in, where that may surprise.
fn add_kit_notes(kits: &Kits<Arc<Kit>>, maps: &ProjectMaps, diagnostics: &mut Diagnostics) {
    let mut unknown_names = diagnostics
        .iter_mut()
        .filter(|found| found.code == Code::UnknownName)
        .peekable();
    if unknown_names.peek().is_none() {
        return;
    }
    let mut kit_by_map = Named::<&Arc<Kit>>::new();
    for map in &maps.native {
        if let Some(choice) = map.kit_choice() {
            kit_by_map.insert(&map.map().name, kits.choose(choice, None));
        }
    }
    let has_several = kits.iter().count() > 1;
    for diagnostic in unknown_names {
        let own = diagnostic.map.as_ref().and_then(|map| kit_by_map.get(map));
        let catalog = &own.copied().unwrap_or(kits.main()).catalog;
        if has_several && own.is_some() {
            diagnostic.note(format!("this map has the kit `{}`", catalog.name));
        }
        if let Some(hint) = &catalog.hint {
            diagnostic.note(hint);
        }
    }
}
