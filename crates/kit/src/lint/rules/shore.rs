//! The `shore` lint: each side of a tile must have the colour that the terrain's keys ask for.
//!
//! A side that meets the same terrain is *open*, and has the colour of the key `open`. A side that
//! meets another terrain is a *shore*, and has its colour from the key `shore`.

use atlas::Rgba;
use runtime::Side;
use source::{Code, Diagnostics};

use crate::lint::counts::LintCounts;
use crate::lint::samples::{Sample, SampleSet};
use crate::pixels::hex::hex_of;

pub(super) fn check(set: &SampleSet, counts: &mut LintCounts, diagnostics: &mut Diagnostics) {
    for sample in &set.samples {
        // At an inner corner, the shore's colour reaches onto sides that count as open.
        if sample.neighborhood.has_inner_corner() {
            continue;
        }
        let wrong = wrong_sides(set, sample, counts);
        if wrong.is_empty() {
            continue;
        }
        let message = format!(
            "{} of `{}` disagrees with its mask {}: {}",
            sample.label,
            set.name,
            sample.neighborhood.side_mask(),
            source::listed(&wrong)
        );
        diagnostics.error(Code::Shore, set.span, message);
    }
}

/// A phrase for each side that has another colour than it should.
fn wrong_sides(set: &SampleSet, sample: &Sample, counts: &mut LintCounts) -> Vec<String> {
    let mut wrong = Vec::new();
    for side in Side::ALL {
        let (wanted, kind) = if sample.is_open(side) {
            (set.shores.open, "open")
        } else {
            (set.shores.closed[side as usize], "a shore")
        };
        let Some(wanted) = wanted else {
            continue;
        };
        counts.shore_sides += 1;
        if middle_half(&sample.pixels_along(side))
            .iter()
            .any(|color| *color != wanted)
        {
            let name = set.color_names(wanted).into_iter().next();
            let name = name.unwrap_or_else(|| hex_of(wanted));
            wrong.push(format!("its {side} edge should be {kind}, in {name}"));
        }
    }
    wrong
}

/// The ends of a side are left out, since a corner belongs to two sides.
fn middle_half(side: &[Rgba]) -> &[Rgba] {
    let quarter = side.len() / 4;
    &side[quarter..side.len() - quarter]
}
