//! A plan with its walking filled in: every move that the walker makes.

use crate::proof::WorldGraph;
use crate::search::{Moment, MoveId, NodeId, Permission, Plan, Search, State, Walks};

const LONGEST_ABRIDGED_WALK: usize = 100;

/// One move of a play.
#[derive(Clone, Copy)]
pub(crate) struct PlayedMove<'p> {
    pub id: MoveId,
    /// Where it ends. After a `leave` that is where the walker really went in.
    pub to: NodeId,
    pub before: &'p State,
    pub after: &'p State,
}

/// Fills in plans. It keeps its last search for walks, since many plans begin alike.
pub(crate) struct Guide<'a> {
    world: &'a WorldGraph<'a>,
    search: &'a Search<'a>,
    /// Of a longer walk outdoors, only so many last moves are filled in.
    longest_walk: usize,
    last_walks: Option<(NodeId, State, Walks<'a>)>,
}

/// A play so far.
pub(crate) struct Itinerary<'p> {
    pub moves: Vec<PlayedMove<'p>>,
    node: NodeId,
    /// The node from which the walker last went indoors.
    origin: Option<NodeId>,
}

impl<'a> Guide<'a> {
    pub(crate) fn new(world: &'a WorldGraph<'a>, search: &'a Search<'a>) -> Self {
        Self {
            world,
            search,
            longest_walk: usize::MAX,
            last_walks: None,
        }
    }

    /// A guide for messages, which show only the end of a play. A thousand traps along one road then
    /// cost no more each than one.
    pub(crate) fn abridging(self) -> Self {
        Self {
            longest_walk: LONGEST_ABRIDGED_WALK,
            ..self
        }
    }

    pub(crate) fn follow<'p>(&mut self, plan: &'p Plan) -> Itinerary<'p> {
        let mut itinerary = Itinerary {
            moves: Vec::new(),
            node: plan.first.node,
            origin: None,
        };
        for (index, step) in plan.moves.iter().enumerate() {
            let before = &plan.moment(index).state;
            self.walk(&mut itinerary, self.world.graph.moves[step.id].from, before);
            self.make(&mut itinerary, step.id, before, &step.after.state);
        }
        itinerary
    }

    /// Walks on to a node, with no change to the story.
    ///
    /// The graph lets a `leave` end on any region that is as good as the real origin. So a walk is
    /// found afresh once the walker is outdoors, where none needs a `leave`.
    pub(crate) fn walk<'p>(&mut self, itinerary: &mut Itinerary<'p>, to: NodeId, state: &'p State) {
        let world = self.world;
        if world.is_indoors(itinerary.node) {
            let mut walks = self
                .search
                .walks(moment(itinerary, state), |id| permission(world, id));
            for id in moves_to(&mut walks, to, usize::MAX) {
                self.make(itinerary, id, state, state);
                if world.is_leave(id) {
                    break;
                }
            }
        }
        if itinerary.node == to {
            return;
        }
        let mut walks = match self.last_walks.take() {
            Some((node, last, walks)) if node == itinerary.node && last == *state => walks,
            _ => (self.search).walks(moment(itinerary, state), |id| {
                if world.is_leave(id) {
                    Permission::Never
                } else {
                    permission(world, id)
                }
            }),
        };
        let moves = moves_to(&mut walks, to, self.longest_walk);
        if moves.len() == self.longest_walk {
            itinerary.origin = None;
        }
        self.last_walks = Some((itinerary.node, state.clone(), walks));
        for id in moves {
            self.make(itinerary, id, state, state);
        }
    }

    pub(crate) fn make<'p>(
        &self,
        itinerary: &mut Itinerary<'p>,
        id: MoveId,
        before: &'p State,
        after: &'p State,
    ) {
        let step = &self.world.graph.moves[id];
        let mut to = step.next_node().unwrap_or(step.from);
        if !self.world.is_indoors(step.from) {
            itinerary.origin = Some(step.from);
        } else if self.world.is_leave(id) {
            to = itinerary.origin.unwrap_or(to);
        }
        itinerary.node = to;
        itinerary.moves.push(PlayedMove {
            id,
            to,
            before,
            after,
        });
    }
}

/// A ferry is a use of a thing, which a route should not have where a walker can do without.
fn permission(world: &WorldGraph, id: MoveId) -> Permission {
    match world.exits[id].thing {
        Some(_) => Permission::IfNeeded,
        None => Permission::Freely,
    }
}

fn moment(itinerary: &Itinerary, state: &State) -> Moment {
    Moment {
        node: itinerary.node,
        state: state.clone(),
    }
}

/// The walk to a node, or else its last `most` moves.
fn moves_to(walks: &mut Walks, to: NodeId, most: usize) -> Vec<MoveId> {
    let moves = walks.back_from(to).expect("the plan has a walk here");
    let mut moves: Vec<MoveId> = moves.take(most).collect();
    moves.reverse();
    moves
}
