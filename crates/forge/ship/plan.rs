//! Deciding whether a ship may go ahead, and reporting what it did.

use std::path::Path;

use anyhow::{Context, Result};
use source::{Code, Reported, Span, slashed};

use super::cache::Cache;
use super::commit::commit;
use super::owner::{Owner, find_owner};
use super::survey::Survey;
use super::target::ShipTarget;
use crate::render::artifacts::Artifacts;
use crate::report::Report;

/// What a ship did.
#[derive(Clone, Copy, Debug)]
pub struct Shipped {
    pub maps: usize,
    /// The area of all maps.
    pub cells: u64,
    /// Distinct tiles, summed over the atlases.
    pub tiles: usize,
    /// How many files were new or had changed.
    pub written: usize,
    /// How many files are no longer shipped.
    pub removed: usize,
}

/// A ship that may go ahead, and has written nothing yet.
pub(crate) struct Plan<'a> {
    artifacts: &'a Artifacts,
    target: &'a ShipTarget,
    cache: &'a Cache,
    survey: Survey<'a>,
    /// The words that follow a file's name in the message about its rescue.
    rescue_reason: &'static str,
}

impl<'a> Plan<'a> {
    /// Refuses if the folder is another project's, or if warnings are denied and a file would have
    /// to be rescued.
    pub(crate) fn new(
        artifacts: &'a Artifacts,
        target: &'a ShipTarget,
        cache: &'a Cache,
        report: &mut Report,
    ) -> Result<Result<Self, Reported>> {
        let out = &target.out;
        let span = artifacts.settings_span;
        let mut survey =
            Survey::new(&out.path, artifacts.files()).with_context(|| cannot_write(target))?;
        survey.mark_manifest_foreign_if_edited(cache);

        let rescue_reason = match find_owner(&target.root, &out.path, &survey, cache) {
            Owner::This => "is not as forge wrote it",
            Owner::Unknown => {
                survey.mark_all_foreign();
                "may be another project's"
            }
            Owner::Other(root) => return Ok(Err(report_other_owner(&root, target, span, report))),
        };

        if target.deny_warnings && survey.foreign_files().next().is_some() {
            for old in survey.foreign_files() {
                let message = format!("{}/{} {rescue_reason}", out.name, old.path);
                report
                    .diagnostics
                    .error(Code::Rescued, span, message)
                    .help("a ship without --deny-warnings moves it to rescued/");
            }
            return Ok(Err(Reported));
        }
        Ok(Ok(Self {
            artifacts,
            target,
            cache,
            survey,
            rescue_reason,
        }))
    }

    /// Writes the output folder, then the cache.
    pub(crate) fn carry_out(self, report: &mut Report) -> Result<Shipped> {
        let ShipTarget {
            out, work_folder, ..
        } = self.target;
        let rescues = commit(&self.survey, &out.path, work_folder)
            .with_context(|| cannot_write(self.target))?;
        for rescue in rescues {
            let message = format!(
                "{}/{} {}, and was moved to {}",
                out.name, rescue.file.path, self.rescue_reason, rescue.kept_path
            );
            let span = self.artifacts.settings_span;
            report.diagnostics.warning(Code::Rescued, span, message);
        }
        self.cache.save_if_changed(self.artifacts);

        let changes = &self.survey.changes;
        let written = changes.iter().filter(|change| change.new.is_some()).count();
        Ok(Shipped {
            maps: self.artifacts.map_count,
            cells: self.artifacts.cell_count,
            tiles: self.artifacts.tile_count(),
            written,
            removed: changes.len() - written,
        })
    }
}

fn cannot_write(target: &ShipTarget) -> String {
    format!("cannot write {}/", target.out.name)
}

fn report_other_owner(
    other_root: &Path,
    target: &ShipTarget,
    span: Span,
    report: &mut Report,
) -> Reported {
    let relative = pathdiff::diff_paths(other_root, &target.root);
    let message = format!(
        "{}/ is also the output folder of the project in {}/",
        target.out.name,
        slashed(relative.as_deref().unwrap_or(other_root))
    );
    report
        .diagnostics
        .error(Code::BadSpec, span, message)
        .help("each would delete the other's maps; give one of them another `out`")
        .reported()
}
