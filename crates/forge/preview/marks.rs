//! What a preview draws over a map.

use std::sync::Arc;

use atlas::{Color, Object, Scene, Stamp};
use world::{Cell, Grid};

use super::canvas::Canvas;

const RED: Color = Color::steady([255, 32, 64, 255]);
const WHITE: Color = Color::steady([255, 255, 255, 255]);

/// Puts a picture in front of everything, at each of some cells.
fn overlay(scene: &mut Scene, canvas: &Canvas, cells: impl Iterator<Item = Cell>) {
    let stamp = Arc::new(Stamp { cells: canvas.cut(scene), lit: Vec::new() });
    scene.objects.extend(cells.map(|origin| Object { thing: 0, origin, base: i32::MAX, stamp: stamp.clone() }));
}

/// Boxes and crosses cells in red, with white inside so that it shows on a red roof too.
pub fn faults(scene: &mut Scene, cells: impl Iterator<Item = Cell>) {
    let last = scene.tile - 1;
    let mark =
        Grid::from_fn(Cell::new(scene.tile, scene.tile), |Cell { x, y }| match x.min(y).min(last - x).min(last - y) {
            0 => RED,
            1 => WHITE,
            _ if x == y || x + y == last => RED,
            _ => Color::CLEAR,
        });
    overlay(scene, &Canvas(mark), cells);
}
