//! The keys that describe a picture.

use reader::{Field, List, Plan, Table};
use runtime::Rect;
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Span, Spanned};

/// The keys of anything that has a picture.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ArtKeys {
    /// Rows of letters; `.` is clear.
    pub(crate) pixels: Field<Plan>,
    /// What each letter, or each colour of an image, stands for: "ramp.stop", "#rrggbb", "shadow" or "light".
    pub(crate) key: Field<Table<String>>,
    /// A PNG or Aseprite file, by its path from the kit's folder.
    pub(crate) image: Field<String>,
    /// A picture of what glows at night.
    pub(crate) lit_image: Field<String>,
    /// The part of the image to take, in pixels. A `tile` or `tiles` beside it counts within that part.
    pub(crate) rect: Field<Rect>,
    /// One tile of the image, counted row by row from 0.
    pub(crate) tile: Field<i32>,
    /// Rows of tiles of the image; -1 is clear.
    pub(crate) tiles: Field<Vec<Vec<i32>>>,
    /// Pixels before a sheet's first tile, on the left and at the top.
    pub(crate) margin: Field<i32>,
    /// Pixels between a sheet's tiles.
    pub(crate) spacing: Field<i32>,
    /// Another piece, whose picture keys hold unless set here.
    pub(crate) from: Field<String>,
    /// Ramps to replace.
    pub(crate) swap: Field<Table<String>>,
    /// So many stops darker.
    pub(crate) shade: Field<i32>,
    /// Ramps that glow at night, and the ramp that each glows in.
    pub(crate) lit: Field<Table<String>>,
    /// So many frames, side by side; or the first so many of a file that has its own.
    pub(crate) frames: Field<i32>,
    /// The tag of an Aseprite file to play.
    pub(crate) tag: Field<String>,
    /// The frame to show, or a list of frames to play, counted from 1.
    pub(crate) frame: Field<Numbers>,
    /// How long a frame lasts, or a list with a duration for each.
    pub(crate) ms: Field<Numbers>,
    /// More pictures, of which each cell takes one.
    pub(crate) variants: List<ArtKeys>,
}

impl ArtKeys {
    /// How many picture keys there are, not counting `from`.
    pub(crate) const COUNT: usize = 17;

    /// The name of each picture key except `from`, with its span if the key is given.
    pub(crate) fn spans(&self) -> [(&'static str, Option<Span>); Self::COUNT] {
        // Taken apart in full, so that a new key cannot be forgotten here.
        #[rustfmt::skip]
        let Self {
            pixels, key, image, lit_image, rect, tile, tiles, margin, spacing, from: _, swap, shade, lit, frames, tag,
            frame, ms, variants,
        } = self;
        [
            ("pixels", pixels.span()),
            ("key", key.span()),
            ("image", image.span()),
            ("lit_image", lit_image.span()),
            ("rect", rect.span()),
            ("tile", tile.span()),
            ("tiles", tiles.span()),
            ("margin", margin.span()),
            ("spacing", spacing.span()),
            ("swap", swap.span()),
            ("shade", shade.span()),
            ("lit", lit.span()),
            ("frames", frames.span()),
            ("tag", tag.span()),
            ("frame", frame.span()),
            ("ms", ms.span()),
            ("variants", variants.span()),
        ]
    }

    /// The entries of the picture key named `key`. Empty unless that key is given and is a table.
    pub(crate) fn entries_of(&self, key: &str) -> &[(Spanned<String>, Field<String>)] {
        let table = match key {
            "key" => self.key.get(),
            "swap" => self.swap.get(),
            "lit" => self.lit.get(),
            _ => None,
        };
        table.map_or(&[], |table| &table.0)
    }

    /// Whether it gives a picture itself, rather than by `from`.
    pub(crate) fn has_picture(&self) -> bool {
        !self.pixels.is_unset() || !self.image.is_unset()
    }

    /// Whether it gives a picture, itself or by `from`.
    pub(crate) fn is_drawn(&self) -> bool {
        self.has_picture() || !self.from.is_unset()
    }

    pub(crate) fn has_rect(&self) -> bool {
        !self.rect.is_unset()
    }

    pub(crate) fn picks_tiles(&self) -> bool {
        !self.tile.is_unset() || !self.tiles.is_unset()
    }
}

/// One whole number, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "should be a whole number, or a list of them")]
pub(crate) enum Numbers {
    One(i32),
    Many(Vec<i32>),
}

impl Numbers {
    pub(crate) fn as_slice(&self) -> &[i32] {
        match self {
            Self::One(number) => std::slice::from_ref(number),
            Self::Many(numbers) => numbers,
        }
    }
}
