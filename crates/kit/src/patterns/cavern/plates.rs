//! The plates on top of the rock, found in an artist's picture. Clear pixels are the *cracks* that part them.
//!
//! A plate darkens as a whole, by the gloom at its *anchor*. The anchor of a plate that lies on several cells is on
//! the line between them. So those cells agree on its gloom, though each knows only its own corners.

use runtime::{Grid, Point, Rect, Side};

use crate::pixels::sprite::Sprite;

/// The way from a crack's pixel to the plate that it darkens with, nearest first.
const TO_OWNER: [Point; 3] = [Point::new(0, -1), Point::new(-1, 0), Point::new(-1, -1)];

/// A texture of plates.
#[derive(Debug)]
pub(crate) struct Plates {
    pub(crate) picture: Sprite,
    /// For each pixel, its plate's bounds as seen from that pixel.
    bounds: Grid<Rect>,
}

impl Plates {
    pub(crate) fn find(picture: Sprite, tile: i32) -> Self {
        let mut bounds = Grid::new(picture.size(), Rect::of(Point::default()));
        let mut is_taken = Grid::new(picture.size(), false);
        for start in picture.bounds().cells() {
            if is_taken[start] || picture[start].is_clear() {
                continue;
            }
            let pixels = take_plate(&picture, start, &mut is_taken);
            let whole = Rect::around(&pixels);
            // What is too large for an anchor darkens pixel by pixel.
            if whole.w.max(whole.h) <= 2 * tile {
                for pixel in pixels {
                    bounds[wrap(&picture, pixel)] = whole.moved(pixel * -1);
                }
            }
        }
        for crack in picture.find(|pixel| pixel.is_clear()) {
            let is_plate = |way: &Point| !picture.wrapped(crack + *way).is_clear();
            if let Some(way) = TO_OWNER.into_iter().find(is_plate) {
                bounds[crack] = bounds.wrapped(crack + way).moved(way);
            }
        }
        Self { picture, bounds }
    }

    /// The anchor, within a tile or on its rim, for the `pixel` of it. `corner` is the tile's place in the texture.
    pub(super) fn anchor(&self, corner: Point, pixel: Point, tile: i32) -> Point {
        let plate = self.bounds.wrapped(corner + pixel).moved(pixel);
        let along = |start: i32, end: i32| {
            if start < 0 {
                0
            } else if end > tile {
                tile
            } else {
                (start + end) / 2
            }
        };
        Point::new(
            along(plate.x, plate.right()),
            along(plate.y, plate.bottom()),
        )
    }
}

/// The pixels of the plate at `start`. They run on past the picture's edge where the plate does.
fn take_plate(picture: &Sprite, start: Point, is_taken: &mut Grid<bool>) -> Vec<Point> {
    is_taken[start] = true;
    let mut pixels = vec![start];
    let mut next = 0;
    while let Some(&pixel) = pixels.get(next) {
        next += 1;
        for side in Side::ALL {
            let near = wrap(picture, pixel.toward(side));
            if !is_taken[near] && !picture[near].is_clear() {
                is_taken[near] = true;
                pixels.push(pixel.toward(side));
            }
        }
    }
    pixels
}

fn wrap(picture: &Sprite, pixel: Point) -> Point {
    Point::new(
        pixel.x.rem_euclid(picture.width()),
        pixel.y.rem_euclid(picture.height()),
    )
}
