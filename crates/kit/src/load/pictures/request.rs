//! What a piece asks of a picture.

use runtime::Size;
use source::Span;

use crate::load::resolver::fallbacks::Fallbacks;

/// One picture that is to be made.
pub(super) struct Request<'a> {
    /// The picture's own keys, and those that it inherits.
    pub(super) keys: Fallbacks<'a>,
    /// Where the piece, the part or the variant is defined.
    pub(super) span: Span,
    pub(super) usage: Usage,
}

/// How a picture will be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// One frame.
    Still,
    /// Frames that loop.
    Looping,
    /// Frames that loop, each a sheet with this many columns and rows of tiles.
    Sheet(Size),
    /// Frames that a door goes through once.
    Door,
    /// The frames of one side of a walking sheet.
    Walk,
}

/// The tile size that a picture is brought to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Kit,
    /// For art that code assembles first and scales afterwards, such as a roof's shingles or a cliff.
    Unscaled,
}
