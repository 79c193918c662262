//! Linting a kit's terrain.

use atlas::Rgba;
use runtime::Grid;
use source::Diagnostics;

use crate::art::terrain::{Border, BorderSheet, TerrainArt};
use crate::kit::Kit;
use crate::lint::counts::LintCounts;
use crate::lint::rules;
use crate::lint::samples::{Matching, Sample, SampleSet};
use crate::pixels::palette::Palette;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;
use crate::sheet::quarter::QuarterNeighbors;

/// Runs the tile lints on each terrain. They check the cells that the terrain's sheet draws or, if
/// it has no sheet that draws its own cells, the variants of its texture.
pub fn lint_kit(kit: &Kit, diagnostics: &mut Diagnostics) -> LintCounts {
    let mut counts = LintCounts::default();
    let palette = &kit.art.palette;
    for (name, terrain) in kit.catalog.terrain.names().zip(&kit.art.terrain) {
        let (samples, matching) = match &terrain.border {
            Border::Sheet(sheet) if sheet.layout.stays_in_own_cells() => (
                sheet_samples(sheet, terrain, palette),
                matching_of(sheet.layout),
            ),
            _ => (texture_samples(terrain, palette), Matching::BySides),
        };
        let set = SampleSet {
            name,
            samples,
            matching,
            shores: terrain.shores,
            names_of: &|color| color_names(kit, color),
            span: terrain.span,
        };
        rules::check_all(&set, &mut counts, diagnostics);
    }
    counts
}

fn matching_of(layout: SheetLayout) -> Matching {
    if layout.native() == SheetLayout::Mask16 {
        Matching::BySides
    } else {
        Matching::ByCorners
    }
}

/// One sample for each variant of the texture.
fn texture_samples(terrain: &TerrainArt, palette: &Palette) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (index, variant) in terrain.texture.iter().enumerate() {
        let pixels = flattened(variant.first_frame(), terrain, palette);
        let label = format!("variant {index}");
        samples.push(Sample::from_tile(label, Neighborhood::ENCLOSED, pixels));
    }
    samples
}

/// One sample for each cell that a sheet can draw.
fn sheet_samples(sheet: &BorderSheet, terrain: &TerrainArt, palette: &Palette) -> Vec<Sample> {
    let layout = sheet.layout;
    let mut samples = Vec::new();
    for (index, variant) in sheet.variants.iter().enumerate() {
        let of_variant = if index == 0 {
            String::new()
        } else {
            format!(" of variant {index}")
        };
        for neighborhood in Neighborhood::distinct() {
            // A sheet without tiles for inner corners is not expected to be seamless at one.
            if neighborhood.has_inner_corner() && !layout.has_inner_corners() {
                continue;
            }
            let tiles = QuarterNeighbors::of_cell(neighborhood)
                .map(|neighbors| layout.tile_number(neighbors).unwrap_or(0));
            let quarter_labels = tiles.map(|tile| format!("tile {tile}{of_variant}"));
            let label = if tiles.iter().all(|tile| *tile == tiles[0]) {
                quarter_labels[0].clone()
            } else {
                format!("the cell made from tiles {tiles:?}{of_variant}")
            };
            let cell = layout.draw_cell(variant.first_frame(), neighborhood);
            samples.push(Sample {
                label,
                quarter_labels,
                neighborhood,
                pixels: flattened(&cell, terrain, palette),
            });
        }
    }
    samples
}

/// A picture's colours by day, when it is drawn on its terrain's texture.
fn flattened(sprite: &Sprite, terrain: &TerrainArt, palette: &Palette) -> Grid<Rgba> {
    let texture = terrain.texture[0].first_frame();
    Grid::from_fn(sprite.size(), |point| {
        let below = texture.wrapped(point);
        let pixel = sprite[point].over_with_texture(below, below);
        palette.color(pixel.ink).day
    })
}

/// The names of a colour: those in the kit's palette file, or else `ramp-stop` for each ramp that
/// has the colour.
fn color_names(kit: &Kit, color: Rgba) -> Vec<String> {
    let mut names = match &kit.palette_file {
        Some(file) => file.material_names(color),
        None => Vec::new(),
    };
    if !names.is_empty() {
        return names;
    }
    for (name, ramp) in kit.catalog.ramps.iter() {
        if let Some(ink) = ramp
            .inks()
            .find(|ink| kit.art.palette.color(*ink).day == color)
        {
            // The lints take a name up to its first `-` as the colour's material. That should be
            // the ramp's whole name, so any `-` in it is replaced.
            names.push(format!("{}-{}", name.replace('-', " "), ink.stop()));
        }
    }
    names
}
