//! What compiling a project gives, whether or not it passes.

use std::sync::Arc;

use check::{Route, Rules};
use source::Reported;
use world::Map;

use super::checked_world::CheckedWorld;
use super::project_maps::ProjectMaps;
use super::setup::Setup;
use crate::report::Report;

/// A project as it was read, laid out and checked.
#[derive(Debug)]
pub struct Compilation {
    /// The errors and warnings.
    pub report: Report,
    /// The world, unless the report has an error. With [`keep_traps`](crate::CompileOptions::keep_traps), a
    /// trap does not count as an error here.
    pub world: Result<CheckedWorld, Reported>,
    /// Kept even if there are errors, since previews mark the errors on the maps.
    pub(crate) maps: Arc<ProjectMaps>,
    pub(crate) setup: Setup,
    /// `None` if an error in the kit or the settings has kept the gate from running.
    pub(super) rules: Option<Rules>,
}

impl Compilation {
    /// Every map that was checked: forge's own in order of name, then the imported ones.
    pub fn maps(&self) -> Vec<&Map> {
        self.maps.all().into()
    }

    /// One play from the start to `destination`, or to the goal if that is `None`. The error says why there
    /// is no such play.
    pub fn route(&self, destination: Option<&str>) -> Result<Route, String> {
        let rules = self.rules.as_ref().ok_or("the kit has an error")?;
        check::route(&self.maps.all(), rules, destination)
    }

    /// A play into each of the first few traps. Its last step is the one that cannot be undone.
    pub fn traps(&self) -> Vec<Route> {
        match &self.rules {
            Some(rules) => check::trap_routes(&self.maps.all(), rules),
            None => Vec::new(),
        }
    }
}
