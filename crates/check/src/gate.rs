//! The steps of the gate, in order.

use source::{Code, Diagnostic, Diagnostics, Reported};
use typed_index_collections::TiVec;
use world::{MapId, Maps, ResolvedMap};

use crate::checked::Checked;
use crate::doorsteps::doorsteps;
use crate::names::{Names, Unresolved};
use crate::proof::{Proof, WorldGraph};
use crate::resolve::{Links, resolve};
use crate::rules::Rules;
use crate::search::TooManyStates;
use crate::survey::{Survey, edges_by_map};
use crate::verdict;

/// Checks maps whose names differ. It fails if `diagnostics` ends up with an error, whether from
/// here or from before.
pub fn check(
    maps: &Maps,
    rules: &Rules,
    diagnostics: &mut Diagnostics,
) -> Result<Checked, Reported> {
    let earlier_diagnostics = diagnostics.as_slice().len();
    let names = Names::new(maps, rules);
    let survey = Survey::new(&names, diagnostics);
    let links = resolve(&survey, &names, diagnostics);
    let graph = WorldGraph::new(&survey, &links);
    let proof = match Proof::new(&graph) {
        Ok(proof) => {
            verdict::report(&graph, &proof, &names, diagnostics);
            Ok(proof)
        }
        Err(TooManyStates) => {
            let message = "there are too many orders in which to take this world's keys and one-way \
                           moves for forge to try them all";
            let first_map = maps[MapId::from(0)];
            Err(diagnostics
                .error(Code::Limit, first_map.source.top(), message)
                .reported())
        }
    };
    for diagnostic in diagnostics.iter_mut().skip(earlier_diagnostics) {
        count_cells_as_in_file(diagnostic, &names);
    }

    diagnostics.apply(&rules.levels);
    if diagnostics.has_errors() {
        return Err(Reported);
    }
    Ok(assemble(rules, &survey, &links, &proof?)?)
}

/// The gate counts cells from a map's top left corner, and its file may count them from elsewhere.
fn count_cells_as_in_file(diagnostic: &mut Diagnostic, names: &Names) {
    let Some(map) = diagnostic.map.as_ref().and_then(|name| names.map_id(name)) else {
        return;
    };
    for cell in &mut diagnostic.cells {
        *cell = names.maps[map].source.cell_in_file(*cell);
    }
}

fn assemble(
    rules: &Rules,
    survey: &Survey,
    links: &Links,
    proof: &Proof,
) -> Result<Checked, Unresolved> {
    let mut doorsteps = doorsteps(survey, links, proof);
    let mut edges = edges_by_map(survey.maps.len(), &survey.edges);
    let mut maps = TiVec::new();
    for (map, targets) in links.targets.iter_enumerated() {
        maps.push(ResolvedMap {
            targets: targets.iter().cloned().collect::<Result<_, _>>()?,
            locks: links.locks[map].clone(),
            remembers_lock: links.locks[map].iter().map(|_| false).collect(),
            edge_needs: vec![None; edges[map].len()],
            edges: std::mem::take(&mut edges[map]),
            doorstep: doorsteps[map].take(),
        });
    }

    let mut entries = Vec::new();
    for resolved in &links.starts {
        entries.push(resolved.clone()?.start);
    }
    let start = entries.remove(0);
    let keys = survey.keys.map(|key| key.landing().cloned());
    Ok(Checked {
        start,
        entries,
        maps,
        story: rules.story.clone(),
        keys,
    })
}
