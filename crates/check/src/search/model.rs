//! A graph with its formulas turned into sets, and each move split into the ways it can turn out.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use super::change::{Algebra, Change};
use super::formula::{Counter, Formula, FormulaId, VariableId};
use super::graph::{Graph, MoveId, MoveKind, NodeId, RootId};
use super::sets::{Result, Space, StateSet};
use super::state::{Write, Writes};

pub(super) struct Model<'a> {
    pub graph: &'a Graph,
    /// The states in which each formula holds.
    pub sets: TiVec<FormulaId, StateSet>,
    pub moves: TiVec<MoveId, MoveModel>,
    /// For each root (a node where a play may begin), the states in which a play begins there.
    pub new_games: TiVec<RootId, StateSet>,
    /// For each variable, whether it stays true once it is.
    pub is_lasting: TiVec<VariableId, bool>,
}

pub(super) struct MoveModel {
    /// The states in which the move can be made.
    pub guard: StateSet,
    /// One change for each outcome of arriving at the move's end. Empty if play does not go on after
    /// the move.
    pub changes: Vec<Change>,
    /// The states in which the move can be made without changing the state. The move is then mere
    /// walking.
    pub idle: StateSet,
}

impl<'a> Model<'a> {
    pub(super) fn new(graph: &'a Graph, algebra: &Algebra) -> Result<Self> {
        let belongs_to_game = &graph.formulas.belongs_to_game;
        let mut model = Self {
            graph,
            sets: formula_sets(graph, &algebra.space)?,
            moves: TiVec::new(),
            new_games: TiVec::new(),
            is_lasting: belongs_to_game.iter().map(|belongs| !belongs).collect(),
        };
        for id in graph.moves.keys() {
            let step = model.model_move(algebra, id)?;
            for (variable, write) in step.changes.iter().flat_map(|change| change.writes.iter()) {
                model.is_lasting[variable] &= write == Write::To(true);
            }
            model.moves.push(step);
            algebra.space.check_limit()?;
        }
        let space = &algebra.space;
        let all_false = space.with_all(space.variables().map(|variable| (variable, false)))?;
        for &node in &graph.roots {
            let begin = Change {
                guard: StateSet::All,
                after_game: Some(StateSet::All),
                writes: Writes::default(),
            };
            let mut states = StateSet::Empty;
            for change in model.arrive(algebra, begin, node)? {
                states = states.or(&algebra.after(&change, &all_false)?)?;
            }
            model.new_games.push(states);
        }
        Ok(model)
    }

    /// The states in which a node bears a walker.
    pub(super) fn bears(&self, node: NodeId) -> &StateSet {
        &self.sets[self.graph.nodes[node].bears]
    }

    /// The states of `set`, and all the states that they could become if any variable could be written
    /// at any time. The only limit is that a lasting variable never turns false again. `known` memoizes
    /// the results.
    pub(super) fn later_states(
        &self,
        space: &Space,
        set: &StateSet,
        known: &mut FxHashMap<StateSet, StateSet>,
    ) -> Result<StateSet> {
        if let Some(later) = known.get(set) {
            return Ok(later.clone());
        }
        let Some(branch) = space.branch(set) else {
            return Ok(set.clone());
        };
        let if_false = self.later_states(space, &branch.if_false, known)?;
        let mut later = if_false.or(&self.later_states(space, &branch.if_true, known)?)?;
        if self.is_lasting[branch.variable] {
            later = space
                .with(branch.variable, true)?
                .choose(&later, &if_false)?;
        }
        known.insert(set.clone(), later.clone());
        Ok(later)
    }

    fn model_move(&self, algebra: &Algebra, id: MoveId) -> Result<MoveModel> {
        let step = &self.graph.moves[id];
        let guard = self.sets[step.guard].and(self.bears(step.from))?;
        let mut change = Change {
            guard: guard.clone(),
            after_game: None,
            writes: writes_that_matter(&algebra.space, &step.writes),
        };
        if step.kind == MoveKind::Warp && !algebra.game_variables.is_empty() {
            change.after_game = Some(StateSet::All);
        }
        let changes = match (step.kind, step.next_node()) {
            (_, None) => Vec::new(),
            (MoveKind::Use(_), _) => vec![change],
            (MoveKind::Step | MoveKind::Warp, Some(node)) => self.arrive(algebra, change, node)?,
        };
        let mut idle = StateSet::Empty;
        for change in &changes {
            idle = idle.or(&algebra.idle_in(change)?)?;
        }
        Ok(MoveModel {
            guard,
            changes,
            idle,
        })
    }

