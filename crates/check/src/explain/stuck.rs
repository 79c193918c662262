//! Describing a walker who is *stuck*: one whose own cell is blocked.

use runtime::Cell;
use source::Span;

use crate::plays::Itinerary;
use crate::proof::WorldGraph;
use crate::search::{Moment, Plan};
use crate::why::obstacles::change_title;

/// What a message says of a walker whose own cell is blocked.
pub(super) struct StuckWalker {
    /// A clause such as "the walker is stuck inside `gate`, at [3, 4] in `yard`".
    pub text: String,
    /// The span of the object or area that blocks the cell. `None` if the map's own ground blocks it.
    pub blocker: Option<Span>,
}

impl StuckWalker {
    pub(super) fn new(world: &WorldGraph, moment: &Moment, cell: Cell) -> Self {
        let scope = world.whereabouts(moment.node).scope();
        let map = world.survey.maps[scope.map];
        let classes = &world.survey.regions[scope.map].ground.classes;
        let mut topmost = None;
        if let Some(class) = classes.at(cell) {
            for &index in &class.changes {
                let change = &classes.changes[index];
                let is_present = match &change.when {
                    Some(when) => world.holds(when, &scope, &moment.state),
                    None => true,
                };
                if is_present {
                    topmost = Some(change);
                }
            }
        }
        let place = match topmost {
            Some(change) if change.object.is_some() => {
                format!("inside {}, at {cell}", change_title(map, change, cell))
            }
            Some(change) => format!("on {}", change_title(map, change, cell)),
            None => format!("on the {} at {cell}", map.terrain_name(cell)),
        };
        Self {
            text: format!("the walker is stuck {place} in `{}`", map.name),
            blocker: topmost.map(|change| map.source.span(change.entry)),
        }
    }
}

/// A cell on which the walker may stand after the last move of a play.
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
    // A `leave` or an external returns the walker to a region that they were in before, on the cell
    // from which they last left that region.
    for played in itinerary.moves.iter().rev() {
        if world.graph.moves[played.id].from == last.to {
            return world.exits[played.id].from();
        }
    }
    let region = world.whereabouts(last.to).region;
    world.survey.regions[region.map]
        .cell_of(region.region)
        .unwrap_or_default()
}
