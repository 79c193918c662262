//! The three kinds of town, and what stands between their yards.
//!
//! The commonest is four yards of three cells by three, with a gap in each wall between two:
//!
//! ```text
//! ...-...
//! .......
//! ...-...
//! -.---.-
//! ...-...
//! .......
//! ...-...
//! ```

use super::builder::{Builder, Style, Yard};
use super::draft::{Kind, Rules, cells_of};
use crate::oracle::ground::{Area, AreaKind, Ground, SIDE};
use crate::oracle::random_ground;
use crate::support::json::Cell;

/// The middles of the four yards, clockwise.
pub(super) const MIDDLES: [Cell; 4] = [(1, 1), (5, 1), (5, 5), (1, 5)];

/// A town whose first yard is made, and whose others wait until the way into it has its puzzle.
pub(super) struct Site {
    town: &'static str,
    /// The middles of its yards, in order. Empty if the town is not walled.
    route: Vec<Cell>,
    /// Whether the two northern yards lie on a plateau.
    is_raised: bool,
    /// The yards after the first, of a town that is not walled.
    others: Vec<Yard>,
}

fn walled_yard(town: &'static str, (x, y): Cell) -> Yard {
    let inwards = if x < 3 { 1 } else { -1 };
    let outer_row = if y < 3 { y - 1 } else { y + 1 };
    Yard {
        map: town,
        instance: None,
        stands: vec![(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)],
        nooks: vec![
            (x - 1, y - 1),
            (x + 1, y - 1),
            (x - 1, y + 1),
            (x + 1, y + 1),
        ],
        booth: Some(((3, outer_row), (x + inwards, outer_row))),
    }
}

fn open_yard(town: &'static str, stands: &[Cell], nooks: &[Cell]) -> Yard {
    Yard {
        map: town,
        instance: None,
        stands: stands.to_vec(),
        nooks: nooks.to_vec(),
        booth: None,
    }
}

