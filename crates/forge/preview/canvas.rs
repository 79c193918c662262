//! A picture in plain colours instead of inks, with a small font. Previews draw their marks and labels on
//! it.

use atlas::{Color, Scene, Tile, TileId};
use kit::{Palette, Sprite};
use runtime::{Cell, Grid, Point, Rect, Size};

/// The letters of the font, in the order of `GLYPHS`.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz0123456789-_,.:#@ ";
/// One octal digit for each row of three pixels, from the top.
const GLYPHS: [u16; 44] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
    0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222,
    0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247, 0o75557, 0o26227, 0o61247, 0o61216,
    0o55711, 0o74616, 0o34757, 0o71222, 0o75757, 0o75716, 0o00700, 0o00007, 0o00024, 0o00002,
    0o02020, 0o57575, 0o25743, 0,
];
/// Stands for any letter that the font lacks.
const QUESTION_MARK: u16 = 0o61202;
const GLYPH_SIZE: Size = Size::new(3, 5);
/// Pixels from one letter to the next.
const ADVANCE: i32 = GLYPH_SIZE.x + 1;
pub(super) const LINE_HEIGHT: i32 = GLYPH_SIZE.y + 2;

pub(super) fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * ADVANCE
}

fn glyph(letter: char) -> u16 {
    match LETTERS.find(letter.to_ascii_lowercase()) {
        Some(index) => GLYPHS[index],
        None => QUESTION_MARK,
    }
}

pub(super) struct Canvas {
    pixels: Grid<Color>,
}

impl Canvas {
    pub(super) fn new(size: Size, background: Color) -> Self {
        Self {
            pixels: Grid::new(size, background),
        }
    }

    pub(super) fn from_fn(size: Size, color_at: impl FnMut(Point) -> Color) -> Self {
        Self {
            pixels: Grid::from_fn(size, color_at),
        }
    }

    pub(super) fn fill(&mut self, rect: Rect, color: Color) {
        self.pixels.fill(rect, color);
    }

    pub(super) fn draw_text(&mut self, text: &str, mut corner: Point, color: Color) {
        for letter in text.chars() {
            let glyph = glyph(letter);
            let bounds = Rect::at(corner, GLYPH_SIZE);
            let bits = (0..bounds.area()).rev();
            for (bit, point) in bits.zip(bounds.cells()) {
                if glyph & (1 << bit) != 0 {
                    self.pixels.set(point, color);
                }
            }
            corner.x += ADVANCE;
        }
    }

    pub(super) fn draw_sprite(&mut self, sprite: &Sprite, corner: Point, palette: &Palette) {
        for point in sprite.find(|pixel| pixel.ink.is_color()) {
            let beneath = self.pixels.clamped(corner + point);
            let color = palette.pixel_color(sprite[point]).over(beneath);
            self.pixels.set(corner + point, color);
        }
    }

    /// Cuts the picture into tiles of a scene. Gives each tile that is not empty, with its cell.
    pub(super) fn cut_into_tiles(&self, scene: &mut Scene) -> Vec<(Cell, TileId)> {
        let tile_size = scene.tile;
        let columns = (self.pixels.size().x + tile_size - 1) / tile_size;
        let rows = (self.pixels.size().y + tile_size - 1) / tile_size;
        let mut tiles = Vec::new();
        for cell in Rect::new(0, 0, columns, rows).cells() {
            let colors: Vec<Color> = Rect::at(cell * tile_size, Size::new(tile_size, tile_size))
                .cells()
                .map(|point| self.pixels.get(point).unwrap_or(Color::CLEAR))
                .collect();
            if let Some(id) = scene.intern(&Tile::new([&colors[..]], 0, |color| color)) {
                tiles.push((cell, id));
            }
        }
        tiles
    }
}
