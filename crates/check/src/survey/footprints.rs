//! The errors `overlap` and `bad-ground`: whether each object has its cells to itself, and stands on
//! ground that suits it.

use runtime::{Cell, Legend, MapKind, When};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics};
use world::{
    ChangingGround, Claims, ConditionId, EntryId, Map, Object, ObjectId, ObjectRole, Warp, WarpId,
    WarpKind, condition_text,
};

use super::blockers::Blockers;
use super::footing::{bad_footing, room_help};

const NEED_NOT_BE_SOLID: &str =
    "if it is meant to be there, leave out `solid`: that cell is blocked anyway";
const NOT_THEN: &str = "give it a `when` that is false then";

/// The objects and warps that an error shows to be in the wrong place. The user must move them anyway,
/// so whatever they block is not reported as well.
#[derive(Debug, Default)]
pub(crate) struct Misplaced {
    /// The entries of objects that overlap or stand on bad ground.
    pub entries: FxHashSet<EntryId>,
    /// The warps that are off the map, are covered, or are the door of such an object.
    pub warps: FxHashSet<WarpId>,
}

pub(super) fn check_footprints(map: &Map, diagnostics: &mut Diagnostics) -> Misplaced {
    let mut check = FootprintCheck {
        map,
        owners: Blockers::empty(map.size()),
        claims: Claims::new(),
        ground: map.changing_ground(),
        contested: FxHashSet::default(),
        overlapping: FxHashSet::default(),
        misplaced: Misplaced::default(),
        diagnostics,
    };
    if !map.floors.is_empty() {
        check.check_buildings_with_floors();
    }
    for (id, object) in placed_by_user(map) {
        check.claim_cells(id, object, object.own_cells());
    }
    for (id, warp) in map.warps.iter_enumerated() {
        check.check_warp(id, warp);
    }
    if !map.source.unknowns.ground {
        check.check_ground();
    }
    check.misplaced
}

/// The objects that can be in the wrong place: those that take up room, and that the user placed.
/// Borders and scatter are placed by forge, which keeps them clear.
fn placed_by_user(map: &Map) -> impl Iterator<Item = (ObjectId, &Object)> {
    map.objects
        .iter_enumerated()
        .filter(|(_, object)| !matches!(object.role, ObjectRole::Filler | ObjectRole::Loose))
}

struct FootprintCheck<'a> {
    map: &'a Map,
    /// The first object without a `when` whose footprint has each cell.
    owners: Blockers,
    /// The objects with a `when` on each cell.
    claims: Claims<ObjectId>,
    /// The cells of each overlap that depends on the story. The map's collision does not show those
    /// overlaps.
    contested: FxHashSet<Cell>,
    /// The entries for which an `overlap` has been reported. Each gets one at most.
    overlapping: FxHashSet<EntryId>,
    ground: ChangingGround<'a>,
    misplaced: Misplaced,
    diagnostics: &'a mut Diagnostics,
}

