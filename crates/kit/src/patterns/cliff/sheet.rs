//! A kit's *crags*: the single rocks that a cliff is built of. They come as one picture, in rows.

use runtime::{Rect, Size};

use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// By how many pixels the lit plane of a crag narrows when it faces away from the sun.
const SHADE_WIDTH: i32 = 2;

/// What a crag is for. Each kind has a row of the picture, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CragKind {
    /// Spans a face of two rows. Its middle half repeats for more.
    Slab,
    /// Spans a face of one row.
    Block,
    /// Leans on a face of two rows. Its middle line repeats for more.
    Buttress,
    /// Stands along the west or the east side.
    Rib,
    /// Peeps over the north rim.
    Crest,
    /// Lies at the foot of a face, and beside stairs and waterfalls.
    Boulder,
    Stone,
}

impl CragKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Slab,
        Self::Block,
        Self::Buttress,
        Self::Rib,
        Self::Crest,
        Self::Boulder,
        Self::Stone,
    ];

    /// What several of them are called, in messages.
    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Slab => "slabs",
            Self::Block => "blocks",
            Self::Buttress => "buttresses",
            Self::Rib => "ribs",
            Self::Crest => "crests",
            Self::Boulder => "boulders",
            Self::Stone => "stones",
        }
    }

    /// How many lines at each end of a crag of this `height` stay as they are when it is made taller.
    pub(super) fn kept_end(self, height: i32) -> i32 {
        match self {
            Self::Slab => height / 4,
            _ => (height - 1) / 2,
        }
    }

    /// A larger crag would reach into cells that know nothing of it, and be cut off there.
    pub(crate) fn largest(self) -> Size {
        let height = match self {
            Self::Slab => 32,
            Self::Buttress => 28,
            Self::Block | Self::Rib => 20,
            Self::Crest | Self::Boulder | Self::Stone => 12,
        };
        Size::new(15, height)
    }
}

/// Why a picture is no sheet of crags.
#[derive(Debug)]
pub(crate) enum SheetError {
    RowCount(usize),
    TooLarge(CragKind, Rect),
}

/// One rock.
#[derive(Debug)]
pub(super) struct Crag {
    pub(super) sunlit: Sprite,
    /// The same, on a cliff that faces east.
    pub(super) shaded: Sprite,
}

/// The crags of a cliff.
#[derive(Debug)]
pub(crate) struct Crags {
    /// The picture that they were cut from.
    pub(crate) sheet: Sprite,
    /// For each [`CragKind`], at least one.
    rows: Vec<Vec<Crag>>,
}

impl Crags {
    /// Cuts a picture into rows at its clear lines, and each row into crags at its clear columns.
    pub(crate) fn cut(sheet: Sprite) -> Result<Self, SheetError> {
        let bands = rows_in(&sheet, sheet.bounds());
        if bands.len() != CragKind::ALL.len() {
            return Err(SheetError::RowCount(bands.len()));
        }
        let mut rows = Vec::new();
        for (kind, band) in CragKind::ALL.into_iter().zip(bands) {
            let mut row = Vec::new();
            for column in columns_in(&sheet, band) {
                let parts = rows_in(&sheet, column);
                let rect = parts.into_iter().reduce(Rect::union).unwrap_or(column);
                if !Rect::at(rect.corner(), kind.largest()).holds(rect) {
                    return Err(SheetError::TooLarge(kind, rect));
                }
                let sunlit = sheet.crop(rect);
                let shaded = turned_from_the_sun(&sunlit);
                row.push(Crag { sunlit, shaded });
            }
            rows.push(row);
        }
        Ok(Self { sheet, rows })
    }

    /// Each crag, in each light.
    pub(crate) fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        let crags = self.rows.iter_mut().flatten();
        crags.flat_map(|crag| [&mut crag.sunlit, &mut crag.shaded])
    }

    /// A row with fewer crags than `index` starts again.
    pub(super) fn get(&self, kind: CragKind, index: usize) -> &Crag {
        let row = &self.rows[kind as usize];
        &row[index % row.len()]
    }
}

/// The parts of `rect` that clear lines set apart.
fn rows_in(sheet: &Sprite, rect: Rect) -> Vec<Rect> {
    let line = |y: i32| Rect { y, h: 1, ..rect };
    join_drawn(sheet, (rect.y..rect.bottom()).map(line))
}

/// The parts of `rect` that clear columns set apart.
fn columns_in(sheet: &Sprite, rect: Rect) -> Vec<Rect> {
    let column = |x: i32| Rect { x, w: 1, ..rect };
    join_drawn(sheet, (rect.x..rect.right()).map(column))
}

/// Each run of `strips` that are not clear, as one rectangle.
fn join_drawn(sheet: &Sprite, strips: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut runs = Vec::new();
    let mut run: Option<Rect> = None;
    for strip in strips {
        if strip.cells().all(|point| sheet[point].is_clear()) {
            runs.extend(run.take());
        } else {
            run = Some(run.map_or(strip, |run| run.union(strip)));
        }
    }
    runs.extend(run);
    runs
}

/// The top keeps its light and only the lit plane narrows, since darkening all of a crag makes mud of it.
fn turned_from_the_sun(crag: &Sprite) -> Sprite {
    let is_light = |ink: Ink| ink.is_color() && ink == ink.ramp().stop(3);
    let light = Mask::from_grid(crag, |pixel| is_light(pixel.ink));
    let darker = &light - &light.moved(-SHADE_WIDTH, 0);
    let mut shaded = crag.clone();
    shaded.change_masked(&darker, |pixel| pixel.darkened(1));
    shaded
}
