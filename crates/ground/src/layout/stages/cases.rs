//! The ways in which the story can paint a class: some cells that depend on the same areas.
//!
//! Each way is a *case*. It says which of those areas' conditions are true and which are false.
//! In any state of the story, exactly one case of a class holds.

use std::sync::Arc;

use indexmap::IndexMap;
use runtime::Condition;
use rustc_hash::FxHashMap;
use source::limit;
use world::Cases;

use super::conditions::{Answer, AreaConditions};
use super::stacks::StackedArea;

/// A decision tree that tells which case holds. Each leaf is the index of a case, and each split
/// has the index of one of the [`AreaConditions`].
pub(super) type CaseTree = Cases<usize, usize>;

/// All the cases of one class.
pub(super) struct ClassCases {
    /// The answers that make up each case: each says that one condition is true or false. A condition
    /// has no answer in a case in which other areas hide all of its areas.
    pub answers: Vec<Vec<Answer>>,
    pub tree: CaseTree,
}

/// The cases of the cells that depend on `stacks`, each of which is the areas on one cell.
/// `None` if they would need too many stages.
pub(super) fn find_cases(
    stacks: &[&[StackedArea]],
    conditions: &mut AreaConditions,
) -> Option<ClassCases> {
    let mut search = CaseSearch {
        stacks,
        conditions,
        chosen: Vec::new(),
        cases: Vec::new(),
    };
    let tree = search.explore()?;
    Some(ClassCases {
        answers: search.cases,
        tree,
    })
}

/// A depth-first search that answers one condition at each step.
struct CaseSearch<'a> {
    stacks: &'a [&'a [StackedArea]],
    conditions: &'a mut AreaConditions,
    /// The answers so far. Some state of the story gives them all.
    chosen: Vec<Answer>,
    cases: Vec<Vec<Answer>>,
}

impl CaseSearch<'_> {
    /// Adds the cases that start with the chosen answers. `None` if there are too many.
    fn explore(&mut self) -> Option<CaseTree> {
        let next = self
            .stacks
            .iter()
            .find_map(|stack| next_condition(stack, &self.chosen));
        let Some(condition) = next else {
            return self.add_case();
        };
        if !self.can_answer(condition, true) {
            return self.explore_with(condition, false);
        }
        let if_true = self.explore_with(condition, true)?;
        if !self.can_answer(condition, false) {
            return Some(if_true);
        }
        let if_false = self.explore_with(condition, false)?;
        Some(split(condition, if_true, if_false))
    }

    fn can_answer(&mut self, condition: usize, holds: bool) -> bool {
        self.chosen.push(Answer { condition, holds });
        let is_possible = self.conditions.is_possible(&self.chosen);
        self.chosen.pop();
        is_possible
    }

    fn explore_with(&mut self, condition: usize, holds: bool) -> Option<CaseTree> {
        self.chosen.push(Answer { condition, holds });
        let tree = self.explore();
        self.chosen.pop();
        tree
    }

    fn add_case(&mut self) -> Option<CaseTree> {
        // The limit allows one case more than stages, since a case with no area present needs no stage.
        if self.cases.len() > limit::GROUND_STAGES {
            return None;
        }
        self.cases.push(self.chosen.clone());
        Some(Cases::One(self.cases.len() - 1))
    }
}

/// The condition of the topmost area of a stack that is not hidden and has no answer yet.
fn next_condition(stack: &[StackedArea], chosen: &[Answer]) -> Option<usize> {
    let mut covered_grids = 0;
    for area in stack {
        if area.is_hidden_by(covered_grids) {
            continue;
        }
        let answer = chosen
            .iter()
            .find(|answer| answer.condition == area.condition);
        match answer {
            None => return Some(area.condition),
            Some(Answer { holds: true, .. }) => covered_grids |= area.grids,
            Some(Answer { holds: false, .. }) => {}
        }
    }
    None
}

/// A tree that asks about a condition, unless the answer makes no difference.
fn split(condition: usize, if_true: CaseTree, if_false: CaseTree) -> CaseTree {
    if if_true == if_false {
        return if_true;
    }
    Cases::Split {
        condition,
        if_false: Box::new(if_false),
        if_true: Box::new(if_true),
    }
}

/// The tree in which each case is replaced by `same_as[case]`.
pub(super) fn merge_cases(tree: &CaseTree, same_as: &[usize]) -> CaseTree {
    match tree {
        Cases::One(case) => Cases::One(same_as[*case]),
        Cases::Split {
            condition,
            if_false,
            if_true,
        } => split(
            *condition,
            merge_cases(if_true, same_as),
            merge_cases(if_false, same_as),
        ),
    }
}

/// The same tree, with each condition in place of its index.
pub(super) fn with_conditions(tree: &CaseTree, conditions: &AreaConditions) -> Cases<usize> {
    match tree {
        Cases::One(case) => Cases::One(*case),
        Cases::Split {
            condition,
            if_false,
            if_true,
        } => Cases::Split {
            condition: conditions.get(*condition).clone(),
            if_false: Box::new(with_conditions(if_false, conditions)),
            if_true: Box::new(with_conditions(if_true, conditions)),
        },
    }
}

/// For the index of each case in a tree, the condition under which that case holds.
pub(super) fn conditions_by_case(
    tree: &CaseTree,
    conditions: &mut AreaConditions,
) -> FxHashMap<usize, Arc<Condition>> {
    let mut alternatives: IndexMap<usize, Vec<Condition>> = IndexMap::new();
    for Path { case, answers } in paths(tree) {
        let condition = conditions.all_of(answers);
        alternatives.entry(case).or_default().push(condition);
    }
    let mut by_case = FxHashMap::default();
    for (case, mut parts) in alternatives {
        let any = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Condition::Any(parts)
        };
        by_case.insert(case, Arc::new(any));
    }
    by_case
}

/// A leaf of a tree, and the answers that lead to it.
struct Path {
    case: usize,
    answers: Vec<Answer>,
}

fn paths(tree: &CaseTree) -> Vec<Path> {
    match *tree {
        Cases::One(case) => vec![Path {
            case,
            answers: Vec::new(),
        }],
        Cases::Split {
            condition,
            ref if_false,
            ref if_true,
        } => {
            let mut all = Vec::new();
            for (branch, holds) in [(if_true, true), (if_false, false)] {
                for mut path in paths(branch) {
                    path.answers.push(Answer { condition, holds });
                    all.push(path);
                }
            }
            all
        }
    }
}
