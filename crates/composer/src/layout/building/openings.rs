//! The bays of a building's ways in: its main door, its further `doors`, and its `passage`.

use kit::{Catalog, DoorId, Stamp};
use reader::Field;
use source::{Diagnostics, Reported, Span};

use super::layered::LayeredSpec;
use crate::placed::bays::Bays;
use crate::placed::design::{Block, PlacedDoor};
use crate::placed::tower::turned_bays;

/// The wall that doors go in.
pub(super) enum FrontWall<'a> {
    /// An artist's picture, in which any bay may have a door.
    Stamp(&'a Stamp),
    Tower {
        width: i32,
        /// The door of this kind of tower.
        door: Option<DoorId>,
    },
    Composed {
        width: i32,
        wings: &'a [Block],
        passage: Bays,
    },
}

/// The bays of `passage`.
pub(super) fn resolve_passage(
    spec: &LayeredSpec,
    width: i32,
    wings: &[Block],
    diagnostics: &mut Diagnostics,
) -> Result<Bays, Reported> {
    let list = spec.get(|keys| &keys.passage_bays);
    let mut outcome = if list.has_gaps() {
        Err(Reported)
    } else {
        Ok(())
    };
    let mut passage = Bays::NONE;
    for bay in list.entries() {
        let message = if !(1..width - 1).contains(&bay.value) {
            format!(
                "a passage must be in bays from 1 to {}, clear of the corners",
                width - 2
            )
        } else if is_corner_of_wing(bay.value, wings) {
            format!(
                "bay {} is the corner of a wing, and cannot be a passage",
                bay.value
            )
        } else {
            passage |= Bays::of(bay.value);
            continue;
        };
        outcome = Err(spec.error(bay.span, message, diagnostics));
    }
    outcome.map(|()| passage)
}

