//! Resolving the key `solid` of a prop or a stamp: which cells of its footprint block a walker.

use std::sync::Arc;

use reader::List;
use runtime::Grid;
use source::{Reported, Spanned};

use crate::load::resolver::reporter::Reporter;

/// The most cells along a side of a footprint.
pub(super) const MAX_FOOTPRINT: i32 = 64;

/// Whether each cell is solid. `None` if the key is unset.
pub(super) fn resolve_solid(
    key: &List<String>,
    reporter: &mut Reporter,
) -> Result<Option<Spanned<Arc<Grid<bool>>>>, Reported> {
    if key.has_gaps() {
        return Err(Reported);
    }
    let Some(span) = key.span() else {
        return Ok(None);
    };
    let mut cells = Vec::new();
    let mut width = None;
    for row in key.entries() {
        let letters = row.value.trim();
        for letter in letters.chars() {
            cells.push(match letter {
                'X' | 'x' => true,
                '.' => false,
                _ => {
                    let message = format!(
                        "a row of `solid` has `X` for a solid cell and `.` for an open one, not `{}`",
                        letter.escape_debug()
                    );
                    return Err(reporter.bad_spec(row.span, message));
                }
            });
        }
        let first_width = *width.get_or_insert(letters.len());
        if letters.len() != first_width {
            let message = format!(
                "this row of `solid` has {} cells, and the first has {first_width}",
                letters.len()
            );
            return Err(reporter.bad_spec(row.span, message));
        }
    }
    let width = match width {
        Some(width) if cells.contains(&true) => width,
        _ => return Err(reporter.bad_spec(span, "`solid` needs at least one `X`")),
    };
    if width.max(cells.len() / width) > MAX_FOOTPRINT as usize {
        let message = format!("`solid` may be {MAX_FOOTPRINT} cells a side");
        return Err(reporter.bad_spec(span, message));
    }
    let grid = Grid::from_values(width as i32, cells);
    Ok(Some(Spanned::new(Arc::new(grid), span)))
}
