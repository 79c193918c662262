//! `unreachable-door`, `unreachable-warp`, `unreachable-map` and `unused-map`.
//!
//! After each fault the search goes on as if it were mended, so that one run reports every fault that stands on
//! its own and none that lies only behind another.

use std::collections::BTreeSet;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use world::{Code, Faults, Kind, Landing, Leads};

use crate::blockers::{explain, explain_lock, explain_seam};
use crate::graph::Graph;
use crate::names::Lost;
use crate::plays::{Budget, Plays};
use crate::resolve::{Routes, targets};
use crate::{Rules, World};

/// What is known of one map.
#[derive(Clone, Default)]
pub(crate) struct Seen {
    pub entered: bool,
    /// Whether one of its ways out is at fault, or a fault elsewhere leaves it unknown what can be reached here.
    pub at_fault: bool,
    pub regions: Vec<bool>,
    doubtful: bool,
    /// Warps that were taken, or have been accounted for.
    warps: Vec<bool>,
}

struct Search<'a, 'g> {
    world: &'a World<'a>,
    routes: &'a Routes,
    graph: &'g mut Graph<'a>,
    plays: Plays<'g>,
    seen: Vec<Seen>,
    /// By seam, whether it was crossed or has been accounted for.
    seams: Vec<bool>,
    /// Maps entered since they were last looked at.
    fresh: Vec<usize>,
    /// Warps to follow as if they had been reached.
    assumed: Vec<(usize, usize)>,
    /// Warps that a walker came to without their key.
    locked: BTreeSet<(usize, usize)>,
    /// Keys that could be picked up only by going on past a fault.
    late_keys: FixedBitSet,
    /// The keys of a walker who has got past a fault.
    all_keys: Rc<FixedBitSet>,
    /// Every key that a walker has held so far.
    found_keys: FixedBitSet,
}

pub(crate) fn check(graph: &mut Graph, rules: &Rules, faults: &mut Faults) -> Vec<Seen> {
    let (world, routes, budget) = (graph.world, graph.routes, Budget::new(graph));
    let blank = |at: usize| Seen {
        regions: vec![false; world.regions[at].exits.len()],
        warps: vec![false; world.maps[at].warps.len()],
        ..Seen::default()
    };
    let no_keys = FixedBitSet::with_capacity(world.keys.len());
    let mut search = Search {
        world,
        routes,
        found_keys: graph.first_keys(),
        plays: Plays::from_roots(graph, no_keys.clone(), &budget),
        graph,
        seen: (0..world.maps.len()).map(blank).collect(),
        seams: vec![false; world.seams.len()],
        fresh: Vec::new(),
        assumed: Vec::new(),
        locked: BTreeSet::new(),
        late_keys: no_keys,
        all_keys: Rc::new((0..world.keys.len()).collect()),
    };
    search.play(false);
    if budget.is_spent() {
        let message =
            "there are too many orders in which to take this world's keys and one-way moves for forge to try them all";
        faults.error(Code::Limit, world.maps[0].span, message);
        search.seen.iter_mut().for_each(|seen| seen.at_fault = true);
        return search.seen;
    }
    let has_holes = search.allow_for_faults();
    search.settle(faults);
    if !has_holes {
        search.report_islands(faults);
    }
    for (at, map) in world.maps.iter().enumerate() {
        if search.seen[at].entered {
            search.report(at, |_| true, faults);
        } else if map.kind == Kind::Interior && !routes.used[at] && !has_holes {
            search.report_unused(at, rules, faults);
        }
    }
    search.report_seams(|entered| entered.contains(&true), faults);
    search.seen
}

impl Search<'_, '_> {
    /// Goes on wherever a fault that has been reported might have led. Tells whether one hides a way to anywhere.
    fn allow_for_faults(&mut self) -> bool {
        let (world, routes) = (self.world, self.routes);
        let lost = |leads: &Result<Leads, Lost>| matches!(leads, Err(Lost(None)));
        let mut holed: BTreeSet<usize> = (0..self.seen.len())
            .filter(|at| world.maps[*at].doubts.warps || routes.leads[*at].iter().any(lost))
            .collect();
        for seam in &world.seams {
            let Err(Lost(meant)) = seam.join else { continue };
            self.seen[seam.from].at_fault = true;
            meant.map_or_else(|| _ = holed.insert(seam.from), |meant| self.doubt(meant));
        }
        holed.iter().for_each(|map| self.seen[*map].at_fault = true);
        let lost_starts: Vec<Option<usize>> =
            routes.starts.iter().filter_map(|start| Some(start.as_ref().err()?.0)).collect();
        lost_starts.iter().flatten().for_each(|meant| self.doubt(*meant));
        let lost_start = lost_starts.contains(&None);
        // A hidden warp might land on the arrival or any written spot of another map.
        for (at, map) in
            world.maps.iter().enumerate().filter(|(at, _)| lost_start || holed.iter().any(|hole| hole != at))
        {
            map.spots
                .values()
                .filter(|spot| spot.written)
                .chain(map.spots.get("arrival"))
                .filter_map(|spot| spot.cell)
                .for_each(|cell| self.put(&Landing { map: at, instance: None, cell }, self.all_keys.clone()));
        }
        if lost_start || !holed.is_empty() {
            self.late_keys.insert_range(..);
        }
        lost_start || !holed.is_empty()
    }

