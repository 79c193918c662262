//! An *itinerary* is a plan with its walking filled in: every move that the walker makes.

use crate::proof::WorldGraph;
use crate::search::{Moment, MoveId, NodeId, Permission, Plan, Search, State, Walks};

/// How many moves of one walk are filled in for a message.
const LONGEST_ABRIDGED_WALK: usize = 100;

/// One move of a play.
#[derive(Clone, Copy)]
pub(crate) struct PlayedMove<'p> {
    pub id: MoveId,
    /// The node that it ends on. For a `leave`, this is the node from which the walker went indoors.
    pub to: NodeId,
    pub before: &'p State,
    pub after: &'p State,
}

/// Turns plans into itineraries.
pub(crate) struct PlanExpander<'a> {
    world: &'a WorldGraph<'a>,
    search: &'a Search<'a>,
    /// If a walk outdoors has more moves than this, only its last ones are filled in.
    longest_walk: usize,
    /// The last search for walks outdoors. It is kept because many plans begin alike.
    cached: Option<CachedWalks<'a>>,
}

/// The walks from one node, in one state.
struct CachedWalks<'a> {
    from: NodeId,
    state: State,
    walks: Walks<'a>,
}

/// The moves of a play so far.
pub(crate) struct Itinerary<'p> {
    pub moves: Vec<PlayedMove<'p>>,
    /// The node that the walker is on.
    node: NodeId,
    /// The node from which the walker last went indoors.
    origin: Option<NodeId>,
}

impl<'a> PlanExpander<'a> {
    pub(crate) fn new(world: &'a WorldGraph<'a>, search: &'a Search<'a>) -> Self {
        Self {
            world,
            search,
            longest_walk: usize::MAX,
            cached: None,
        }
    }

    /// An expander for messages, which show only the end of a play. It cuts long walks short, so that
    /// a trap at the end of a long road costs no more than any other.
    pub(crate) fn abridging(world: &'a WorldGraph<'a>, search: &'a Search<'a>) -> Self {
        Self {
            longest_walk: LONGEST_ABRIDGED_WALK,
            ..Self::new(world, search)
        }
    }

    pub(crate) fn expand<'p>(&mut self, plan: &'p Plan) -> Itinerary<'p> {
        let mut itinerary = Itinerary {
            moves: Vec::new(),
            node: plan.first.node,
            origin: None,
        };
        for (index, step) in plan.moves.iter().enumerate() {
            let before = &plan.moment(index).state;
            self.add_walk(&mut itinerary, self.world.graph.moves[step.id].from, before);
            self.add_move(&mut itinerary, step.id, before, &step.after.state);
        }
        itinerary
    }

    /// Walks on to a node, with no change to the story.
    ///
    /// In the graph, a `leave` may end on a stand-in for the real origin: a region that the walker can
    /// always walk to and back from. So once the walker is outdoors, the rest of the walk is searched
    /// for again from the real origin, this time with no `leave`.
    pub(crate) fn add_walk<'p>(
        &mut self,
        itinerary: &mut Itinerary<'p>,
        to: NodeId,
        state: &'p State,
    ) {
        let world = self.world;
        if world.is_indoors(itinerary.node) {
            let mut walks = self.search.walks(moment(itinerary, state), |id| {
                Permission::ferries_only_if_needed(&world.graph, id)
            });
            for id in moves_to(&mut walks, to, usize::MAX) {
                self.add_move(itinerary, id, state, state);
                if world.is_leave(id) {
                    break;
                }
            }
        }
        if itinerary.node == to {
            return;
        }
        let mut walks = self.walks_without_leave(itinerary, state);
        let moves = moves_to(&mut walks, to, self.longest_walk);
        if moves.len() == self.longest_walk {
            // The moves that are left out may have changed the origin.
            itinerary.origin = None;
        }
        self.cached = Some(CachedWalks {
            from: itinerary.node,
            state: state.clone(),
            walks,
        });
        for id in moves {
            self.add_move(itinerary, id, state, state);
        }
    }

    fn walks_without_leave(&mut self, itinerary: &Itinerary, state: &State) -> Walks<'a> {
        if let Some(cached) = self.cached.take()
            && cached.from == itinerary.node
            && cached.state == *state
        {
            return cached.walks;
        }
        let world = self.world;
        self.search.walks(moment(itinerary, state), |id| {
            if world.is_leave(id) {
                Permission::Never
            } else {
                Permission::ferries_only_if_needed(&world.graph, id)
            }
        })
    }

    pub(crate) fn add_move<'p>(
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

fn moment(itinerary: &Itinerary, state: &State) -> Moment {
    Moment {
        node: itinerary.node,
        state: state.clone(),
    }
}

/// The moves of the walk to a node. If there are more than `most`, only the last `most` are returned.
fn moves_to(walks: &mut Walks, to: NodeId, most: usize) -> Vec<MoveId> {
    let moves = walks.back_from(to).expect("the plan has a walk here");
    let mut moves: Vec<MoveId> = moves.take(most).collect();
    moves.reverse();
    moves
}
