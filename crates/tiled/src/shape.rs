//! The cells that an object covers: those whose centre is inside it.

use world::{Cell, Rect};

use crate::element::{Element, Result};

pub(crate) type Point = [f64; 2];

enum Outline {
    Rectangle,
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    Polygon(Vec<Point>),
    /// A point or a polyline.
    Nothing,
}

/// In pixels of the map.
pub(crate) struct Shape {
    outline: Outline,
    /// What it turns about.
    anchor: Point,
    /// The sine and cosine of its turn.
    turn: (f64, f64),
    /// Its bounds from the anchor, before it turns.
    corner: Point,
    size: Point,
    /// A cell's size.
    cell: Point,
}

impl Shape {
    /// `chain` is an object, then its template's. `tileset` is that of its tile, if it has one.
    pub(crate) fn new(chain: &[&Element], tileset: Option<&Element>, offset: Point, cell: Point) -> Result<Self> {
        let number = |name: &str, default: f64| -> Result<f64> {
            let found =
                chain.iter().find_map(|object| object.number::<f64>(name).transpose()).transpose()?.unwrap_or(default);
            if found.abs() < 1e9 {
                Ok(found)
            } else {
                Err(chain[0].flaw(format!("this object's `{name}` is out of all range")))
            }
        };
        let of_tiles = |name| tileset.map_or(Ok(None), |tileset| tileset.number(name)).map(Option::unwrap_or_default);
        let mut size = [number("width", of_tiles("tilewidth")?)?, number("height", of_tiles("tileheight")?)?];
        let alignment = tileset.map_or("topleft", |tileset| {
            tileset.get("objectalignment").filter(|word| *word != "unspecified").unwrap_or("bottomleft")
        });
        let share = |first, last| {
            [(first, 0.0), (last, 1.0)]
                .iter()
                .find(|(word, _)| alignment.contains(word))
                .map_or(0.5, |(_, share)| *share)
        };
        let mut corner = [-share("left", "right") * size[0], -share("top", "bottom") * size[1]];
        let outline =
            match chain.iter().flat_map(|object| &object.children).next().map(|child| (child.tag.as_str(), child)) {
                Some(("ellipse", _)) => Outline::Ellipse,
                Some(("capsule", _)) => Outline::Capsule,
                Some(("point" | "polyline", _)) => Outline::Nothing,
                Some(("polygon", polygon)) => {
                    let point =
                        |text: &str| text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
                    let points = polygon
                        .get("points")
                        .unwrap_or_default()
                        .split_whitespace()
                        .map(point)
                        .collect::<Option<Vec<Point>>>();
                    let points = points.filter(|points| points.iter().flatten().all(|at| at.abs() < 1e9));
                    let points =
                        points.ok_or_else(|| chain[0].flaw("this polygon's `points` are not pairs of numbers"))?;
                    let [least, most] = bounds(&points);
                    (corner, size) = (least, [most[0] - least[0], most[1] - least[1]]);
                    Outline::Polygon(points)
                }
                _ => Outline::Rectangle,
            };
        let anchor = [number("x", 0.0)? + offset[0], number("y", 0.0)? + offset[1]];
        Ok(Self { outline, anchor, turn: number("rotation", 0.0)?.to_radians().sin_cos(), corner, size, cell })
    }

    /// A place in its bounds, from 0 to 1 each way, in cells of the map.
    fn place(&self, [across, down]: Point) -> Point {
        let ([x, y], (sin, cos)) =
            ([self.corner[0] + across * self.size[0], self.corner[1] + down * self.size[1]], self.turn);
        [(self.anchor[0] + x * cos - y * sin) / self.cell[0], (self.anchor[1] + x * sin + y * cos) / self.cell[1]]
    }

    pub(crate) fn middle(&self) -> Cell {
        floor(self.place([0.5, 0.5]))
    }

    /// The cells to try.
    pub(crate) fn reach(&self) -> Rect {
        let [least, most] = bounds(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|corner| self.place(corner)));
        Rect::between(floor(least), floor(most))
    }

    /// How much work one cell is.
    pub(crate) fn cost(&self) -> u64 {
        if let Outline::Polygon(points) = &self.outline { points.len() as u64 } else { 1 }
    }

    pub(crate) fn covers(&self, cell: Cell) -> bool {
        let centre = [cell.x, cell.y].map(|at| f64::from(at) + 0.5);
        let ([x, y], (sin, cos)) = ([0, 1].map(|axis| centre[axis] * self.cell[axis] - self.anchor[axis]), self.turn);
        let point = [x * cos + y * sin, y * cos - x * sin];
        let half = self.size.map(|size| size / 2.0);
        let [dx, dy] = [0, 1].map(|axis| point[axis] - self.corner[axis] - half[axis]);
        match &self.outline {
            Outline::Rectangle => (-half[0]..half[0]).contains(&dx) && (-half[1]..half[1]).contains(&dy),
            Outline::Ellipse => (dx / half[0]).hypot(dy / half[1]) < 1.0,
            Outline::Capsule => {
                let radius = half[0].min(half[1]);
                (dx.abs() - half[0] + radius).max(0.0).hypot((dy.abs() - half[1] + radius).max(0.0)) < radius
            }
            Outline::Polygon(points) => {
                let [x, y] = point;
                let crosses = |(a, b): &(&Point, &Point)| {
                    (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
                };
                points.iter().zip(points.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
            }
            Outline::Nothing => false,
        }
    }
}

/// Kept small enough that sums of cells cannot overflow.
pub(crate) fn floor(point: Point) -> Cell {
    point.map(|at| at.floor().clamp(-1e8, 1e8) as i32).into()
}

fn bounds(points: &[Point]) -> [Point; 2] {
    [f64::min, f64::max]
        .map(|pick| [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0)))
}
