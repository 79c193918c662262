//! Splitting the *guises* of a cell, which are the pictures that its ground can have, into few parts.
//!
//! If a cell and its eight neighbours change independently, the cell has 512 guises. But each quarter of
//! the cell's border depends on only four cells, so 16 parts for each quarter can be combined into
//! nearly all of those guises. A guise that the parts cannot make is an *exception*, and gets a whole
//! tile on top.

use indexmap::IndexMap;
use kit::{Mask, Quarter};
use runtime::{Size, When};

use super::cell::{GroundGuise, GroundGuises};
use crate::render::tile_art::TileArtCache;

/// A cell with no more guises than this has a whole tile for each.
const MOST_WHOLE_GUISES: usize = 16;

/// Some pixels of a guise, which show while a condition holds and no later part covers them.
pub(super) struct GroundPart<'a> {
    pub when: When,
    pub guise: &'a GroundGuise,
    pub pixels: Mask,
}

/// The parts in drawing order. The first is the whole cell, and is always there.
pub(super) fn ground_parts<'a>(
    cache: &TileArtCache,
    ground: &'a GroundGuises,
    size: Size,
) -> Vec<GroundPart<'a>> {
    let whole = |when: When, index: usize| GroundPart {
        when,
        guise: &ground.guises[index],
        pixels: Mask::empty(size).inverse(),
    };
    let distinct = ground.cases.grouped_by(|index| &ground.guises[*index]);
    let first = *distinct[0].1;
    let mut parts = vec![whole(None, first)];
    if distinct.len() <= MOST_WHOLE_GUISES {
        for (when, index) in distinct.into_iter().skip(1) {
            parts.push(whole(when, *index));
        }
        return parts;
    }

    let mut is_exception = vec![false; ground.guises.len()];
    for (quarter, corners) in Quarter::ALL.into_iter().zip(&ground.corners) {
        let pixels = Mask::from_rects(size, [quarter.pixels(size)]);
        let cropped: Vec<GroundGuise> = ground
            .guises
            .iter()
            .map(|guise| crop(cache, guise, &pixels))
            .collect();
        let usual = usual_guises(&cropped, corners);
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
    // All the guises that are no exception fall into one group, which needs no tile.
    let exception = |index: &usize| {
        if is_exception[*index] {
            Some(&ground.guises[*index])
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

/// A guise with only some of its pixels. Guises that are equal when cropped stay equal on those pixels
/// under any further decals.
fn crop(cache: &TileArtCache, guise: &GroundGuise, pixels: &Mask) -> GroundGuise {
    let mut decals = Vec::new();
    for (layer, art) in &guise.decals {
        if !(&art.drawn_pixels() & pixels).is_empty() {
            decals.push((*layer, cache.masked(art, pixels)));
        }
    }
    let bare = if guise.decals.is_empty() {
        &guise.bare
    } else {
        &guise.covered
    };
    GroundGuise {
        bare: cache.masked(bare, pixels),
        covered: cache.masked(&guise.covered, pixels),
        decals,
    }
}

/// For each guise, the index of the guise that is drawn for it in one quarter. Guises with the same number
/// in `corners` form a group, and all of a group are drawn as its first guise that has the group's
/// commonest picture in `cropped`.
fn usual_guises(cropped: &[GroundGuise], corners: &[usize]) -> Vec<usize> {
    let mut by_corner_and_picture: IndexMap<(usize, &GroundGuise), Vec<usize>> = IndexMap::new();
    for (index, picture) in cropped.iter().enumerate() {
        by_corner_and_picture
            .entry((corners[index], picture))
            .or_default()
            .push(index);
    }
    let mut commonest: IndexMap<usize, &Vec<usize>> = IndexMap::new();
    for ((corner, _), guises) in &by_corner_and_picture {
        let known = commonest.entry(*corner).or_insert(guises);
        if guises.len() > known.len() {
            *known = guises;
        }
    }
    corners.iter().map(|corner| commonest[corner][0]).collect()
}
