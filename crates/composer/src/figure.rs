//! Cutting a picture into cells, with its lit pixels and the shadow that it casts.

use std::sync::Arc;

use kit::{Ink, Look, Mask, Pixel, Shadow, Sprite};
use world::{Cell, Rect};

use crate::{Painter, Patch};

/// Patches by their offset, in cells, from where a thing stands.
pub(crate) type Cut = Vec<(Cell, Patch)>;

#[derive(Debug)]
pub struct Figure {
    pub(crate) cells: Cut,
    pub(crate) lit: Cut,
    pub(crate) shadow: Cut,
}

impl Painter {
    /// `corner` is the picture's top left, in pixels from the top left of the cell where it stands.
    pub(crate) fn figure(&self, look: &Look, corner: Cell, shadow: Cut) -> Arc<Figure> {
        let glows = look.frames.iter().any(|frame| frame.values().iter().any(|pixel| pixel.lit != Ink::CLEAR));
        let lit = glows.then(|| self.cut(&look.map(|frame| Sprite(frame.map(|pixel| pixel.lit.into()))), corner));
        Arc::new(Figure { cells: self.cut(look, corner), lit: lit.unwrap_or_default(), shadow })
    }

    /// Art that lies in the ground, and casts `shadow`.
    pub fn decal(&self, look: &Look, corner: Cell, shadow: Shadow) -> Arc<Figure> {
        let shadow = self.shadow(look.still(), corner, shadow, Cell::new(1, 1));
        Arc::new(Figure { cells: self.cut(look, corner), lit: Vec::new(), shadow })
    }

    fn cut(&self, look: &Look, corner: Cell) -> Cut {
        let tile = self.kit.tile;
        let cell_of = |pixel: Cell| Cell::new(pixel.x.div_euclid(tile), pixel.y.div_euclid(tile));
        let cells = Rect::between(cell_of(corner), cell_of(corner + look.still().size().by(-1, -1))).cells();
        let parts = cells
            .map(|cell| (cell, look.map(|frame| frame.crop(Rect::at(cell * tile - corner, Cell::new(tile, tile))))));
        let drawn = |part: &Look| part.frames.iter().any(|frame| frame.values().iter().any(|pixel| !pixel.is_clear()));
        parts.filter(|(_, part)| drawn(part)).map(|(cell, part)| (cell, self.patch(part))).collect()
    }

    /// The shadow of art on a footprint of so many cells. It falls right and a little down.
    pub(crate) fn shadow(&self, art: &Sprite, corner: Cell, kind: Shadow, footprint: Cell) -> Cut {
        let (kit, px) = (&self.kit, |pixels| self.kit.px(pixels));
        let mut body = Mask::empty(art.size() + kit.offset(8, 8));
        body.add(&art.solid(), Cell::default());
        let from_row = |top: i32| {
            let mut lower = body.clone();
            lower.fill(Rect::new(0, 0, body.size().x, top), false);
            lower
        };
        let foot = || from_row(art.h() - (footprint.y * kit.tile - px(8)).max(px(8)).max(art.w() / 3));
        let mut shadow = match kind {
            Shadow::None => Mask::empty(body.size()),
            Shadow::Drop => body.shifted(px(1), px(1)),
            Shadow::Raised => body.shifted(px(3), px(6)),
            Shadow::Base => foot().swept(px(2), px(2)).swept(px(2), 0),
            Shadow::Side => &foot().swept(px(2), px(2)).swept(px(2), 0) | &body.shifted(px(2), px(1)),
            Shadow::Long => from_row(px(20) - corner.y).swept(px(7), px(4)),
            Shadow::Oval => {
                let size = Cell::new(art.w() - px(2), art.w() * 7 / 16);
                Mask::oval(body.size(), Rect::at(Cell::new(px(3), art.h() + px(3) - size.y), size))
            }
        };
        // An artist may draw a shadow into the art itself.
        shadow.add(&Mask(art.map(|pixel| pixel.ink == Ink::SHADOW)), Cell::default());
        let sprite = Sprite(shadow.map(|dark| if *dark { Ink::SHADOW.into() } else { Pixel::default() }));
        self.cut(&sprite.into(), corner)
    }
}
