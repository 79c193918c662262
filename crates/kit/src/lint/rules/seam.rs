//! The `seam` lint: where two tiles of a terrain meet, the pixels that touch must be of one material.
//!
//! A colour's *material* is its name up to the first `-`, as `soil` in `soil-dark`. If exact
//! colours were compared, tiles could have no texture along their sides. A *sample* is the picture
//! of one cell, and its side is *open* if it meets the same terrain.

use std::collections::BTreeSet;

use runtime::{Cell, Rect, Side};
use source::{Code, Diagnostics, fold};

use crate::lint::counts::LintCounts;
use crate::lint::samples::{Matching, Sample, SampleSet};
use crate::sheet::neighborhood::Neighborhood;

/// One open side of a sample.
struct OpenSide<'a> {
    sample: &'a Sample,
    /// For each pixel along the side, the names of that pixel's colour.
    names: Vec<Vec<String>>,
}

pub(super) fn check(set: &SampleSet, counts: &mut LintCounts, diagnostics: &mut Diagnostics) {
    for side in [Side::East, Side::South] {
        let possible = match set.matching {
            Matching::BySides => None,
            Matching::ByCorners => Some(possible_pairs(side)),
        };
        let facing = open_sides(set, side.opposite());
        for first in open_sides(set, side) {
            for second in &facing {
                let pair = (first.sample.neighborhood, second.sample.neighborhood);
                if possible
                    .as_ref()
                    .is_some_and(|possible| !possible.contains(&pair))
                {
                    continue;
                }
                counts.tile_pairs += 1;
                counts.pixel_pairs += first.names.len();
                if let Some(message) = describe_seam(set.name, &first, side, second) {
                    diagnostics.error(Code::Seam, set.span, message);
                }
            }
        }
    }
}

fn open_sides<'a>(set: &'a SampleSet, side: Side) -> Vec<OpenSide<'a>> {
    let mut open = Vec::new();
    for sample in &set.samples {
        if sample.is_open(side) {
            let colors = sample.pixels_along(side).into_iter();
            let names = colors.map(|color| set.color_names(color)).collect();
            open.push(OpenSide { sample, names });
        }
    }
    open
}

/// The neighbourhoods that a cell and the one to its `side` can have together. They are found by
/// trying every way to fill the cells round the two.
fn possible_pairs(side: Side) -> BTreeSet<(Neighborhood, Neighborhood)> {
    let first = Cell::default();
    let second = first.toward(side);
    let area = Rect::between(first, second).grown(1);
    let bit = |cell: Cell| 1 << ((cell.y - area.y) * area.w + cell.x - area.x);
    let mut pairs = BTreeSet::new();
    for others in 0..1u32 << area.area() {
        let filled = others | bit(first) | bit(second);
        let neighborhood = |cell: Cell| {
            Neighborhood::from_fn(|offset| filled & bit(cell + offset) != 0)
                .without_hidden_corners()
        };
        pairs.insert((neighborhood(first), neighborhood(second)));
    }
    pairs
}

/// The first place where two samples clash, if any. `second` lies to the `side` of `first`.
fn describe_seam(terrain: &str, first: &OpenSide, side: Side, second: &OpenSide) -> Option<String> {
    let mut touching = first.names.iter().zip(&second.names);
    let index = touching.position(|(a, b)| clashes(a, b))?;
    let (relation, line) = if side == Side::East {
        ("west of", "row")
    } else {
        ("above", "column")
    };
    Some(format!(
        "{} of `{terrain}` {relation} {}: {} meets {} at {line} {index}",
        first.sample.label_along(side, index),
        second.sample.label_along(side.opposite(), index),
        first.names[index][0],
        second.names[index][0]
    ))
}

/// Whether two colours, by their names, have no material in common.
fn clashes(first: &[String], second: &[String]) -> bool {
    // A colour without a name is off the palette, which is reported elsewhere.
    if first.is_empty() || second.is_empty() {
        return false;
    }
    let is_shared = |a: &String| {
        second
            .iter()
            .any(|b| fold(material(a)) == fold(material(b)))
    };
    !first.iter().any(is_shared)
}

fn material(name: &str) -> &str {
    name.split_once('-').map_or(name, |(material, _)| material)
}
