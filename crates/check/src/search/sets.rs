//! Sets of states, as binary decision diagrams.

use oxidd::bcdd::{BCDDFunction, BCDDManagerRef};
use oxidd::util::AllocResult;
use oxidd::{
    BooleanFunction, BooleanFunctionQuant, Function, HasLevel, HasWorkers, Manager, ManagerRef,
    Node, WorkerPool,
};
use rustc_hash::FxHashSet;
use typed_index_collections::{TiVec, ti_vec};

use super::formula::VariableId;
use super::state::State;

/// The sets have outgrown their limit, so the search has no answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TooManyStates;

pub(super) type Result<T> = std::result::Result<T, TooManyStates>;

/// A set of states. A world with no story needs only `Empty` and `All`, and so never starts `oxidd`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StateSet {
    Empty,
    All,
    Diagram(BCDDFunction),
}

/// A set, split by the first variable that it depends on.
pub(super) struct Branch {
    pub variable: VariableId,
    pub if_false: StateSet,
    pub if_true: StateSet,
}

impl StateSet {
    fn new(diagram: AllocResult<BCDDFunction>) -> Result<Self> {
        diagram.map(Self::from_diagram).or(Err(TooManyStates))
    }

    fn from_diagram(diagram: BCDDFunction) -> Self {
        if !diagram.satisfiable() {
            Self::Empty
        } else if diagram.valid() {
            Self::All
        } else {
            Self::Diagram(diagram)
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::Empty
    }

    pub(super) fn not(&self) -> Result<Self> {
        match self {
            Self::Empty => Ok(Self::All),
            Self::All => Ok(Self::Empty),
            Self::Diagram(diagram) => Self::new(diagram.not()),
        }
    }

    pub(super) fn and(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Empty, _) | (_, Self::Empty) => Ok(Self::Empty),
            (Self::All, set) | (set, Self::All) => Ok(set.clone()),
            (Self::Diagram(first), Self::Diagram(second)) => Self::new(first.and(second)),
        }
    }

    pub(super) fn or(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::All, _) | (_, Self::All) => Ok(Self::All),
            (Self::Empty, set) | (set, Self::Empty) => Ok(set.clone()),
            (Self::Diagram(first), Self::Diagram(second)) => Self::new(first.or(second)),
        }
    }

    pub(super) fn minus(&self, other: &Self) -> Result<Self> {
        self.and(&other.not()?)
    }

    /// If-then-else: the states of `inside` that are in this set, and the states of `outside` that are
    /// not in this set.
    pub(super) fn choose(&self, inside: &Self, outside: &Self) -> Result<Self> {
        match (self, inside, outside) {
            (Self::Diagram(test), Self::Diagram(inside), Self::Diagram(outside)) => {
                Self::new(test.ite(inside, outside))
            }
            _ => self.and(inside)?.or(&outside.minus(self)?),
        }
    }

    /// Existential quantification: this set, with some variables free to take any value. `variables`
    /// names them, as the set in which they are all true.
    pub(super) fn forget(&self, variables: &Self) -> Result<Self> {
        match (self, variables) {
            (Self::Diagram(set), Self::Diagram(variables)) => Self::new(set.exists(variables)),
            _ => Ok(self.clone()),
        }
    }

    /// Restriction: the states that are in this set once some variables are overwritten. `values` gives
    /// those variables and their values, as the set in which they have those values.
    pub(super) fn assuming(&self, values: &Self) -> Result<Self> {
        match (self, values) {
            (Self::Diagram(set), Self::Diagram(values)) => Self::new(set.restrict(values)),
            _ => Ok(self.clone()),
        }
    }
}

/// The state space of one story: the order of its variables, and the manager that stores its diagrams.
pub(super) struct Space {
    manager: Option<BCDDManagerRef>,
    /// How many nodes of diagrams may be made in all.
    pub limit: usize,
    /// The variables from the top of a diagram down.
    by_level: Vec<VariableId>,
    /// `None` for a variable that is left out, since it never changes or nothing reads it.
    levels: TiVec<VariableId, Option<u32>>,
}

impl Space {
    /// `order` lists the variables roughly as a play comes to them. Later variables go on top of the
    /// diagrams, so that a set shares its lower nodes with the sets from earlier in the story. `cache`
    /// is how many results of operations are remembered.
    pub(super) fn new(
        variable_count: usize,
        mut order: Vec<VariableId>,
        limit: usize,
        cache: usize,
    ) -> Self {
        order.reverse();
        let mut levels: TiVec<VariableId, Option<u32>> = ti_vec![None; variable_count];
        for (level, &variable) in (0..).zip(&order) {
            levels[variable] = Some(level);
        }
        let mut manager = None;
        if !order.is_empty() {
            // `oxidd` collects garbage when it is nearly full, and at no fixed moment. With this spare
            // room a search hits `limit` before any collection, so a world gets the same answer on
            // every run.
            let new = oxidd::bcdd::new_manager(limit + limit / 4, cache, 1);
            new.with_manager_exclusive(|manager| manager.add_vars(order.len() as u32));
            manager = Some(new);
        }
        Self {
            manager,
            limit,
            by_level: order,
            levels,
        }
    }

