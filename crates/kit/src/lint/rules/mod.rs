//! The lints for the tiles of one terrain, with one file for each diagnostic code.

mod seam;
mod shore;
mod variant_weight;

use source::Diagnostics;

use crate::lint::counts::LintCounts;
use crate::lint::samples::SampleSet;

pub(super) fn check_all(set: &SampleSet, counts: &mut LintCounts, diagnostics: &mut Diagnostics) {
    seam::check(set, counts, diagnostics);
    shore::check(set, counts, diagnostics);
    variant_weight::check(set, diagnostics);
}
