//! A value that is one cell or a list of cells.

use runtime::Cell;
use serde::Deserialize;
use source::Spanned;

/// The cells of `at = [1, 2]`, or of `at = [[1, 2], [3, 4]]`.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "$one-or-many-lists")]
pub struct Cells(pub Vec<Spanned<Cell>>);
