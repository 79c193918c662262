//! The ways between yards that are not gaps in a wall: warps and ferries.

use super::builder::{Builder, Style};
use super::draft::{Destination, Kind, Rules};

impl Builder<'_> {
    /// Puts a warp in a yard, or where there is no room for one, a ferry.
    pub(super) fn put_warp(&mut self, yard: usize, to: Destination, mut rules: Rules) {
        rules.to = Some(to);
        let map = self.yards[yard].map;
        let Some((x, y)) = self.take_nook(yard) else {
            rules.is_one_way = false;
            return self.put_thing_in(yard, "ferry", rules);
        };
        let mut cells = vec![(x, y)];
        let nooks = &mut self.yards[yard].nooks;
        if let Some(index) = nooks.iter().position(|nook| *nook == (x + 1, y)) {
            cells.push(nooks.swap_remove(index));
        }
        self.put("warp", map, Kind::Warp, cells, rules);
    }

    /// A warp or a ferry that may have to be opened first.
    pub(super) fn add_way(&mut self, yard: usize, to: Destination) {
        let mut rules = self.passage();
        if !self.dice.one_in(4) {
            rules.is_one_way = to != Destination::External && self.dice.one_in(10);
            return self.put_warp(yard, to, rules);
        }
        if self.dice.one_in(4) {
            let fare = self.new_key();
            self.provide(&fare);
            rules.takes.push(fare);
        }
        rules.to = Some(to);
        self.put_thing_in(yard, "ferry", rules);
    }

    pub(super) fn add_way_back(&mut self, from: usize, to: usize) {
        let to = Destination::Spot(self.spot_in(to));
        self.add_way_out(from, to);
    }

    /// Most ways out are free. The rest want a key that may have been left behind.
    pub(super) fn add_way_out(&mut self, from: usize, to: Destination) {
        let odds = if self.style == Style::OneWay { 2 } else { 6 };
        if self.dice.one_in(odds) {
            self.add_way(from, to);
        } else {
            self.put_warp(from, to, Rules::default());
        }
    }
}
