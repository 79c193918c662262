//! What a player must do to get on. Each puzzle puts its solution in the yards so far.

use serde_json::json;

use super::builder::Builder;
use super::draft::{Origin, Rules};
use super::formula::Formula;

impl Builder<'_> {
    /// A condition that a player can make true.
    pub(super) fn puzzle(&mut self) -> Formula {
        match self.dice.below(17) {
            0..=2 => self.favour(),
            3 | 4 => self.delivery(),
            5 | 6 => Formula::Key(self.lock()),
            7 | 8 => self.gems(),
            9 | 10 => self.lever(),
            11 => self.plate(),
            12 => self.season(),
            13 => self.any_formula().unwrap_or_else(|| self.favour()),
            14 => self.stacked_plates(),
            _ => {
                let (first, second) = (self.puzzle(), self.puzzle());
                self.joined(first, second)
            }
        }
    }

    /// A key that a player can get one more of.
    pub(super) fn lock(&mut self) -> String {
        let name = match self.dice.below(8) {
            0..=3 => "small".to_owned(),
            4 => self.any_key().unwrap_or_else(|| self.new_key()),
            _ => self.new_key(),
        };
        self.provide(&name);
        name
    }

    /// Lets one more of a key lie somewhere, be granted by the game, or be given by a chest.
    pub(super) fn provide(&mut self, name: &str) {
        if self.key(name).origin != Origin::Given || !self.dice.one_in(3) {
            return self.chest(name);
        }
        let mut spot = self.any_spot();
        if self.dice.one_in(3) {
            spot.instance = None;
        }
        let origin = match self.dice.below(5) {
            0 => Origin::Game,
            _ => Origin::Lies(spot),
        };
        self.key(name).origin = origin;
    }

    pub(super) fn chest(&mut self, key: &str) {
        let mut rules = Rules {
            gives: vec![self.key(key).name.clone()],
            ..Rules::default()
        };
        if self.dice.one_in(8) {
            rules.gives.push(key.to_owned());
        }
        self.put_thing("chest", rules);
    }

    /// Somebody sets a flag, or clears one, when asked.
    fn favour(&mut self) -> Formula {
        let mut rules = Rules::default();
        if self.dice.one_in(6) {
            rules.when = Some(self.puzzle());
        } else if self.dice.one_in(6) {
            rules.needs = Some(self.puzzle());
        }
        let done = self.change_new_flag(&mut rules);
        self.put_thing("friend", rules);
        done
    }

    /// Makes some rules change a new flag. The condition holds once they have.
    pub(super) fn change_new_flag(&mut self, rules: &mut Rules) -> Formula {
        let is_cleared = self.dice.one_in(4);
        let flag = self.new_flag(json!(is_cleared));
        if is_cleared {
            rules.clears.push(flag.clone());
            Formula::Flag(flag).negated()
        } else {
            rules.sets.push(flag.clone());
            Formula::Flag(flag)
        }
    }

    /// A parcel must be fetched, and is taken in return for a flag or another key.
    pub(super) fn delivery(&mut self) -> Formula {
        let parcel = self.new_key();
        self.provide(&parcel);
        let mut rules = Rules {
            takes: vec![parcel],
            ..Rules::default()
        };
        let done = if self.dice.one_in(3) {
            let reward = self.new_key();
            rules.gives.push(reward.clone());
            Formula::Key(reward)
        } else {
            self.change_new_flag(&mut rules)
        };
        self.put_thing("client", rules);
        done
    }

    pub(super) fn gems(&mut self) -> Formula {
        let count = 1 + self.dice.below(2);
        for _ in 0..count {
            self.provide("gem");
        }
        let gem = "gem".to_owned();
        match self.dice.below(6) {
            0 => Formula::Compare(gem, "==", count),
            1 => Formula::Compare(gem, ">", count - 1),
            2 => Formula::Compare(gem, "<", count).negated(),
            _ => Formula::Compare(gem, ">=", count),
        }
    }

    /// Either position of a lever. One lever may work several things.
    pub(super) fn lever(&mut self) -> Formula {
        let mut entries = self.draft.entries.iter();
        let known = entries.find_map(|entry| entry.rules.toggles.first().cloned());
        let flag = match known {
            Some(flag) if !self.dice.one_in(3) => flag,
            _ => self.new_false_flag(),
        };
        let rules = Rules {
            toggles: vec![flag.clone()],
            ..Rules::default()
        };
        self.put_thing("lever", rules);
        self.either_way(flag)
    }

    /// A zone changes a flag.
    pub(super) fn plate(&mut self) -> Formula {
        let mut rules = Rules::default();
        if self.dice.one_in(3) {
            rules.when = Some(self.puzzle());
        }
        let done = self.change_new_flag(&mut rules);
        let yard = self.any_yard();
        self.put_zone(yard, rules);
        done
    }

    /// Two zones on the same cells. The first takes the second away, so the second acts only
    /// because every `when` is read before any zone acts.
    fn stacked_plates(&mut self) -> Formula {
        let mut first = Rules::default();
        let is_first_done = self.change_new_flag(&mut first);
        let mut second = Rules {
            when: Some(is_first_done.negated()),
            ..Rules::default()
        };
        let done = self.change_new_flag(&mut second);
        let yard = self.any_yard();
        self.put_zone(yard, first);
        self.put_zone_on_last_entry(second);
        done
    }

    /// Either value of a `"game"` flag.
    pub(super) fn season(&mut self) -> Formula {
        let known = self.draft.flags.iter().find(|(_, value)| value == "game");
        let flag = match known.cloned() {
            Some((flag, _)) if !self.dice.one_in(4) => flag,
            _ => self.new_flag(json!("game")),
        };
        self.either_way(flag)
    }

    fn either_way(&mut self, flag: String) -> Formula {
        if self.dice.one_in(3) {
            Formula::Flag(flag).negated()
        } else {
            Formula::Flag(flag)
        }
    }

    /// The rules of a door or a warp, which may have to be opened, or do something on passing.
    pub(super) fn passage(&mut self) -> Rules {
        let mut rules = Rules::default();
        match self.dice.below(8) {
            0 | 1 => rules.lock = Some(self.lock()),
            2 => rules.needs = Some(self.puzzle()),
            3 => rules.when = Some(self.puzzle()),
            _ => {}
        }
        if self.dice.one_in(8) {
            self.change_any_flag(&mut rules);
        }
        rules
    }

    /// Makes some rules set or clear one of the flags so far, unless they change one already.
    pub(super) fn change_any_flag(&mut self, rules: &mut Rules) {
        let flag = self.any_own_flag().unwrap_or_else(|| self.new_false_flag());
        if rules.sets.contains(&flag) || rules.clears.contains(&flag) {
            return;
        }
        if self.dice.one_in(2) {
            rules.sets.push(flag);
        } else {
            rules.clears.push(flag);
        }
    }
}
