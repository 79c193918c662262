//! A [`Draft`] in the making: the yards that it has so far, and putting things in them.

use serde_json::{Value, json};

use super::draft::{Draft, Entry, Key, Kind, Origin, Rules, Spot, cells_of};
use super::formula::Formula;
use crate::oracle::dice::Dice;
use crate::oracle::ground::{Area, AreaKind};
use crate::support::json::Cell;

/// What a world is mostly made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Many maps, with something to solve between each two yards.
    Quest,
    /// Few yards, with many harmless chests and errands.
    Errands,
    /// Ledges and warps with no way back, before which a key may be left lying.
    OneWay,
    /// Few yards, with things whose rules are left to the dice.
    Wild,
}

/// A part of a map within which a walker moves freely, unless mischief is done there.
#[derive(Clone)]
pub(super) struct Yard {
    pub map: &'static str,
    pub instance: Option<&'static str>,
    /// The cells that are kept open. The first is in the middle.
    pub stands: Vec<Cell>,
    /// The cells that can be blocked with no harm done, and are still free.
    pub nooks: Vec<Cell>,
    /// A cell that is out of reach, and the nook across which it could be served.
    pub booth: Option<(Cell, Cell)>,
}

pub(super) struct Builder<'a> {
    pub dice: &'a mut Dice,
    pub style: Style,
    pub draft: Draft,
    /// In the order in which a player is meant to come to them.
    pub yards: Vec<Yard>,
    /// Things that go into any yard once all are made, and so perhaps behind what they open.
    pub misplaced: Vec<(&'static str, Rules)>,
}

