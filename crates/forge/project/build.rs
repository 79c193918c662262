//! A compilation of a project on the disk.

use std::path::{Path, PathBuf};

use anyhow::Result;
use runtime::MapKind;
use source::Spanned;
use world::Map;

use super::depfile;
use crate::compile::compilation::Compilation;
use crate::compile::kit_loader::KitLoader;
use crate::files::disk::Disk;
use crate::files::inputs::Inputs;
use crate::preview::maps::{
    PreviewOptions, kits_in_season, preview_maps, select_maps, select_stage,
};
use crate::progress::Progress;
use crate::report::Report;
use crate::ship::target::ShipTarget;

/// A [`Compilation`], with the places on the disk that it was read from and that it writes to.
#[derive(Debug)]
pub struct Build {
    pub(super) compilation: Compilation,
    pub(super) inputs: Inputs,
    pub(super) target: ShipTarget,
    pub(super) progress: Progress,
}

impl Build {
    /// The errors and warnings.
    pub fn report(&self) -> &Report {
        &self.compilation.report
    }

    pub(super) fn report_mut(&mut self) -> &mut Report {
        &mut self.compilation.report
    }

    /// The files and folders that the result depends on.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The compilation alone, for running the later phases by hand.
    pub fn into_compilation(self) -> Compilation {
        self.compilation
    }

    /// Every map that was checked: forge's own in order of name, then the imported ones.
    pub fn maps(&self) -> Vec<&Map> {
        self.compilation.maps()
    }

    /// How many maps were checked.
    pub fn map_count(&self) -> usize {
        self.maps().len()
    }

    /// How many doors, stairs, lifts, mats and warps were checked.
    pub fn warp_count(&self) -> usize {
        let warps = self.maps().into_iter().flat_map(|map| &map.warps);
        warps.filter(|warp| !warp.is_ignored()).count()
    }

    /// The file that a ship writes last.
    pub fn manifest_path(&self) -> PathBuf {
        self.target.out.path.join(export::path::MANIFEST)
    }

    /// Writes into `file` a rule for Make and Ninja that makes the manifest depend on every input,
    /// with paths from the current folder. It fails rather than replace anything but such a rule.
    pub fn write_depfile(&self, file: &Path) -> Result<()> {
        depfile::write(file, &self.inputs, &self.target.out.path)
    }

    /// Fails if [`preview`](Self::preview) would not know one of `names`, or the stage or the season that
    /// `options` ask for.
    pub fn can_preview(
        &self,
        kind: Option<MapKind>,
        names: &[String],
        options: &PreviewOptions,
    ) -> Result<()> {
        let subjects = select_maps(&self.compilation.maps, kind, names)?;
        let setup = &self.compilation.setup;
        select_stage(&subjects, setup, options)?;
        if let (Ok(kits), Some(season)) = (&setup.kits, &options.season) {
            kits_in_season(&subjects, kits, season)?;
        }
        Ok(())
    }

    /// Draws the maps that are named, or else every map of a kind, even if they have errors. Gives
    /// the pictures' paths.
    pub fn preview(
        &mut self,
        kind: Option<MapKind>,
        names: &[String],
        options: PreviewOptions,
    ) -> Result<Vec<String>> {
        let compilation = &mut self.compilation;
        let subjects = select_maps(&compilation.maps, kind, names)?;
        // The season need not be one that the project ships.
        if let (Ok(kits), Some(season)) = (&mut compilation.setup.kits, &options.season) {
            let season = Spanned::new(season.clone(), compilation.setup.span);
            let (disk, report) = (Disk::new(&self.target.root), &mut compilation.report);
            for kit in kits_in_season(&subjects, kits, &season.value)? {
                KitLoader::new(kits, &disk, &mut report.sources).asked_season(
                    &kit,
                    &season,
                    &mut report.diagnostics,
                )?;
            }
        }
        preview_maps(
            &subjects,
            &compilation.setup,
            &options,
            &self.target.work_folder,
            self.progress,
            &mut compilation.report,
        )
    }
}