/// The main door, if there is one, and then each of `doors`.
pub(super) fn resolve_doors(
    spec: &LayeredSpec,
    wall: &FrontWall,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<PlacedDoor>, Reported> {
    let list = spec.get(|keys| &keys.doors);
    let main_style = spec.get(|keys| &keys.door_style);
    let mut outcome = if list.has_gaps() {
        Err(Reported)
    } else {
        Ok(())
    };
    let mut doors = Vec::new();
    for entry in list.entries() {
        let keys = &entry.value;
        let style = wall.door_style(keys.door_style.or(main_style), spec, catalog, diagnostics);
        let Some(bay) = keys.bay.required("bay", entry.span, diagnostics) else {
            outcome = Err(Reported);
            continue;
        };
        let door = door_at(bay.value, style, catalog);
        match wall.check(door, &doors, bay.span, spec, diagnostics) {
            Ok(()) => doors.push(door),
            Err(Reported) => outcome = Err(Reported),
        }
    }
    if let Some(main) = resolve_main_door(spec, wall, &doors, catalog, diagnostics)? {
        doors.insert(0, main);
    }
    outcome.map(|()| doors)
}

/// Reports an unknown `door_style` on a building whose doors cannot be placed.
pub(super) fn check_door_style(
    spec: &LayeredSpec,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if let Some(name) = spec.get(|keys| &keys.door_style).spanned() {
        catalog.doors.find(name, "door", diagnostics);
    }
}

fn resolve_main_door(
    spec: &LayeredSpec,
    wall: &FrontWall,
    others: &[PlacedDoor],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Option<PlacedDoor>, Reported> {
    let key = spec.get(|keys| &keys.door);
    let has_other_way_in = spec.get(|keys| &keys.doors).entries().next().is_some()
        || spec
            .get(|keys| &keys.passage_bays)
            .entries()
            .next()
            .is_some();
    let is_wanted = match key {
        Field::Set(door) => door.value.is_some(),
        // Most towers are not entered.
        Field::Unset if matches!(wall, FrontWall::Tower { .. }) => {
            !spec.get(|keys| &keys.passage.to).is_unset()
                || !(has_other_way_in || spec.get(|keys| &keys.door_at).is_unset())
        }
        Field::Unset if has_other_way_in => !spec.get(|keys| &keys.passage.to).is_unset(),
        Field::Unset | Field::Bad => true,
    };
    if !is_wanted {
        return Ok(None);
    }
    let style = wall.door_style(
        spec.get(|keys| &keys.door_style),
        spec,
        catalog,
        diagnostics,
    );
    let mut door = door_at(0, style, catalog);
    door.first_bay = match (key, wall) {
        (Field::Bad, _) => return Err(Reported),
        (Field::Set(bay), _) => bay.value.ok_or(Reported)?,
        (Field::Unset, FrontWall::Stamp(stamp)) => match stamp.door {
            Some(bay) => bay,
            None => return Ok(None),
        },
        (Field::Unset, FrontWall::Composed { width, .. } | FrontWall::Tower { width, .. }) => {
            let middle = (width - door.width + 1) / 2;
            // The main door makes way for the other ways in.
            let fits = |first_bay: &i32| {
                let moved = PlacedDoor {
                    first_bay: *first_bay,
                    ..door
                };
                has_other_way_in && wall.problem(moved, others).is_none()
            };
            let nearest = (0..*width)
                .filter(fits)
                .min_by_key(|bay| (bay - middle).abs());
            nearest.unwrap_or(middle)
        }
    };
    wall.check(
        door,
        others,
        key.span().unwrap_or(spec.span),
        spec,
        diagnostics,
    )?;
    Ok(Some(door))
}

fn door_at(first_bay: i32, style: Option<DoorId>, catalog: &Catalog) -> PlacedDoor {
    PlacedDoor {
        first_bay,
        width: style.map_or(1, |style| catalog.doors[style].bays),
        style,
    }
}

fn is_corner_of_wing(bay: i32, wings: &[Block]) -> bool {
    wings
        .iter()
        .any(|wing| bay == wing.first_bay || bay == wing.last_bay())
}

impl FrontWall<'_> {
    /// The door of the kit that `key` names. A stamp has its doors drawn in, so it has none by default.
    fn door_style(
        &self,
        key: &Field<String>,
        spec: &LayeredSpec,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Option<DoorId> {
        match self {
            Self::Stamp(_) => catalog.doors.find(key.spanned()?, "door", diagnostics),
            Self::Tower { door, .. } if key.is_unset() && door.is_some() => *door,
            Self::Composed { .. } | Self::Tower { .. } => {
                key.find_or_first(&catalog.doors, "door", spec.span, diagnostics)
            }
        }
    }

    fn check(
        &self,
        door: PlacedDoor,
        others: &[PlacedDoor],
        span: Span,
        spec: &LayeredSpec,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        match self.problem(door, others) {
            Some(message) => Err(spec.error(span, message, diagnostics)),
            None => Ok(()),
        }
    }

    /// Why a door cannot go where it is.
    fn problem(&self, door: PlacedDoor, others: &[PlacedDoor]) -> Option<String> {
        let problem = match self {
            Self::Stamp(stamp) => problem_in_stamp(door, stamp),
            Self::Tower { width, .. } => problem_in_tower(door, *width),
            Self::Composed {
                width,
                wings,
                passage,
            } => problem_in_wall(door, *width, wings, *passage),
        };
        if problem.is_some() {
            return problem;
        }
        let shared = door
            .bays()
            .find(|bay| others.iter().any(|other| other.bays().contains(bay)))?;
        Some(format!("two doors share bay {shared}"))
    }
}

fn problem_in_stamp(door: PlacedDoor, stamp: &Stamp) -> Option<String> {
    let last = stamp.size.x - 1;
    match door.width {
        _ if (0..=stamp.size.x - door.width).contains(&door.first_bay) => None,
        1 => Some(format!("this stamp has bays 0 to {last}")),
        bays => Some(format!(
            "this door spans {bays} bays, and the stamp has bays 0 to {last}"
        )),
    }
}

fn problem_in_tower(door: PlacedDoor, width: i32) -> Option<String> {
    let first = turned_bays(width);
    let last = width - first - door.width;
    if last < first {
        let least = door.width + 2 * first;
        return Some(format!(
            "this door needs a tower with a `width` of {least} or more"
        ));
    }
    if (first..=last).contains(&door.first_bay) {
        return None;
    }
    Some(format!(
        "this door must start in a bay from {first} to {last}, where the tower faces south"
    ))
}

fn problem_in_wall(door: PlacedDoor, width: i32, wings: &[Block], passage: Bays) -> Option<String> {
    let last = width - 1 - door.width;
    if !(1..=last).contains(&door.first_bay) {
        return Some(match door.width {
            1 => format!("the door must be in a bay from 1 to {last}, clear of the corners"),
            bays if last < 1 => format!(
                "this door spans {bays} bays, so it needs a `width` of {} or more",
                bays + 2
            ),
            bays => format!(
                "this door spans {bays} bays, so it must start in a bay from 1 to {last}, clear of the corners"
            ),
        });
    }
    for bay in door.bays() {
        if is_corner_of_wing(bay, wings) {
            return Some(format!(
                "the door is in bay {bay}, the corner of a wing; give `door` another bay"
            ));
        }
        // From inside the passage, a walker could step onto such a door through the wall.
        if (passage | passage.neighbors()).has(bay) {
            return Some(format!(
                "the door is in bay {bay}, and needs a bay of wall between it and the passage"
            ));
        }
    }
    None
}
