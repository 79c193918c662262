//! What the gate should say of a world with a story, given what the player found in it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::oracle::findings::Findings;
use crate::oracle::game::Game;
use crate::oracle::parts::{Target, Warp};
use crate::oracle::shipped::{Shipped, fields, items};
use crate::oracle::story_world::draft::Draft;
use crate::support::json::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    /// The ids of the doors, warps, ferries and edges that no play passes, and the maps that none enters.
    pub unreachable: BTreeSet<String>,
    pub is_unwinnable: bool,
    pub has_trap: bool,
    /// The ids of the entries and the keys that earn a `never-happens`.
    pub never_happens: BTreeSet<String>,
}

impl Verdict {
    /// `game` is read from `model`, which is the draft's.
    pub(crate) fn new(
        draft: &Draft,
        model: &Shipped,
        game: &mut Game,
        findings: &Findings,
    ) -> Self {
        Self {
            unreachable: unreachable(model, game, findings),
            is_unwinnable: findings.is_unwinnable,
            has_trap: !findings.is_unwinnable && !findings.stranded_on.is_empty(),
            never_happens: never_happens(draft, model, game, findings),
        }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.unreachable.is_empty() && !self.is_unwinnable && !self.has_trap
    }
}

fn unreachable(model: &Shipped, game: &Game, findings: &Findings) -> BTreeSet<String> {
    let mut missed = BTreeSet::new();
    let mut passed = BTreeSet::new();
    for (index, (name, map)) in model.maps.iter().enumerate() {
        if !findings.entered.contains(&index) {
            missed.insert(name.clone());
        }
        for (number, warp) in items(&map["warps"]).iter().enumerate() {
            missed.insert(text(&warp["id"]).to_owned());
            // One cell of a warp is enough.
            if findings.taken.contains(&(index, number)) {
                passed.insert(text(&warp["id"]).to_owned());
            }
        }
        for (number, thing) in game.maps[index].things.iter().enumerate() {
            // A ferry that no play uses is an error only if its map is missed too.
            if let Some(Warp {
                target: Target::Place(place),
                ..
            }) = thing.ferry
                && !findings.used.contains(&(index, number))
                && !findings.entered.contains(&place.map)
            {
                missed.insert(thing.id.clone());
            }
        }
        for edge in &game.maps[index].edges {
            if index < edge.map && !findings.crossed.contains(&(index, edge.map)) {
                missed.insert(format!("{name}-{}", game.maps[edge.map].name));
            }
        }
    }
    &missed - &passed
}

fn never_happens(
    draft: &Draft,
    model: &Shipped,
    game: &mut Game,
    findings: &Findings,
) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for entry in &draft.entries {
        if let Some(when) = entry.when()
            && !findings.ever_holds(&game.names.condition(&Value::Null, &when.tree()))
        {
            ids.insert(entry.id.clone());
        }
    }
    let mut given: BTreeSet<usize> = BTreeSet::new();
    for (index, map) in game.maps.iter().enumerate() {
        for (number, thing) in map.things.iter().enumerate() {
            given.extend(&thing.gives);
            if !findings.used.contains(&(index, number)) {
                ids.insert(thing.id.clone());
            }
        }
    }
    for (key, place) in fields(&model.manifest["keys"]) {
        if place == "given" && !given.contains(&game.names.key(key)) {
            ids.insert(key.clone());
        }
    }
    ids
}
