//! Every state that a game can come to, listed one by one, and the moves between them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::oracle::game::Game;
use crate::oracle::walker::{Move, Walker};

pub(crate) struct States {
    pub walkers: IndexSet<Walker, FxBuildHasher>,
    /// For each state, those that one move leads to.
    successors: Vec<Vec<usize>>,
}

impl States {
    /// Makes every move from every state that can be reached, and shows each to `watch` with the
    /// index of the state that it is made in.
    pub(crate) fn explore(
        game: &Game,
        first: Vec<Walker>,
        mut watch: impl FnMut(usize, &Walker, &Move),
    ) -> Self {
        let mut walkers: IndexSet<_, _> = first.into_iter().collect();
        let mut successors = Vec::new();
        while let Some(&walker) = walkers.get_index(successors.len()) {
            let mut next = Vec::new();
            for made in walker.moves(game) {
                watch(successors.len(), &walker, &made);
                if let Some(after) = made.after {
                    next.push(walkers.insert_full(after).0);
                }
            }
            successors.push(next);
        }
        Self {
            walkers,
            successors,
        }
    }

    /// The indices of the states that pass a test.
    pub(crate) fn find(&self, test: impl Fn(&Walker) -> bool) -> Vec<usize> {
        let all = 0..self.walkers.len();
        all.filter(|index| test(&self.walkers[*index])).collect()
    }

    /// For each state, whether one of `ends` can be reached from it.
    pub(crate) fn leading_to(&self, ends: Vec<usize>) -> Vec<bool> {
        let mut predecessors = vec![Vec::new(); self.walkers.len()];
        for (from, successors) in self.successors.iter().enumerate() {
            for &to in successors {
                predecessors[to].push(from);
            }
        }
        flood(&predecessors, ends, |_| true)
    }

    /// For each state, whether a play from one of `first` comes to it with no state on the way,
    /// itself included, that passes `is_end`.
    pub(crate) fn reached_before(
        &self,
        first: &[Walker],
        is_end: impl Fn(&Walker) -> bool,
    ) -> Vec<bool> {
        let first = self.find(|walker| first.contains(walker));
        flood(&self.successors, first, |index| {
            !is_end(&self.walkers[index])
        })
    }
}

fn flood(
    links: &[Vec<usize>],
    mut pending: Vec<usize>,
    is_open: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut found = vec![false; links.len()];
    while let Some(index) = pending.pop() {
        if !found[index] && is_open(index) {
            found[index] = true;
            pending.extend(&links[index]);
        }
    }
    found
}
