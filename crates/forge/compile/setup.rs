//! What all of a project's maps share: the settings, the kits and the story.

use std::io;
use std::sync::Arc;

use kit::{Kit, Look};
use source::{Files, Name, Reported, Source, Span, Spanned, fold};
use world::Story;

use super::kit_loader::{KitLoader, load_kit};
use super::kits::Kits;
use super::map_kits::load_for_maps;
use super::map_specs::MapSpec;
use super::options::{CompileOptions, OutputOptions};
use super::out_folder::OutFolder;
use super::settings::{SETTINGS_FILE, Settings};
use super::story;
use crate::files::built_in::BuiltInKits;
use crate::files::hashing::HashingFiles;
use crate::files::project_files::ProjectFiles;
use crate::report::Report;

/// What can be read with no look at the maps: `forge.toml`, and one kit.
#[derive(Debug)]
pub(crate) struct Basis {
    /// The defaults, if `forge.toml` cannot be parsed.
    pub settings: Settings,
    /// The top of `forge.toml`, where a message about the whole project points.
    pub span: Span,
    /// An `Err` if the kit has an error, or if an error in `forge.toml` hides which kit is meant.
    pub kits: Result<Kits<Arc<Kit>>, Reported>,
}

#[derive(Debug)]
pub(crate) struct Setup {
    pub settings: Settings,
    pub span: Span,
    /// As in [`Basis`]. A kit that only maps name is left out if it has an error.
    pub kits: Result<Kits<Arc<Kit>>, Reported>,
    /// Empty if `kits` is an `Err`.
    pub story: Arc<Story>,
    /// The `walker` of `forge.toml`, which is a look of its kit.
    pub walker: Option<Look>,
    pub out: OutFolder,
    pub output: OutputOptions,
    /// The seasons that ship, folded, in the order of `forge.toml`.
    pub seasons: Vec<Name>,
    /// A hash of forge's own version, the settings and the kits.
    pub key: String,
}

impl Basis {
    /// Reads the kit `kit_name`, or else the one that `forge.toml` names. `files` must wrap `project`.
    pub(crate) fn read(
        project: &dyn ProjectFiles,
        files: &dyn Files,
        kit_name: Option<&str>,
        report: &mut Report,
    ) -> io::Result<Self> {
        let source = Source::load(files, &project.spelling(SETTINGS_FILE))?;
        let span = Span::top(report.sources.add(source));
        let parsed = reader::read::<Settings>(&report.sources, span.file, &mut report.diagnostics);
        let is_kit_known = parsed
            .as_ref()
            .is_some_and(|settings| !settings.value.kit.is_bad());
        let settings = parsed.map(|parsed| parsed.value).unwrap_or_default();

        let name = match (kit_name, settings.kit.spanned()) {
            (None, Some(name)) => name.clone(),
            _ => Spanned::new(kit_name.unwrap_or(BuiltInKits::DEFAULT).to_owned(), span),
        };
        let mut kits = Err(Reported);
        if is_kit_known
            && let Ok(kit) = load_kit(&name, files, &mut report.sources, &mut report.diagnostics)?
        {
            let mut loaded = Kits::new(&name.value, kit.clone());
            let mut loader = KitLoader::new(&mut loaded, files, &mut report.sources);
            loader.own_seasons(&kit, &name, &mut report.diagnostics)?;
            kits = Ok(loaded);
        }
        report.sort();
        Ok(Self {
            settings,
            span,
            kits,
        })
    }
}

impl Setup {
    /// `hashing` is what `basis` was read through.
    pub(super) fn new(
        basis: Basis,
        specs: &mut [MapSpec],
        files: &dyn ProjectFiles,
        hashing: &HashingFiles,
        options: &CompileOptions,
        report: &mut Report,
    ) -> io::Result<Self> {
        let Basis {
            settings,
            span,
            mut kits,
        } = basis;
        let diagnostics = &mut report.diagnostics;
        let seasons = settings.seasons(diagnostics);
        let mut story = Story::default();
        if let Ok(kits) = &mut kits {
            let mut loader = KitLoader::new(kits, hashing, &mut report.sources);
            load_for_maps(&mut loader, specs, &seasons, diagnostics)?;
            let catalogs: Vec<_> = kits.iter().map(|kit| &*kit.catalog).collect();
            story = story::resolve(&settings.story_spec(), &catalogs, diagnostics);
        }
        let mut walker = None;
        if let (Ok(kits), Some(key)) = (&kits, settings.walker.spanned()) {
            let catalog = &kits.main().catalog;
            let chosen = catalog.people.choose(key, &catalog.ramps, diagnostics);
            walker = chosen.ok().map(|chosen| chosen.look);
        }
        let out = match &options.out {
            Some(path) => OutFolder::at(path),
            None => {
                let out = OutFolder::from_settings(&settings, files);
                out.validate(files, settings.out.span().unwrap_or(span), diagnostics);
                out
            }
        };
        let output = settings.output_options(diagnostics);
        report.sort();
        Ok(Self {
            settings,
            span,
            kits,
            story: Arc::new(story),
            walker,
            out,
            output,
            seasons: seasons
                .iter()
                .map(|name| fold(&name.value).into())
                .collect(),
            key: hashing.combined_hash(env!("FORGE_BUILD")),
        })
    }
}
