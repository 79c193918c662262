//! The letters that a kit's terrains have in plans and in the output.

use runtime::Legend;
use source::{Code, Reported, Spanned};

use crate::catalog::ids::TerrainId;
use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::resolver::reporter::Reporter;
use crate::spec::terrain::TerrainSpec;

/// How many letters ASCII has.
const LETTERS: usize = 128;

pub(super) fn resolve_legend(
    terrains: &LazyEntries<TerrainSpec>,
    reporter: &mut Reporter,
) -> Legend {
    if let Some(excess) = terrains.values().nth(TerrainId::LIMIT) {
        let message = format!("a kit may have {} terrains", TerrainId::LIMIT);
        reporter.error(Code::Limit, excess.span, message);
    }
    let mut legend = Legend::with_fixed_letters();
    for (name, entry) in terrains.iter() {
        let spec = entry.spec().value;
        if !spec.like.is_unset() {
            continue;
        }
        let Ok(letter) = read_letter(entry.spec(), reporter) else {
            continue;
        };
        if let Some(taken) = legend.get(letter.value) {
            let message = format!(
                "the letter `{}` already means {}",
                char::from(letter.value),
                taken.is
            );
            reporter.error(Code::DuplicateName, letter.span, message);
        }
        let meaning = legend.define(letter.value, name, spec.is_walkable());
        meaning.jump = spec.jump_side();
    }
    legend
}

/// For each ASCII letter, the terrain that has it as its own.
pub(super) fn terrain_by_letter(terrains: &LazyEntries<TerrainSpec>) -> Vec<Option<TerrainId>> {
    let mut by_letter = vec![None; LETTERS];
    for (index, entry) in terrains.values().enumerate() {
        if let Some(letter) = entry.spec().value.own_letter() {
            by_letter[usize::from(letter)] = Some(TerrainId::from(index));
        }
    }
    by_letter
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
