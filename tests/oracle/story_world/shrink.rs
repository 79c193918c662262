//! Making a world small while it still shows some fault.

use super::draft::{Destination, Draft, Entry, HOUSE, Origin};
use super::formula::Formula;

/// Takes away whatever can go while `has_fault` still holds.
pub(crate) fn shrink(mut draft: Draft, has_fault: impl Fn(&Draft) -> bool) -> Draft {
    let is_valid = |draft: &Draft| {
        let mut indoors = draft.starts.iter().filter(|spot| spot.instance.is_some());
        draft.is_well_laid_out() && indoors.all(|spot| draft.door_to(spot).is_some())
    };
    loop {
        let mut smaller = smaller_drafts(&draft).into_iter();
        match smaller.find(|smaller| is_valid(smaller) && has_fault(smaller)) {
            Some(smaller) => draft = smaller,
            None => return draft,
        }
    }
}

/// Each way to take one part from a world.
fn smaller_drafts(draft: &Draft) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut add = |change: &dyn Fn(&mut Draft)| {
        let mut smaller = draft.clone();
        change(&mut smaller);
        drafts.push(smaller);
    };
    if draft.starts.len() > 1 {
        add(&|draft| draft.starts.truncate(1));
    }
    let interiors = draft.interiors.iter().map(|(name, _)| name);
    for map in draft.towns.iter().chain(interiors) {
        if draft.starts.iter().all(|start| start.map != *map) {
            add(&|draft| remove_map(draft, map));
        }
    }
    for (index, entry) in draft.entries.iter().enumerate().rev() {
        if !entry.is_fitting() {
            add(&|draft| drop(draft.entries.remove(index)));
        }
        for simpler in simpler_entries(entry) {
            add(&|draft| draft.entries[index] = simpler.clone());
        }
    }
    let used = used_names(draft);
    let is_used = |name: &String| used.contains(&name.as_str());
    if draft.flags.iter().any(|(name, _)| !is_used(name)) {
        add(&|draft| draft.flags.retain(|(name, _)| is_used(name)));
    }
    for key in draft.keys.iter().filter(|key| !is_used(&key.name)) {
        add(&|draft| draft.keys.retain(|other| other.name != key.name));
    }
    drafts
}

/// The floors of the house go together.
fn remove_map(draft: &mut Draft, map: &str) {
    let is_house = |name: &str| HOUSE.contains(&name);
    let stays = |name: &str| name != map && !(is_house(name) && is_house(map));
    draft.towns.retain(|name| stays(name));
    draft.interiors.retain(|(name, _)| stays(name));
    draft.edges.retain(|edge| edge.towns.into_iter().all(stays));
    draft.entries.retain(|entry| match entry.rules.to {
        Some(Destination::Spot(spot)) if !stays(spot.map) => false,
        _ => stays(entry.map),
    });
    for key in &mut draft.keys {
        if matches!(key.origin, Origin::Lies(spot) if !stays(spot.map)) {
            key.origin = Origin::Game;
        }
    }
}

fn simpler_entries(entry: &Entry) -> Vec<Entry> {
    let mut simpler = Vec::new();
    let mut add = |change: &dyn Fn(&mut Entry)| {
        let mut copy = entry.clone();
        change(&mut copy);
        simpler.push(copy);
    };
    if entry.group.is_some() {
        add(&|entry| entry.group = None);
    }
    if entry.rules.needs.is_some() {
        add(&|entry| entry.rules.needs = None);
    }
    if entry.rules.lock.is_some() && entry.rules.to.is_some() {
        add(&|entry| entry.rules.lock = None);
    }
    if let Some(Formula::And(left, right) | Formula::Or(left, right)) = entry.when() {
        for part in [left, right] {
            add(&|entry| entry.rules.when = Some((**part).clone()));
        }
    }
    simpler
}

/// The flags and keys that the goal, an edge or an entry names.
fn used_names(draft: &Draft) -> Vec<&str> {
    let mut formulas: Vec<&Formula> = draft.goal.iter().collect();
    let mut names = Vec::new();
    for edge in &draft.edges {
        formulas.extend(edge.needs.iter().flatten());
    }
    for Entry { rules, .. } in &draft.entries {
        formulas.extend(rules.when.iter().chain(&rules.needs));
        names.extend(rules.lock.as_deref());
        for (_, list) in rules.lists() {
            names.extend(list.iter().map(String::as_str));
        }
    }
    names.extend(formulas.into_iter().flat_map(Formula::names));
    names
}
