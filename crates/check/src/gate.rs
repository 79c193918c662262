//! The steps of the gate, in order.

use source::{Code, Diagnostic, Diagnostics, Reported, limit};
use typed_index_collections::TiVec;
use world::{KeyId, MapId, Maps, ResolvedMap};

use crate::checked::Checked;
use crate::doorsteps::doorsteps;
use crate::names::{Names, Unresolved};
use crate::plays::Route;
use crate::proof::{Proof, WorldGraph, build_graph};
use crate::resolve::resolve;
use crate::routes::{route_to, route_to_goal};
use crate::rules::Rules;
use crate::search::{Search, TooManyStates};
use crate::survey::{Survey, edges_by_map};
use crate::verdict;

const TOO_MANY_STATES: &str = "this world's story has too many states for forge to try them all";

/// Runs the gate on `maps`, no two of which may have the same name. It fails if `diagnostics` then
/// holds any error, including an error that was there before the call.
pub fn check(
    maps: &Maps,
    rules: &Rules,
    diagnostics: &mut Diagnostics,
) -> Result<Checked, Reported> {
    check_within(maps, rules, limit::SEARCH_NODES, diagnostics)
}

/// Does the work of [`check`]. `limit` is how many nodes of decision diagrams the search may make.
fn check_within(
    maps: &Maps,
    rules: &Rules,
    limit: usize,
    diagnostics: &mut Diagnostics,
) -> Result<Checked, Reported> {
    let earlier_diagnostics = diagnostics.as_slice().len();
    let names = Names::new(maps, rules);
    let checked = search_world(&names, limit, diagnostics, |world, search, diagnostics| {
        let proof = Proof::new(world, search)?;
        verdict::report(world, search, &proof, &names, diagnostics);
        Ok(assemble(rules, world, &proof, diagnostics))
    });
    let checked = checked.unwrap_or_else(|TooManyStates| {
        let span = match &rules.story.goal {
            Some(goal) => goal.span,
            None => maps[MapId::from(0)].source.top(),
        };
        let help = "look for many flags that can be set and cleared in any order, and that the \
                    same conditions read together";
        Err(diagnostics
            .error(Code::Limit, span, TOO_MANY_STATES)
            .help(help)
            .reported())
    });
    for diagnostic in diagnostics.iter_mut().skip(earlier_diagnostics) {
        count_cells_as_in_file(diagnostic, &names);
    }

    diagnostics.apply(&rules.levels);
    if diagnostics.has_errors() {
        return Err(Reported);
    }
    checked
}

/// One play from the start to `destination`, or to the goal if `destination` is `None`. The error says
/// why there is no such play.
pub fn route(maps: &Maps, rules: &Rules, destination: Option<&str>) -> Result<Route, String> {
    let names = Names::new(maps, rules);
    let found = search_world(
        &names,
        limit::SEARCH_NODES,
        &mut Diagnostics::default(),
        |world, search, _| {
            if !world.links.has_sound_starts() {
                return Ok(Err("the start has an error".to_owned()));
            }
            match destination {
                Some(destination) => route_to(world, search, &names, destination),
                None => route_to_goal(world, search),
            }
        },
    );
    found.map_err(|TooManyStates| TOO_MANY_STATES)?
}

/// For each of the first few traps that [`check`] reports, a play whose last step springs the trap.
pub fn trap_routes(maps: &Maps, rules: &Rules) -> Vec<Route> {
    let names = Names::new(maps, rules);
    let routes = search_world(
        &names,
        limit::SEARCH_NODES,
        &mut Diagnostics::default(),
        |world, search, found| {
            let proof = Proof::new(world, search)?;
            Ok(verdict::report(world, search, &proof, &names, found).into_routes())
        },
    );
    routes.unwrap_or_default()
}

/// Surveys the maps, resolves the links, builds the graph and searches it. Then calls `ask` with the
/// graph and the search.
fn search_world<T>(
    names: &Names,
    limit: usize,
    diagnostics: &mut Diagnostics,
    ask: impl for<'a> FnOnce(
        &'a WorldGraph<'a>,
        &'a Search<'a>,
        &mut Diagnostics,
    ) -> Result<T, TooManyStates>,
) -> Result<T, TooManyStates> {
    let survey = Survey::new(names, diagnostics);
    let links = resolve(&survey, names, diagnostics);
    let world = build_graph(&survey, &links, names.rules);
    let search = Search::new(&world.graph, limit)?;
    ask(&world, &search, diagnostics)
}

