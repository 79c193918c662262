//! The guises of one object of a map, over all seasons.
//!
//! A scene has an object for each distinct picture that the story can give a prop. Two pictures may be
//! alike in one season and differ in another, and a prop may vanish in one season only. So the joined
//! scene has a look for each combination that some stage has.

use std::sync::Arc;

use atlas::SceneObject;
use runtime::{Condition, When};
use source::limit;
use world::{TooManyCases, can_both_hold};

/// One object of the joined scene.
#[derive(Clone)]
pub(super) struct Guise {
    pub when: When,
    /// For each season, the index of the object in its scene that is there while `when` holds.
    pub members: Vec<Option<usize>>,
}

/// One of a season's objects, with its index in that season's scene.
pub(super) type Member<'a> = (usize, &'a SceneObject);

/// Adds one more season to the guises of the `season_count` before it. `members` are that season's guises of
/// the same object of the map. In each list, at most one guise is there at a time.
pub(super) fn add_season(
    guises: &mut Vec<Guise>,
    season_count: usize,
    members: &[Member],
) -> Result<(), TooManyCases> {
    let is_alike = |(guise, (_, object)): (&Guise, &Member)| guise.when == object.when;
    if guises.len() == members.len() && guises.iter().zip(members).all(is_alike) {
        for (guise, (index, _)) in guises.iter_mut().zip(members) {
            guise.members.push(Some(*index));
        }
        return Ok(());
    }

    let earlier = std::mem::take(guises);
    let mut add = |when: When, members: &[Option<usize>], member: Option<usize>| {
        let members = [members, &[member]].concat();
        guises.push(Guise { when, members });
    };
    // For each member, the conditions of the earlier guises that can be there with it.
    let mut met_by_member = vec![Vec::new(); members.len()];
    for guise in &earlier {
        let mut met = Vec::new();
        let same = members.iter().position(|(_, new)| new.when == guise.when);
        for (position, (index, new)) in members.iter().enumerate() {
            let meets = match same {
                Some(same) => position == same,
                None => can_both_hold(&guise.when, &new.when),
            };
            if meets {
                add(
                    overlap(&guise.when, &new.when),
                    &guise.members,
                    Some(*index),
                );
                met.push(&new.when);
                met_by_member[position].push(&guise.when);
            }
        }
        if let Some(when) = remainder(&guise.when, &met) {
            add(when, &guise.members, None);
        }
    }
    for ((index, new), met) in members.iter().zip(&met_by_member) {
        if let Some(when) = remainder(&new.when, met) {
            add(when, &vec![None; season_count], Some(*index));
        }
    }
    match members.first() {
        Some((_, object)) if guises.len() > limit::CELL_CASES => Err(TooManyCases(object.origin)),
        _ => Ok(()),
    }
}

/// The condition that both hold. It is just one of the two, if that implies the other.
fn overlap(first: &When, second: &When) -> When {
    if remainder(first, &[second]).is_none() {
        first.clone()
    } else if remainder(second, &[first]).is_none() {
        second.clone()
    } else {
        Condition::both(first, second)
    }
}

/// The condition that `when` holds and none of `others` does. `None` if that never happens.
fn remainder(when: &When, others: &[&When]) -> Option<When> {
    let mut rest = when.clone();
    for &other in others {
        if other == when {
            return None;
        }
        rest = Condition::both(&rest, &Some(Arc::new(other.as_ref()?.negated())));
    }
    if others.is_empty() || can_both_hold(&rest, &None) {
        Some(rest)
    } else {
        None
    }
}
