//! The first phase: from a project's files to a checked world. It reads only through
//! [`ProjectFiles`], and writes nothing.

pub(crate) mod checked_world;
pub(crate) mod compilation;
mod imported;
pub(crate) mod laid_out_map;
mod lay_out;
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
use composer::{LayoutContext, Styles, check_styles};
use rayon::prelude::*;
use source::{Code, Diagnostics, Reported, Severity};

use self::checked_world::CheckedWorld;
use self::compilation::Compilation;
use self::map_specs::MapFile;
use self::options::CompileOptions;
use self::project_maps::ProjectMaps;
use self::render_cache::RenderCache;
use self::setup::Setup;
use self::strays::StrayFinder;
use self::traps::LoweredTraps;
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
    let (setup, map_files) = rayon::join(
        || Setup::read(&files, options, &mut report),
        || map_specs::load_all(&files),
    );
    let setup = setup?;
    let mut maps = lay_out_maps(map_files?, &setup, &mut report);

    let mut passed = Err(Reported);
    let mut rules = None;
    if let Ok(kit) = &setup.kit {
        let diagnostics = &mut report.diagnostics;
        check_styles(
            &setup.settings.styles,
            &maps.styles_used,
            &kit.catalog,
            &setup.story,
            diagnostics,
        );
        files.warn_of_strays(&mut report);

        let render_cache = RenderCache::new(kit);
        let complete = complete_world(&files, &setup, &render_cache, &mut maps, &mut report)?;
        let checked = check_world(
            &maps,
            rules.insert(complete),
            options,
            &mut report.diagnostics,
        );
        passed = checked.map(|checked| (checked, render_cache));
        add_kit_hint(kit.catalog.hint.as_deref(), &mut report.diagnostics);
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
    let world = passed.map(|(checked, render_cache)| {
        CheckedWorld::new(Arc::clone(&maps), checked, render_cache, &setup)
    });
    Ok(Compilation {
        report,
        world,
        maps,
        setup,
        rules,
    })
}

/// Parses every town and interior. They are laid out too, unless the kit or the settings are broken.
fn lay_out_maps(files: Vec<MapFile>, setup: &Setup, report: &mut Report) -> ProjectMaps {
    let specs = map_specs::parse_all(files, &mut report.sources);
    let styles = Styles::new(&setup.settings.styles, None, &mut report.diagnostics);
    let context = match &setup.kit {
        Ok(kit) => Some(LayoutContext {
            catalog: &kit.catalog,
            story: &setup.story,
            styles: &styles,
        }),
        Err(Reported) => None,
    };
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
    render_cache: &RenderCache,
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
    maps.warn_of_hidden_art(render_cache, &mut report.diagnostics);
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

/// Adds the kit's `hint`, if it has one, as a note to every diagnostic about an unknown name.
fn add_kit_hint(hint: Option<&str>, diagnostics: &mut Diagnostics) {
    let Some(hint) = hint else {
        return;
    };
    for diagnostic in diagnostics.iter_mut() {
        if diagnostic.code == Code::UnknownName {
            diagnostic.note(hint);
        }
    }
}
