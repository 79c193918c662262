//! The last phase: bringing the output folder in line with the artifacts, without losing anything
//! of the user's.
//!
//! 1. `lock` waits for any other ship of the project.
//! 2. `survey` compares the folder with the artifacts.
//! 3. `plan` asks `owner` which project the folder belongs to, and may refuse.
//! 4. `commit` writes the new files into `staging`, rescues what is not forge's, and has `moves`
//!    put the files in place.
//! 5. `cache` remembers what was shipped.

pub(crate) mod cache;
mod change;
mod commit;
pub(crate) mod differences;
mod listing;
pub(crate) mod lock;
mod moves;
mod owner;
pub(crate) mod plan;
pub(crate) mod staging;
mod survey;
pub(crate) mod target;

use anyhow::Result;
use source::Reported;

use self::cache::Cache;
use self::lock::ShipLock;
use self::plan::{Plan, Shipped};
use self::target::ShipTarget;
use crate::render::artifacts::Artifacts;
use crate::report::Report;

/// Writes the artifacts that differ from what is in the output folder, and removes the files that are no
/// longer shipped. A file that is not exactly as forge wrote it is rescued first, with a warning.
///
/// `report` must be that of the compilation that the artifacts came from. The outer error means that
/// reading or writing the disk failed. The inner one means that the ship was refused, and the output folder
/// left as it was.
pub fn ship(
    artifacts: &Artifacts,
    target: &ShipTarget,
    report: &mut Report,
) -> Result<Result<Shipped, Reported>> {
    let _lock = ShipLock::wait(&target.work_folder)?;
    let cache = Cache::load(target);
    match Plan::new(artifacts, target, &cache, report)? {
        Ok(plan) => Ok(Ok(plan.carry_out(report)?)),
        Err(reported) => Ok(Err(reported)),
    }
}
