//! The plays that forge writes down, followed by the player: routes, and the ways into traps.

use townforge::{Compilation, Route};

use super::difference::{Difference, require};
use crate::oracle::findings::Findings;
use crate::oracle::game::Game;
use crate::oracle::parts::Place;
use crate::oracle::replay::{Replay, Walking};
use crate::oracle::shipped::Shipped;
use crate::oracle::states::States;
use crate::oracle::story::NO_INSTANCE;
use crate::oracle::story_world::draft::Spot;
use crate::oracle::walker::Walker;
use crate::support::sandbox::Sandbox;

/// The replay of a route, and the route's text for a failure to show.
fn follow(game: &Game, route: &Route) -> Result<(Replay, String), Difference> {
    let play = serde_json::to_value(&route.play).unwrap();
    let text = format!("{}: {play}", route.title);
    match Replay::new(game, &play) {
        Ok(replay) => Ok((replay, text)),
        Err(fault) => Err(Difference {
            kind: "a play with an impossible step",
            details: format!("{fault}\n{text}"),
        }),
    }
}

/// Gives how many things the route uses.
fn check_route(
    game: &Game,
    route: &Route,
    is_end: impl Fn(&Walker) -> bool,
) -> Result<usize, Difference> {
    let (replay, text) = follow(game, route)?;
    require(is_end(replay.last()), "a route that ends elsewhere", &text)?;
    // A route promises only that mere walking cannot make up for a use. One that picks up a key or
    // crosses a zone at another time is another route.
    let needless = replay.needless_use(game, Walking::WithNothingNew, &is_end);
    let details = format!("{needless:?} in {text}");
    require(needless.is_none(), "a route with a needless use", &details)?;
    Ok(replay.uses.len())
}

/// For a sound world with a goal. Gives how many things the route uses.
pub(super) fn check_route_to_goal(
    compilation: &Compilation,
    game: &Game,
) -> Result<usize, Difference> {
    match compilation.route(None) {
        Ok(route) => check_route(game, &route, |walker| game.is_won(&walker.story)),
        Err(error) => Err(Difference {
            kind: "no route to the goal",
            details: error,
        }),
    }
}

/// For a sound world. Gives whether there is a route.
pub(super) fn check_route_to(
    spot: &Spot,
    compilation: &Compilation,
    game: &Game,
) -> Result<bool, Difference> {
    let place = Place::read(&spot.place(), &game.names);
    let is_there = |walker: &Walker| {
        (walker.position.map, walker.position.cell) == (place.map, place.cell)
            && [NO_INSTANCE, walker.instance].contains(&place.instance)
    };
    match compilation.route(Some(&spot.to_string())) {
        Ok(route) => check_route(game, &route, is_there).map(|_| true),
        Err(error) => {
            let first = Walker::starting_at(game, &game.starts[0]);
            let states = States::explore(game, first, |_, _, _| {});
            let mut states = states.walkers.iter();
            let is_reached = states.any(|walker| is_there(walker) && !walker.is_stuck(game));
            require(
                !is_reached,
                "no route to a place",
                &format!("{spot}: {error}"),
            )?;
            Ok(false)
        }
    }
}

/// Each trap's play must end with the very step that spoils the game. Gives how many there are.
pub(super) fn check_traps(
    compilation: &Compilation,
    game: &Game,
    findings: &Findings,
) -> Result<usize, Difference> {
    let traps = compilation.traps();
    for trap in &traps {
        let (replay, text) = follow(game, trap)?;
        let (last, before) = replay.walkers.split_last().unwrap();
        let has_won = replay
            .walkers
            .iter()
            .any(|walker| game.is_won(&walker.story));
        require(!has_won, "a trap's play that meets the goal", &text)?;
        require(
            !findings.is_safe_in(last),
            "a trap's play that spoils nothing",
            &text,
        )?;
        // A start may be hopeless already.
        let was_safe = before
            .last()
            .is_none_or(|walker| findings.is_safe_in(walker));
        require(
            was_safe,
            "a trap's play that goes on past its fatal step",
            &text,
        )?;
    }
    Ok(traps.len())
}

#[test]
fn the_route_that_forge_prints_finishes_the_sample() {
    let project = Sandbox::sample_main_story();
    project.ok("ship");
    let game = Game::new(&Shipped::read(&project));
    // Before the route come the warnings about the side quest's unused keys.
    let route = project
        .ok("route --message-format json")
        .records()
        .pop()
        .unwrap();
    let replay = Replay::new(&game, &route["play"]).unwrap();
    let has_won = |walker: &Walker| game.is_won(&walker.story);
    assert!(has_won(replay.last()));
    assert!(!replay.uses.is_empty());
    assert_eq!(replay.needless_use(&game, Walking::Free, has_won), None);
}

#[test]
fn a_route_takes_no_ferry_where_a_warp_will_do() {
    let project = Sandbox::new(&[
        ("forge.toml", "start = 'a'\ngoal = 'won'\nflags.won = false"),
        (
            "towns/a.toml",
            "size = [6, 1]\narrival = [0, 0]\n\
             entities = [{ id = 'ferry', kind = 'x', at = [1, 0], to = 'room:me#1,2' }]\n\
             warps = [{ at = [5, 0], to = 'room:you#1,2' }]",
        ),
        (
            "interiors/room.toml",
            "plan = '''\n#CCC#\n#AAA#\n#...#\n#####\n'''\ninstances = ['me', 'you']\n\
             entities = [{ id = 'boss', kind = 'x', at = [2, 2], sets = 'won' }]\n\
             warps = [{ at = [3, 2], to = 'leave' }]",
        ),
    ]);
    for args in ["route", "route --to room#2,2"] {
        let route = project.ok(args).stdout;
        assert!(!route.contains("ferry"), "{route}");
    }
    assert!(
        project
            .ok("route --to room:me#2,2")
            .stdout
            .contains("ferry")
    );
}
