//! Small random worlds with a story.
//!
//! Chance alone makes few worlds that can be finished. So a world grows as a designer would build
//! it, yard by yard, with the solution of each obstacle in the yards before it. Then some mischief is
//! done, which may or may not spoil it.

mod builder;
pub(crate) mod draft;
mod extras;
mod formula;
mod layout_rules;
mod maps;
mod model;
mod puzzles;
pub(crate) mod shrink;
mod specs;
mod towns;
mod ways;

use self::builder::{Builder, Style};
use self::draft::Draft;
use crate::oracle::dice::Dice;

/// The worlds of the first seeds, which every run of the tests plays, have the fewest states.
pub(crate) fn story_world(seed: u32) -> Draft {
    let largest = (8 + seed as usize / 300).min(14);
    let mut dice = Dice::from_seed(seed);
    let styles = [
        Style::Quest,
        Style::Quest,
        Style::Errands,
        Style::OneWay,
        Style::Wild,
    ];
    let style = dice.pick(&styles);
    loop {
        let draft = try_world(&mut dice, style);
        if draft.size() <= largest && draft.is_well_laid_out() {
            return draft;
        }
    }
}

fn try_world(dice: &mut Dice, style: Style) -> Draft {
    let (maps, errands, wild_things, mischief) = match style {
        Style::Quest => (1 + dice.below(3), dice.below(2), 0, dice.below(2)),
        Style::Errands => (dice.below(2), 3 + dice.below(3), 0, 1 + dice.below(2)),
        Style::OneWay => (dice.below(3), dice.below(3), 0, usize::from(dice.one_in(4))),
        Style::Wild => (
            dice.below(2),
            dice.below(2),
            2 + dice.below(3),
            dice.below(4),
        ),
    };
    let mut builder = Builder {
        dice,
        style,
        draft: Draft::default(),
        yards: Vec::new(),
        misplaced: Vec::new(),
    };
    builder.add_first_town();
    for _ in 0..maps {
        builder.add_map();
    }
    for _ in 0..errands {
        builder.add_errand();
    }
    if !builder.dice.one_in(3) {
        builder.add_goal();
    }
    for _ in 0..wild_things {
        let yard = builder.any_yard();
        builder.add_wild_thing(yard);
    }
    for _ in 0..mischief {
        builder.add_mischief();
    }
    for (role, rules) in std::mem::take(&mut builder.misplaced) {
        let yard = builder.any_yard();
        builder.put_thing_in(yard, role, rules);
    }
    if builder.dice.one_in(4) {
        builder.add_start();
    }
    builder.draft
}