impl FootprintCheck<'_> {
    /// The interned id of an entry's `when`. `None` if the entry has no `when`, and no object so far
    /// has had a `when` either.
    fn condition_id(&mut self, when: &When) -> Option<ConditionId> {
        if when.is_none() && self.claims.is_empty() {
            return None;
        }
        Some(self.claims.intern(when))
    }

    /// An object that can be on `cell` at the same time as a new object or warp, whose `when` has the
    /// id `newcomer`.
    fn rival(&mut self, cell: Cell, newcomer: Option<ConditionId>) -> Option<ObjectId> {
        let Some(newcomer) = newcomer else {
            return self.owners.at(cell);
        };
        match self.owners.at(cell) {
            Some(owner) if self.claims.is_possible(newcomer) => Some(owner),
            _ => self.claims.rival(cell, newcomer),
        }
    }

    /// A floor is not its building's own, so that props may stand there. No other building may.
    fn check_buildings_with_floors(&mut self) {
        let map = self.map;
        let with_floor: FxHashSet<ObjectId> =
            map.floors.iter().map(|floor| floor.building).collect();
        for (id, object) in placed_by_user(map) {
            if with_floor.contains(&object.part_of.unwrap_or(id)) {
                self.claim_cells(id, object, object.footprint.cells());
            } else if matches!(object.role, ObjectRole::Building | ObjectRole::Wing) {
                self.claim_cells(id, object, object.own_cells());
            }
        }
        self.owners = Blockers::empty(map.size());
        self.claims = Claims::new();
    }

    fn claim_cells(&mut self, id: ObjectId, object: &Object, cells: impl Iterator<Item = Cell>) {
        let map = self.map;
        let condition = self.condition_id(&object.when);
        let mut shared = Vec::new();
        let mut first_rival = None;
        for cell in cells {
            if let Some(rival) = self.rival(cell, condition) {
                first_rival.get_or_insert(rival);
                shared.push(cell);
            } else if let (Some(_), Some(condition)) = (&object.when, condition) {
                let span = map.source.span(object.entry);
                if self
                    .claims
                    .claim(cell, id, condition, span, self.diagnostics)
                    .is_err()
                {
                    return;
                }
            } else {
                self.owners.set(cell, id);
            }
        }
        let Some(other) = first_rival else {
            return;
        };
        let other = &map.objects[other];
        if object.has_story() || other.has_story() {
            self.contested.extend(&shared);
        }
        self.misplaced.entries.extend([object.entry, other.entry]);
        if !self.overlapping.insert(object.entry) {
            return;
        }
        let first = shared[0];
        let message = format!("{} overlaps {}", object.title(), other.title());
        let diagnostic = self
            .diagnostics
            .error(Code::Overlap, map.source.span(object.entry), message)
            .also(map.source.span(other.entry), other.title())
            .note(format!("they share the cell {first}"))
            .on(&map.name, shared);
        if object.when.is_some() && other.when.is_some() {
            diagnostic.note("some values of the flags and keys make both of their `when`s true");
        }
        if object.role == ObjectRole::Entity && other.role != ObjectRole::Entity {
            diagnostic.help(NEED_NOT_BE_SOLID);
        }
        let mut pair = [object, other].into_iter();
        if pair.any(|object| object.role == ObjectRole::Building)
            && let Some(help) =
                room_help(map, object, first).or_else(|| room_help(map, other, first))
        {
            diagnostic.help(help);
        }
    }

    fn check_warp(&mut self, id: WarpId, warp: &Warp) {
        let map = self.map;
        if warp.is_left_off() {
            self.misplaced.warps.insert(id);
            return;
        }
        if let WarpKind::Door {
            building: Some(building),
            ..
        } = warp.kind
        {
            // An object that covers a door also overlaps the door's building, and that overlap has been
            // reported.
            let is_covered = warp.cells.iter().any(|cell| {
                self.contested.contains(cell)
                    || (warp.when.is_none() && !map.collision.walks(*cell))
            });
            if is_covered || bad_footing(map, &mut self.ground, &map.objects[building]).is_some() {
                self.misplaced.warps.insert(id);
            }
            return;
        }
        let condition = self.condition_id(&warp.when);
        for &cell in &warp.cells {
            let Some(owner) = self.rival(cell, condition) else {
                continue;
            };
            let object = &map.objects[owner];
            self.misplaced.warps.insert(id);
            self.misplaced.entries.insert(object.entry);
            if self.overlapping.insert(object.entry) {
                let message = format!("{} covers the warp at {cell}", object.title());
                self.diagnostics
                    .error(Code::Overlap, map.source.span(object.entry), message)
                    .also(map.source.span(warp.entry), "the warp")
                    .on(&map.name, [cell]);
            }
        }
    }

    fn check_ground(&mut self) {
        let map = self.map;
        let mut reported = FxHashSet::default();
        for (_, object) in placed_by_user(map) {
            let Some(footing) = bad_footing(map, &mut self.ground, object) else {
                continue;
            };
            self.misplaced.entries.insert(object.entry);
            if reported.insert(object.entry) {
                let message = format!("{} {}", object.title(), footing.complaint);
                let diagnostic =
                    self.diagnostics
                        .error(Code::BadGround, map.source.span(object.entry), message);
                diagnostic.help = room_help(map, object, footing.cells[0])
                    .or_else(|| ground_help(map, object, footing.letter));
                if let Some(when) = &footing.when {
                    diagnostic.note(format!(
                        "the ground is like that when `{}`",
                        condition_text(when)
                    ));
                    diagnostic.help(match ground_help(map, object, footing.letter) {
                        Some(help) if map.is_rail(footing.letter) => {
                            format!("{help}, or {NOT_THEN}")
                        }
                        _ => NOT_THEN.to_owned(),
                    });
                }
                diagnostic.on(&map.name, footing.cells);
            }
        }
    }
}

/// The help for an object that stands on the terrain `letter`, if walkers cannot stand on that terrain.
fn ground_help(map: &Map, object: &Object, letter: u8) -> Option<String> {
    if map.collision.legend.walks(letter) {
        return None;
    }
    match object.role {
        _ if map.is_rail(letter) => Some(
            "the rails of an arched bridge take the cells beside it; move it a cell further off"
                .to_owned(),
        ),
        ObjectRole::Entity => Some(NEED_NOT_BE_SOLID.to_owned()),
        ObjectRole::Solid if map.kind == MapKind::Town && letter != Legend::CLIFF => {
            let terrain = map.letter_name(letter);
            Some(format!(
                "if it is meant to be there, give the prop `on = \"{terrain}\"` in your kit"
            ))
        }
        _ => None,
    }
}
