//! What a preview draws over a map.

use std::sync::Arc;

use atlas::{Color, Scene, SceneObject, Stamp};
use runtime::{Cell, Point, Rect, Size, StoryView};
use world::{Map, ObjectRole};

use super::canvas::{Canvas, LINE_HEIGHT, text_width};

const RED: Color = Color::steady([255, 32, 64, 255]);
const DARK: Color = Color::steady([26, 22, 38, 255]);
const WHITE: Color = Color::steady([255, 255, 255, 255]);
const SPOT_COLOR: Color = Color::steady([255, 227, 64, 255]);
const ENTITY_COLOR: Color = Color::steady([96, 240, 255, 255]);

const MAX_LABEL_LETTERS: usize = 32;
/// The distance in cells between the `x,y` labels inside the map.
const COORDINATE_SPACING: usize = 10;

/// Where in its cell a label stands.
#[derive(Clone, Copy)]
enum Align {
    Top,
    Bottom,
}

/// Boxes and crosses cells in red, with white inside so that the mark shows on a red roof too.
pub(super) fn cross_out(scene: &mut Scene, cells: &[Cell]) {
    let last = scene.tile - 1;
    let cross = Canvas::from_fn(Size::new(scene.tile, scene.tile), |Point { x, y }| {
        let distance_to_rim = x.min(y).min(last - x).min(last - y);
        let is_on_diagonal = x == y || x + y == last;
        if distance_to_rim == 1 {
            WHITE
        } else if distance_to_rim == 0 || is_on_diagonal {
            RED
        } else {
            Color::CLEAR
        }
    });
    overlay(scene, &cross, cells.iter().copied());
}

/// Adds dotted lines between the cells, their coordinates, and the names of the spots, entities and
/// buildings that are present in `story`.
pub(super) fn add_grid(scene: &mut Scene, map: &Map, story: &StoryView) {
    add_dotted_lines(scene);
    add_coordinates(scene);
    add_spots_and_entities(scene, map, story);
    add_building_names(scene, map, story);
}

fn add_dotted_lines(scene: &mut Scene) {
    let tile_size = scene.tile;
    let size = scene.ground.size();
    let row = Canvas::from_fn(
        Size::new(size.x * tile_size, tile_size),
        |Point { x, y }| {
            let is_vertical_dot = x % tile_size == 0 && y % 2 == 0;
            let is_horizontal_dot = y == 0 && x % 2 == 0;
            if is_vertical_dot || is_horizontal_dot {
                DARK
            } else {
                Color::CLEAR
            }
        },
    );
    overlay(scene, &row, (0..size.y).map(|y| Cell::new(0, y)));
}

fn add_coordinates(scene: &mut Scene) {
    let size = scene.ground.size();
    let cells_per_number = (text_width(&size.x.to_string()) + scene.tile) / scene.tile;
    for x in (0..size.x).step_by(cells_per_number as usize) {
        label(scene, &x.to_string(), Cell::new(x, 0), Align::Top, WHITE);
    }
    for y in 1..size.y {
        label(scene, &y.to_string(), Cell::new(0, y), Align::Top, WHITE);
    }
    for y in (0..size.y).step_by(COORDINATE_SPACING).skip(1) {
        for x in (0..size.x).step_by(COORDINATE_SPACING).skip(1) {
            let text = format!("{x},{y}");
            label(scene, &text, Cell::new(x, y), Align::Top, WHITE);
        }
    }
}

/// Frames and names each spot and entity. All frames are drawn first, so that none hides a name.
fn add_spots_and_entities(scene: &mut Scene, map: &Map, story: &StoryView) {
    let spot_cells = map.spots.values().filter_map(|spot| spot.cell);
    let entities = map
        .entities
        .iter()
        .filter(|entity| story.allows(&entity.when));
    let entity_cells = entities.clone().map(|entity| entity.at);
    frame(scene, spot_cells, SPOT_COLOR);
    frame(scene, entity_cells, ENTITY_COLOR);

    for (name, spot) in map.spots.iter() {
        if let Some(cell) = spot.cell {
            label(scene, name, cell, Align::Bottom, SPOT_COLOR);
        }
    }
    for entity in entities {
        label(scene, &entity.id, entity.at, Align::Bottom, ENTITY_COLOR);
    }
}

/// Labels each building with its id, unless a spot of the same name already has a label.
fn add_building_names(scene: &mut Scene, map: &Map, story: &StoryView) {
    for object in &map.objects {
        if object.role == ObjectRole::Building
            && story.allows(&object.when)
            && let Some(id) = &object.id
            && !map.spots.contains(id)
        {
            label(scene, id, object.footprint.corner(), Align::Bottom, WHITE);
        }
    }
}

/// Draws a line round each of some cells.
fn frame(scene: &mut Scene, cells: impl Iterator<Item = Cell>, color: Color) {
    let bounds = Rect::new(0, 0, scene.tile, scene.tile);
    let mut canvas = Canvas::new(bounds.size(), color);
    canvas.fill(bounds.grown(-1), Color::CLEAR);
    overlay(scene, &canvas, cells);
}

/// Writes text on a dark tag in a cell, moved left if it would leave the map.
fn label(scene: &mut Scene, text: &str, cell: Cell, align: Align, color: Color) {
    let tile_size = scene.tile;
    let text: String = text.chars().take(MAX_LABEL_LETTERS).collect();
    let width = text_width(&text) + 1;
    let map_width = scene.ground.size().x * tile_size;
    let left = (cell.x * tile_size).min(map_width - width).max(0);
    let top = match align {
        Align::Top => 0,
        Align::Bottom => tile_size - LINE_HEIGHT,
    };

    let tag = Rect::new(left % tile_size, top, width, LINE_HEIGHT);
    let mut canvas = Canvas::new(Size::new(tag.right(), tile_size), Color::CLEAR);
    canvas.fill(tag, DARK);
    canvas.draw_text(&text, tag.corner().by(1, 1), color);
    overlay(scene, &canvas, [Cell::new(left / tile_size, cell.y)]);
}

/// Puts a picture in front of everything, at each of some cells.
fn overlay(scene: &mut Scene, canvas: &Canvas, cells: impl IntoIterator<Item = Cell>) {
    let stamp = Arc::new(Stamp {
        cells: canvas.cut_into_tiles(scene),
        lit: Vec::new(),
    });
    for origin in cells {
        scene.objects.push(SceneObject {
            object: 0,
            origin,
            base: i32::MAX,
            depth: 0,
            stamp: Arc::clone(&stamp),
            when: None,
        });
    }
}
