//! Splitting the *looks* of a cell, which are the pictures that its ground can have, into few parts.
//!
//! If a cell and its eight neighbours change independently, the cell has 512 looks. But each quarter of
//! the cell's border depends on only four cells, so 16 parts for each quarter can be combined into
//! nearly all of those looks. A look that the parts cannot make is an *exception*, and gets a whole
//! tile on top.

use indexmap::IndexMap;
use kit::{Mask, Quarter};
use runtime::{Size, When};

use super::cell::{GroundLook, GroundLooks};
use crate::render::tile_art::TileArtCache;

/// A cell with no more looks than this has a whole tile for each.
const MOST_WHOLE_LOOKS: usize = 16;

/// Some pixels of a look, which show while a condition holds and no later part covers them.
pub(super) struct GroundPart<'a> {
    pub when: When,
    pub look: &'a GroundLook,
    pub pixels: Mask,
}

/// The parts in drawing order. The first is the whole cell, and is always there.
pub(super) fn ground_parts<'a>(
    cache: &TileArtCache,
    ground: &'a GroundLooks,
    size: Size,
) -> Vec<GroundPart<'a>> {
    let whole = |when: When, index: usize| GroundPart {
        when,
        look: &ground.looks[index],
        pixels: Mask::empty(size).inverse(),
    };
    let distinct = ground.cases.grouped_by(|index| &ground.looks[*index]);
    let first = *distinct[0].1;
    let mut parts = vec![whole(None, first)];
    if distinct.len() <= MOST_WHOLE_LOOKS {
        for (when, index) in distinct.into_iter().skip(1) {
            parts.push(whole(when, *index));
        }
        return parts;
    }

    let mut is_exception = vec![false; ground.looks.len()];
    for (quarter, corners) in Quarter::ALL.into_iter().zip(&ground.corners) {
        let pixels = Mask::from_rects(size, [quarter.pixels(size)]);
        let cropped: Vec<GroundLook> = ground
            .looks
            .iter()
            .map(|look| crop(cache, look, &pixels))
            .collect();
        let usual = usual_looks(&cropped, corners);
        for (when, index) in ground.cases.grouped_by(|index| &cropped[usual[*index]]) {
            if cropped[usual[*index]] != cropped[first] {
                parts.push(GroundPart {
                    pixels: pixels.clone(),
                    ..whole(when, usual[*index])
                });
            }
        }
        for (index, is_exception) in is_exception.iter_mut().enumerate() {
            *is_exception |= cropped[index] != cropped[usual[index]];
        }
    }
    // All the looks that are no exception fall into one group, which needs no tile.
    let exception = |index: &usize| {
        if is_exception[*index] {
            Some(&ground.looks[*index])
        } else {
            None
        }
    };
    for (when, index) in ground.cases.grouped_by(exception) {
        if is_exception[*index] {
            parts.push(whole(when, *index));
        }
    }
    parts
}

/// A look with only some of its pixels. Looks that are equal when cropped stay equal on those pixels
/// under any further decals.
fn crop(cache: &TileArtCache, look: &GroundLook, pixels: &Mask) -> GroundLook {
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

/// For each look, the index of the look that is drawn for it in one quarter. Looks with the same number
/// in `corners` form a group, and all of a group are drawn as its first look that has the group's
/// commonest picture in `cropped`.
fn usual_looks(cropped: &[GroundLook], corners: &[usize]) -> Vec<usize> {
    let mut by_corner_and_picture: IndexMap<(usize, &GroundLook), Vec<usize>> = IndexMap::new();
    for (index, picture) in cropped.iter().enumerate() {
        by_corner_and_picture
            .entry((corners[index], picture))
            .or_default()
            .push(index);
    }
    let mut commonest: IndexMap<usize, &Vec<usize>> = IndexMap::new();
    for ((corner, _), looks) in &by_corner_and_picture {
        let known = commonest.entry(*corner).or_insert(looks);
        if looks.len() > known.len() {
            *known = looks;
        }
    }
    corners.iter().map(|corner| commonest[corner][0]).collect()
}
