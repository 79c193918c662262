//! A cave mouth, as it is drawn.

use runtime::{Rect, When};

/// An opening at the foot of a cliff face.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Cave {
    /// The cells that are walked into, which are one row.
    pub mouth: Rect,
    /// Whether the face has room for a picture of two rows.
    pub is_tall: bool,
    /// At least one for each cell of the mouth.
    pub columns: Vec<MouthColumn>,
}

/// How one cell of a mouth looks, while a condition holds.
#[derive(Clone, Debug, Hash)]
pub(crate) struct MouthColumn {
    pub x: i32,
    pub is_behind_fall: bool,
    pub when: When,
}
