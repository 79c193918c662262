//! `forge route`: one play from the start to the goal, or to a destination.

use runtime::{Cell, WarpTarget};
use rustc_hash::FxHashSet;
use source::{Diagnostics, Span, Spanned, fold};
use world::{LandingSpot, Link, Spot, condition_text};

use crate::names::{Names, find_place};
use crate::plays::{Guide, Route};
use crate::proof::WorldGraph;
use crate::search::{Aim, MoveId, NodeId, Search, TooManyStates, plan_to_any, plan_to_goal};

/// The inner error says why there is no route.
type Found = Result<Result<Route, String>, TooManyStates>;

/// What counts as coming to a destination.
struct Aims {
    any_of: Vec<Aim>,
    /// The cell to end on, if the destination names one.
    cell: Option<Cell>,
}

pub(crate) fn route_to_goal(world: &WorldGraph, search: &Search) -> Found {
    let Some(goal) = &world.survey.story.goal else {
        return Ok(Err(
            "forge.toml has no `goal`: give it one, or name a place with `--to`".to_owned(),
        ));
    };
    let goal = condition_text(&goal.value);
    let Some(plan) = plan_to_goal(search)? else {
        return Ok(Err(format!("no play meets the goal `{goal}`")));
    };
    let itinerary = Guide::new(world, search).follow(&plan);
    let title = format!("a way to the goal `{goal}`");
    Ok(Ok(Route::new(world, title, &plan, &itinerary, None)))
}

pub(crate) fn route_to(
    world: &WorldGraph,
    search: &Search,
    names: &Names,
    destination: &str,
) -> Found {
    let destination = destination.trim();
    let aims = match find_aims(world, names, destination) {
        Ok(aims) => aims,
        Err(message) => return Ok(Err(message)),
    };
    let Some((plan, aim)) = plan_to_any(search, &aims.any_of)? else {
        return Ok(Err(format!(
            "no play from the start comes to `{destination}`"
        )));
    };
    let mut guide = Guide::new(world, search);
    let mut itinerary = guide.follow(&plan);
    let state = &plan.last().state;
    match aim {
        Aim::Node(node) => guide.walk(&mut itinerary, node, state),
        Aim::Move(id) => {
            guide.walk(&mut itinerary, world.graph.moves[id].from, state);
            guide.make(&mut itinerary, id, state, state);
        }
    }
    let title = format!("a way to `{destination}`");
    Ok(Ok(Route::new(world, title, &plan, &itinerary, aims.cell)))
}

fn find_aims(world: &WorldGraph, names: &Names, destination: &str) -> Result<Aims, String> {
    let survey = world.survey;
    if names.rules.externals.contains(destination) {
        let leads_there = |id: &MoveId| {
            world.exits[*id].warp().is_some_and(|warp| {
                *world.links.target(warp) == Ok(WarpTarget::External)
                    && fold(&survey.warp(warp).to.text) == fold(destination)
            })
        };
        let moves = world.graph.moves.keys().filter(leads_there);
        return Ok(Aims {
            any_of: moves.map(Aim::Move).collect(),
            cell: None,
        });
    }
    let nowhere: Span = survey
        .maps
        .raw
        .first()
        .ok_or("there is no map")?
        .source
        .top();
    let link = Link::parse(&Spanned::new(destination.to_owned(), nowhere));
    // A town that is only walked into has no arrival, and then any cell of it will do.
    let place = link
        .place()
        .filter(|place| place.spot == LandingSpot::Default);
    let whole_map = place
        .filter(|place| place.instance.is_none())
        .and_then(|place| names.map_id(&place.map))
        .filter(|map| !survey.maps[*map].spots.contains(Spot::ARRIVAL));
    let (regions, instance, cell): (FxHashSet<_>, _, _) = match whole_map {
        Some(map) => (survey.regions_of(map).collect(), None, None),
        None => {
            let mut diagnostics = Diagnostics::default();
            let found = find_place(names, &link, &mut diagnostics);
            let found = found.map_err(|_| first_message(&diagnostics))?;
            let regions = survey.regions_on(found.map, found.cell.value);
            (regions.collect(), found.instance, Some(found.cell.value))
        }
    };
    let instance = instance.as_deref().map(fold);
    let is_there = |node: &NodeId| {
        let whereabouts = world.whereabouts(*node);
        regions.contains(&whereabouts.region)
            && (instance.is_none() || instance.as_deref() == whereabouts.visit.instance.as_deref())
    };
    let nodes = world.graph.nodes.keys().filter(is_there);
    Ok(Aims {
        any_of: nodes.map(Aim::Node).collect(),
        cell,
    })
}

fn first_message(diagnostics: &Diagnostics) -> String {
    match diagnostics.iter().next() {
        Some(first) => match &first.help {
            Some(help) => format!("{}; {help}", first.message),
            None => first.message.clone(),
        },
        None => "an error in the project hides that place".to_owned(),
    }
}
