//! A project on the disk, taken through the phases.

pub(crate) mod build;
mod depfile;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kit::LintCounts;
use source::{Reported, Spanned};

use self::build::Build;
use crate::compile::compile;
use crate::compile::kit_loader::KitLoader;
use crate::compile::options::CompileOptions;
use crate::compile::settings::{SETTINGS_FILE, Settings};
use crate::compile::setup::Basis;
use crate::files::built_in::BuiltInKits;
use crate::files::disk::{Disk, locate};
use crate::preview::kit::preview_kit;
use crate::preview::maps::PreviewOptions;
use crate::progress::{Progress, ignore_progress};
use crate::render::artifacts::{Artifacts, GroupCache, NoCache};
use crate::render::render_with_cache;
use crate::report::Report;
use crate::ship::cache::Cache;
use crate::ship::differences::{Difference, differences};
use crate::ship::lock::ShipLock;
use crate::ship::plan::{Plan, Shipped};
use crate::ship::target::ShipTarget;
use crate::tools::eject::NewKitFolder;

/// A folder with a `forge.toml`.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// Where `preview`, `rescued` and `.forge` go.
    work_folder: PathBuf,
    options: CompileOptions,
    progress: Progress,
    /// The kit to preview or eject, if not that of `forge.toml`.
    kit: Option<String>,
}

impl Project {
    /// The project whose `forge.toml` is in `folder` or the nearest folder above it.
    pub fn find(folder: &Path) -> Result<Self> {
        let start = dunce::canonicalize(folder)
            .with_context(|| format!("cannot open {}", folder.display()))?;
        let root = start
            .ancestors()
            .find(|folder| locate(folder, SETTINGS_FILE).is_file());
        let Some(root) = root else {
            bail!(
                "there is no {SETTINGS_FILE} in {} or above it; `forge init` starts a project",
                start.display()
            );
        };
        Ok(Self {
            root: root.to_owned(),
            work_folder: root.to_owned(),
            options: CompileOptions::default(),
            progress: ignore_progress,
            kit: None,
        })
    }

    /// Ships into `out`, whatever `forge.toml` says, and keeps previews, rescued files and the cache
    /// in `work_folder`.
    pub fn with_out(mut self, out: &Path, work_folder: &Path) -> Self {
        self.options.out = Some(out.to_owned());
        self.work_folder = work_folder.to_owned();
        self
    }

    /// Whether a warning counts as an error, and so stops a ship.
    pub fn deny_warnings(mut self, deny_warnings: bool) -> Self {
        self.options.deny_warnings = deny_warnings;
        self
    }

    /// Sets the callback that is told the progress of drawing, which on a large world takes a while.
    pub fn with_progress(mut self, progress: Progress) -> Self {
        self.progress = progress;
        self
    }

    /// Makes [`preview_kit`](Self::preview_kit) and [`eject_kit`](Self::eject_kit) take another kit than that of
    /// `forge.toml`.
    pub fn with_kit(mut self, name: &str) -> Self {
        self.kit = Some(name.to_owned());
        self
    }

    /// The folder of `forge.toml`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads, lays out and checks everything. It renders and writes nothing.
    pub fn check(&self) -> Result<Build> {
        self.check_with(&self.options)
    }

    /// As [`check`](Self::check), but a world whose only errors are traps is kept, to be played.
    pub fn check_for_play(&self) -> Result<Build> {
        self.check_with(&CompileOptions {
            keep_traps: true,
            ..self.options.clone()
        })
    }

    fn check_with(&self, options: &CompileOptions) -> Result<Build> {
        let disk = Disk::new(&self.root);
        let compilation = compile(&disk, options)?;
        let target = ShipTarget {
            root: self.root.clone(),
            work_folder: self.work_folder.clone(),
            out: compilation.setup.out.clone(),
            deny_warnings: self.options.deny_warnings,
        };
        Ok(Build {
            compilation,
            inputs: disk.into_inputs(),
            target,
            progress: self.progress,
        })
    }

    /// Checks everything, and writes the output folder only if there is no error.
    pub fn ship(&self) -> Result<(Build, Option<Shipped>)> {
        self.ship_after(|_| Ok(()))
    }