    /// Splits a change that brings a walker to a node into one change for each outcome of arriving
    /// there, and adds the writes of the node's pickups and triggers.
    fn arrive(&self, algebra: &Algebra, change: Change, id: NodeId) -> Result<Vec<Change>> {
        let node = &self.graph.nodes[id];
        let space = &algebra.space;
        if node.pickups.is_empty() && node.triggers.is_empty() {
            return Ok(vec![change]);
        }
        let stuck = algebra.ending_in(&change, &self.bears(id).not()?)?;
        // Each case keeps the triggers' writes separate until the end, since one trigger's writes must
        // not affect the `when` of a later trigger.
        let mut cases = Vec::new();
        if let Some(mut standing) = algebra.ending_in(&change, self.bears(id))? {
            let pickups = writes_that_matter(space, &node.pickups);
            standing.writes = standing.writes.followed_by(&pickups);
            cases.push((standing, Writes::default()));
        }
        for trigger in &node.triggers {
            let writes = writes_that_matter(space, &trigger.writes);
            if writes.is_empty() {
                continue;
            }
            let present = &self.sets[trigger.when];
            for (change, later) in std::mem::take(&mut cases) {
                if let Some(part) = algebra.ending_in(&change, present)? {
                    cases.push((part, later.followed_by(&writes)));
                }
                if let Some(part) = algebra.ending_in(&change, &present.not()?)? {
                    cases.push((part, later));
                }
                space.check_limit()?;
            }
        }
        let mut changes: Vec<Change> = stuck.into_iter().collect();
        for (mut change, later) in cases {
            change.writes = change.writes.followed_by(&later);
            changes.push(change);
        }
        Ok(changes)
    }
}

/// Drops the writes to variables that `space` leaves out because they never change or nothing reads
/// them. Such writes would only make more states.
fn writes_that_matter(space: &Space, writes: &Writes) -> Writes {
    writes.only(|variable| space.level(variable).is_some())
}

fn formula_sets(graph: &Graph, space: &Space) -> Result<TiVec<FormulaId, StateSet>> {
    let mut sets: TiVec<FormulaId, StateSet> = TiVec::new();
    for (_, formula) in graph.formulas.iter() {
        let set = match formula {
            Formula::Variable(variable) if space.level(*variable).is_none() => StateSet::Empty,
            Formula::Variable(variable) => space.with(*variable, true)?,
            Formula::AtLeast(counter, least) => {
                at_least(space, &graph.formulas.counters[*counter], *least)?
            }
            Formula::Not(inner) => sets[*inner].not()?,
            Formula::All(parts) => {
                let mut all = StateSet::All;
                for &part in parts {
                    all = all.and(&sets[part])?;
                }
                all
            }
            Formula::Any(parts) => {
                let mut any = StateSet::Empty;
                for &part in parts {
                    any = any.or(&sets[part])?;
                }
                any
            }
        };
        sets.push(set);
    }
    Ok(sets)
}

/// The states in which a counter has reached `least`.
fn at_least(space: &Space, counter: &Counter, least: u32) -> Result<StateSet> {
    let mut terms = counter.terms.clone();
    terms.sort_by_key(|(variable, _)| space.level(*variable));
    let mut sum = Sum {
        space,
        terms: Vec::new(),
        known: FxHashMap::default(),
    };
    let (mut lowest, mut highest) = (0, 0);
    for (variable, weight) in terms.into_iter().rev() {
        lowest += weight.min(0);
        highest += weight.max(0);
        sum.terms.push(Term {
            is_true: space.with(variable, true)?,
            weight,
            lowest,
            highest,
        });
    }
    sum.reaches(sum.terms.len(), i64::from(least) - counter.initial)
}

/// One variable of a counter, with what it adds while it is true.
struct Term {
    is_true: StateSet,
    weight: i64,
    /// The least and the most that this term and those before it can add up to.
    lowest: i64,
    highest: i64,
}

struct Sum<'a> {
    space: &'a Space,
    /// In the decision diagrams' order of variables, from the bottom up.
    terms: Vec<Term>,
    known: FxHashMap<(usize, i64), StateSet>,
}

impl Sum<'_> {
    /// The states in which the first `count` terms add up to `least` or more.
    fn reaches(&mut self, count: usize, least: i64) -> Result<StateSet> {
        let last = self.terms[..count].last();
        if least <= last.map_or(0, |term| term.lowest) {
            return Ok(StateSet::All);
        }
        let Some(term) = last.filter(|term| least <= term.highest) else {
            return Ok(StateSet::Empty);
        };
        if let Some(set) = self.known.get(&(count, least)) {
            return Ok(set.clone());
        }
        self.space.check_limit()?;
        let is_true = term.is_true.clone();
        let with_it = self.reaches(count - 1, least - term.weight)?;
        let set = is_true.choose(&with_it, &self.reaches(count - 1, least)?)?;
        self.known.insert((count, least), set.clone());
        Ok(set)
    }
}
