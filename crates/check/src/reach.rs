//! `unreachable-door`, `unreachable-warp`, `unreachable-map` and `unused-map`.
//!
//! After each fault the search goes on as if it were mended, so that one run reports every fault that stands on
//! its own and none that lies only behind another.

use world::{Code, Faults, Kind, Landing, Leads};

use crate::World;
use crate::blockers::explain;
use crate::graph::Graph;
use crate::regions::Exit;
use crate::resolve::{Lost, Routes, target};

/// What is known of one map.
#[derive(Clone, Default)]
struct Seen {
    entered: bool,
    /// A fault elsewhere leaves it unknown what can be reached here.
    doubtful: bool,
    regions: Vec<bool>,
    /// Warps that were reached, or have been accounted for.
    warps: Vec<bool>,
}

struct Search<'a> {
    world: &'a World<'a>,
    routes: &'a Routes,
    graph: Graph<'a>,
    seen: Vec<Seen>,
    /// Maps entered since they were last looked at.
    fresh: Vec<usize>,
    /// Warps to follow as if they had been reached.
    assumed: Vec<(usize, usize)>,
}

pub fn check(world: &World, routes: &Routes, faults: &mut Faults) {
    let blank = |at: usize| Seen {
        regions: vec![false; world.regions[at].exits.len()],
        warps: vec![false; world.maps[at].warps.len()],
        ..Seen::default()
    };
    let seen = (0..world.maps.len()).map(blank).collect();
    let mut search =
        Search { world, routes, graph: Graph::new(world, routes), seen, fresh: Vec::new(), assumed: Vec::new() };
    for start in &routes.starts {
        match start {
            Ok(start) => _ = search.graph.add_start(start),
            Err(Lost(map)) => map.iter().for_each(|map| search.doubt(*map)),
        }
    }
    let has_holes = search.allow_for_holes();
    search.settle(faults);
    let used = routes.used(world);
    if !has_holes {
        search.report_islands(&used, faults);
    }
    for (at, map) in world.maps.iter().enumerate() {
        if search.seen[at].entered {
            search.report(at, |_| true, faults);
        } else if map.kind == Kind::Interior && !used[at] && !has_holes {
            search.report_unused(at, faults);
        }
    }
}

