//! The gate's verdict on a random world with a story, beside the player's.

use std::collections::BTreeMap;

use townforge::{Code, Compilation, Severity};

use super::difference::{Difference, require};
use crate::oracle::verdict::Verdict;

/// Fails on an error that no random world should earn.
pub(super) fn gate_verdict(
    compilation: &Compilation,
    files: &BTreeMap<String, String>,
) -> Result<Verdict, Difference> {
    let mut verdict = Verdict::default();
    for diagnostic in compilation.report.diagnostics() {
        let source = &compilation.report.sources()[diagnostic.span.file];
        let (number, _) = source.place(diagnostic.span.start);
        let file = files.get(source.path.as_str());
        let line = file.and_then(|file| file.lines().nth(number - 1));
        let id = match (
            line.and_then(|line| line.rsplit_once(" # ")),
            &diagnostic.map,
        ) {
            (Some((_, id)), _) => id.to_owned(),
            (None, Some(map)) => map.to_string(),
            (None, None) => source.path.clone(),
        };
        match diagnostic.code {
            Code::UnreachableDoor | Code::UnreachableWarp | Code::UnreachableMap => {
                verdict.unreachable.insert(id);
            }
            Code::Unwinnable => verdict.is_unwinnable = true,
            Code::Trap => verdict.has_trap = true,
            Code::NeverHappens => drop(verdict.never_happens.insert(id)),
            code => {
                let is_expected =
                    diagnostic.severity == Severity::Warning && code != Code::UnusedMap;
                require(
                    is_expected,
                    "another code",
                    &format!("{code} at {id}: {}", diagnostic.message),
                )?;
            }
        }
    }
    Ok(verdict)
}

pub(super) fn compare_verdicts(gate: &Verdict, player: &Verdict) -> Result<(), Difference> {
    let both = format!("the gate has {gate:?}, and the player {player:?}");
    let agree = |holds: bool, kind: &'static str| require(holds, kind, &both);
    let reaches_all = player.unreachable.is_empty();
    agree(gate.is_unwinnable == player.is_unwinnable, "unwinnable")?;
    // The gate names only the first of the warps that lie one behind another.
    agree(
        gate.unreachable.is_subset(&player.unreachable),
        "a false unreachable",
    )?;
    agree(
        reaches_all || !gate.unreachable.is_empty(),
        "a missed unreachable",
    )?;
    agree(player.has_trap || !gate.has_trap, "a false trap")?;
    // Other errors may hold back a trap.
    agree(
        gate.has_trap || !player.has_trap || !reaches_all,
        "a missed trap",
    )?;
    let (said, true_ones) = (&gate.never_happens, &player.never_happens);
    agree(said.is_subset(true_ones), "a false never-happens")?;
    if reaches_all && !player.is_unwinnable {
        agree(said == true_ones || gate.has_trap, "a missed never-happens")
    } else {
        agree(said.is_empty(), "a never-happens beside an error")
    }
}