    fn put(&mut self, landing: &Landing, keys: Rc<FixedBitSet>) {
        if let Some(node) = self.graph.add(landing, None) {
            self.plays.push(self.graph, node, &keys, None);
        }
    }

    fn enter(&mut self, map: usize) {
        if !std::mem::replace(&mut self.seen[map].entered, true) {
            self.fresh.push(map);
            if self.world.maps[map].doubts.ground {
                self.doubt(map);
            }
            self.assumed.extend(
                (0..self.seen[map].warps.len())
                    .filter(|warp| is_excused(self.world, map, *warp))
                    .map(|warp| (map, warp)),
            );
        }
    }

    fn doubt(&mut self, map: usize) {
        let mut open = vec![map];
        while let Some(map) = open.pop() {
            if std::mem::replace(&mut self.seen[map].doubtful, true) {
                continue;
            }
            self.seen[map].at_fault = true;
            self.enter(map);
            self.assumed.extend((0..self.seen[map].warps.len()).map(|warp| (map, warp)));
            self.late_keys.extend(
                self.world
                    .keys
                    .values()
                    .enumerate()
                    .filter(|(_, key)| key.landing().is_some_and(|key| key.map == map))
                    .map(|(key, _)| key),
            );
            for (at, seam) in self.world.seams.iter().enumerate() {
                for (_, join) in seam.sides().filter(|(side, _)| *side == map) {
                    self.seams[at] = true;
                    open.extend((!self.seen[join.map].entered).then_some(join.map));
                }
            }
        }
    }

    fn take(&mut self, map: usize, warp: usize) {
        self.seen[map].warps[warp] = true;
        if let Err(Lost(meant)) = self.routes.leads[map][warp] {
            self.seen[map].at_fault = true;
            meant.iter().for_each(|meant| self.doubt(*meant));
        }
    }

    fn play(&mut self, is_late: bool) {
        while let Some(state) = self.plays.advance(self.graph) {
            let (node, keys) = (self.plays.states[state].node, self.plays.states[state].keys.clone());
            let area = self.graph.nodes[node].area;
            self.enter(area.map);
            self.seen[area.map].regions[area.region as usize] = true;
            self.found_keys.union_with(&keys);
            self.late_keys.extend(self.graph.keys_at(node).filter(|_| is_late));
            for at in 0..self.graph.moves[node].len() {
                let step = self.graph.moves[node][at];
                step.exit.seam.iter().for_each(|seam| self.seams[*seam] = true);
                let Some(warp) = step.warp else { continue };
                self.enter(step.exit.map);
                if step.lock.is_none_or(|key| keys.contains(key)) {
                    self.take(step.exit.map, warp)
                } else {
                    _ = self.locked.insert((step.exit.map, warp))
                }
            }
        }
    }

    fn spread(&mut self) {
        self.play(true);
        while let Some((map, warp)) = self.assumed.pop() {
            self.seen[map].at_fault = true;
            self.take(map, warp);
            // On a drawn map the fault is only a warning, and so must open no lock.
            let keys =
                if self.world.maps[map].is_drawn { Rc::new(self.found_keys.clone()) } else { self.all_keys.clone() };
            self.routes.leads[map][warp]
                .iter()
                .flat_map(Leads::landings)
                .for_each(|landing| self.put(landing, keys.clone()));
            self.play(true);
        }
    }

    /// Reports what keeps the walker out of whole maps, and then locks, since mending those may open anything else.
    fn settle(&mut self, faults: &mut Faults) {
        loop {
            self.spread();
            let fresh = std::mem::take(&mut self.fresh);
            let shut: Vec<Vec<bool>> = fresh.iter().map(|map| self.shut_warps(*map)).collect();
            fresh.iter().zip(shut).for_each(|(map, shut)| self.report(*map, |warp| shut[warp], faults));
            if self.assumed.is_empty() {
                self.report_seams(|entered| entered[0] != entered[1], faults);
            }
            if self.assumed.is_empty() && self.fresh.is_empty() && !self.report_locks(faults) {
                return;
            }
        }
    }

    fn shut_warps(&self, map: usize) -> Vec<bool> {
        let shut = |(warp, leads)| {
            !self.locked.contains(&(map, warp)) && targets(leads).any(|there| !self.seen[there].entered)
        };
        self.routes.leads[map].iter().enumerate().map(shut).collect()
    }

    fn report(&mut self, map: usize, wanted: impl Fn(usize) -> bool, faults: &mut Faults) {
        let seen = &mut self.seen[map];
        let missed: Vec<usize> = (0..seen.warps.len()).filter(|warp| !seen.warps[*warp] && wanted(*warp)).collect();
        if !missed.is_empty() {
            seen.at_fault = true;
            explain(self.world, map, &seen.regions, &missed, faults);
        }
        for warp in missed {
            seen.warps[warp] = true;
            self.assumed.push((map, warp));
        }
    }

