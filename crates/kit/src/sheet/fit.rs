//! How well a [`SheetLayout`] explains the pixels of a sheet of autotiles.
//!
//! A layout says, for one side or corner, which tiles have a border there and which *join* a
//! neighbour of the same terrain. If the layout is right, the bordered tiles look alike there, the
//! joined tiles look alike too, and the two groups differ. So a layout's fit is the share of the
//! variance in colour along the sides that it explains.

use std::collections::BTreeMap;

use atlas::Rgba;
use runtime::{Grid, Point, Rect};

use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;
use crate::sheet::quarter::{Corners, Quarter, QuarterNeighbors};

/// The variance under which tiles count as all alike. It is the variance of two equal groups whose
/// colours are 8 apart, out of 255.
const MIN_VARIANCE: f64 = 16.0;

/// A penalty that is just enough to decide between two layouts that fit equally well.
const TIE_BREAK: f64 = 0.01;

/// Red, green and blue, each times alpha; and alpha.
type Premultiplied = [f64; 4];

/// By the offset of a neighbour and then by tile, whether the tile joins that neighbour.
type Joins = BTreeMap<[i32; 2], BTreeMap<i32, bool>>;

/// From about 0 for no fit to about 1 for a perfect one.
pub(super) fn fit(sheet: &Grid<Rgba>, layout: SheetLayout) -> f64 {
    let color_toward = |tile: i32, toward: Point| {
        let probe = probe(layout.tile_rect(tile, sheet.size()), toward);
        mean(probe.cells().map(|point| premultiplied(sheet[point])))
    };
    let tiles = layout.tile_numbers().into_iter();
    let middle = mean(tiles.map(|tile| color_toward(tile, Point::default())));
    let distance_from_middle =
        |colors: &[Premultiplied]| squared_distance(mean(colors.iter().copied()), middle).sqrt();

    let mut samples = 0;
    let mut total = 0.0;
    let mut unexplained = 0.0;
    let mut joined_from_middle = 0.0;
    let mut bordered_from_middle = 0.0;
    for (toward, tiles) in joins(layout) {
        let mut joined = Vec::new();
        let mut bordered = Vec::new();
        for (tile, is_joined) in tiles {
            let colors = if is_joined {
                &mut joined
            } else {
                &mut bordered
            };
            colors.push(color_toward(tile, toward.into()));
            samples += 1;
        }
        total += sum_of_squares(&[&joined[..], &bordered[..]].concat());
        unexplained += sum_of_squares(&joined);
        unexplained += sum_of_squares(&bordered);
        joined_from_middle += distance_from_middle(&joined);
        bordered_from_middle += distance_from_middle(&bordered);
    }
    if total <= MIN_VARIANCE * f64::from(samples) {
        return 0.0;
    }

    let explained = 1.0 - unexplained / total;
    // A layout that numbers tiles by their joined sides splits them into the same two groups as one
    // that numbers them by their bordered sides. To tell those apart, the joined sides should be
    // the ones that look more like the middle of a tile.
    if layout.native() != SheetLayout::Mask16 || joined_from_middle <= bordered_from_middle {
        explained
    } else if joined_from_middle <= 2.0 * bordered_from_middle {
        explained - TIE_BREAK
    } else {
        0.0
    }
}

fn joins(layout: SheetLayout) -> Joins {
    let mut joins = Joins::new();
    let mut record = |toward: Point, tile: i32, is_joined: bool| {
        joins
            .entry(toward.into())
            .or_default()
            .insert(tile, is_joined);
    };
    if layout.is_dual() {
        for corners in Corners::combinations() {
            let Some(tile) = layout.dual_tile_number(corners) else {
                continue;
            };
            for corner in Quarter::ALL {
                record(corner.outward(), tile, corners.has(corner));
            }
        }
        return joins;
    }
    for neighbors in Neighborhood::distinct().flat_map(QuarterNeighbors::of_cell) {
        let Some(tile) = layout.tile_number(neighbors) else {
            continue;
        };
        let outward = neighbors.quarter.outward();
        record(Point::new(outward.x, 0), tile, neighbors.horizontal);
        record(Point::new(0, outward.y), tile, neighbors.vertical);
        if layout.has_inner_corners() && neighbors.horizontal && neighbors.vertical {
            record(outward, tile, neighbors.diagonal);
        }
    }
    joins
}

/// The pixels of a tile that show whether it has a border in the direction `toward`: the middle
/// half of a side, or a corner, an eighth of the tile deep.
fn probe(tile: Rect, toward: Point) -> Rect {
    let start_and_length = |toward: i32, length: i32| {
        let depth = (length / 8).max(1);
        match toward {
            -1 => (0, depth),
            1 => (length - depth, depth),
            _ => (length / 4, length - length / 4 * 2),
        }
    };
    let (x, width) = start_and_length(toward.x, tile.w);
    let (y, height) = start_and_length(toward.y, tile.h);
    Rect::new(tile.x + x, tile.y + y, width, height)
}

fn premultiplied([r, g, b, alpha]: Rgba) -> Premultiplied {
    [r, g, b, 255].map(|channel| f64::from(channel) * f64::from(alpha) / 255.0)
}

fn mean(colors: impl Iterator<Item = Premultiplied>) -> Premultiplied {
    let mut sums = [0.0; 4];
    let mut count = 0;
    for color in colors {
        for (sum, channel) in sums.iter_mut().zip(color) {
            *sum += channel;
        }
        count += 1;
    }
    sums.map(|sum| sum / f64::from(count.max(1)))
}

fn squared_distance(a: Premultiplied, b: Premultiplied) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

/// The sum of the squared distances from the mean.
fn sum_of_squares(colors: &[Premultiplied]) -> f64 {
    let middle = mean(colors.iter().copied());
    colors
        .iter()
        .map(|color| squared_distance(*color, middle))
        .sum()
}