    /// Ships, unless `before_writing` fails. The callback is called only if the world has no error.
    pub fn ship_after(
        &self,
        before_writing: impl FnOnce(&Build) -> Result<()>,
    ) -> Result<(Build, Option<Shipped>)> {
        // The lock is taken before the specs are read, so that when two ships run at once, the one that
        // read the newer specs finishes last.
        let _lock = ShipLock::wait(&self.work_folder)?;
        let mut build = self.check()?;
        let target = build.target.clone();

        let cache = Cache::load(&target);
        let Ok(artifacts) = self.render(&mut build, &cache)? else {
            return Ok((build, None));
        };
        let Ok(plan) = Plan::new(&artifacts, &target, &cache, build.report_mut())? else {
            return Ok((build, None));
        };
        before_writing(&build)?;
        let shipped = plan.carry_out(build.report_mut())?;
        Ok((build, Some(shipped)))
    }

    /// Checks everything and, if there is no error, lists the files that a ship would change. It
    /// writes nothing.
    pub fn compare(&self) -> Result<(Build, Option<Vec<Difference>>)> {
        let mut build = self.check()?;
        let Ok(artifacts) = self.render(&mut build, &NoCache)? else {
            return Ok((build, None));
        };
        let differences = differences(&artifacts, &build.target.out)?;
        Ok((build, Some(differences)))
    }

    /// As [`compare`](Self::compare), with a sentence for each file.
    pub fn differences(&self) -> Result<(Build, Option<Vec<String>>)> {
        let (build, differences) = self.compare()?;
        let sentences = differences.map(|all| all.iter().map(Difference::to_string).collect());
        Ok((build, sentences))
    }

    /// Lints the kit alone and, if it can be read, draws its contact sheet and a sample street.
    /// Gives the pictures' paths.
    pub fn preview_kit(
        &self,
        options: PreviewOptions,
    ) -> Result<(Report, LintCounts, Vec<String>)> {
        let mut report = Report::default();
        let disk = Disk::new(&self.root);
        let mut basis = Basis::read(&disk, &disk, self.kit.as_deref(), &mut report)?;
        let Ok(kits) = &mut basis.kits else {
            return Ok((report, LintCounts::default(), Vec::new()));
        };
        let mut kit = kits.main().clone();
        if let Some(season) = &options.season {
            let name = Spanned::new(season.clone(), basis.span);
            KitLoader::new(kits, &disk, &mut report.sources).asked_season(
                &kit,
                &name,
                &mut report.diagnostics,
            )?;
            let Some(in_season) = kits.get_season(&kit.catalog.name, season) else {
                return Ok((report, LintCounts::default(), Vec::new()));
            };
            kit = in_season.clone();
        }
        let counts = kit::lint_kit(&kit, &mut report.diagnostics);
        apply_lint_levels(&basis.settings, &mut report);
        report.sort();
        let paths = preview_kit(&kit, &options, &self.work_folder, basis.span, &mut report)?;
        Ok((report, counts, paths))
    }

    /// Writes the kit, if it has no error, as PNGs into the new folder `kits/NAME`. Gives the number of
    /// files written.
    pub fn eject_kit(&self, name: &str) -> Result<(Report, Option<usize>)> {
        let folder = NewKitFolder::new(&self.root, name)?;
        let mut report = Report::default();
        let disk = Disk::new(&self.root);
        let basis = Basis::read(&disk, &disk, self.kit.as_deref(), &mut report)?;
        apply_lint_levels(&basis.settings, &mut report);
        let Ok(kits) = &basis.kits else {
            return Ok((report, None));
        };
        let kit = kits.main();
        let Ok(mut files) = kit::eject_seasons(kit, &disk, &BuiltInKits, &mut report.sources)?
        else {
            return Ok((report, None));
        };
        files.extend(kit::eject(kit)?);
        let file_count = folder.write(&files)?;
        Ok((report, Some(file_count)))
    }

    fn render(
        &self,
        build: &mut Build,
        cache: &dyn GroupCache,
    ) -> Result<Result<Artifacts, Reported>> {
        let compilation = &mut build.compilation;
        match &compilation.world {
            Ok(world) => render_with_cache(world, cache, self.progress, &mut compilation.report),
            Err(reported) => Ok(Err(*reported)),
        }
    }
}

/// Applies `[lints]` in a command that does not run the gate. In other commands the gate applies them.
fn apply_lint_levels(settings: &Settings, report: &mut Report) {
    let levels = settings.lint_levels(&mut report.diagnostics);
    report.diagnostics.apply(&levels);
}
