//! Letting a world through the gate with its traps, so that they can be played.

use check::Rules;
use source::{Code, Diagnostics, Severity};
use world::Maps;

/// The lint `trap`, made a warning for as long as the gate runs.
pub(super) struct LoweredTraps {
    /// The severity that the project's `[lints]` gives to `trap`, if any.
    chosen: Option<Severity>,
}

impl LoweredTraps {
    /// Makes the lint a warning in `rules`, unless the project has turned it off.
    pub(super) fn new(rules: &mut Rules) -> Self {
        for (code, level) in &mut rules.levels {
            if *code == Code::Trap {
                let chosen = *level;
                if chosen.is_some() {
                    *level = Some(Severity::Warning);
                }
                return Self { chosen };
            }
        }
        rules.levels.push((Code::Trap, Some(Severity::Warning)));
        Self { chosen: None }
    }

    /// Gives each trap the severity that it has in any other command.
    pub(super) fn restore(self, maps: &Maps, diagnostics: &mut Diagnostics) {
        for trap in diagnostics.iter_mut() {
            if trap.code != Code::Trap {
                continue;
            }
            let map = maps.iter().find(|map| trap.map.as_ref() == Some(&map.name));
            trap.severity = match self.chosen {
                Some(severity) => severity,
                // A script that forge cannot see may lead out of the trap.
                None if map.is_some_and(|map| map.policy.has_scripts) => Severity::Warning,
                None => Severity::Error,
            };
        }
    }
}
