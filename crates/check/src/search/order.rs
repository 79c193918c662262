//! The order of the variables, on which the size of every set of states depends.
//!
//! A set's decision diagram is small if variables that depend on each other are close in the order. So
//! variables, formulas, moves and rooms (groups of nodes that always lead to each other) are joined
//! into one undirected graph. That graph is put in King's ordering: always go on from the visited
//! vertex that has the fewest unvisited neighbours. The variables of one side quest then all come
//! before those of the next, and both branches of a fork are begun before either goes further.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use typed_index_collections::TiVec;

use super::components::ranks;
use super::formula::{CounterId, Formula, FormulaId, VariableId};
use super::graph::{Graph, MoveId};
use super::state::Write;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    Variable(VariableId),
    Counter(CounterId),
    Formula(FormulaId),
    Move(MoveId),
    /// A group of nodes that lead to each other whatever the story, by the number that [`ranks`] gives
    /// the group.
    Room(u32),
}

/// An undirected graph: the indices of each vertex's neighbours.
#[derive(Default)]
struct Dependencies(IndexMap<Vertex, Vec<usize>, FxBuildHasher>);

/// The variables that formulas read and that can change, roughly in the order in which a play comes to them.
pub(super) fn order_variables(graph: &Graph) -> Vec<VariableId> {
    let matters = variables_that_matter(graph);
    if !matters.contains(&true) {
        return Vec::new();
    }
    let mut dependencies = Dependencies::default();
    dependencies.add_rooms_and_moves(graph);
    dependencies.add_formulas(graph);
    let mut order = Vec::new();
    for index in dependencies.visiting_order() {
        if let Some((&Vertex::Variable(variable), _)) = dependencies.0.get_index(index)
            && matters[variable]
        {
            order.push(variable);
        }
    }
    order
}

fn variables_that_matter(graph: &Graph) -> TiVec<VariableId, bool> {
    let mut can_change = graph.formulas.belongs_to_game.clone();
    let of_moves = graph.moves.iter().map(|step| &step.writes);
    let pickups = graph.nodes.iter().map(|node| &node.pickups);
    let triggers = graph.nodes.iter().flat_map(|node| &node.triggers);
    for writes in of_moves
        .chain(pickups)
        .chain(triggers.map(|trigger| &trigger.writes))
    {
        for (variable, write) in writes.iter() {
            can_change[variable] |= write != Write::To(false);
        }
    }
    let both = graph.formulas.read_variables().into_iter().zip(can_change);
    both.map(|(is_read, can_change)| is_read && can_change)
        .collect()
}

impl Dependencies {
    fn index_of(&mut self, vertex: Vertex) -> usize {
        let entry = self.0.entry(vertex);
        let index = entry.index();
        entry.or_default();
        index
    }

    fn join(&mut self, first: Vertex, second: Vertex) {
        if second != Vertex::Formula(FormulaId::always()) {
            let first = self.index_of(first);
            let second = self.index_of(second);
            self.0[first].push(second);
            self.0[second].push(first);
        }
    }

    fn add_rooms_and_moves(&mut self, graph: &Graph) {
        let is_always_open = |id: MoveId| {
            let step = &graph.moves[id];
            step.guard == FormulaId::always() && graph.nodes[step.from].bears == FormulaId::always()
        };
        let rooms = ranks(graph.nodes.len(), graph.arcs(is_always_open));
        for (id, node) in graph.nodes.iter_enumerated() {
            let room = Vertex::Room(rooms[id]);
            self.index_of(room);
            self.join(room, Vertex::Formula(node.bears));
            for variable in node.pickups.variables() {
                self.join(room, Vertex::Variable(variable));
            }
            for trigger in &node.triggers {
                self.join(room, Vertex::Formula(trigger.when));
                for variable in trigger.writes.variables() {
                    self.join(room, Vertex::Variable(variable));
                }
            }
        }
        for (id, step) in graph.moves.iter_enumerated() {
            let from = rooms[step.from];
            let to = step.next_node().map_or(from, |node| rooms[node]);
            if from == to && step.writes.is_empty() {
                continue;
            }
            self.join(Vertex::Move(id), Vertex::Room(from));
            self.join(Vertex::Move(id), Vertex::Formula(step.guard));
            for variable in step.writes.variables() {
                self.join(Vertex::Move(id), Vertex::Variable(variable));
            }
            if to != from {
                self.join(Vertex::Move(id), Vertex::Room(to));
            }
        }
    }

    fn add_formulas(&mut self, graph: &Graph) {
        for (id, formula) in graph.formulas.iter() {
            let whole = Vertex::Formula(id);
            match formula {
                Formula::Variable(variable) => self.join(whole, Vertex::Variable(*variable)),
                Formula::AtLeast(counter, _) => self.join(whole, Vertex::Counter(*counter)),
                Formula::Not(inner) => self.join(whole, Vertex::Formula(*inner)),
                Formula::All(parts) | Formula::Any(parts) => {
                    for &part in parts {
                        self.join(whole, Vertex::Formula(part));
                    }
                }
            }
        }
        for (id, counter) in graph.formulas.counters.iter_enumerated() {
            for &(variable, _) in &counter.terms {
                self.join(Vertex::Counter(id), Vertex::Variable(variable));
            }
        }
    }

    fn visiting_order(&self) -> Vec<usize> {
        let mut walk = KingsWalk {
            dependencies: self,
            left: self.0.values().map(Vec::len).collect(),
            next_neighbour: vec![0; self.0.len()],
            turn_of: vec![None; self.0.len()],
            order: Vec::new(),
            open: BTreeSet::new(),
        };
        for first in 0..self.0.len() {
            if walk.turn_of[first].is_none() {
                walk.visit(first);
            }
            while let Some(&(_, Reverse(turn))) = walk.open.first() {
                let next = walk.unvisited_neighbour(walk.order[turn]);
                walk.visit(next);
            }
        }
        walk.order
    }
}

/// The state of a traversal that puts the vertices in King's ordering.
struct KingsWalk<'a> {
    dependencies: &'a Dependencies,
    /// How many of each vertex's neighbours have not been visited.
    left: Vec<usize>,
    /// For each vertex, how many of its first neighbours are known to be visited.
    next_neighbour: Vec<usize>,
    /// Each visited vertex's *turn*, which is its index in `order`.
    turn_of: Vec<Option<usize>>,
    order: Vec<usize>,
    /// The visited vertices that still have unvisited neighbours, each as the number of those
    /// neighbours and its own turn.
    open: BTreeSet<(usize, Reverse<usize>)>,
}

impl KingsWalk<'_> {
    fn visit(&mut self, vertex: usize) {
        for &neighbour in &self.dependencies.0[vertex] {
            if let Some(turn) = self.turn_of[neighbour] {
                self.open.remove(&(self.left[neighbour], Reverse(turn)));
            }
            self.left[neighbour] -= 1;
            self.keep_open(neighbour);
        }
        self.turn_of[vertex] = Some(self.order.len());
        self.order.push(vertex);
        self.keep_open(vertex);
    }

    fn keep_open(&mut self, vertex: usize) {
        if let Some(turn) = self.turn_of[vertex]
            && self.left[vertex] > 0
        {
            self.open.insert((self.left[vertex], Reverse(turn)));
        }
    }

    fn unvisited_neighbour(&mut self, vertex: usize) -> usize {
        loop {
            let neighbour = self.dependencies.0[vertex][self.next_neighbour[vertex]];
            if self.turn_of[neighbour].is_none() {
                return neighbour;
            }
            self.next_neighbour[vertex] += 1;
        }
    }
}
