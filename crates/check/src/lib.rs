//! The gate: resolves every warp, searches the whole world, and explains what it finds. It knows no pixel, kit
//! or file format.

mod blockers;
mod doorsteps;
mod drawn;
mod edges;
mod entities;
mod footprints;
mod graph;
mod names;
mod plays;
mod reach;
mod regions;
mod resolve;
mod traps;
mod words;

use rayon::prelude::*;
use world::{At, Code, Faults, Join, Landing, Leads, Map, Named, Severity, Side, Span, Stance};

use crate::edges::Seam;
use crate::footprints::Misfits;
use crate::graph::Graph;
use crate::names::{KeyPlace, Names};
use crate::regions::Regions;
use crate::resolve::Routes;

/// What a project says about its world as a whole.
#[derive(Debug, Default)]
pub struct Rules {
    /// Nothing if a fault that has been reported leaves it unknown.
    pub start: Option<At<String>>,
    pub entries: Vec<At<String>>,
    pub externals: Named<()>,
    /// Where each key is found; nothing for one whose entry is at fault.
    pub keys: Named<Option<At<String>>>,
    /// Maps that are left out, so that a warp to one can be told why it fails.
    pub drafts: Named<Span>,
    /// Interiors that others start from.
    pub layouts: Named<()>,
    /// Whether a fault that has been reported may hide an entry, an external or a key.
    pub incomplete: bool,
    /// The codes outside the gate that are allowed, or have another severity than usual.
    pub levels: Vec<(Code, Option<Severity>)>,
}

/// Proof that a world has no error, with its names resolved. Only [`check`] makes one.
#[derive(Debug)]
pub struct Checked {
    start: Start,
    leads: Vec<Vec<Leads>>,
    joins: Vec<Vec<Join>>,
    doorsteps: Vec<Option<Landing>>,
    keys: Named<Option<Landing>>,
}

/// Where a new game begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub landing: Landing,
    /// Indoors, where `leave` then leads.
    pub outside: Option<Landing>,
}

impl Checked {
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Where each warp of a map leads.
    pub fn leads(&self, map: usize) -> &[Leads] {
        &self.leads[map]
    }

    /// The towns that a map's sides go on in, whichever of the two declared it.
    pub fn joins(&self, map: usize) -> &[Join] {
        &self.joins[map]
    }

    /// Where a step ends, on `map` or on a town that it is joined to. `maps` are those that were checked.
    pub fn step(&self, maps: &[&Map], map: usize, from: Stance, side: Side) -> Option<(usize, Stance)> {
        let joins = self.joins[map].iter().filter(|join| join.side == side);
        let mut beyond =
            joins.flat_map(|join| edges::crossings(maps, map, *join).map(|(ours, theirs)| (ours, (join.map, theirs))));
        let (map, cell) =
            beyond.find(|(ours, _)| *ours == from.cell).map_or((map, from.cell.toward(side)), |(_, there)| there);
        let is_warp = |cell| maps[map].warps.iter().any(|warp| warp.cells.contains(&cell));
        Some((map, maps[map].enter(cell, side, from.height, is_warp)?))
    }

    /// For an interior, the cell before the first way in from a town.
    pub fn doorstep(&self, map: usize) -> Option<&Landing> {
        self.doorsteps[map].as_ref()
    }

    /// Where each key lies; nothing for one that the game grants.
    pub fn keys(&self) -> &Named<Option<Landing>> {
        &self.keys
    }
}

/// The maps, and what has been worked out about them before any search.
struct World<'a> {
    maps: &'a [&'a Map],
    regions: Vec<Regions>,
    misfits: Vec<Misfits>,
    seams: Vec<Seam>,
    keys: Named<KeyPlace>,
}

/// Checks maps whose names differ. There is no proof if `faults` ends up with an error, from here or from before.
pub fn check(maps: &[&Map], rules: &Rules, faults: &mut Faults) -> Option<Checked> {
    let names = Names::new(maps, rules);
    let keys = names.keys(faults);
    let mut key_cells = vec![Vec::new(); maps.len()];
    keys.values().filter_map(KeyPlace::landing).for_each(|key| key_cells[key.map].push(key.cell));
    let study = |(at, map): (usize, &&Map)| {
        let mut faults = Faults::default();
        (Regions::new(at, map, &key_cells[at]), (footprints::check(map, &mut faults), faults))
    };
    let (regions, (misfits, found)): (Vec<_>, (Vec<_>, Vec<_>)) = maps.par_iter().enumerate().map(study).unzip();
    found.into_iter().for_each(|found| faults.append(found));
    let mut world = World { maps, regions, misfits, seams: Vec::new(), keys };
    edges::join(&mut world, &names, faults);

    let routes = Routes::new(&world, &names, faults);
    let mut graph = Graph::new(&world, &routes);
    let seen = reach::check(&mut graph, rules, faults);
    entities::check(&world, &seen, faults);
    if !rules.levels.contains(&(Code::Trap, None)) {
        traps::check(&graph, &seen, faults);
    }

    drawn::soften(&names, faults);
    faults.apply(&rules.levels);
    if faults.errors() > 0 {
        return None;
    }
    let doorsteps = doorsteps::of_maps(&world, &routes.leads);
    let leads: Vec<Vec<Leads>> =
        routes.leads.into_iter().map(|leads| leads.into_iter().map(Result::ok).collect()).collect::<Option<_>>()?;
    let keys = world.keys.map(|key| key.landing().cloned());
    Some(Checked {
        start: routes.starts.into_iter().next()?.ok()?,
        doorsteps,
        leads,
        joins: edges::by_map(&world),
        keys,
    })
}
