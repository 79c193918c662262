//! From where a walker can use a thing.

use crate::geometry::{Cell, Side};

/// A cell from which a walker can use what is on another. Unless it is that very cell, the two must
/// be [level](crate::Height::is_level_with).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standpoint {
    pub cell: Cell,
    /// The cell between the two, if there is one. It must have a counter.
    pub across: Option<Cell>,
}

/// Every standpoint for `target`: the cell itself, those beside it, and those one further off.
pub fn standpoints(target: Cell) -> Vec<Standpoint> {
    let mut all = vec![Standpoint {
        cell: target,
        across: None,
    }];
    for side in Side::ALL {
        let next = target.toward(side);
        all.push(Standpoint {
            cell: next,
            across: None,
        });
        all.push(Standpoint {
            cell: next.toward(side),
            across: Some(next),
        });
    }
    all
}
