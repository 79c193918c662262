//! Previews of towns and interiors, with their diagnostics marked on them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use atlas::{Hour, fitting_scale};
use kit::Kit;
use rayon::prelude::*;
use runtime::{Cell, MapKind, Scope, StoryState};
use source::{Code, Diagnostic, Diagnostics, Name, Named, Severity, limit};
use world::{Map, TooManyCases};

use super::save::{report_saved, save_scene, stem_in_season};
use super::stage::story_state;
use super::{covers, marks, people};
use crate::compile::kit_loader::check_asked_season;
use crate::compile::kits::Kits;
use crate::compile::laid_out_map::LaidOutMap;
use crate::compile::project_maps::ProjectMaps;
use crate::compile::render_cache::RenderCache;
use crate::compile::setup::Setup;
use crate::progress::{MapCounter, Progress};
use crate::report::Report;

/// How previews are drawn.
#[derive(Clone, Debug)]
pub struct PreviewOptions {
    /// How many times the art is enlarged. It is lowered for a picture that would exceed the size limit.
    pub scale: i32,
    /// Whether to add rulers, ids, spots and entities.
    pub grid: bool,
    /// Whether to take the covers off cutaways.
    pub inside: bool,
    /// How the story differs from a new game: each is `NAME`, `NAME=false` or `KEY=N`.
    pub set: Vec<String>,
    /// The ids of things to show as used or opened. What using them does is not applied.
    pub used: Vec<String>,
    /// A season of the kit. The pictures are then named `NAME.SEASON.png`.
    pub season: Option<String>,
}

/// A new game, at the size of the art.
impl Default for PreviewOptions {
    fn default() -> Self {
        Self {
            scale: 1,
            grid: false,
            inside: false,
            set: Vec::new(),
            used: Vec::new(),
            season: None,
        }
    }
}

/// A map that can be previewed: one that ships, or a draft, which has `draft = true` and does not ship.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    laid_out: &'a LaidOutMap,
    /// A draft's diagnostics, which are not in the project's report.
    draft_diagnostics: Option<&'a Diagnostics>,
}

/// The maps that are named or, if none is, every map of `kind`. It fails on an unknown name.
pub(crate) fn select_maps<'a>(
    maps: &'a ProjectMaps,
    kind: Option<MapKind>,
    names: &[String],
) -> Result<Vec<Subject<'a>>> {
    let subjects = all_subjects(maps);
    if names.is_empty() {
        let is_of_kind = |subject: &Subject| Some(subject.laid_out.map().kind) == kind;
        return Ok(subjects.values().copied().filter(is_of_kind).collect());
    }
    let mut indices = BTreeSet::new();
    for name in names {
        indices.insert(subjects.look_up(name, "map").map_err(anyhow::Error::msg)?);
    }
    Ok(indices.into_iter().map(|index| subjects[index]).collect())
}

/// A map that ships takes the place of a draft with the same name.
fn all_subjects(maps: &ProjectMaps) -> Named<Subject<'_>> {
    let drafts = maps.drafts.iter().map(|draft| Subject {
        laid_out: &draft.laid_out,
        draft_diagnostics: Some(&draft.diagnostics),
    });
    let native = maps.native.iter().map(|native| Subject {
        laid_out: native,
        draft_diagnostics: None,
    });
    drafts
        .chain(native)
        .map(|subject| (&subject.laid_out.map().name, subject))
        .collect()
}

/// The story as the previews of some maps show it. It fails on an unknown name or a bad value.
pub(crate) fn select_stage(
    subjects: &[Subject],
    setup: &Setup,
    options: &PreviewOptions,
) -> Result<StoryState> {
    // With a broken kit nothing is drawn, and the story has not been read.
    if setup.kits.is_err() {
        return Ok(StoryState::default());
    }
    let maps: Vec<&Map> = subjects
        .iter()
        .map(|subject| subject.laid_out.map())
        .collect();
    story_state(&setup.story, &options.set, &options.used, &maps)
}

/// The kit of each of some maps that changes with the seasons, or else the project's. It fails if one lacks `season`.
pub(crate) fn kits_in_season(
    subjects: &[Subject],
    kits: &Kits<Arc<Kit>>,
    season: &str,
) -> Result<Vec<Arc<Kit>>> {
    let mut found = Named::<Arc<Kit>>::new();
    for subject in subjects {
        if subject.laid_out.changes_with_seasons()
            && let Some(choice) = subject.laid_out.kit_choice()
        {
            found.insert(&choice.kit, kits.choose(choice, None).clone());
        }
    }
    if found.is_empty() {
        found.insert("", kits.main().clone());
    }
    for kit in found.values() {
        check_asked_season(kit, season)?;
    }
    Ok(found.values().cloned().collect())
}

