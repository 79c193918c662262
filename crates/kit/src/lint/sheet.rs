//! Linting a sheet of tiles that belongs to no kit.

use atlas::Rgba;
use fixedbitset::FixedBitSet;
use runtime::{Grid, Point, Size};
use source::{Code, Diagnostics, Span};

use crate::lint::counts::LintCounts;
use crate::lint::groups::{TileGroup, TileGroups};
use crate::lint::rules;
use crate::lint::samples::{Matching, Sample, SampleSet};
use crate::spec::palette_file::PaletteFile;

/// How many colours there are without alpha.
const RGB_COLORS: usize = 1 << 24;

/// Checks that the frames of a sheet use only colours of `palette`, and runs the terrain lints on
/// each of `groups`. `span` stands for the sheet's file, and `tile` is its tile size.
pub fn lint_sheet(
    frames: &[Grid<Rgba>],
    span: Span,
    tile: i32,
    palette: &PaletteFile,
    groups: &TileGroups,
    counts: &mut LintCounts,
    diagnostics: &mut Diagnostics,
) {
    check_palette(frames, span, palette, diagnostics);
    if groups.0.is_empty() {
        return;
    }
    let size = frames[0].size();
    if size.x % tile != 0 || size.y % tile != 0 {
        let message = format!(
            "this sheet is {} by {} pixels, which is not whole tiles of {tile}",
            size.x, size.y
        );
        diagnostics.error(Code::BadPicture, span, message);
        return;
    }
    let tile_count = (size.x / tile) * (size.y / tile);
    for group in &groups.0 {
        let mut numbers = group.tiles.iter().map(|member| member.number);
        if let Some(number) = numbers.find(|number| !(0..tile_count).contains(&number.value)) {
            let message = format!(
                "there is no tile {}: the sheet has {tile_count}, counted from 0",
                number.value
            );
            let diagnostic = diagnostics.error(Code::OutOfBounds, number.span, message);
            diagnostic.also(span, "the sheet");
            continue;
        }
        for (index, frame) in frames.iter().enumerate() {
            let set = SampleSet {
                name: &group.name,
                samples: cut_samples(frame, group, tile, &frame_suffix(index, frames.len())),
                matching: Matching::BySides,
                shores: group.shores,
                names_of: &|color| palette.material_names(color),
                span,
            };
            rules::check_all(&set, counts, diagnostics);
        }
    }
}

/// Reports each colour that is off the palette, where it is first seen.
fn check_palette(
    frames: &[Grid<Rgba>],
    span: Span,
    palette: &PaletteFile,
    diagnostics: &mut Diagnostics,
) {
    let mut seen = FixedBitSet::with_capacity(RGB_COLORS);
    for (index, frame) in frames.iter().enumerate() {
        let of_frame = frame_suffix(index, frames.len());
        for (y, row) in frame.rows().enumerate() {
            for (x, &color) in row.iter().enumerate() {
                let [r, g, b, alpha] = color;
                if alpha > 0 && !seen.put(u32::from_be_bytes([0, r, g, b]) as usize) {
                    let place = format!(", first at pixel [{x}, {y}]{of_frame},");
                    palette.check(color, &place, span, diagnostics);
                }
            }
        }
    }
}

/// `of_frame` ends each sample's label.
fn cut_samples(frame: &Grid<Rgba>, group: &TileGroup, tile: i32, of_frame: &str) -> Vec<Sample> {
    let columns = frame.size().x / tile;
    let mut samples = Vec::new();
    for member in &group.tiles {
        let number = member.number.value;
        let corner = Point::new(number % columns, number / columns) * tile;
        let pixels = Grid::from_fn(Size::new(tile, tile), |point| frame[corner + point]);
        let label = format!("tile {number}{of_frame}");
        samples.push(Sample::from_tile(label, member.neighborhood, pixels));
    }
    samples
}

/// The words that name a frame in a message. They are empty if there is only one.
fn frame_suffix(index: usize, count: usize) -> String {
    if count > 1 {
        format!(" of frame {}", index + 1)
    } else {
        String::new()
    }
}