    /// Runs `work` on `oxidd`'s own thread, whose stack has room for the deepest diagram.
    pub(super) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let Some(manager) = &self.manager else {
            return work();
        };
        // A plain thread waits for the result. A rayon thread would run the caller's other jobs while
        // it waited, nesting them ever deeper on its stack.
        let hand_over = || manager.with_manager_shared(|manager| manager.workers().install(work));
        match std::thread::scope(|scope| scope.spawn(hand_over).join()) {
            Ok(result) => result,
            Err(panic) => std::panic::resume_unwind(panic),
        }
    }

    pub(super) fn check_limit(&self) -> Result<()> {
        if let Some(manager) = &self.manager
            && manager.with_manager_shared(|manager| manager.approx_num_inner_nodes()) > self.limit
        {
            return Err(TooManyStates);
        }
        Ok(())
    }

    /// The variables that are not left out, from the bottom of a diagram up.
    pub(super) fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.by_level.iter().rev().copied()
    }

    /// A variable's level in the diagrams, where 0 is the top. `None` if the variable is left out.
    pub(super) fn level(&self, variable: VariableId) -> Option<u32> {
        self.levels[variable]
    }

    pub(super) fn variable_count(&self) -> usize {
        self.levels.len()
    }

    /// The states in which `variable` has `value`. The variable must not be left out.
    pub(super) fn with(&self, variable: VariableId, value: bool) -> Result<StateSet> {
        let (Some(manager), Some(level)) = (&self.manager, self.levels[variable]) else {
            unreachable!("a variable that is left out is in no set");
        };
        StateSet::new(manager.with_manager_shared(|manager| {
            if value {
                BCDDFunction::var(manager, level)
            } else {
                BCDDFunction::not_var(manager, level)
            }
        }))
    }

    /// The states in which each of some variables has the given value. This is quickest if the
    /// variables are listed from the bottom of a diagram up.
    pub(super) fn with_all(
        &self,
        values: impl IntoIterator<Item = (VariableId, bool)>,
    ) -> Result<StateSet> {
        let mut set = StateSet::All;
        for (variable, value) in values {
            set = set.and(&self.with(variable, value)?)?;
        }
        Ok(set)
    }

    /// Splits a set by its top variable. `None` for a set that depends on no variable.
    pub(super) fn branch(&self, set: &StateSet) -> Option<Branch> {
        let StateSet::Diagram(diagram) = set else {
            return None;
        };
        let level = diagram.with_manager_shared(|manager, edge| manager.get_node(edge).level());
        let (if_true, if_false) = diagram.cofactors()?;
        Some(Branch {
            variable: self.by_level[level as usize],
            if_false: StateSet::from_diagram(if_false),
            if_true: StateSet::from_diagram(if_true),
        })
    }

    /// One [`Branch`] for each node of a set's diagram. Nodes that are in `seen` are skipped, and the
    /// others are added to `seen`.
    pub(super) fn branches(&self, set: &StateSet, seen: &mut FxHashSet<StateSet>) -> Vec<Branch> {
        let mut branches = Vec::new();
        let mut pending = vec![set.clone()];
        while let Some(part) = pending.pop() {
            if seen.insert(part.clone())
                && let Some(branch) = self.branch(&part)
            {
                pending.extend([branch.if_false.clone(), branch.if_true.clone()]);
                branches.push(branch);
            }
        }
        branches
    }

    pub(super) fn contains(&self, set: &StateSet, state: &State) -> bool {
        let StateSet::Diagram(diagram) = set else {
            return *set == StateSet::All;
        };
        // This is the inner loop when a plan is replayed, so it borrows the nodes and avoids reference
        // counting.
        diagram.with_manager_shared(|manager, root| {
            let mut edge = root;
            while let Node::Inner(node) = manager.get_node(edge)
                && let Some((if_true, if_false)) = BCDDFunction::cofactors_edge(manager, edge)
            {
                let is_true = state.get(self.by_level[node.level() as usize]);
                edge = if is_true { if_true } else { if_false };
            }
            BCDDFunction::from_edge_ref(manager, edge).valid()
        })
    }

    /// One state from `set`, which must not be empty. Variables are false where possible, starting from
    /// the top of the diagram.
    pub(super) fn pick(&self, set: &StateSet) -> State {
        let mut state = State::all_false(self.variable_count());
        let mut rest = set.clone();
        while let Some(branch) = self.branch(&rest) {
            rest = branch.if_false;
            if rest.is_empty() {
                state.set(branch.variable, true);
                rest = branch.if_true;
            }
        }
        state
    }
}
