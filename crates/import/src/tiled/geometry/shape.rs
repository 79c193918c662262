//! The shape of an object. It covers the cells whose centre is inside it.

use runtime::{Cell, Rect};

use super::transform::Transform;
use super::vector::{Bounds, Vector};
use crate::tiled::parse::{Element, ObjectElement, ParseResult, is_in_pixel_range};

#[derive(Clone)]
enum Outline {
    Rectangle,
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    Polygon(Vec<Vector>),
    /// A point or a polyline.
    NoInside,
}

/// An outline, and where it lies on the map. A `cell_size` is that of the map's cells, in pixels.
#[derive(Clone)]
pub(crate) struct Shape {
    outline: Outline,
    /// The top left of the shape's bounding box, in pixels before any transform.
    corner: Vector,
    size: Vector,
    /// Applied in order. A tile's collision shape has its own transform first, and then that of the object
    /// which shows the tile.
    transforms: Vec<Transform>,
}

impl Shape {
    pub(crate) fn rectangle(size: Vector, transform: Transform) -> Self {
        Self {
            outline: Outline::Rectangle,
            corner: Vector::ZERO,
            size,
            transforms: vec![transform],
        }
    }

    /// The shape of an object that shows no tile, in a layer that is moved by `layer_offset`.
    pub(crate) fn of_object(object: ObjectElement, layer_offset: Vector) -> ParseResult<Self> {
        let size = Vector::new(object.pixels("width")?, object.pixels("height")?);
        let rectangle = Self::rectangle(size, Transform::of_object(object, layer_offset)?);
        for child in object.children() {
            return Ok(match child.tag.as_str() {
                "ellipse" => rectangle.with_outline(Outline::Ellipse),
                "capsule" => rectangle.with_outline(Outline::Capsule),
                "point" => rectangle.fitted_to(&[]).with_outline(Outline::NoInside),
                "polyline" => {
                    let points = parse_points(object.own, child)?;
                    rectangle.fitted_to(&points).with_outline(Outline::NoInside)
                }
                "polygon" => {
                    let points = parse_points(object.own, child)?;
                    let fitted = rectangle.fitted_to(&points);
                    fitted.with_outline(Outline::Polygon(points))
                }
                _ => continue,
            });
        }
        Ok(rectangle)
    }

    fn with_outline(self, outline: Outline) -> Self {
        Self { outline, ..self }
    }

    /// This shape with its box set to the bounding box of `points`.
    fn fitted_to(self, points: &[Vector]) -> Self {
        let bounds = Bounds::around(points);
        Self {
            corner: bounds.min,
            size: bounds.size(),
            ..self
        }
    }

    /// A copy, with one more transform after its own.
    pub(crate) fn transformed(&self, transform: Transform) -> Self {
        let mut shape = self.clone();
        shape.transforms.push(transform);
        shape
    }

    /// Where a point of its box lies on the map, in cells. `fraction` runs from 0 to 1 each way.
    fn point_on_map(&self, fraction: Vector, cell_size: Vector) -> Vector {
        let mut point = self.corner + fraction * self.size;
        for transform in &self.transforms {
            point = transform.apply(point);
        }
        point / cell_size
    }

    /// Its bounds on the map, in cells.
    fn bounds_on_map(&self, cell_size: Vector) -> Bounds {
        let corners = [
            Vector::ZERO,
            Vector::new(1.0, 0.0),
            Vector::new(0.0, 1.0),
            Vector::ONE,
        ];
        Bounds::around(&corners.map(|corner| self.point_on_map(corner, cell_size)))
    }

    pub(crate) fn middle_cell(&self, cell_size: Vector) -> Cell {
        self.point_on_map(Vector::HALF, cell_size).floor()
    }

    /// A rectangle that holds every cell that it covers.
    pub(crate) fn bounding_cells(&self, cell_size: Vector) -> Rect {
        let bounds = self.bounds_on_map(cell_size);
        Rect::between(bounds.min.floor(), bounds.max.floor())
    }

    /// The cells that stand in for a shape which covers no cell's centre: a row or column of cells along the
    /// shape if it is a thin strip, or else the cell at its middle.
    pub(crate) fn nearest_cells(&self, cell_size: Vector) -> Rect {
        let bounds = self.bounds_on_map(cell_size);
        let middle = self.middle_cell(cell_size);
        let first = bounds.min.round();
        let last = (bounds.max - Vector::HALF).floor();
        let is_wide = bounds.size().x >= 1.0;
        let is_tall = bounds.size().y >= 1.0;
        if is_wide && !is_tall {
            Rect::between(Cell::new(first.x, middle.y), Cell::new(last.x, middle.y))
        } else if is_tall && !is_wide {
            Rect::between(Cell::new(middle.x, first.y), Cell::new(middle.x, last.y))
        } else {
            Rect::of(middle)
        }
    }

    /// How much work one call of [`covers`](Self::covers) is.
    pub(crate) fn cost_per_cell(&self) -> u64 {
        match &self.outline {
            Outline::Polygon(points) => points.len() as u64,
            _ => 1,
        }
    }

    pub(crate) fn covers(&self, cell: Cell, cell_size: Vector) -> bool {
        let mut point = (Vector::from(cell) + Vector::HALF) * cell_size;
        for transform in self.transforms.iter().rev() {
            point = transform.undo(point);
        }
        let half = self.size * Vector::HALF;
        let from_middle = point - self.corner - half;
        match &self.outline {
            Outline::Rectangle => {
                (-half.x..half.x).contains(&from_middle.x)
                    && (-half.y..half.y).contains(&from_middle.y)
            }
            Outline::Ellipse => (from_middle / half).length() < 1.0,
            Outline::Capsule => {
                let radius = half.x.min(half.y);
                let from_spine = from_middle.abs() - half + Vector::splat(radius);
                from_spine.max(Vector::ZERO).length() < radius
            }
            Outline::Polygon(vertices) => is_inside_polygon(point, vertices),
            Outline::NoInside => false,
        }
    }
}

/// By the even-odd rule: whether a ray to the right crosses an odd number of sides.
fn is_inside_polygon(point: Vector, vertices: &[Vector]) -> bool {
    let mut is_inside = false;
    for (from, to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        if (from.y > point.y) == (to.y > point.y) {
            continue;
        }
        let crossing_x = from.x + (point.y - from.y) * (to.x - from.x) / (to.y - from.y);
        if point.x < crossing_x {
            is_inside = !is_inside;
        }
    }
    is_inside
}

/// The `points` of `outline`, which is the polygon or the polyline of `object`.
fn parse_points(object: &Element, outline: &Element) -> ParseResult<Vec<Vector>> {
    let text = outline.attribute("points").unwrap_or_default();
    let points: Option<Vec<Vector>> = text.split_whitespace().map(parse_point).collect();
    points.ok_or_else(|| {
        let tag = &outline.tag;
        object.error(format!("this {tag}'s `points` are not pairs of numbers"))
    })
}

fn parse_point(text: &str) -> Option<Vector> {
    let coordinate = |text: &str| text.parse().ok().filter(|value| is_in_pixel_range(*value));
    let (x, y) = text.split_once(',')?;
    Some(Vector::new(coordinate(x)?, coordinate(y)?))
}