    /// Reports the seams that nobody crosses, of those `wanted` by whether each of their two maps is entered.
    fn report_seams(&mut self, wanted: impl Fn([bool; 2]) -> bool, faults: &mut Faults) {
        for (at, seam) in self.world.seams.iter().enumerate() {
            let Ok(join) = seam.join else { continue };
            if !self.seams[at] && wanted([seam.from, join.map].map(|map| self.seen[map].entered)) {
                self.seams[at] = true;
                explain_seam(self.world, seam, join, faults);
                for map in [seam.from, join.map] {
                    if self.seen[map].entered { self.seen[map].at_fault = true } else { self.doubt(map) }
                }
            }
        }
    }

    /// Deals with some of the warps that stay locked. Tells whether there were any.
    fn report_locks(&mut self, faults: &mut Faults) -> bool {
        self.locked.retain(|(map, warp)| !self.seen[*map].warps[*warp]);
        let locked: Vec<_> =
            self.locked.iter().filter_map(|(map, warp)| Some((*map, *warp, self.routes.locks[*map][*warp]?))).collect();
        let excused: Vec<_> = locked.iter().filter(|(.., key)| self.late_keys.contains(*key)).collect();
        self.assumed.extend(excused.iter().map(|(map, warp, _)| (*map, *warp)));
        // A key on a map that is not yet entered may only lie behind another of these locks.
        let is_near = |key: usize| self.world.keys[key].landing().is_some_and(|key| self.seen[key.map].entered);
        let blamed =
            locked.iter().map(|(.., key)| *key).find(|key| is_near(*key)).or(locked.first().map(|(.., key)| *key));
        for (map, warp, key) in locked.iter().filter(|(.., key)| excused.is_empty() && Some(*key) == blamed) {
            explain_lock(self.world, *map, *warp, *key, faults);
            self.assumed.push((*map, *warp));
        }
        !locked.is_empty()
    }

    /// Towns that the walker never enters.
    fn report_islands(&mut self, faults: &mut Faults) {
        let (world, routes) = (self.world, self.routes);
        let mut led_to = vec![false; world.maps.len()];
        let warps = routes.leads.iter().enumerate().filter(|(from, _)| routes.used[*from]);
        let warps = warps.flat_map(|(from, leads)| leads.iter().flat_map(targets).map(move |to| (from, to)));
        let seams = world.seams.iter().flat_map(|seam| seam.sides()).map(|(from, join)| (from, join.map));
        warps.chain(seams).filter(|(from, to)| from != to).for_each(|(_, to)| led_to[to] = true);
        let left = |search: &Self| -> Vec<usize> {
            (0..led_to.len()).filter(|at| world.maps[*at].kind == Kind::Town && !search.seen[*at].entered).collect()
        };
        for at in left(self).into_iter().filter(|at| !led_to[*at]) {
            let map = world.maps[at];
            let (what, help) = if map.is_drawn {
                ("map", "add a warp to it, or list where a script puts the walker under `entries` in forge.toml")
            } else {
                ("town", "add a warp or an edge to it, list it under `entries` in forge.toml, or set `draft = true`")
            };
            faults
                .error(Code::UnreachableMap, map.span, format!("nothing leads to the {what} `{}`", map.name))
                .help(help)
                .on(&map.name, []);
            self.doubt(at);
        }
        self.settle(faults);
        // What is left are towns that lead only to each other.
        left(self).into_iter().for_each(|at| self.report(at, |_| true, faults));
        self.report_seams(|entered| entered == [false; 2], faults);
    }

    /// An interior that nothing leads to is checked alone.
    fn report_unused(&mut self, at: usize, rules: &Rules, faults: &mut Faults) {
        let (world, map, regions) = (self.world, self.world.maps[at], &self.world.regions[at]);
        if rules.layouts.get(&map.name).is_none() {
            faults
                .warning(Code::UnusedMap, map.span, format!("no door leads to the interior `{}`", map.name))
                .on(&map.name, []);
        }
        let Some(first) = map.spots.get("arrival").and_then(|spot| regions.at(spot.cell?)) else { return };
        let (seen, mut open) = (&mut self.seen[at], vec![first]);
        while let Some(region) = open.pop() {
            if !std::mem::replace(&mut seen.regions[region as usize], true) {
                for (warp, region) in regions.exits[region as usize].iter().map(|exit| regions.end(exit.to)) {
                    warp.iter().for_each(|warp| seen.warps[*warp] = true);
                    open.extend(region);
                }
            }
        }
        self.report(at, |warp| !map.doubts.ground && !is_excused(world, at, warp), faults);
    }
}

/// Whether a fault that has been reported keeps a warp off the map, or covers it.
fn is_excused(world: &World, map: usize, warp: usize) -> bool {
    world.maps[map].warps[warp].cells.is_empty() || world.misfits[map].warps.contains(&warp)
}
