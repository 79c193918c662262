//! Art from an artist's files: a whole picture, or a part of a sheet.

use std::io;
use std::sync::Arc;

use atlas::{BadPicture, Picture, Rgba};
use rustc_hash::FxHashMap;
use world::{At, Cell, Code, Files, Grid, Rect, limit};

use crate::art::{Heritage, inherited};
use crate::lint::parse_hex;
use crate::studio::Studio;
use crate::{Ink, Pixel, Sprite};

/// The outer error is the system's, the inner the picture's own.
pub fn read_picture(files: &dyn Files, path: &str) -> io::Result<Result<Picture, BadPicture>> {
    Ok(files
        .read(path, limit::PICTURE_BYTES)?
        .ok_or_else(BadPicture::too_large)
        .and_then(|bytes| atlas::decode(&bytes)))
}

/// The size of a piece, and for each of its pixels the pixel of the file that it is taken from.
type Cutting = (Cell, Box<dyn Fn(Cell) -> Option<Cell>>);

impl<'a> Studio<'a> {
    /// Each file is read once, and blamed once.
    fn open(&mut self, image: &At<String>) -> Option<Arc<Picture>> {
        let (files, path) = self.chain.locate(image);
        if let Some(known) = self.pictures.get(&path) {
            return known.clone();
        }
        let read = read_picture(files, &path).unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                Err(BadPicture { code: Code::UnknownName, why: "there is no such file".to_owned() })
            }
            _ => Err(BadPicture::new(error)),
        });
        let picture = read
            .map_err(|bad| _ = self.faults.error(bad.code, image.span, format!("{path}: {}", bad.why)))
            .ok()
            .map(Arc::new);
        self.pictures.entry(path).or_insert(picture).clone()
    }

    /// `rect`, `tile` or `tiles`, whichever is given nearest; else the whole.
    fn cutting(&mut self, size: Cell, image: &At<String>, heritage: &Heritage<'a>) -> Option<Cutting> {
        let bounds = Rect::at(Cell::default(), size);
        let Some(keys) =
            heritage.iter().find(|keys| !(keys.rect.is_unset() && keys.tile.is_unset() && keys.tiles.is_unset()))
        else {
            return Some((size, Box::new(Some)));
        };
        if let Some(rect) = keys.rect.at() {
            if !bounds.holds(rect.value) {
                self.faults.error(
                    Code::OutOfBounds,
                    rect.span,
                    format!("this leaves {}, which is {} by {} pixels", image.value, size.x, size.y),
                );
                return None;
            }
            let corner = rect.value.corner();
            return Some((rect.value.size(), Box::new(move |at| Some(corner + at))));
        }
        let rows = keys.tile.at().map(|tile| tile.with(vec![vec![tile.value]])).or(keys.tiles.at().cloned())?;
        let [margin, spacing] = [inherited(heritage, |keys| &keys.margin), inherited(heritage, |keys| &keys.spacing)]
            .map(|gap| gap.map_or(0, |gap| gap.value.max(0)));
        let tile = self.chain.tile_of(image.span.file);
        let fit = |length: i32| ((length - 2 * margin + spacing) / (tile + spacing)).max(0);
        let (columns, count, width) = (fit(size.x), fit(size.x) * fit(size.y), rows.value.first().map_or(0, Vec::len));
        if width == 0 || rows.value.iter().any(|row| row.len() != width) || width.max(rows.value.len()) > 256 {
            self.faults.error(
                Code::BadSpec,
                rows.span,
                "`tiles` is a list of rows of equal length, at most 256 a side",
            );
            return None;
        }
        if let Some(index) = rows.value.iter().flatten().find(|index| !(-1..count).contains(index)) {
            let message =
                format!("there is no tile {index}: {} holds {count} of {tile} pixels, counted from 0", image.value);
            self.faults.error(Code::OutOfBounds, rows.span, message);
            return None;
        }
        let size = Cell::new(width as i32, rows.value.len() as i32) * tile;
        let source = move |at: Cell| {
            let index = rows.value[(at.y / tile) as usize][(at.x / tile) as usize];
            (index >= 0).then(|| {
                (Cell::new(index % columns, index / columns) * (tile + spacing))
                    .by(margin + at.x % tile, margin + at.y % tile)
            })
        };
        Some((size, Box::new(source)))
    }

    /// A file's frames, and how long each lasts if it says.
    pub(crate) fn image(&mut self, image: &At<String>, heritage: &Heritage<'a>) -> Option<(Vec<Sprite>, Option<u32>)> {
        let picture = self.open(image)?;
        let size = picture.frames[0].size();
        let (cut, source) = self.cutting(size, image, heritage)?;
        self.admit(cut, picture.frames.len(), image.span)?;
        // A glow goes with the picture that it was drawn for.
        let owner = heritage.iter().position(|keys| keys.image.at().is_some())?;
        let glow = heritage[..=owner].iter().find_map(|keys| keys.lit_image.at());
        let lit_picture = glow.map(|glow| self.open(glow)).map_or(Some(None), |opened| opened.map(Some))?;
        let lit = lit_picture.as_ref().map(|lit| &lit.frames).or(picture.lit.as_ref());
        if let Some(glow) = glow.filter(|_| lit.is_some_and(|lit| lit[0].size() != size)) {
            self.faults.error(
                Code::BadPicture,
                glow.span,
                format!("{} is not the size of {}, {} by {} pixels", glow.value, image.value, size.x, size.y),
            );
            return None;
        }
        let mut meanings = FxHashMap::default();
        for (color, ink) in inherited(heritage, |keys| &keys.key).into_iter().flat_map(|key| &key.value.0) {
            meanings.extend(parse_hex(&color.value).zip(ink.at().and_then(|ink| self.ink(ink))));
        }
        let path = self.chain.locate(image).1;
        let mut ink = |frame: &Grid<Rgba>, at: Cell| match frame[at] {
            [.., 0] => Ink::CLEAR,
            color => meanings.get(&color).copied().unwrap_or_else(|| {
                self.judge(color, || format!(", first at pixel {at} of {path},"), || image.span, image.span);
                self.palette.ink_of(color)
            }),
        };
        let frames = picture.frames.iter().enumerate().map(|(number, frame)| {
            let lit = lit.map(|lit| &lit[number % lit.len()]);
            Sprite(Grid::from_fn(cut, |at| {
                source(at).map_or(Pixel::default(), |at| Pixel {
                    lit: lit.map_or(Ink::CLEAR, |lit| ink(lit, at)),
                    ..ink(frame, at).into()
                })
            }))
        });
        let frames = frames.collect();
        if self.palette.is_full() {
            self.faults.error(
                Code::Limit,
                image.span,
                format!("with {path} the kit passes the limit of a million colours"),
            );
            return None;
        }
        Some((frames, picture.ms))
    }
}
