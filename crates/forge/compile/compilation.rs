//! What compiling a project gives, whether or not it passes.

use std::sync::Arc;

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
    /// The world, unless the report has an error. [Traps](crate::CompileOptions::keep_traps) may be
    /// excused.
    pub world: Result<CheckedWorld, Reported>,
    /// Kept even if there are errors, since previews draw those on the maps.
    pub(crate) maps: Arc<ProjectMaps>,
    pub(crate) setup: Setup,
}

impl Compilation {
    /// Every map that was checked: forge's own in order of name, then the imported ones.
    pub fn maps(&self) -> Vec<&Map> {
        self.maps.all().into()
    }
}
