//! From where a walker can use a thing.

use crate::geometry::{Cell, Side};

/// A cell from which a walker can use a thing on a target cell. Unless the walker stands on the target
/// itself, the walker and the target must be [level](crate::Height::is_level_with).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standpoint {
    pub cell: Cell,
    /// If the target is two cells away, the cell in between. That cell must hold a counter: a prop,
    /// such as a shop counter, across which things can be used.
    pub across: Option<Cell>,
}

/// Every standpoint for `target`: the cell itself, its four neighbours, and the four cells that are two
/// steps away in a straight line.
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
