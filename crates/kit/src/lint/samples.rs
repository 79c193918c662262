//! What the lints look at: every cell that one terrain can draw, in its final colours.

use atlas::Rgba;
use runtime::{Grid, Point, Side};
use source::Span;

use crate::art::shores::Shores;
use crate::sheet::neighborhood::Neighborhood;
use crate::sheet::quarter::Quarter;

/// All that the lints need to know of one terrain.
pub(super) struct SampleSet<'a> {
    pub(super) name: &'a str,
    pub(super) samples: Vec<Sample>,
    pub(super) matching: Matching,
    pub(super) shores: Shores,
    /// Gives a colour's names. The part of a name before the first `-` is the colour's material.
    pub(super) names_of: &'a dyn Fn(Rgba) -> Vec<String>,
    pub(super) span: Span,
}

impl SampleSet<'_> {
    /// The names of a colour. Empty for a colour that is off the palette.
    pub(super) fn color_names(&self, color: Rgba) -> Vec<String> {
        match color {
            [.., 0] => vec!["clear".to_owned()],
            _ => (self.names_of)(color),
        }
    }
}

/// Which samples can lie side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Matching {
    /// Any two whose touching sides are open.
    BySides,
    /// Only two whose neighbourhoods also agree about the cells round both of them.
    ByCorners,
}

/// One cell of terrain. A side is *open* if it meets the same terrain.
pub(super) struct Sample {
    /// What messages call the sample.
    pub(super) label: String,
    /// What messages call each quarter, since a sheet may take the quarters from different tiles.
    pub(super) quarter_labels: [String; 4],
    pub(super) neighborhood: Neighborhood,
    pub(super) pixels: Grid<Rgba>,
}

impl Sample {
    /// A cell that is drawn by one tile.
    pub(super) fn from_tile(label: String, neighborhood: Neighborhood, pixels: Grid<Rgba>) -> Self {
        Self {
            quarter_labels: std::array::from_fn(|_| label.clone()),
            label,
            neighborhood,
            pixels,
        }
    }

    pub(super) fn is_open(&self, side: Side) -> bool {
        self.neighborhood.joins_side(side)
    }

    /// The outermost pixels of a side, from the west or from the north.
    pub(super) fn pixels_along(&self, side: Side) -> Vec<Rgba> {
        let last = self.pixels.size().by(-1, -1);
        let column = |x: i32| {
            (0..=last.y)
                .map(|y| self.pixels[Point::new(x, y)])
                .collect()
        };
        match side {
            Side::North => self.pixels.row(0).to_vec(),
            Side::South => self.pixels.row(last.y).to_vec(),
            Side::West => column(0),
            Side::East => column(last.x),
        }
    }

    /// The label of the quarter that has the pixel at index `pixels` along `side`.
    pub(super) fn label_along(&self, side: Side, pixels: usize) -> &str {
        let size = self.pixels.size();
        let in_west = (pixels as i32) < size.x / 2;
        let in_north = (pixels as i32) < size.y / 2;
        let quarter = match side {
            Side::North if in_west => Quarter::NorthWest,
            Side::North => Quarter::NorthEast,
            Side::South if in_west => Quarter::SouthWest,
            Side::South => Quarter::SouthEast,
            Side::West if in_north => Quarter::NorthWest,
            Side::West => Quarter::SouthWest,
            Side::East if in_north => Quarter::NorthEast,
            Side::East => Quarter::SouthEast,
        };
        &self.quarter_labels[quarter as usize]
    }
}
