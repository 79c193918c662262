//! The keys that give a shape.

use reader::Field;
use runtime::{Cell, Rect};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Code, Diagnostics, Reported, Span, Spanned};
use world::Shape;

/// The keys of a table that has a shape.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ShapeKeys {
    /// All of [x, y, width, height].
    rect: Field<Rect>,
    /// The outline of [x, y, width, height].
    ring: Field<Rect>,
    /// The ellipse that fits [x, y, width, height].
    ellipse: Field<Rect>,
    /// Level or upright runs from each cell to the next.
    line: Field<Vec<Cell>>,
}

impl ShapeKeys {
    /// Whether none of the keys is given.
    pub fn is_unset(&self) -> bool {
        self.rect.is_unset()
            && self.ring.is_unset()
            && self.ellipse.is_unset()
            && self.line.is_unset()
    }

    /// The shape that the keys give. It is an error if they give none, or more than one. `table` is the
    /// span of the TOML table, where a missing shape is reported.
    pub fn shape(
        &self,
        table: Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<Spanned<Shape>, Reported> {
        if self.is_unset() {
            let message = "this needs a shape: `rect`, `ring`, `ellipse` or `line`";
            return Err(diagnostics.error(Code::BadSpec, table, message).reported());
        }
        let mut given = self.given_shapes();
        let shape = given.next().ok_or(Reported)?;
        if let Some(second) = given.next() {
            return Err(diagnostics
                .error(Code::BadSpec, second.span, "only one shape may be given")
                .also(shape.span, "the other")
                .reported());
        }
        if let Shape::Line(cells) = &shape.value {
            check_line(cells, shape.span, diagnostics)?;
        }
        Ok(shape)
    }

    /// The shape of each key that is set.
    fn given_shapes(&self) -> impl Iterator<Item = Spanned<Shape>> {
        let shapes = [
            self.rect
                .spanned()
                .map(|rect| rect.with(Shape::Rect(rect.value))),
            self.ring
                .spanned()
                .map(|rect| rect.with(Shape::Ring(rect.value))),
            self.ellipse
                .spanned()
                .map(|rect| rect.with(Shape::Ellipse(rect.value))),
            self.line
                .spanned()
                .map(|line| line.with(Shape::Line(line.value.clone()))),
        ];
        shapes.into_iter().flatten()
    }
}

/// Reports a line that has no cell, or has a diagonal run.
fn check_line(cells: &[Cell], span: Span, diagnostics: &mut Diagnostics) -> Result<(), Reported> {
    if cells.is_empty() {
        let message = "a `line` needs at least one cell";
        return Err(diagnostics.error(Code::BadSpec, span, message).reported());
    }
    for (from, to) in cells.iter().zip(&cells[1..]) {
        if from.x != to.x && from.y != to.y {
            let corner = Cell::new(to.x, from.y);
            return Err(diagnostics
                .error(
                    Code::BadSpec,
                    span,
                    format!("the run from {from} to {to} is diagonal"),
                )
                .help(format!("add a corner between them, such as {corner}"))
                .reported());
        }
    }
    Ok(())
}
