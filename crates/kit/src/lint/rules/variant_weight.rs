//! The `variant-weight` lint: a variant of a tile that is lighter, darker or busier than the first
//! variant makes a field of that terrain look like a chessboard.

use std::collections::BTreeMap;

use atlas::Rgba;
use runtime::Grid;
use source::{Code, Diagnostics};

use crate::lint::samples::SampleSet;
use crate::sheet::neighborhood::Neighborhood;

/// By how much two variants may differ in mean brightness, on a scale from 0 to 255.
const BRIGHTNESS_TOLERANCE: u64 = 2;

/// Brightness is counted in thousandths.
const BRIGHTNESS_SCALE: u64 = 1000;

/// Two variants may always differ in [`Weight::marks`] by their number of pixels divided by this.
const PIXELS_PER_FREE_MARK: usize = 16;

/// How strongly a tile stands out.
struct Weight {
    /// Summed over its pixels.
    brightness: u64,
    /// How many pixels are not of its commonest colour.
    marks: usize,
    pixels: usize,
}

pub(super) fn check(set: &SampleSet, diagnostics: &mut Diagnostics) {
    let samples = set.samples.iter();
    let mut variants = samples.filter(|sample| sample.neighborhood == Neighborhood::ENCLOSED);
    let Some(first) = variants.next() else {
        return;
    };
    let usual = Weight::of(&first.pixels);
    for variant in variants {
        if let Some(how) = Weight::of(&variant.pixels).difference_from(&usual, &first.label) {
            let message = format!("{} of `{}` is {how}", variant.label, set.name);
            diagnostics.warning(Code::VariantWeight, set.span, message);
        }
    }
}

impl Weight {
    fn of(tile: &Grid<Rgba>) -> Self {
        let mut counts = BTreeMap::<Rgba, usize>::new();
        let mut brightness = 0;
        for &color in tile.values() {
            *counts.entry(color).or_default() += 1;
            brightness += luma(color);
        }
        let pixels = tile.values().len();
        let commonest = counts.into_values().max().unwrap_or(0);
        Self {
            brightness,
            marks: pixels - commonest,
            pixels,
        }
    }

    /// Describes how this weight differs from `usual`, which is that of the tile called `label`.
    /// `None` if the difference is within the tolerances.
    fn difference_from(&self, usual: &Self, label: &str) -> Option<String> {
        let scale = BRIGHTNESS_SCALE * usual.pixels as u64;
        let gap = self.brightness.abs_diff(usual.brightness);
        if gap > BRIGHTNESS_TOLERANCE * scale {
            let direction = if self.brightness > usual.brightness {
                "lighter"
            } else {
                "darker"
            };
            return Some(format!(
                "{direction} than {label} by {} of 255",
                gap / scale
            ));
        }
        let tolerance = (usual.pixels / PIXELS_PER_FREE_MARK).max(self.marks.min(usual.marks) / 2);
        if self.marks.abs_diff(usual.marks) > tolerance {
            return Some(format!(
                "marked on {} pixels, and {label} on {}",
                self.marks, usual.marks
            ));
        }
        None
    }
}

/// By ITU-R BT.601, times [`BRIGHTNESS_SCALE`].
fn luma([r, g, b, _]: Rgba) -> u64 {
    299 * u64::from(r) + 587 * u64::from(g) + 114 * u64::from(b)
}
