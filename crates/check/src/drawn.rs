//! How faults are told on maps that were drawn by hand.

use world::{Cell, Code, Faults, Severity};

use crate::names::Names;

/// Scripts move players in ways that such maps do not show, so what the search misses there is only a warning.
pub(crate) fn soften(names: &Names, faults: &mut Faults) {
    for fault in &mut faults.0 {
        let map = fault.map.as_ref().and_then(|name| names.position(name)).map(|at| names.maps[at]);
        let Some(map) = map.filter(|map| map.is_drawn) else { continue };
        fault.cells.iter_mut().for_each(|cell| *cell = *cell + map.origin);
        if matches!(fault.code, Code::UnreachableDoor | Code::UnreachableWarp | Code::UnreachableMap | Code::Trap) {
            fault.severity = Severity::Warning;
            if map.origin != Cell::default() && fault.code != Code::UnreachableMap {
                fault.note(format!(
                    "cells are counted here from the top left of what is drawn, which is {}",
                    map.origin
                ));
            }
        }
    }
}