/// Converts a diagnostic's cells to the coordinates of the map's file. The gate counts cells from a
/// map's top left corner, but the file may have its origin elsewhere.
fn count_cells_as_in_file(diagnostic: &mut Diagnostic, names: &Names) {
    let Some(map) = diagnostic.map.as_ref().and_then(|name| names.map_id(name)) else {
        return;
    };
    for cell in &mut diagnostic.cells {
        *cell = names.maps[map].source.cell_in_file(*cell);
    }
}

/// Builds the gate's result, unless the gate has reported an error.
fn assemble(
    rules: &Rules,
    world: &WorldGraph,
    proof: &Proof,
    diagnostics: &Diagnostics,
) -> Result<Checked, Reported> {
    if diagnostics.has_gate_errors() {
        return Err(Reported);
    }
    let WorldGraph { survey, links, .. } = world;
    let can_be_lost = |key: &Option<KeyId>| key.is_some_and(|key| survey.can_be_lost[key]);
    let mut doorsteps = doorsteps(world, proof);
    let mut edges = edges_by_map(survey.maps.len(), &survey.edges);
    let mut maps = TiVec::new();
    for (map, targets) in links.targets.iter_enumerated() {
        maps.push(ResolvedMap {
            targets: targets.iter().cloned().collect::<Result<_, Unresolved>>()?,
            locks: links.locks[map].clone(),
            remembers_lock: links.locks[map].iter().map(can_be_lost).collect(),
            edge_needs: edges[map]
                .iter()
                .map(|edge| survey.edge_needs(map, *edge))
                .collect(),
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use runtime::{Cell, Condition, FlagChanges, FlagStart, Grid, Legend, MapKind, ThingRules};
    use source::{Name, Source, Sources, Spanned};
    use world::{EntryId, Link, Map, Section, Story, Thing};

    use super::*;

    /// The codes for a room of switches that each flip three lamps, all of which must be lit.
    fn codes_for_switches(count: usize) -> Vec<Code> {
        let file = Sources::default().add(Source::new("a", String::new()));
        let mut legend = Legend::with_fixed_letters();
        legend.define(b'.', "grass", true);
        let terrain = Grid::new(Cell::new(1, 1), b'.');
        let mut map = Map::new("a".into(), MapKind::Town, file, terrain, Arc::new(legend));
        let lamp = |index: usize| Name::from(format!("lamp{}", index % count));
        let mut story = Story::default();
        for index in 0..count {
            story.flags.insert(&lamp(index), FlagStart::Value(false));
            let flags = FlagChanges {
                toggles: [1, 8, 32]
                    .map(|stride| lamp(index * stride + stride))
                    .into(),
                ..FlagChanges::default()
            };
            map.story.things.push(Thing {
                id: format!("switch{index}").into(),
                cells: vec![Cell::new(0, 0)],
                rules: ThingRules {
                    flags,
                    ..ThingRules::default()
                },
                warp: None,
                entry: EntryId::item(file, Section::Props, index),
            });
        }
        let top = map.source.top();
        let all_lit = Condition::All((0..count).map(lamp).map(Condition::Flag).collect());
        story.goal = Some(Spanned::new(Arc::new(all_lit), top));
        let rules = Rules {
            start: Some(Link::parse(&Spanned::new("a#0,0".to_owned(), top))),
            story: Arc::new(story),
            ..Rules::default()
        };
        let maps: TiVec<MapId, &Map> = vec![&map].into();
        let mut diagnostics = Diagnostics::default();
        let checked = check_within(&maps, &rules, 1 << 17, &mut diagnostics);
        assert_eq!(checked.is_ok(), !diagnostics.has_errors());
        diagnostics
            .iter()
            .map(|diagnostic| diagnostic.code)
            .collect()
    }

    #[test]
    fn a_search_that_is_cut_short_says_so_and_does_not_pass() {
        assert_eq!(codes_for_switches(5), []);
        assert_eq!(codes_for_switches(199), [Code::Limit]);
    }
}
