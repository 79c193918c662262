//! The contact sheet: a sample of every piece of a kit, in rows under headings.

use atlas::{Color, Scene};
use composer::Renderer;
use kit::Sprite;
use runtime::{Point, Rect, Size};

use super::canvas::{Canvas, LINE_HEIGHT, text_width};
use super::samples::{Sample, Section, sections};

const PAPER_COLOR: Color = Color::steady([143, 154, 160, 255]);
const LABEL_COLOR: Color = Color::steady([26, 22, 38, 255]);
const HEADING_COLOR: Color = Color::steady([255, 255, 255, 255]);
/// Pixels between two samples, and round the sheet.
const GAP: i32 = 6;
/// Further pixels above and below a heading.
const HEADING_GAP: i32 = 2;
/// Further pixels after a label, so that two do not read as one.
const LABEL_GAP: i32 = 4;
const MIN_WIDTH_IN_TILES: i32 = 40;

/// Where everything goes on the sheet, each by its top left corner.
#[derive(Default)]
struct Page<'a> {
    headings: Vec<(&'a str, Point)>,
    labels: Vec<(&'a str, Point)>,
    sprites: Vec<(&'a Sprite, Point)>,
    height: i32,
}

pub(super) fn draw(renderer: &Renderer) -> Scene {
    let art = &renderer.kit.art;
    let sections = sections(renderer);
    let width = page_width(&sections, art.tile);
    let page = arrange(&sections, width);

    let size_in_cells = Size::new(width / art.tile + 1, page.height / art.tile + 1);
    let mut canvas = Canvas::new(size_in_cells * art.tile, PAPER_COLOR);
    for (text, corner) in page.headings {
        canvas.draw_text(text, corner, HEADING_COLOR);
    }
    for (text, corner) in page.labels {
        canvas.draw_text(text, corner, LABEL_COLOR);
    }
    for (sprite, corner) in page.sprites {
        canvas.draw_sprite(sprite, corner, &art.palette);
    }

    let mut scene = Scene::new(size_in_cells, art.tile);
    for (cell, tile) in canvas.cut_into_tiles(&mut scene) {
        scene.ground[cell] = Some(tile);
    }
    scene
}

/// Wide enough for the widest sample, and wider for a large kit, whose sheet would else be a long strip.
fn page_width(sections: &[Section], tile_size: i32) -> i32 {
    let mut least = tile_size * MIN_WIDTH_IN_TILES;
    let mut area = 0;
    for sample in sections.iter().flat_map(|section| &section.samples) {
        least = least.max(sample.sprite.width() + 2 * GAP);
        area += Rect::at(Point::default(), slot_size(sample)).area();
    }
    least.max(u64::isqrt(area) as i32)
}

/// The room for a sample with its label, and the gaps after them.
fn slot_size(sample: &Sample) -> Size {
    let width = sample
        .sprite
        .width()
        .max(text_width(&sample.label) + LABEL_GAP);
    Size::new(width + GAP, LINE_HEIGHT + sample.sprite.height() + GAP)
}

/// Fills rows from the left, and begins a new row where `width` is reached.
fn arrange(sections: &[Section], width: i32) -> Page<'_> {
    let mut page = Page::default();
    let mut y = GAP;
    for section in sections {
        if section.samples.is_empty() {
            continue;
        }
        page.headings.push((&section.heading, Point::new(GAP, y)));
        y += LINE_HEIGHT + HEADING_GAP;

        let mut x = GAP;
        let mut row_height = 0;
        for sample in &section.samples {
            let sample_width = slot_size(sample).x;
            if x + sample_width > width && x > GAP {
                x = GAP;
                y += row_height;
                row_height = 0;
            }
            let corner = Point::new(x, y);
            page.labels.push((&sample.label, corner));
            page.sprites
                .push((&sample.sprite, corner.by(0, LINE_HEIGHT)));
            x += sample_width;
            row_height = row_height.max(slot_size(sample).y);
        }
        y += row_height + HEADING_GAP;
    }
    page.height = y;
    page
}
