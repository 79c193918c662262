//! What a world has besides its way through: harmless errands, mischief, a goal and more starts.

use super::builder::Builder;
use super::draft::{Destination, Kind, Rules};
use super::formula::Formula;
use crate::oracle::ground::AreaKind::{EastLedge, Plateau, SouthLedge, Stairs, Water};

impl Builder<'_> {
    /// Something that a player may do or leave, which by itself can spoil nothing.
    pub(super) fn add_errand(&mut self) {
        let yard = self.any_yard();
        let mut rules = Rules::default();
        match self.dice.below(8) {
            0 | 1 => self.chest("gem"),
            2 => self.chest("coin"),
            3 => drop(self.delivery()),
            4 => {
                rules.when = Some(self.delivery());
                rules.gives = vec![self.key("gem").name.clone()];
                self.put_thing("reward", rules);
            }
            5 => {
                rules.lock = Some(self.lock());
                rules.gives = rules.lock.iter().cloned().collect();
                self.put_thing("safe", rules);
            }
            6 => self.add_way(yard, Destination::External),
            _ => {
                rules.when = self.any_formula();
                self.put_thing_in(yard, "smoke", rules);
            }
        }
    }

    /// Something that may spoil a game.
    pub(super) fn add_mischief(&mut self) {
        let yard = self.any_yard();
        let mut rules = Rules::default();
        match self.dice.below(12) {
            0 | 1 => {
                rules.takes.extend(self.any_key());
                self.put_thing_in(yard, "thief", rules);
            }
            2 => {
                rules.lock = self.any_key();
                self.put_thing_in(yard, "waste", rules);
            }
            3 => {
                self.change_any_flag(&mut rules);
                self.put_thing_in(yard, "meddler", rules);
            }
            4 | 5 => self.add_zones(yard),
            6 => self.add_block(yard),
            7 => self.add_flood(yard),
            8 => {
                let to = Destination::Spot(self.any_spot());
                rules.when = self.any_formula();
                self.put_warp(yard, to, rules);
            }
            9 => self.add_condition(),
            _ => self.add_wild_thing(yard),
        }
    }

    /// One zone, or two on the same cells, so that their order may matter.
    fn add_zones(&mut self, yard: usize) {
        for is_second in [false, true].into_iter().take(1 + self.dice.below(2)) {
            let mut rules = Rules::default();
            if self.dice.one_in(2) {
                rules.when = self.any_formula();
            }
            self.change_any_flag(&mut rules);
            if is_second {
                self.put_zone_on_last_entry(rules);
            } else {
                self.put_zone(yard, rules);
            }
        }
    }

    /// A block or a hole that comes and goes on a cell that a walker may stand or land on.
    fn add_block(&mut self, yard: usize) {
        let spot = self.spot_in(yard);
        let mut entries = self.draft.entries.iter();
        let is_taken = entries.any(|entry| {
            let takes_room = entry.is_solid() || matches!(entry.kind, Kind::Warp);
            takes_room && entry.map == spot.map && entry.cells.contains(&spot.cell)
        });
        let mut rules = Rules {
            when: self.any_formula(),
            ..Rules::default()
        };
        if is_taken || rules.when.is_none() {
            return;
        }
        let mut kind = Kind::Entity { is_solid: true };
        if self.dice.one_in(3) {
            kind = Kind::Warp;
            rules.to = Some(Destination::Spot(self.any_spot()));
        }
        self.put("block", spot.map, kind, vec![spot.cell], rules);
    }

    /// The ground of a cell changes.
    fn add_flood(&mut self, yard: usize) {
        let spot = self.spot_in(yard);
        let when = self.any_formula();
        if when.is_some() && self.draft.towns.contains(&spot.map) {
            let kind = self.dice.pick(&[
                Water, Water, Plateau, Plateau, Stairs, SouthLedge, EastLedge,
            ]);
            let height = 1 + self.dice.below(2) as u8;
            self.paint_cell((spot.map, spot.cell), (kind, height), when);
        }
    }

    /// Makes a thing or a warp that is there need something more.
    fn add_condition(&mut self) {
        let needs = self.any_formula();
        let entries = self.draft.entries.iter_mut();
        let mut entries = entries
            .filter(|entry| entry.rules.has_effect() && !matches!(entry.kind, Kind::Zone))
            .collect();
        if let Some(entry) = self.dice.draw(&mut entries) {
            entry.rules.needs = needs;
        }
    }

    pub(super) fn add_wild_thing(&mut self, yard: usize) {
        let mut rules = Rules::default();
        while !rules.has_effect() || self.dice.one_in(2) {
            match self.dice.below(10) {
                0 => rules.when = self.any_formula(),
                1 | 2 => rules.needs = self.any_formula(),
                3 => rules.lock = self.any_key(),
                4 => rules.takes.extend(self.any_key()),
                5 | 6 => rules.gives.extend(self.any_key()),
                7 => rules.to = Some(Destination::Spot(self.any_spot())),
                _ => self.change_any_flag(&mut rules),
            }
        }
        if self.dice.one_in(4) {
            rules.toggles = std::mem::take(&mut rules.sets);
        }
        self.put_thing_in(yard, "odd", rules);
    }

    pub(super) fn add_goal(&mut self) {
        let last = self.yards.len() - 1;
        let mut rules = Rules::default();
        let won = match self.dice.below(8) {
            0 => {
                // It is lost again with the key.
                rules.gives = vec![self.key("crown").name.clone()];
                Formula::Key("crown".to_owned())
            }
            _ => self.change_new_flag(&mut rules),
        };
        match self.dice.below(6) {
            0 if rules.gives.is_empty() => self.put_zone(last, rules),
            1 if rules.gives.is_empty() => self.put_warp(last, Destination::External, rules),
            2 | 3 => {
                rules.needs = Some(self.puzzle());
                self.put_thing_in(last, "boss", rules);
            }
            _ => self.put_thing_in(last, "boss", rules),
        }
        let more = match self.dice.below(10) {
            0 => Some(self.lever()),
            1 => Some(self.gems()),
            2 => self.any_formula(),
            _ => None,
        };
        self.draft.goal = Some(match more {
            Some(more) => self.joined(won, more),
            None => won,
        });
    }

    /// Adds an entry, or moves the start. Either is indoors only where a door leads there.
    pub(super) fn add_start(&mut self) {
        let spot = self.any_spot();
        if !self.draft.towns.contains(&spot.map) && self.draft.door_to(&spot).is_none() {
            return;
        }
        if spot.instance.is_some() && self.dice.one_in(2) {
            self.draft.starts[0] = spot;
        } else {
            self.draft.starts.push(spot);
        }
    }
}