impl Builder<'_> {
    /// Lays out a new town, and gives its first yard. If it is walled, `middle` is that yard's.
    pub(super) fn begin_town(&mut self, middle: Cell) -> (Site, Yard) {
        let town = ["a", "b", "c", "d"][self.draft.towns.len()];
        self.draft.towns.push(town);
        let mut site = Site {
            town,
            route: Vec::new(),
            is_raised: false,
            others: Vec::new(),
        };
        let first = match self.dice.below(10) {
            0 => self.lay_rough_ground(town),
            1 => self.lay_viaduct(&mut site),
            _ => self.lay_walls(&mut site, middle),
        };
        (site, first)
    }

    fn lay(&mut self, town: &'static str, kind: AreaKind, rect: [usize; 4]) {
        self.paint(
            town,
            Area {
                kind,
                rect,
                height: 1,
            },
            None,
        );
    }

    fn lay_walls(&mut self, site: &mut Site, middle: Cell) -> Yard {
        let first = MIDDLES.iter().position(|other| *other == middle).unwrap();
        let turn = self.dice.pick(&[1, 3]);
        let most = if self.draft.towns.len() == 1 { 4 } else { 3 };
        let count = 1 + self.dice.below(most).max(usize::from(most == 4));
        site.route = (0..count)
            .map(|n| MIDDLES[(first + n * turn) % 4])
            .collect();
        site.is_raised = self.dice.one_in(4);
        if site.is_raised {
            self.lay(site.town, AreaKind::Plateau, [0, 0, SIDE, 3]);
        }
        self.lay(site.town, AreaKind::Void, [3, 0, 1, SIDE]);
        self.lay(site.town, AreaKind::Void, [0, 3, SIDE, 1]);
        walled_yard(site.town, middle)
    }

    /// Any heights, ledges and decks, as one yard that need not hang together.
    fn lay_rough_ground(&mut self, town: &'static str) -> Yard {
        let areas = random_ground::areas(self.dice);
        let ground = Ground::painted(&areas);
        let mut conditions_left = 2;
        for area in areas {
            let mut when = None;
            if conditions_left > 0 && self.dice.one_in(3) {
                when = self.any_formula();
                conditions_left -= 1;
            }
            self.paint(town, area, when);
        }
        let mut cells = cells_of((0, 0), (SIDE as i32, SIDE as i32));
        cells.retain(|at| b".^=".contains(&ground.letters_at(*at).0));
        let drawn: Vec<Cell> = (0..12).filter_map(|_| self.dice.draw(&mut cells)).collect();
        let (stands, nooks) = drawn.split_at(drawn.len() / 2);
        open_yard(town, stands, nooks)
    }

    /// Two plateaus with a deck between them. Stairs climb the western one.
    fn lay_viaduct(&mut self, site: &mut Site) -> Yard {
        let town = site.town;
        self.lay(town, AreaKind::Plateau, [0, 0, 2, 3]);
        self.lay(town, AreaKind::Plateau, [5, 0, 2, 3]);
        self.lay(town, AreaKind::Bridge, [2, 1, 3, 1]);
        self.lay(town, AreaKind::Stairs, [1, 3, 1, 1]);
        self.lay(town, AreaKind::Void, [0, 5, SIDE, 2]);
        if self.dice.one_in(2) {
            self.lay(town, AreaKind::SouthLedge, [5, 3, 1, 1]);
        }
        site.others = vec![
            open_yard(town, &[(1, 1), (1, 2), (2, 1)], &[(0, 1), (1, 0), (0, 2)]),
            open_yard(town, &[(5, 1), (5, 2), (4, 1)], &[(6, 1), (5, 0), (6, 2)]),
        ];
        let stands = [(3, 3), (3, 4), (3, 2), (3, 1), (3, 0), (1, 4), (5, 4)];
        open_yard(town, &stands, &[(2, 0), (4, 0), (0, 4), (6, 4), (4, 2)])
    }

    /// Adds the town's other yards, each behind what a player can solve before it.
    pub(super) fn finish_town(&mut self, site: &Site) {
        if let [west, east] = &site.others[..] {
            self.yards.push(west.clone());
            if self.dice.one_in(2) {
                let kind = self.solid_kind();
                self.put_obstacle(site.town, (5, 1), kind);
            }
            self.yards.push(east.clone());
        }
        let first = self.yards.len() - 1;
        let mut is_one_way = false;
        for pair in site.route.windows(2) {
            is_one_way |= self.fill_gap(site, pair[0], pair[1]);
            self.yards.push(walled_yard(site.town, pair[1]));
        }
        if let [start, _, _, end] = site.route[..]
            && self.dice.one_in(2)
        {
            self.fill_gap(site, end, start);
        } else if is_one_way && !self.dice.one_in(3) {
            self.add_way_back(self.yards.len() - 1, first);
        }
    }

    /// The cell of a door that a building in an unused northern yard would have, with the index of
    /// the yard that it faces. It opens the gap between the two.
    pub(super) fn clear_plot(&mut self, site: &Site) -> Option<(Cell, usize)> {
        let is_free = |&&(x, y): &&Cell| y == 5 && !site.route.contains(&(x, 1));
        let &(x, y) = site.route.iter().find(is_free)?;
        let mut yards = self.yards.iter();
        let yard = yards.position(|yard| yard.map == site.town && yard.stands[0] == (x, y))?;
        let ground = if site.is_raised {
            AreaKind::Stairs
        } else {
            AreaKind::Grass
        };
        self.paint_cell((site.town, (x, 3)), (ground, 0), None);
        Some(((x, 2), yard))
    }

    /// Opens the gap between two yards, with some obstacle in it. True if that is one way.
    fn fill_gap(&mut self, site: &Site, from: Cell, to: Cell) -> bool {
        let gap = ((from.0 + to.0) / 2, (from.1 + to.1) / 2);
        let place = (site.town, gap);
        let is_cliff = site.is_raised && gap.1 == 3;
        let height = u8::from(site.is_raised && gap.1 < 3);
        let floor = if is_cliff {
            AreaKind::Stairs
        } else {
            AreaKind::Grass
        };
        let ledge = match (to.0 - from.0, to.1 - from.1) {
            (4, _) => Some(AreaKind::EastLedge),
            (-4, _) => Some(AreaKind::WestLedge),
            (_, 4) => Some(AreaKind::SouthLedge),
            _ => None,
        };
        let ledge_odds = if self.style == Style::OneWay { 2 } else { 12 };
        if let Some(ledge) = ledge
            && self.dice.one_in(ledge_odds)
        {
            self.paint_cell(place, (ledge, 0), None);
            if self.dice.one_in(4) {
                let when = self.puzzle();
                self.paint_cell(place, (floor, 0), Some(when));
            }
            return true;
        }
        match self.dice.below(12) {
            0 if !is_cliff => {
                self.paint_cell(place, (AreaKind::Water, 0), None);
                self.provide("swim");
            }
            1 => {
                let when = self.puzzle();
                self.paint_cell(place, (AreaKind::Water, 0), None);
                let over = if is_cliff {
                    floor
                } else {
                    self.dice.pick(&[floor, AreaKind::Bridge])
                };
                self.paint_cell(place, (over, height), Some(when));
            }
            2 => {
                let when = self.puzzle().negated();
                self.paint_cell(place, (floor, 0), None);
                let mut blocks = vec![(AreaKind::Water, 0), (AreaKind::Plateau, height + 1)];
                blocks.truncate(if is_cliff { 1 } else { 2 });
                let block = self.dice.pick(&blocks);
                self.paint_cell(place, block, Some(when));
            }
            3 | 4 => self.paint_cell(place, (floor, 0), None),
            _ => {
                self.paint_cell(place, (floor, 0), None);
                let kind = if is_cliff {
                    Kind::Entity { is_solid: true }
                } else {
                    self.solid_kind()
                };
                self.put_obstacle(site.town, gap, kind);
            }
        }
        false
    }

    /// A guard who steps aside, or a gate with a lock.
    fn put_obstacle(&mut self, town: &'static str, at: Cell, kind: Kind) {
        let mut rules = Rules::default();
        if self.dice.one_in(2) {
            rules.when = Some(self.puzzle().negated());
            self.put("guard", town, kind, vec![at], rules);
        } else {
            rules.lock = Some(self.lock());
            if self.dice.one_in(8) {
                self.change_any_flag(&mut rules);
            }
            self.put("gate", town, kind, vec![at], rules);
        }
    }
}
