//! The `no-effect` warning for a warp that guards only part of a mat, stair or lift, so that a walker
//! can use the rest. A warp is *guarded* if it has a lock, a `needs` condition or opening hours.

use runtime::{Cell, Side};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostics, fold};
use world::{Link, Map, Warp, WarpId};

/// Whether two links are written alike, spaces and letter case aside.
pub(super) fn is_same_link(a: &Link, b: &Link) -> bool {
    fold(&a.text.replace(' ', "")) == fold(&b.text.replace(' ', ""))
}

/// The warps before `first_of_plan` are the entries of `warps`, and the rest were made from the plan's
/// letters.
pub(super) fn warn_of_partial_guards(
    map: &Map,
    first_of_plan: WarpId,
    diagnostics: &mut Diagnostics,
) {
    let (written, of_plan) = map.warps.split_at(first_of_plan);
    let guarded: Vec<&Warp> = written
        .iter()
        .filter(|warp| warp.lock.is_some() || warp.needs.is_some() || warp.hours.is_some())
        .collect();
    if guarded.is_empty() {
        return;
    }
    let mut unguarded = FxHashMap::default();
    for warp in of_plan {
        for &cell in &warp.cells {
            unguarded.insert(cell, warp);
        }
    }
    for warp in guarded {
        let Some(cell) = unguarded_neighbour(warp, map, &unguarded) else {
            continue;
        };
        let subject = if warp.lock.is_some() {
            "this lock keeps"
        } else if warp.needs.is_some() {
            "this `needs` keeps"
        } else {
            "these hours keep"
        };
        let message = format!(
            "{subject} nobody out: the {} at {cell} leads the same way, and is open",
            map.terrain_name(cell)
        );
        diagnostics
            .warning(Code::NoEffect, map.source.span(warp.entry), message)
            .help("give the warp a `rect` that covers both")
            .on(&map.name, [cell]);
    }
}

/// A cell beside `warp` with the same letter, on which an unguarded warp has the same link.
fn unguarded_neighbour(warp: &Warp, map: &Map, unguarded: &FxHashMap<Cell, &Warp>) -> Option<Cell> {
    let letters: FxHashSet<u8> = warp.cells.iter().map(|cell| map.terrain[*cell]).collect();
    for cell in &warp.cells {
        for next in Side::ALL.map(|side| cell.toward(side)) {
            if let Some(other) = unguarded.get(&next)
                && is_same_link(&other.to, &warp.to)
                && letters.contains(&map.terrain[next])
            {
                return Some(next);
            }
        }
    }
    None
}
