//! What it is that blocks a walker's own cell.

use runtime::Cell;
use source::Span;

use crate::plays::Itinerary;
use crate::proof::WorldGraph;
use crate::search::{Moment, Plan};
use crate::why::blocker_title;

pub(super) struct Stuck {
    pub text: String,
    /// Where the blocker is written, unless it is the map's own ground.
    pub span: Option<Span>,
}

impl Stuck {
    /// For a walker on `cell`, which does not bear them.
    pub(super) fn new(world: &WorldGraph, moment: &Moment, cell: Cell) -> Self {
        let scope = world.whereabouts(moment.node).scope();
        let map = world.survey.maps[scope.map];
        let classes = &world.survey.regions[scope.map].ground.classes;
        let indices = classes
            .at(cell)
            .into_iter()
            .flat_map(|class| &class.changes);
        let topmost = indices
            .map(|index| &classes.changes[*index])
            .rfind(|change| {
                let when = change.when.as_ref();
                when.is_none_or(|when| world.holds(when, &scope, &moment.state))
            });
        let blocker = match topmost {
            Some(change) if change.object.is_some() => {
                format!("inside {}, at {cell}", blocker_title(map, change, cell))
            }
            Some(change) => format!("on {}", blocker_title(map, change, cell)),
            None => format!("on the {} at {cell}", map.terrain_name(cell)),
        };
        Self {
            text: format!("the walker is stuck {blocker} in `{}`", map.name),
            span: topmost.map(|change| map.source.span(change.entry)),
        }
    }
}

/// The cell on which a play can end.
pub(super) fn last_cell(world: &WorldGraph, plan: &Plan, itinerary: &Itinerary) -> Cell {
    let Some(last) = itinerary.moves.last() else {
        return world.start_of(plan.root).start.landing.cell;
    };
    let exit = world.exits[last.id];
    let Some(Ok(target)) = exit.warp().map(|warp| world.links.target(warp)) else {
        return exit.to();
    };
    if let Some(landing) = target.landings().get(world.landing_indices[last.id]) {
        return landing.cell;
    }
    // A `leave` or an external ends where the walker last stepped from in that region.
    let mut earlier = itinerary.moves.iter().rev();
    let way_in = earlier.find(|played| world.graph.moves[played.id].from == last.to);
    let region = world.whereabouts(last.to).region;
    let any_cell = world.survey.regions[region.map].cell_of(region.region);
    (way_in
        .map(|played| world.exits[played.id].from())
        .or(any_cell))
    .unwrap_or_default()
}
