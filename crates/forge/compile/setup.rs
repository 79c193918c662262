//! What all of a project's maps share: the settings and the kit.

use std::io;
use std::sync::Arc;

use kit::Kit;
use reader::Field;
use source::{Files, Reported, Source, Span, Spanned};
use world::Story;

use super::options::{CompileOptions, OutputOptions};
use super::out_folder::OutFolder;
use super::settings::{SETTINGS_FILE, Settings};
use super::story;
use crate::files::built_in::BuiltInKits;
use crate::files::hashing::HashingFiles;
use crate::files::project_files::ProjectFiles;
use crate::report::Report;

#[derive(Debug)]
pub(crate) struct Setup {
    /// The defaults, if `forge.toml` cannot be parsed.
    pub settings: Settings,
    /// The top of `forge.toml`, where a message about the whole project points.
    pub span: Span,
    /// An `Err` if the kit has an error, or if an error in `forge.toml` hides which kit is meant.
    pub kit: Result<Arc<Kit>, Reported>,
    /// Empty if `kit` is an `Err`.
    pub story: Arc<Story>,
    pub out: OutFolder,
    pub output: OutputOptions,
    /// A hash of forge's own version, the settings and the kit.
    pub key: String,
}

impl Setup {
    pub(crate) fn read(
        files: &dyn ProjectFiles,
        options: &CompileOptions,
        report: &mut Report,
    ) -> io::Result<Self> {
        let hashing = HashingFiles::new(files);
        let source = Source::load(&hashing, &files.spelling(SETTINGS_FILE))?;
        let span = Span::top(report.sources.add(source));

        let parsed = reader::read::<Settings>(&report.sources, span.file, &mut report.diagnostics);
        let kit = match &parsed {
            Some(settings) => load_kit(&settings.value.kit, span, &hashing, report)?,
            None => Err(Reported),
        };
        let settings = parsed.map(|parsed| parsed.value).unwrap_or_default();

        let story = match &kit {
            Ok(kit) => story::resolve(
                &settings.story_spec(),
                &kit.catalog,
                &mut report.diagnostics,
            ),
            Err(Reported) => Story::default(),
        };
        let out = match &options.out {
            Some(path) => OutFolder::at(path),
            None => {
                let out = OutFolder::from_settings(&settings, files);
                let out_span = settings.out.span().unwrap_or(span);
                out.validate(files, out_span, &mut report.diagnostics);
                out
            }
        };
        let output = settings.output_options(&mut report.diagnostics);
        report.sort();
        Ok(Self {
            settings,
            span,
            kit,
            story: Arc::new(story),
            out,
            output,
            key: hashing.combined_hash(env!("FORGE_BUILD")),
        })
    }
}

fn load_kit(
    name: &Field<String>,
    settings_span: Span,
    files: &dyn Files,
    report: &mut Report,
) -> io::Result<Result<Arc<Kit>, Reported>> {
    if name.is_bad() {
        return Ok(Err(Reported));
    }
    let default_name = Spanned::new(BuiltInKits::DEFAULT.to_owned(), settings_span);
    let kit = kit::load(
        name.spanned().unwrap_or(&default_name),
        files,
        &BuiltInKits,
        &mut report.sources,
        &mut report.diagnostics,
    )?;
    Ok(kit.map(Arc::new))
}
