//! The two kinds of map that the gate reports on, one with errors and one with warnings.

use source::{Diagnostics, Severity};
use world::Map;

use crate::names::Names;

/// How strictly a map is judged. Each pass reports on the maps of one strictness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strictness {
    /// Maps with no scripts, so that forge knows every way in which a walker can move. Whatever cannot
    /// be reached there is an error.
    Strict,
    /// Maps on which a script may also move the walker. Whatever cannot be reached there is a warning.
    Scripted,
}

impl Strictness {
    pub(crate) fn of(map: &Map) -> Self {
        if map.policy.has_scripts {
            Self::Scripted
        } else {
            Self::Strict
        }
    }
}

/// Adds the diagnostics in `found` that are about scripted maps to `diagnostics`, as warnings. The rest
/// are dropped.
pub(crate) fn keep_as_warnings(
    names: &Names,
    mut found: Diagnostics,
    diagnostics: &mut Diagnostics,
) {
    found.retain(|diagnostic| {
        let map = diagnostic.map.as_ref().and_then(|name| names.map_id(name));
        map.is_some_and(|map| Strictness::of(names.maps[map]) == Strictness::Scripted)
    });
    for diagnostic in found.iter_mut() {
        diagnostic.severity = Severity::Warning;
    }
    diagnostics.append(found);
}