impl Builder<'_> {
    /// The index of a yard, most often of the last.
    pub(super) fn any_yard(&mut self) -> usize {
        if self.dice.one_in(2) {
            self.yards.len() - 1
        } else {
            self.dice.below(self.yards.len())
        }
    }

    pub(super) fn spot_in(&mut self, yard: usize) -> Spot {
        let yard = &self.yards[yard];
        Spot {
            map: yard.map,
            instance: yard.instance,
            cell: self.dice.pick(&yard.stands),
        }
    }

    pub(super) fn any_spot(&mut self) -> Spot {
        let yard = self.any_yard();
        self.spot_in(yard)
    }

    pub(super) fn take_nook(&mut self, yard: usize) -> Option<Cell> {
        self.dice.draw(&mut self.yards[yard].nooks)
    }

    pub(super) fn new_flag(&mut self, value: Value) -> String {
        let stem = if value == "game" { "season" } else { "flag" };
        let name = format!("{stem}{}", self.draft.flags.len());
        self.draft.flags.push((name.clone(), value));
        name
    }

    pub(super) fn new_false_flag(&mut self) -> String {
        self.new_flag(json!(false))
    }

    /// The key of some name, which is declared if it is new. Things give it, at first.
    pub(super) fn key(&mut self, name: &str) -> &mut Key {
        let keys = &mut self.draft.keys;
        if !keys.iter().any(|key| key.name == name) {
            keys.push(Key {
                name: name.to_owned(),
                origin: Origin::Given,
                is_spent: name == "small",
                opens_water: name == "swim",
            });
        }
        keys.iter_mut().find(|key| key.name == name).unwrap()
    }

    pub(super) fn new_key(&mut self) -> String {
        let name = format!("key{}", self.draft.keys.len());
        self.key(&name).name.clone()
    }

    pub(super) fn put(
        &mut self,
        role: &str,
        map: &'static str,
        kind: Kind,
        cells: Vec<Cell>,
        rules: Rules,
    ) {
        let (x, y) = cells[0];
        let mut entry = Entry {
            id: format!("{role}{}", self.draft.entries.len()),
            map,
            kind,
            cells,
            rules,
            group: None,
        };
        // In a group, an area that lies under others would come after them.
        let is_ground = matches!(kind, Kind::Area(_)) && entry.rules.when.is_none();
        if !is_ground && !entry.is_fitting() && self.dice.one_in(7) {
            entry.group = Some((x.min(self.dice.below(2) as i32), y.min(1) * (x % 2)));
        }
        if matches!(kind, Kind::Building) {
            entry.group = entry.group.map(|_| (0, 0));
        }
        self.draft.entries.push(entry);
    }

    pub(super) fn paint(&mut self, town: &'static str, area: Area, when: Option<Formula>) {
        let [left, top, columns, rows] = area.rect.map(|number| number as i32);
        let cells = cells_of((left, top), (columns, rows));
        let rules = Rules {
            when,
            ..Rules::default()
        };
        self.put("area", town, Kind::Area(area), cells, rules);
    }

    /// Paints one cell. A plateau or a bridge there has the height given.
    pub(super) fn paint_cell(
        &mut self,
        (town, (x, y)): (&'static str, Cell),
        (kind, height): (AreaKind, u8),
        when: Option<Formula>,
    ) {
        let rect = [x as usize, y as usize, 1, 1];
        self.paint(town, Area { kind, rect, height }, when);
    }

    /// A prop, or a solid entity.
    pub(super) fn solid_kind(&mut self) -> Kind {
        match self.dice.below(4) {
            0 => Kind::Prop(self.dice.pick(&["chest", "boulder"])),
            _ => Kind::Entity { is_solid: true },
        }
    }

    /// Puts a thing where a player can be by now, but for a few that are misplaced.
    pub(super) fn put_thing(&mut self, role: &'static str, rules: Rules) {
        if self.dice.one_in(20) {
            self.misplaced.push((role, rules));
        } else {
            let yard = self.any_yard();
            self.put_thing_in(yard, role, rules);
        }
    }

    pub(super) fn put_thing_in(&mut self, yard: usize, role: &str, rules: Rules) {
        let map = self.yards[yard].map;
        if self.dice.one_in(6)
            && let Some((booth, counter)) = self.yards[yard].booth.take()
            && self.yards[yard].nooks.contains(&counter)
        {
            self.yards[yard].nooks.retain(|nook| *nook != counter);
            self.put_counter(map, counter);
            return self.put(
                role,
                map,
                Kind::Entity { is_solid: false },
                vec![booth],
                rules,
            );
        }
        if !self.dice.one_in(4)
            && let Some(nook) = self.take_nook(yard)
        {
            let kind = self.solid_kind();
            let mut cells = vec![nook];
            // One thing may stand in two yards.
            let other = self.any_yard();
            if matches!(kind, Kind::Prop(_)) && self.yards[other].map == map && self.dice.one_in(3)
            {
                cells.extend(self.take_nook(other));
                cells.sort_by_key(|&(x, y)| (y, x));
            }
            return self.put(role, map, kind, cells, rules);
        }
        let cell = self.spot_in(yard).cell;
        self.put(
            role,
            map,
            Kind::Entity { is_solid: false },
            vec![cell],
            rules,
        );
    }

    fn put_counter(&mut self, map: &'static str, at: Cell) {
        let mut rules = Rules::default();
        if self.dice.one_in(3) {
            rules.when = self.any_formula();
        }
        self.put("counter", map, Kind::Prop("counter"), vec![at], rules);
    }

    /// Puts a zone of one or two cells in a yard.
    pub(super) fn put_zone(&mut self, yard: usize, rules: Rules) {
        let Spot { map, cell, .. } = self.spot_in(yard);
        let size = self.dice.pick(&[(1, 1), (1, 1), (2, 1), (1, 2)]);
        let mut cells = cells_of(cell, size);
        cells.retain(|at| self.yards[yard].stands.contains(at));
        self.put("zone", map, Kind::Zone, cells, rules);
    }

    pub(super) fn put_zone_on_last_entry(&mut self, rules: Rules) {
        let last = self.draft.entries.last().unwrap();
        self.put("zone", last.map, Kind::Zone, last.cells.clone(), rules);
    }

    /// A flag that the story may change.
    pub(super) fn any_own_flag(&mut self) -> Option<String> {
        let flags = self.draft.flags.iter().filter(|(_, value)| value != "game");
        let mut names = flags.map(|(name, _)| name.clone()).collect();
        self.dice.draw(&mut names)
    }

    pub(super) fn any_key(&mut self) -> Option<String> {
        let mut names = self.draft.keys.iter().map(|key| key.name.clone()).collect();
        self.dice.draw(&mut names)
    }

    /// A condition on the flags and keys so far. It names none twice, so it can be true and false.
    pub(super) fn any_formula(&mut self) -> Option<Formula> {
        let mut formula = self.any_test()?;
        while self.dice.one_in(3) {
            let other = self.any_test()?;
            formula = self.joined(formula, other);
        }
        Some(formula)
    }

    /// Two conditions with `and` or `or`, or the first alone if they share a name.
    pub(super) fn joined(&mut self, first: Formula, second: Formula) -> Formula {
        if first
            .names()
            .iter()
            .any(|name| second.names().contains(name))
        {
            first
        } else if self.dice.one_in(3) {
            first.or(second)
        } else {
            first.and(second)
        }
    }

    fn any_test(&mut self) -> Option<Formula> {
        let mut tests = Vec::new();
        for (flag, _) in &self.draft.flags {
            tests.push(Formula::Flag(flag.clone()));
        }
        for Key { name, .. } in &self.draft.keys {
            let comparisons = [
                (">=", 2),
                (">", 0),
                ("<", 2),
                ("<=", 0),
                ("==", 1),
                ("==", 0),
            ];
            let (sign, count) = self.dice.pick(&comparisons);
            tests.push(match self.dice.below(3) {
                0 => Formula::Compare(name.clone(), sign, count),
                _ => Formula::Key(name.clone()),
            });
        }
        let test = self.dice.draw(&mut tests)?;
        Some(if self.dice.one_in(3) {
            test.negated()
        } else {
            test
        })
    }
}
