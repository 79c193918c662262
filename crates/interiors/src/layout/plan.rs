//! Reading an interior's plan, and finding where each of its letters is written.
//!
//! An interior with a `size` and no `plan` is a *plain room*, whose letters forge generates.

use composer::map_size;
use reader::{Field, Plan};
use runtime::{Cell, Grid, Rect, Size};
use source::{Code, Diagnostics, Reported, Span, limit, listed};
use world::{EntryId, Map, MapSource, Section};

use crate::placed::letters::{CORNICE, FACE, FLOOR, MAT, NAMES, WALL};
use crate::spec::interior::InteriorSpec;

/// The least width and height of a plain room.
const LEAST_ROOM_SIDE: i32 = 4;

/// Where the letters of a map were written.
#[derive(Clone, Copy)]
pub(super) struct PlanSource<'a> {
    /// `None` for a plain room.
    plan: Option<&'a Plan>,
    width: i32,
    top_of_file: Span,
}

impl<'a> PlanSource<'a> {
    pub(super) fn new(key: &'a Field<Plan>, map: &Map) -> Self {
        Self {
            plan: key.get(),
            width: map.size().x,
            top_of_file: map.source.top(),
        }
    }

    pub(super) fn span(self, cell: Cell) -> Span {
        match self.plan {
            Some(plan) => plan.span_of(cell, 1),
            None => self.top_of_file,
        }
    }

    /// Records the letter on a cell as an entry, and gives its id.
    pub(super) fn record(self, cell: Cell, source: &mut MapSource) -> EntryId {
        let span = self.span(cell);
        let index = (cell.y * self.width + cell.x) as usize;
        source.record(EntryId::item(span.file, Section::Plan, index), span)
    }
}

/// The plan, or the plain room that `size` alone stands for.
pub(super) fn read_letters(
    spec: &InteriorSpec,
    table: Span,
    diagnostics: &mut Diagnostics,
) -> Result<Grid<u8>, Reported> {
    let size = &spec.shared.size;
    match &spec.plan {
        Field::Unset => plain_room(size, table, diagnostics),
        Field::Bad => Err(Reported),
        Field::Set(plan) => {
            let letters = plan
                .value
                .grid(limit::MAP_SIDE, known_letter, describe_letters, diagnostics)
                .ok_or(Reported)?;
            map_size(size, Some(letters.size()), table, diagnostics)?;
            Ok(letters)
        }
    }
}

fn known_letter(written: char) -> Option<u8> {
    let mut letters = NAMES.iter().map(|(letter, _)| *letter);
    letters.find(|letter| char::from(*letter) == written)
}

fn describe_letters() -> String {
    let letters: Vec<String> = NAMES
        .iter()
        .map(|(letter, name)| format!("`{}` {name}", char::from(*letter)))
        .collect();
    format!("an interior's letters are {}", listed(&letters))
}

/// Four walls round a floor, with a mat in the middle of the south one.
fn plain_room(
    key: &Field<Size>,
    table: Span,
    diagnostics: &mut Diagnostics,
) -> Result<Grid<u8>, Reported> {
    if key.is_unset() {
        let message = "an interior needs a `plan`, or a `size` for a plain room";
        return Err(diagnostics.error(Code::BadSpec, table, message).reported());
    }
    let size = map_size(key, None, table, diagnostics)?;
    if size.x.min(size.y) < LEAST_ROOM_SIDE {
        let span = key.span().unwrap_or(table);
        let message = format!("a plain room is at least {LEAST_ROOM_SIDE} by {LEAST_ROOM_SIDE}");
        return Err(diagnostics.error(Code::BadPlan, span, message).reported());
    }
    let mut letters = Grid::new(size, WALL);
    let inner_width = size.x - 2;
    letters.fill(Rect::new(1, 0, inner_width, 1), CORNICE);
    letters.fill(Rect::new(1, 1, inner_width, 1), FACE);
    letters.fill(Rect::new(1, 2, inner_width, size.y - 3), FLOOR);
    letters.fill(Rect::new(size.x / 2 - 1, size.y - 1, 2, 1), MAT);
    Ok(letters)
}
