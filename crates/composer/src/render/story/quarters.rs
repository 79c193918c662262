//! Covering a cell with the ground of each stage, in few pieces.
//!
//! Nine cells that change independently give the middle one 512 looks. But a border is drawn quarter
//! by quarter from four cells each, so 16 pieces for each quarter make nearly all of those.

use indexmap::IndexMap;
use kit::{Mask, Quarter};
use runtime::{Size, When};

use super::cell::{GroundLook, GroundLooks};
use crate::render::tile_art::TileArtCache;

/// A cell with no more looks than this has a whole tile for each.
const MOST_WHOLE_LOOKS: usize = 16;

/// Some pixels of a look, which show while a condition holds and no later piece covers them.
pub(super) struct GroundPiece<'a> {
    pub when: When,
    pub look: &'a GroundLook,
    pub pixels: Mask,
}

/// The pieces in drawing order. The first is the whole cell, and is always there.
pub(super) fn ground_pieces<'a>(
    cache: &TileArtCache,
    ground: &'a GroundLooks,
    size: Size,
) -> Vec<GroundPiece<'a>> {
    let whole = |when: When, index: usize| GroundPiece {
        when,
        look: &ground.looks[index],
        pixels: Mask::empty(size).inverse(),
    };
    let distinct = ground.cases.by(|index| &ground.looks[*index]);
    let first = *distinct[0].1;
    let mut pieces = vec![whole(None, first)];
    if distinct.len() <= MOST_WHOLE_LOOKS {
        for (when, index) in distinct.into_iter().skip(1) {
            pieces.push(whole(when, *index));
        }
        return pieces;
    }

    let mut is_exception = vec![false; ground.looks.len()];
    for (quarter, corners) in Quarter::ALL.into_iter().zip(&ground.corners) {
        let pixels = Mask::from_rects(size, [quarter.pixels(size)]);
        let parts: Vec<GroundLook> = ground
            .looks
            .iter()
            .map(|look| part_of(cache, look, &pixels))
            .collect();
        let usual = usual_looks(&parts, corners);
        for (when, index) in ground.cases.by(|index| &parts[usual[*index]]) {
            if parts[usual[*index]] != parts[first] {
                pieces.push(GroundPiece {
                    pixels: pixels.clone(),
                    ..whole(when, usual[*index])
                });
            }
        }
        for (index, is_exception) in is_exception.iter_mut().enumerate() {
            *is_exception |= parts[index] != parts[usual[index]];
        }
    }
    let exception = |index: &usize| is_exception[*index].then_some(&ground.looks[*index]);
    for (when, index) in ground.cases.by(exception) {
        if is_exception[*index] {
            pieces.push(whole(when, *index));
        }
    }
    pieces
}

/// What a look has on some pixels. Looks with equal parts are equal there under any further decals.
fn part_of(cache: &TileArtCache, look: &GroundLook, pixels: &Mask) -> GroundLook {
    let mut decals = Vec::new();
    for (layer, art) in &look.decals {
        if !(&art.drawn_pixels() & pixels).is_empty() {
            decals.push((*layer, cache.masked(art, pixels)));
        }
    }
    let bare = if look.decals.is_empty() {
        &look.bare
    } else {
        &look.covered
    };
    GroundLook {
        bare: cache.masked(bare, pixels),
        covered: cache.masked(&look.covered, pixels),
        decals,
    }
}

/// For each look, one that has the commonest part among those with the same number in `corners`.
fn usual_looks(parts: &[GroundLook], corners: &[usize]) -> Vec<usize> {
    let mut alike: IndexMap<(usize, &GroundLook), Vec<usize>> = IndexMap::new();
    for (index, key) in corners.iter().copied().zip(parts).enumerate() {
        alike.entry(key).or_default().push(index);
    }
    let mut commonest: IndexMap<usize, &Vec<usize>> = IndexMap::new();
    for ((corner, _), looks) in &alike {
        let known = commonest.entry(*corner).or_insert(looks);
        if looks.len() > known.len() {
            *known = looks;
        }
    }
    corners.iter().map(|corner| commonest[corner][0]).collect()
}
