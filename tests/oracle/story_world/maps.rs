//! Growing a world map by map: towns, a house of two floors, and a cave.

use super::builder::{Builder, Style, Yard};
use super::draft::{Destination, Edge, HOUSE, INSTANCES, Kind, Rules, STAIR, STAIR_LANDING, Spot};
use super::towns::{MIDDLES, Site};
use crate::oracle::side::Side;
use crate::support::json::Cell;

fn indoor_yard(map: &'static str, instance: Option<&'static str>) -> Yard {
    Yard {
        map,
        instance,
        stands: vec![(2, 3), (1, 3), (3, 3), STAIR_LANDING],
        nooks: vec![(2, 2), (3, 2), (1, 4), (2, 4), (3, 4), (4, 3)],
        booth: Some(((5, 3), (4, 3))),
    }
}

impl Builder<'_> {
    pub(super) fn add_first_town(&mut self) {
        let middle = self.dice.pick(&MIDDLES);
        let (site, yard) = self.begin_town(middle);
        self.yards.push(yard);
        let start = self.spot_in(0);
        self.draft.starts.push(start);
        self.complete(&site);
    }

    pub(super) fn add_map(&mut self) {
        let from = self.any_yard();
        if self.dice.one_in(2) {
            self.add_town(from);
        } else {
            self.add_way_indoors(from, None);
        }
    }

    fn complete(&mut self, site: &Site) {
        self.finish_town(site);
        if self.dice.one_in(3)
            && let Some((door, yard)) = self.clear_plot(site)
        {
            self.add_way_indoors(yard, Some(door));
        }
    }

    fn add_town(&mut self, from: usize) {
        let Yard {
            map, ref stands, ..
        } = self.yards[from];
        let (x, y) = stands[0];
        let has_edge = self
            .draft
            .edges
            .iter()
            .any(|edge| edge.towns.contains(&map));
        if self.draft.towns.contains(&map) && !has_edge && self.dice.one_in(2) {
            return self.add_town_beside(map, (x, y));
        }
        let middle = self.dice.pick(&MIDDLES);
        let (site, yard) = self.begin_town(middle);
        let landing = self.landing_in(&yard);
        self.add_way(from, landing);
        self.yards.push(yard);
        let first = self.yards.len() - 1;
        self.complete(&site);
        let has_way_back = !self
            .dice
            .one_in(if self.style == Style::OneWay { 3 } else { 12 });
        if has_way_back {
            let last = self
                .yards
                .iter()
                .rposition(|yard| yard.map == self.yards[first].map);
            let end = self.dice.pick(&[first, first, last.unwrap()]);
            self.add_way_back(end, from);
        }
    }

    /// Joins a new town by an edge to the yard that has some middle.
    fn add_town_beside(&mut self, town: &'static str, (x, y): Cell) {
        let along = self.dice.pick(&[1, 5]);
        let (side, middle, offset) = match (self.dice.one_in(2), x < 3, y < 3) {
            (true, true, _) => (Side::West, (5, along), y - along),
            (true, false, _) => (Side::East, (1, along), y - along),
            (false, _, true) => (Side::North, (along, 5), x - along),
            (false, _, false) => (Side::South, (along, 1), x - along),
        };
        let needs = [2, 8].map(|odds| self.dice.one_in(odds).then(|| self.puzzle()));
        let (site, yard) = self.begin_town(middle);
        self.draft.edges.push(Edge {
            towns: [town, yard.map],
            side,
            offset,
            needs,
        });
        self.yards.push(yard);
        self.complete(&site);
    }

    fn landing_in(&mut self, yard: &Yard) -> Destination {
        Destination::Spot(Spot {
            map: yard.map,
            instance: yard.instance,
            cell: self.dice.pick(&yard.stands),
        })
    }

    /// Leads from a yard into the house or the cave, which is made if it is new. With `door`, a
    /// building is the way in.
    fn add_way_indoors(&mut self, from: usize, door: Option<Cell>) {
        let yard = match self.dice.below(4) {
            0 => indoor_yard("cave", None),
            _ => indoor_yard(HOUSE[0], Some(self.dice.pick(&INSTANCES))),
        };
        let landing = self.landing_in(&yard);
        match door {
            Some(door) => self.put_building(self.yards[from].map, door, landing),
            None => self.add_way(from, landing),
        }
        if self.yards.iter().any(|known| known.map == yard.map) {
            return;
        }
        let Yard { map, instance, .. } = yard;
        self.yards.push(yard);
        let inside = self.yards.len() - 1;
        if instance.is_some() && self.dice.one_in(2) {
            self.add_loft(instance);
        } else {
            self.draft.interiors.push((map, 'A'));
        }
        if self.dice.one_in(6) {
            let outside = self.dice.below(inside);
            self.add_way_back(inside, outside);
        } else {
            self.add_way_out(inside, Destination::Leave);
        }
        // A second way in, perhaps to the other instance.
        if self.dice.one_in(3) {
            let from = self.dice.below(inside);
            let instance = instance.map(|_| self.dice.pick(&INSTANCES));
            let landing = self.landing_in(&indoor_yard(map, instance));
            self.add_way(from, landing);
        }
    }

    /// A building may give way to another on the same plot.
    fn put_building(&mut self, town: &'static str, door: Cell, to: Destination) {
        let mut rules = self.passage();
        rules.to = Some(to);
        if let Some(when) = &rules.when
            && self.dice.one_in(2)
        {
            let before = Rules {
                when: Some(when.clone().negated()),
                to: Some(self.dice.pick(&[to, Destination::External])),
                ..Rules::default()
            };
            self.put("hut", town, Kind::Building, vec![door], before);
        }
        self.put("inn", town, Kind::Building, vec![door], rules);
    }

    fn add_loft(&mut self, instance: Option<&'static str>) {
        let [room, loft] = HOUSE;
        let floors = if self.dice.one_in(2) {
            [
                (room, 'L', Destination::Lift),
                (loft, 'L', Destination::Lift),
            ]
        } else {
            [
                (room, 'U', Destination::Floor(loft)),
                (loft, 'u', Destination::Floor(room)),
            ]
        };
        for (map, letter, to) in floors {
            let mut rules = Rules::default();
            if map == room || self.dice.one_in(4) {
                rules = self.passage();
            }
            rules.needs = rules.needs.or(rules.when.take());
            rules.to = Some(to);
            self.draft.interiors.push((map, letter));
            self.put("stair", map, Kind::Warp, vec![STAIR], rules);
        }
        self.yards.push(indoor_yard(loft, instance));
    }
}
