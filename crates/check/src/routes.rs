//! `forge route`: one play from the start to the goal, or to a destination.

use runtime::{Cell, WarpTarget};
use rustc_hash::FxHashSet;
use source::{Diagnostics, Spanned, fold};
use world::{LandingSpot, Link, MapId, Spot, condition_text};

use crate::names::{Names, find_place};
use crate::plays::{PlanExpander, Route};
use crate::proof::WorldGraph;
use crate::search::{Aim, Search, TooManyStates, plan_to_any, plan_to_goal};
use crate::survey::MapRegion;

/// The inner error says why there is no route.
type RouteResult = Result<Result<Route, String>, TooManyStates>;

/// The nodes or moves of the search that count as reaching a destination.
struct Aims {
    any_of: Vec<Aim>,
    /// The cell to end on, if the destination names one.
    cell: Option<Cell>,
}

pub(crate) fn route_to_goal(world: &WorldGraph, search: &Search) -> RouteResult {
    let Some(goal) = &world.survey.story.goal else {
        return Ok(Err(
            "forge.toml has no `goal`: give it one, or name a place with `--to`".to_owned(),
        ));
    };
    let goal = condition_text(&goal.value);
    let Some(plan) = plan_to_goal(search)? else {
        return Ok(Err(format!("no play meets the goal `{goal}`")));
    };
    let itinerary = PlanExpander::new(world, search).expand(&plan);
    let title = format!("a way to the goal `{goal}`");
    Ok(Ok(Route::new(world, title, &plan, &itinerary, None)))
}

pub(crate) fn route_to(
    world: &WorldGraph,
    search: &Search,
    names: &Names,
    destination: &str,
) -> RouteResult {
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
    let mut expander = PlanExpander::new(world, search);
    let mut itinerary = expander.expand(&plan);
    let state = &plan.last().state;
    match aim {
        Aim::Node(node) => expander.add_walk(&mut itinerary, node, state),
        Aim::Move(id) => {
            expander.add_walk(&mut itinerary, world.graph.moves[id].from, state);
            expander.add_move(&mut itinerary, id, state, state);
        }
    }
    let title = format!("a way to `{destination}`");
    Ok(Ok(Route::new(world, title, &plan, &itinerary, aims.cell)))
}

fn find_aims(world: &WorldGraph, names: &Names, destination: &str) -> Result<Aims, String> {
    let survey = world.survey;
    if names.rules.externals.contains(destination) {
        return Ok(Aims {
            any_of: moves_to_external(world, destination),
            cell: None,
        });
    }
    // The destination is in no file, but a link needs a span. The span used here is never shown.
    let span = survey.maps.first().ok_or("there is no map")?.source.top();
    let link = Link::parse(&Spanned::new(destination.to_owned(), span));
    if let Some(map) = map_without_arrival(names, &link) {
        return Ok(Aims {
            any_of: nodes_in(world, &survey.regions_of(map).collect(), None),
            cell: None,
        });
    }

    let mut diagnostics = Diagnostics::default();
    let Ok(place) = find_place(names, &link, &mut diagnostics) else {
        return Err(first_message(&diagnostics));
    };
    let regions = survey.regions_on(place.map, place.cell.value).collect();
    let instance = place.instance.as_deref().map(fold);
    Ok(Aims {
        any_of: nodes_in(world, &regions, instance.as_deref()),
        cell: Some(place.cell.value),
    })
}

fn moves_to_external(world: &WorldGraph, external: &str) -> Vec<Aim> {
    let mut aims = Vec::new();
    for id in world.graph.moves.keys() {
        if let Some(warp) = world.exits[id].warp()
            && *world.links.target(warp) == Ok(WarpTarget::External)
            && fold(&world.survey.warp(warp).to.text) == fold(external)
        {
            aims.push(Aim::Move(id));
        }
    }
    aims
}

/// The map that a link names with no instance or spot, if that map has no `arrival` spot. A town that
/// is entered only across its edges may lack that spot, and then any cell of the town counts as the
/// destination.
fn map_without_arrival(names: &Names, link: &Link) -> Option<MapId> {
    let place = link.place()?;
    if place.spot != LandingSpot::Default || place.instance.is_some() {
        return None;
    }
    let map = names.map_id(&place.map)?;
    if names.maps[map].spots.contains(Spot::ARRIVAL) {
        return None;
    }
    Some(map)
}

/// The nodes of some regions. If an `instance` is given, in the form that [`fold`] returns, only that
/// instance's nodes count.
fn nodes_in(
    world: &WorldGraph,
    regions: &FxHashSet<MapRegion>,
    instance: Option<&str>,
) -> Vec<Aim> {
    let mut aims = Vec::new();
    for node in world.graph.nodes.keys() {
        let whereabouts = world.whereabouts(node);
        if regions.contains(&whereabouts.region)
            && (instance.is_none() || instance == whereabouts.visit.instance.as_deref())
        {
            aims.push(Aim::Node(node));
        }
    }
    aims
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
