//! The gate: resolves every warp, searches the whole world, and explains what it finds. It knows no pixel, kit
//! or file format.

mod blockers;
mod footprints;
mod graph;
mod reach;
mod regions;
mod resolve;

use rayon::prelude::*;
use world::{At, Code, Faults, Landing, Leads, Map, Named, Severity, Span};

use crate::footprints::Misfits;
use crate::regions::Regions;
use crate::resolve::Routes;

/// What a project says about its world as a whole.
#[derive(Debug, Default)]
pub struct Rules {
    /// Nothing if a fault that has been reported leaves it unknown.
    pub start: Option<At<String>>,
    pub entries: Vec<At<String>>,
    pub externals: Named<()>,
    /// Maps that are left out, so that a warp to one can be told why it fails.
    pub drafts: Named<Span>,
    /// Whether a fault that has been reported may hide an entry, an external or a map.
    pub incomplete: bool,
    /// The codes outside the gate that are allowed, or have another severity than usual.
    pub levels: Vec<(Code, Option<Severity>)>,
}

/// Proof that a world has no error, with its warps resolved. Only [`check`] makes one.
#[derive(Debug)]
pub struct Checked {
    start: Start,
    leads: Vec<Vec<Leads>>,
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
}

/// The maps, and what has been worked out about each alone.
struct World<'a> {
    maps: &'a [&'a Map],
    regions: Vec<Regions>,
    misfits: Vec<Misfits>,
}

/// Checks maps whose names differ. There is no proof if `faults` ends up with an error, from here or from before.
pub fn check(maps: &[&Map], rules: &Rules, faults: &mut Faults) -> Option<Checked> {
    let study = |map: &&Map| {
        let mut faults = Faults::default();
        (Regions::new(map), (footprints::check(map, &mut faults), faults))
    };
    let (regions, (misfits, found)): (Vec<_>, (Vec<_>, Vec<_>)) = maps.par_iter().map(study).unzip();
    found.into_iter().for_each(|found| faults.append(found));
    let world = World { maps, regions, misfits };
    let routes = Routes::new(&world, rules, faults);
    reach::check(&world, &routes, faults);

    faults.apply(&rules.levels);
    if faults.errors() > 0 {
        return None;
    }
    let leads =
        routes.leads.into_iter().map(|leads| leads.into_iter().map(Result::ok).collect()).collect::<Option<_>>()?;
    Some(Checked { start: routes.starts.into_iter().next()?.ok()?, leads })
}
