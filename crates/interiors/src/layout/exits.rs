//! The ways out of an interior, and the spots that are derived from them.
//!
//! Each stair, lift and mat letter of the plan gets a warp by default. An entry of the spec's `warps`
//! on the same cell *replaces* that default warp.

use composer::{MapBuilder, SharedEntries, WrittenWarps, add_derived_spot, add_warps};
use indexmap::IndexMap;
use reader::{Field, List};
use runtime::{Cell, Side, When};
use source::{Code, Diagnostics, Named, Reported, Span, Spanned};
use world::{Link, Map, Spot, Warp, WarpKind, can_both_hold};

use super::exit_lints::{is_same_link, warn_of_partial_guards};
use super::plan::PlanSource;
use crate::placed::letters::{LIFT, MAT, STAIR_DOWN, STAIR_UP, is_stair_or_lift};
use crate::spec::interior::InteriorSpec;

/// The name of the spot at the foot of the first stair.
const STAIRS_SPOT: &str = "stairs";

/// Adds the entries of `warps`, then a warp for each stair, lift and mat of the plan that no entry
/// replaces.
pub(super) fn add_exits(
    builder: &mut MapBuilder,
    spec: &InteriorSpec,
    entries: &SharedEntries,
    plan: PlanSource,
    diagnostics: &mut Diagnostics,
) {
    let replaced = add_warps(builder, entries, diagnostics);
    let map = &mut builder.map;
    let up = FloorKey::stair("up", STAIR_UP, &spec.up);
    let down = FloorKey::stair("down", STAIR_DOWN, &spec.down);
    let lift = FloorKey::lift(&spec.lift);
    resolve_lift_warps(map, &lift, diagnostics);

    let first_of_plan = map.warps.next_key();
    for key in [up, down, lift] {
        add_floor_warps(map, &key, &replaced, plan, diagnostics);
    }
    add_mats(map, &replaced, plan);
    warn_of_partial_guards(map, first_of_plan, diagnostics);
    add_exit_spots(map, plan);
}

/// One of the keys `up`, `down` and `lift`, and the plan letter whose cells lead where the key says.
struct FloorKey {
    name: &'static str,
    letter: u8,
    kind: WarpKind,
    /// `None` if the key names no floor.
    link: Option<Link>,
    has_error: bool,
}

impl FloorKey {
    fn stair(name: &'static str, letter: u8, key: &Field<String>) -> Self {
        Self {
            name,
            letter,
            kind: WarpKind::Stair,
            link: key.spanned().map(Link::floor),
            has_error: key.is_bad(),
        }
    }

    fn lift(key: &List<String>) -> Self {
        // A floor that is listed twice is offered once.
        let floors: Named<&Spanned<String>> =
            key.entries().map(|floor| (&floor.value, floor)).collect();
        let floors: Vec<_> = floors.values().copied().cloned().collect();
        let link = match key.span() {
            Some(span) if !floors.is_empty() => Some(Link::lift(floors, span)),
            _ => None,
        };
        Self {
            name: "lift",
            letter: LIFT,
            kind: WarpKind::Lift,
            link,
            has_error: key.has_gaps(),
        }
    }

    /// The key's link. If the key names no floor, this fails with an error at `span`, which is the
    /// letter or the warp that needs the link.
    fn required_link(&self, span: Span, diagnostics: &mut Diagnostics) -> Result<Link, Reported> {
        match &self.link {
            Some(link) => Ok(link.clone()),
            None if self.has_error => Err(Reported),
            None => {
                let message = format!("this `{}` leads nowhere", char::from(self.letter));
                Err(diagnostics
                    .error(Code::BadSpec, span, message)
                    .help(format!("say where with the key `{}`", self.name))
                    .reported())
            }
        }
    }
}

/// Turns each entry of `warps` with `to = "lift"` into a lift warp, which keeps the entry's lock, hours
/// and so on.
fn resolve_lift_warps(map: &mut Map, lift: &FloorKey, diagnostics: &mut Diagnostics) {
    for mut warp in std::mem::take(&mut map.warps) {
        if warp.to.says_lift() && turn_into_lift(&mut warp, map, lift, diagnostics).is_err() {
            map.source.unknowns.warps = true;
        } else {
            map.warps.push(warp);
        }
    }
}

fn turn_into_lift(
    warp: &mut Warp,
    map: &Map,
    lift: &FloorKey,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let span = warp.to.span;
    if warp.cells.iter().any(|cell| map.terrain[*cell] != LIFT) {
        let message = "`lift` works only on a lift `L` of the plan";
        return Err(diagnostics
            .error(Code::UnknownDestination, span, message)
            .reported());
    }
    let link = lift.required_link(map.source.span(warp.entry), diagnostics)?;
    warp.kind = WarpKind::Lift;
    warp.to = Link { span, ..link };
    warp.facing.get_or_insert(Side::South);
    Ok(())
}