impl Search<'_> {
    /// A warp that a fault has hidden might land on any written spot of another map. Tells whether there is one.
    fn allow_for_holes(&mut self) -> bool {
        let lost = |leads: &Result<Leads, Lost>| matches!(leads, Err(Lost(None)));
        let holed = |at: &usize| self.world.maps[*at].doubts.warps || self.routes.leads[*at].iter().any(lost);
        let holed: Vec<usize> = (0..self.seen.len()).filter(holed).collect();
        let lost_start = self.routes.starts.iter().any(|start| matches!(start, Err(Lost(None))));
        for (at, map) in
            self.world.maps.iter().enumerate().filter(|(at, _)| lost_start || holed.iter().any(|hole| hole != at))
        {
            for cell in map.spots.values().filter(|spot| spot.written).filter_map(|spot| spot.cell) {
                self.graph.add(&Landing { map: at, instance: None, cell }, None);
            }
        }
        lost_start || !holed.is_empty()
    }

    fn enter(&mut self, map: usize) {
        if !std::mem::replace(&mut self.seen[map].entered, true) {
            self.fresh.push(map);
            if self.world.maps[map].doubts.ground {
                self.doubt(map);
            }
            let warps = self.world.maps[map].warps.iter().enumerate();
            let excused =
                warps.filter(|(at, warp)| warp.cells.is_empty() || self.world.misfits[map].warps.contains(at));
            self.assumed.extend(excused.map(|(at, _)| (map, at)));
        }
    }

    fn doubt(&mut self, map: usize) {
        if !std::mem::replace(&mut self.seen[map].doubtful, true) {
            self.enter(map);
            self.assumed.extend((0..self.seen[map].warps.len()).map(|warp| (map, warp)));
        }
    }

    fn take(&mut self, map: usize, warp: usize) {
        self.seen[map].warps[warp] = true;
        if let Err(Lost(Some(meant))) = self.routes.leads[map][warp] {
            self.doubt(meant);
        }
    }

    fn spread(&mut self) {
        loop {
            if let Some(node) = self.graph.advance() {
                let (map, region) = (node.area.map, node.area.region as usize);
                self.enter(map);
                self.seen[map].regions[region] = true;
                self.world.regions[map].exits[region].iter().for_each(|(Exit::Warp(warp), _)| self.take(map, *warp));
            } else if let Some((map, warp)) = self.assumed.pop() {
                self.take(map, warp);
                if let Ok(Leads::To(landing) | Leads::Floor(landing)) = &self.routes.leads[map][warp] {
                    self.graph.add(landing, None);
                }
            } else {
                return;
            }
        }
    }

    /// Searches, and reports each warp that keeps the walker out of a whole map, since mending one may open
    /// anything else.
    fn settle(&mut self, faults: &mut Faults) {
        self.spread();
        while !self.fresh.is_empty() {
            let fresh = std::mem::take(&mut self.fresh);
            let shut: Vec<Vec<bool>> = fresh.iter().map(|map| self.shut_warps(*map)).collect();
            for (map, shut) in fresh.into_iter().zip(shut) {
                self.report(map, |warp| shut[warp], faults);
            }
            self.spread();
        }
    }

    fn shut_warps(&self, map: usize) -> Vec<bool> {
        self.routes.leads[map]
            .iter()
            .map(|leads| target(leads).is_some_and(|there| !self.seen[there].entered))
            .collect()
    }

    fn report(&mut self, map: usize, wanted: impl Fn(usize) -> bool, faults: &mut Faults) {
        let seen = &mut self.seen[map];
        let missed: Vec<usize> = (0..seen.warps.len()).filter(|warp| !seen.warps[*warp] && wanted(*warp)).collect();
        if !missed.is_empty() {
            explain(self.world, map, &seen.regions, &missed, faults);
        }
        for warp in missed {
            seen.warps[warp] = true;
            self.assumed.push((map, warp));
        }
    }

    /// Towns that the walker never enters.
    fn report_islands(&mut self, used: &[bool], faults: &mut Faults) {
        let mut led_to = vec![false; used.len()];
        for (from, leads) in self.routes.leads.iter().enumerate().filter(|(from, _)| used[*from]) {
            leads.iter().filter_map(target).filter(|to| *to != from).for_each(|to| led_to[to] = true);
        }
        let towns = || self.world.maps.iter().enumerate().filter(|(_, map)| map.kind == Kind::Town);
        for (at, map) in towns().filter(|(at, _)| !led_to[*at] && !self.seen[*at].entered).collect::<Vec<_>>() {
            faults
                .error(Code::UnreachableMap, map.span, format!("nothing leads to the town `{}`", map.name))
                .help("add a warp to it, list it under `entries` in forge.toml, or set `draft = true`")
                .on(&map.name, []);
            self.doubt(at);
        }
        self.settle(faults);
        // What is left are towns that lead only to each other.
        let left: Vec<usize> =
            (0..used.len()).filter(|at| self.world.maps[*at].kind == Kind::Town && !self.seen[*at].entered).collect();
        left.into_iter().for_each(|at| self.report(at, |_| true, faults));
    }

    /// An interior that nothing leads to is checked alone.
    fn report_unused(&mut self, at: usize, faults: &mut Faults) {
        let (map, regions) = (self.world.maps[at], &self.world.regions[at]);
        faults
            .warning(Code::UnusedMap, map.span, format!("no door leads to the interior `{}`", map.name))
            .on(&map.name, []);
        let Some(region) = map.spots.get("arrival").and_then(|spot| regions.at(spot.cell?)) else { return };
        self.seen[at].regions[region as usize] = true;
        regions.exits[region as usize].iter().for_each(|(Exit::Warp(warp), _)| self.seen[at].warps[*warp] = true);
        let excused = |warp: usize| {
            map.doubts.ground || map.warps[warp].cells.is_empty() || self.world.misfits[at].warps.contains(&warp)
        };
        self.report(at, |warp| !excused(warp), faults);
    }
}
