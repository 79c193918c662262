//! Bringing the output folder in line with an [`Output`], without losing anything of the user's.

mod commit;
mod survey;

use anyhow::{Context, Result};
use world::Code;

use crate::Build;
use crate::output::Output;
use survey::Survey;

/// Where new files are written before they are moved into place. It is inside the output folder so as to be on
/// the same disk, and is gone when a ship ends.
const STAGING: &str = ".staging";
/// In the staging folder: every file that a ship which was killed may have left, with its hashes.
const JOURNAL: &str = "journal.json";

/// What a ship did.
#[derive(Clone, Copy, Debug)]
pub struct Shipped {
    pub maps: usize,
    pub cells: u64,
    /// Distinct tiles, summed over the atlases.
    pub tiles: usize,
    pub written: usize,
    pub removed: usize,
}

/// Nothing is written if warnings are denied and a file would have to be rescued.
pub(crate) fn write(output: &Output, build: &mut Build, denies_warnings: bool) -> Result<Option<Shipped>> {
    let failed = || format!("cannot write {}/", build.out_name);
    let survey = Survey::new(&build.out, output).with_context(failed)?;
    if denies_warnings && survey.foreign().next().is_some() {
        for old in survey.foreign() {
            let message = format!("{}/{} is not as forge wrote it", build.out_name, old.path);
            build
                .report
                .faults
                .error(Code::Rescued, build.top, message)
                .help("a ship without --deny-warnings moves it to rescued/");
        }
        return Ok(None);
    }
    let rescued = commit::commit(&survey, &build.out, &build.home).with_context(failed)?;
    for (path, kept) in rescued {
        let message = format!("{}/{path} is not as forge wrote it, and was moved to {kept}", build.out_name);
        build.report.faults.warning(Code::Rescued, build.top, message);
    }
    let written = survey.changes.iter().filter(|change| change.new.is_some()).count();
    Ok(Some(Shipped {
        maps: build.maps.shipping.len(),
        cells: output.cells,
        tiles: output.tiles,
        written,
        removed: survey.changes.len() - written,
    }))
}

/// Each file that a ship would change, and how.
pub(crate) fn differences(output: &Output, build: &Build) -> Result<Vec<String>> {
    let survey = Survey::new(&build.out, output).with_context(|| format!("cannot read {}/", build.out_name))?;
    let changes = survey.changes.iter().map(|change| match (&change.old, change.new) {
        (None, _) => (&*change.path, "is missing"),
        (_, None) => (&*change.path, "is no longer shipped"),
        _ => (&*change.path, "differs"),
    });
    let changes = changes.chain(survey.interrupted.then_some((STAGING, "was left by a ship that did not finish")));
    Ok(changes.map(|(path, how)| format!("{}/{path} {how}", build.out_name)).collect())
}
