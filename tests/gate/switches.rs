//! Switches, props that a condition opens and props that break, against the same puzzles written out with
//! zones, `when` and `lock`, and against the player who tries everything.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::shipped::Shipped;
use crate::support::sandbox::Sandbox;

const PUZZLES: u32 = 240;
const LENGTH: usize = 9;
const SETTINGS: &str = "start = 'a'\ngoal = 'won'\n[flags]\nwon = false\na = false\nb = true\n\
                        [keys]\ntool = 'game'\ncoin = {}";
const CONDITIONS: [&str; 6] = ["a", "not a", "b", "not b", "a or b", "coin"];

/// One way of writing a puzzle.
#[derive(Default)]
struct Spelling {
    props: Vec<String>,
    zones: Vec<String>,
}

impl Spelling {
    /// A corridor with the goal at its east end.
    fn project(&self, start: usize) -> Sandbox {
        let (wall, floor) = ("#".repeat(LENGTH + 3), ".".repeat(LENGTH + 1));
        let spec = format!(
            "arrival = [{start}, 1]\nplan = '''\n{wall}\n#{floor}#\n{wall}\n'''\nzones = [{}]\n\
             props = [{{ kind = 'barrel', id = 'end', at = [{}, 1], sets = 'won' }}, {}]",
            self.zones.join(", "),
            LENGTH + 1,
            self.props.join(", "),
        );
        Sandbox::new(&[("forge.toml", SETTINGS), ("interiors/a.toml", &spec)])
    }
}

/// A puzzle as it is meant to be written, and the same the long way.
fn random_puzzle(dice: &mut Dice) -> [Sandbox; 2] {
    let (mut short, mut long) = (Spelling::default(), Spelling::default());
    let start = 1 + dice.below(4);
    for x in (1..=LENGTH).filter(|x| *x != start) {
        let (id, at) = (format!("id = 'p{x}'"), format!("at = [{x}, 1]"));
        let condition = dice.pick(&CONDITIONS);
        match dice.below(7) {
            0..=2 => {
                let change = dice.pick(&["sets", "clears"]);
                let change = format!("{change} = '{}'", dice.pick(&["a", "b"]));
                let needs = if dice.one_in(3) { condition } else { "tool" };
                let keys = format!("{id}, {change}");
                short.props.push(format!(
                    "{{ kind = 'switch', {keys}, {at}, needs = '{needs}' }}"
                ));
                long.zones.push(format!(
                    "{{ kind = 'z', {keys}, rect = [{x}, 1, 1, 1], when = '{needs}' }}"
                ));
            }
            3 | 4 => {
                let kind = dice.pick(&["spikes", "narrow-gate"]);
                short
                    .props
                    .push(format!("{{ kind = '{kind}', {at}, open = '{condition}' }}"));
                long.props.push(format!(
                    "{{ kind = 'barrel', {at}, when = 'not ({condition})' }}"
                ));
            }
            5 => {
                let keys = format!("{id}, {at}, gives = 'coin'");
                short.props.push(format!("{{ kind = 'urn', {keys} }}"));
                long.props
                    .push(format!("{{ kind = 'barrel', {keys}, lock = 'tool' }}"));
            }
            _ => {}
        }
    }
    [short.project(start), long.project(start)]
}

/// The codes of its errors.
fn try_puzzle(seed: u32) -> BTreeSet<String> {
    let projects = random_puzzle(&mut Dice::from_seed(seed));
    let context = format!("seed {seed}:\n{}", projects[0].read("interiors/a.toml"));
    let [short, long] = projects
        .each_ref()
        .map(|project| project.run("ship --message-format json").codes("error"));
    assert_eq!(short, long, "{context}");
    if short.is_empty() {
        let [short, long] = projects
            .each_ref()
            .map(|project| play(&Game::new(&Shipped::read(project))));
        assert!(!short.is_unwinnable, "{context}");
        assert!(short.stranded_on.is_empty(), "{context}");
        assert_eq!(short.states.len(), long.states.len(), "{context}");
    }
    short
}

#[test]
fn a_puzzle_is_proved_as_its_long_form_is() {
    let verdicts: Vec<_> = (0..PUZZLES).into_par_iter().map(try_puzzle).collect();
    assert!(verdicts.iter().filter(|codes| codes.is_empty()).count() > 15);
    for code in ["trap", "unwinnable"] {
        let count = verdicts.iter().filter(|codes| codes.contains(code)).count();
        assert!(count > 3, "`{code}` came only {count} times");
    }
}