/// Writes each map by day and by night into `preview` in `work_folder`, and gives the pictures' paths.
pub(crate) fn preview_maps(
    subjects: &[Subject],
    setup: &Setup,
    options: &PreviewOptions,
    work_folder: &Path,
    progress: Progress,
    report: &mut Report,
) -> Result<Vec<String>> {
    let Ok(kits) = &setup.kits else {
        return Ok(Vec::new());
    };
    let story = select_stage(subjects, setup, options)?;
    let mut to_draw = Vec::new();
    for subject in subjects {
        if let Some(diagnostics) = subject.draft_diagnostics {
            add_as_warnings(diagnostics, report);
        }
        if let Some(scale) = drawable_scale(
            subject.laid_out,
            kits.main().art.tile,
            options.scale,
            report,
        ) {
            to_draw.push((subject.laid_out, scale));
        }
    }
    report.sort();

    let cells_by_map = cells_to_mark(report.diagnostics());
    let render_caches = kits.map(RenderCache::still);
    let season = options.season.as_deref();
    let counter = MapCounter::new(progress, to_draw.len());
    let outcomes = to_draw.par_iter().map(|&(laid_out, scale)| {
        let map = laid_out.map();
        counter.begin(&map.name);
        let mut scene = render_caches.of(laid_out, season).render(laid_out)?;
        let story = story.view(Scope::new(&map.name, None));
        scene.keep_stage(|when| story.allows(when));
        if options.inside {
            covers::take_off(&mut scene, map);
        } else {
            covers::hide_lights_under(&mut scene, map);
        }
        let kit = render_caches.of_people(laid_out).kit();
        people::add_people(&mut scene, laid_out, kit, &story);
        if options.grid {
            marks::add_grid(&mut scene, map, &story);
        }
        let cells = cells_by_map.get(&map.name).map_or(&[][..], Vec::as_slice);
        marks::cross_out(&mut scene, cells);
        Ok(save_scene(
            &scene,
            &stem_in_season(&map.name, season),
            &[Hour::Day, Hour::Night],
            scale,
            work_folder,
        ))
    });
    let outcomes: Vec<Result<_, TooManyCases>> = outcomes.collect();
    let mut saved = Vec::new();
    for ((laid_out, _), outcome) in to_draw.iter().zip(outcomes) {
        match outcome {
            Ok(pictures) => saved.extend(pictures),
            Err(cases) => warn_of_no_preview(laid_out.map(), &cases.to_string(), report),
        }
    }
    report_saved(saved, setup.span, report)
}

/// A draft's errors stop nothing, but whoever previews the draft wants to know of them.
fn add_as_warnings(diagnostics: &Diagnostics, report: &mut Report) {
    for diagnostic in diagnostics.iter() {
        report.diagnostics.push(Diagnostic {
            severity: Severity::Warning,
            ..diagnostic.clone()
        });
    }
}

/// The scale to draw a map at. `None` if the map is unreadable or too large. A map that is too large gets a
/// warning.
fn drawable_scale(
    laid_out: &LaidOutMap,
    tile_size: i32,
    wanted_scale: i32,
    report: &mut Report,
) -> Option<i32> {
    if matches!(laid_out, LaidOutMap::Unreadable(_)) {
        return None;
    }
    let map = laid_out.map();
    let scale = fitting_scale(map.size(), tile_size, wanted_scale);
    if scale == 0 {
        let why = format!(
            "its picture would pass {} pixels a side",
            limit::PICTURE_SIDE
        );
        warn_of_no_preview(map, &why, report);
        return None;
    }
    Some(scale)
}

fn warn_of_no_preview(map: &Map, why: &str, report: &mut Report) {
    let message = format!("`{}` is not previewed: {why}", map.name);
    report
        .diagnostics
        .warning(Code::Limit, map.source.top(), message)
        .on(&map.name, []);
}

fn cells_to_mark(diagnostics: &[Diagnostic]) -> BTreeMap<&Name, Vec<Cell>> {
    let mut by_map = BTreeMap::<&Name, Vec<Cell>>::new();
    for diagnostic in diagnostics {
        if let Some(map) = &diagnostic.map {
            by_map.entry(map).or_default().extend(&diagnostic.cells);
        }
    }
    by_map
}
