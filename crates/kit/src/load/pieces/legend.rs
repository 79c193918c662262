//! The letters that a kit's terrains have in plans and in the output.

use runtime::Legend;
use source::{Code, Named, Reported, Spanned};

use crate::catalog::ids::TerrainId;
use crate::catalog::terrain::Terrain;
use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::resolver::reporter::Reporter;
use crate::spec::terrain::TerrainSpec;

/// How many letters ASCII has.
const LETTERS: usize = 128;

/// The legend, and for each ASCII letter the terrain that has it as its own.
pub(super) fn resolve_legend(
    terrains: &LazyEntries<TerrainSpec>,
    reporter: &mut Reporter,
) -> (Legend, Vec<Option<TerrainId>>) {
    if let Some(excess) = terrains.values().nth(TerrainId::LIMIT) {
        let message = format!("a kit may have {} terrains", TerrainId::LIMIT);
        reporter.error(Code::Limit, excess.span, message);
    }
    let yields = |index: &usize| terrains[*index].spec().value.yields.unwrap_or(false);
    // Those that yield have what letters the others leave.
    let mut in_turn: Vec<usize> = terrains.ids().collect();
    in_turn.sort_by_key(yields);

    let mut legend = Legend::with_fixed_letters();
    let mut by_letter = vec![None; LETTERS];
    for index in in_turn {
        let entry = terrains[index].spec();
        let spec = entry.value;
        if !spec.like.is_unset() {
            continue;
        }
        let Ok(mut letter) = read_letter(entry, reporter) else {
            continue;
        };
        if yields(&index) {
            let mut letters = [letter.value].into_iter().chain(Legend::all_letters());
            let spare = letters.find(|letter| legend.get(*letter).is_none());
            letter.value = spare.unwrap_or(letter.value);
            legend.let_yield(letter.value);
        }
        if let Some(taken) = legend.get(letter.value) {
            let message = format!(
                "the letter `{}` already means {}",
                char::from(letter.value),
                taken.is
            );
            reporter.error(Code::DuplicateName, letter.span, message);
        }
        let meaning = legend.define(letter.value, terrains.name(index), spec.is_walkable());
        meaning.jump = spec.jump_side();
        by_letter[usize::from(letter.value)] = Some(TerrainId::from(index));
    }
    (legend, by_letter)
}

/// Gives each terrain that has yielded its letter the one that it has instead, and likewise those `like` it.
pub(super) fn follow_legend(
    terrains: &mut Named<Terrain, TerrainId>,
    by_letter: &[Option<TerrainId>],
) {
    for id in terrains.ids() {
        let terrain = &mut terrains[id];
        let owner = Some(terrain.like.unwrap_or(id));
        if by_letter[usize::from(terrain.letter)] != owner
            && let Some(letter) = by_letter.iter().position(|other| *other == owner)
        {
            terrain.letter = letter as u8;
        }
    }
}

fn read_letter(
    entry: Spanned<&TerrainSpec>,
    reporter: &mut Reporter,
) -> Result<Spanned<u8>, Reported> {
    let text = reporter.required(&entry.value.letter, "letter", entry.span)?;
    match entry.value.own_letter() {
        Some(letter) => Ok(text.with(letter)),
        None => {
            let message = "a `letter` is one letter, digit or sign of ASCII";
            Err(reporter.bad_spec(text.span, message))
        }
    }
}
