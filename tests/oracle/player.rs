//! A player who tries everything, knowing only the shipped JSON and the manual's rules.

use crate::oracle::findings::Findings;
use crate::oracle::game::Game;
use crate::oracle::homes::Homes;
use crate::oracle::states::States;
use crate::oracle::walker::Walker;

/// Makes every move from every state that can be reached, and then sees which of them lead to the
/// goal, or without one, home.
pub(crate) fn play(game: &Game) -> Findings {
    let mut findings = Findings::default();
    let mut homes = Homes::new(game);
    let starts = game.starts.iter();
    let first = starts.flat_map(|start| Walker::starting_at(game, start));
    let states = States::explore(game, first.collect(), |index, walker, made| {
        findings.note_move(walker, made);
        homes.note_move(index, made);
    });
    for walker in &states.walkers {
        findings.note_state(walker);
    }

    let mut is_judged = vec![true; states.walkers.len()];
    let is_safe;
    if game.goal.is_some() {
        let first = Walker::starting_at(game, &game.starts[0]);
        let has_won = |walker: &Walker| game.is_won(&walker.story);
        is_judged = states.reached_before(&first, has_won);
        is_safe = states.leading_to(states.find(has_won));
        let first = states.find(|walker| first.contains(walker));
        findings.is_unwinnable = !first.into_iter().any(|index| is_safe[index]);
    } else {
        is_safe = states.leading_to(homes.among(&states));
    }
    for (index, walker) in states.walkers.iter().enumerate() {
        if is_judged[index] && !is_safe[index] {
            findings.stranded_on.insert(walker.position.map);
        }
    }
    findings.states = states.walkers;
    findings.is_safe = is_safe;
    findings
}
