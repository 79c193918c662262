//! The four ways to name a set of cells.

use runtime::{Cell, Rect};

/// A set of cells, as a spec gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect(Rect),
    /// The outline of a rectangle.
    Ring(Rect),
    /// The cells whose centre is inside the ellipse that fits a rectangle.
    Ellipse(Rect),
    /// Straight runs from each cell to the next.
    Line(Vec<Cell>),
}

impl Shape {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) | Self::Ring(rect) | Self::Ellipse(rect) => *rect,
            Self::Line(cells) => Rect::around(cells),
        }
    }

    pub fn moved(self, by: Cell) -> Self {
        match self {
            Self::Rect(rect) => Self::Rect(rect.moved(by)),
            Self::Ring(rect) => Self::Ring(rect.moved(by)),
            Self::Ellipse(rect) => Self::Ellipse(rect.moved(by)),
            Self::Line(cells) => Self::Line(cells.into_iter().map(|cell| cell + by).collect()),
        }
    }

    /// The shape's cells inside `within`, as rectangles. The rectangles of a line or a thin ring may
    /// overlap.
    pub fn rects(&self, within: Rect) -> Vec<Rect> {
        let rects = match *self {
            Self::Rect(rect) => vec![rect],
            Self::Ring(Rect { x, y, w, h }) => vec![
                Rect::new(x, y, w, 1),
                Rect::new(x, y + 1, 1, h - 2),
                Rect::new(x + w - 1, y + 1, 1, h - 2),
                Rect::new(x, y + h - 1, w, 1),
            ],
            Self::Ellipse(rect) => {
                let seen = rect.clipped(within);
                (seen.y..seen.bottom())
                    .map(|y| ellipse_row(rect, y))
                    .collect()
            }
            Self::Line(ref cells) if cells.len() == 1 => vec![Rect::of(cells[0])],
            Self::Line(ref cells) => cells
                .windows(2)
                .map(|run| Rect::between(run[0], run[1]))
                .collect(),
        };
        rects
            .into_iter()
            .map(|rect| rect.clipped(within))
            .filter(|rect| rect.area() > 0)
            .collect()
    }

    /// Each of the shape's cells inside `within` once, in reading order.
    pub fn cells(&self, within: Rect) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self
            .rects(within)
            .into_iter()
            .flat_map(Rect::cells)
            .collect();
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }
}

/// The cells of row `y` in the ellipse that fits `rect`.
fn ellipse_row(rect: Rect, y: i32) -> Rect {
    let w = i128::from(rect.w);
    let h = i128::from(rect.h);
    // Lengths are doubled, so that the centres of cells are whole numbers.
    let dy = i128::from(2 * (y - rect.y) + 1) - h;
    // Twice the furthest that a cell's centre may lie from the middle column.
    let reach = (w * w * (h * h - dy * dy) / (h * h)).isqrt() as i32;
    let inset = (rect.w - reach) / 2;
    Rect::new(rect.x + inset, y, rect.w - 2 * inset, 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ellipse_holds_the_cells_whose_centre_is_inside() {
        for Cell { x: w, y: h } in Rect::new(1, 1, 20, 20).cells() {
            let rect = Rect::new(0, 0, w, h);
            let inside = |c: &Cell| {
                ((2 * c.x + 1 - w) * h).pow(2) + ((2 * c.y + 1 - h) * w).pow(2) <= (w * h).pow(2)
            };
            assert_eq!(
                Shape::Ellipse(rect).cells(rect),
                rect.cells().filter(inside).collect::<Vec<_>>(),
                "{rect:?}"
            );
        }
    }

    #[test]
    fn rings_and_lines_name_each_cell_once() {
        let all = Rect::new(0, 0, 9, 9);
        assert_eq!(Shape::Ring(Rect::new(1, 1, 4, 3)).cells(all).len(), 10);
        assert_eq!(Shape::Ring(Rect::new(1, 1, 4, 1)).cells(all).len(), 4);
        assert_eq!(
            Shape::Line(vec![Cell::new(3, 0), Cell::new(0, 0), Cell::new(0, 2)])
                .cells(all)
                .len(),
            6
        );
    }
}