/// Gives a warp to each cell of a key's letter.
fn add_floor_warps(
    map: &mut Map,
    key: &FloorKey,
    replaced: &WrittenWarps,
    plan: PlanSource,
    diagnostics: &mut Diagnostics,
) {
    map.source.unknowns.warps |= key.has_error;
    let cells: Vec<Cell> = map.terrain.find(|letter| letter == key.letter).collect();
    if check_key_is_used(map, key, &cells, replaced, diagnostics).is_err() {
        map.source.unknowns.warps = true;
    }
    for cell in cells {
        let when = replaced.when_vacant(cell);
        // A letter that an entry of `warps` replaces some of the time needs no link of its own.
        if never_holds(&when) || (when.is_some() && key.link.is_none()) {
            continue;
        }
        let Ok(link) = key.required_link(plan.span(cell), diagnostics) else {
            map.source.unknowns.warps = true;
            return;
        };
        add_plan_warp(map, key.kind.clone(), vec![cell], link, when, plan);
    }
}

/// Reports an error if the key is set but its letter is on no `cells`, and a warning if `warps`
/// replaces all of those cells.
fn check_key_is_used(
    map: &Map,
    key: &FloorKey,
    cells: &[Cell],
    replaced: &WrittenWarps,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let Some(link) = &key.link else { return Ok(()) };
    // An inherited key is not reported, since the child may have a plan of its own that does not use it.
    if link.span.file != map.source.file {
        return Ok(());
    }
    let name = key.name;
    let letter = char::from(key.letter);
    if cells.is_empty() {
        let message = format!("`{name}` is set, but the plan has no `{letter}`");
        return Err(diagnostics
            .error(Code::BadPlan, link.span, message)
            .reported());
    }
    if cells
        .iter()
        .all(|cell| never_holds(&replaced.when_vacant(*cell)))
        && !map.warps.iter().any(|warp| is_same_link(&warp.to, link))
    {
        let message = format!(
            "`warps` replaces every `{letter}` and leads elsewhere, so `{name}` has no effect"
        );
        diagnostics.warning(Code::NoEffect, link.span, message);
    }
    Ok(())
}

/// Whether no state of the story makes a condition hold.
fn never_holds(when: &When) -> bool {
    !can_both_hold(when, &None)
}

/// Cells of mat that touch are one warp, unless `warps` replaces them under different conditions.
fn add_mats(map: &mut Map, replaced: &WrittenWarps, plan: PlanSource) {
    for mat in map.terrain.connected_parts(|letter| letter == MAT) {
        let mut cells_by_when: IndexMap<When, Vec<Cell>> = IndexMap::new();
        for cell in mat {
            cells_by_when
                .entry(replaced.when_vacant(cell))
                .or_default()
                .push(cell);
        }
        for (when, cells) in cells_by_when {
            if !never_holds(&when) {
                let link = Link::leave(plan.span(cells[0]));
                add_plan_warp(map, WarpKind::Mat, cells, link, when, plan);
            }
        }
    }
}

/// The warp's entry is the letter on the first of its `cells`.
fn add_plan_warp(
    map: &mut Map,
    kind: WarpKind,
    cells: Vec<Cell>,
    link: Link,
    when: When,
    plan: PlanSource,
) {
    let entry = plan.record(cells[0], &mut map.source);
    let mut warp = Warp::new(kind, cells, link, entry);
    warp.facing = Some(Side::South);
    warp.when = when;
    map.warps.push(warp);
}

/// Adds the spots `arrival` and `stairs`. `arrival` is just north of the first mat, or else at the foot
/// of the first stair or lift.
fn add_exit_spots(map: &mut Map, plan: PlanSource) {
    if let Some(mat) = first_cell(map, |letter| letter == MAT) {
        add_spot_beside(map, Spot::ARRIVAL, mat, Side::North, plan);
    } else if let Some(way_in) = first_cell(map, is_stair_or_lift) {
        add_spot_beside(map, Spot::ARRIVAL, way_in, Side::South, plan);
    }
    if let Some(stair) = first_cell(map, |letter| matches!(letter, STAIR_UP | STAIR_DOWN)) {
        add_spot_beside(map, STAIRS_SPOT, stair, Side::South, plan);
    }
}

fn first_cell(map: &Map, is_wanted: impl Fn(u8) -> bool) -> Option<Cell> {
    map.terrain.find(is_wanted).next()
}

fn add_spot_beside(map: &mut Map, name: &str, cell: Cell, side: Side, plan: PlanSource) {
    let entry = plan.record(cell, &mut map.source);
    add_derived_spot(map, name, Some(cell.toward(side)), entry);
}
