//! The variables of a state, and formulas over them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use source::define_id;
use typed_index_collections::TiVec;

define_id! {
    /// One bit of a state. All are false in a new game.
    pub(crate) struct VariableId;
}

define_id! {
    pub(crate) struct CounterId;
}

define_id! {
    /// The id of a formula is higher than the ids of its parts.
    pub(crate) struct FormulaId;
}

/// How many of one key the walker holds, as a weighted sum of variables. Whatever changes a count works
/// only once, so a state needs no numbers of its own.
#[derive(Debug, Default)]
pub(crate) struct Counter {
    pub initial: i64,
    /// What each variable adds while it is true.
    pub terms: Vec<(VariableId, i64)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Variable(VariableId),
    AtLeast(CounterId, u32),
    Not(FormulaId),
    All(Vec<FormulaId>),
    Any(Vec<FormulaId>),
}

/// Every formula of a graph, each kept once.
#[derive(Debug)]
pub(crate) struct Formulas {
    all: IndexSet<Formula, FxBuildHasher>,
    /// For each variable, whether it is a flag that the game's own code may change. The search assumes
    /// that such a flag can take either value after any warp.
    pub belongs_to_game: TiVec<VariableId, bool>,
    pub counters: TiVec<CounterId, Counter>,
}

impl FormulaId {
    /// The formula that every state meets.
    pub(crate) fn always() -> Self {
        Self::from(0)
    }
}

impl Default for Formulas {
    fn default() -> Self {
        Self {
            all: [Formula::All(Vec::new())].into_iter().collect(),
            belongs_to_game: TiVec::new(),
            counters: TiVec::new(),
        }
    }
}

impl Formulas {
    pub(crate) fn add(&mut self, formula: Formula) -> FormulaId {
        FormulaId::from(self.all.insert_full(formula).0)
    }

    /// The formula that holds when all of `parts` do.
    pub(crate) fn all_of(&mut self, mut parts: Vec<FormulaId>) -> FormulaId {
        parts.retain(|part| *part != FormulaId::always());
        match parts[..] {
            [] => FormulaId::always(),
            [only] => only,
            _ => self.add(Formula::All(parts)),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (FormulaId, &Formula)> {
        let numbered = self.all.iter().enumerate();
        numbered.map(|(index, formula)| (FormulaId::from(index), formula))
    }

    /// For each variable, whether some formula depends on it.
    pub(super) fn read_variables(&self) -> TiVec<VariableId, bool> {
        let mut is_read: TiVec<VariableId, bool> =
            self.belongs_to_game.iter().map(|_| false).collect();
        let mut is_counted: TiVec<CounterId, bool> = self.counters.iter().map(|_| false).collect();
        for formula in &self.all {
            match *formula {
                Formula::Variable(variable) => is_read[variable] = true,
                Formula::AtLeast(counter, _) => is_counted[counter] = true,
                Formula::Not(_) | Formula::All(_) | Formula::Any(_) => {}
            }
        }
        for (id, counter) in self.counters.iter_enumerated() {
            for &(variable, _) in &counter.terms {
                is_read[variable] |= is_counted[id];
            }
        }
        is_read
    }
}
