//! Rows of letters in a multi-line string: a map's plan, or a sprite's pixels.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::reader::WITH_SOURCE;
use crate::{At, Cell, Code, Faults, Grid, Span};

/// Indentation, trailing spaces and blank first or last lines are already gone.
#[derive(Clone, Debug)]
pub struct Plan {
    text: String,
    /// For each row, how many bytes into the written string it starts, unless escapes hide it.
    starts: Vec<Option<usize>>,
}

impl Plan {
    fn rows(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim)
    }
}

impl At<Plan> {
    /// Where `count` letters from `cell` on are written.
    pub fn span_of(&self, cell: Cell, count: usize) -> Span {
        let (Some(row), Some(Some(start))) =
            (self.value.rows().nth(cell.y as usize), self.value.starts.get(cell.y as usize))
        else {
            return self.span;
        };
        let byte = |column: usize| {
            self.span.start as usize + start + row.chars().take(column).map(char::len_utf8).sum::<usize>()
        };
        Span::new(self.span.file, byte(cell.x as usize)..byte(cell.x as usize + count))
    }

    /// The plan as a grid of at most `most` a side. `known` describes the letters that `meaning` accepts.
    pub fn grid<T: Copy + Default>(
        &self,
        most: i32,
        meaning: impl Fn(char) -> Option<T>,
        known: impl Fn() -> String,
        faults: &mut Faults,
    ) -> Option<Grid<T>> {
        let mut grid = Grid::new(self.size(most, faults)?, T::default());
        let (mut unknown, mut met) = (Vec::new(), [None; 128]);
        for (y, row) in (0..).zip(self.value.rows()) {
            for ((x, letter), slot) in (0..).zip(row.chars()).zip(grid.row_mut(y)) {
                match met
                    .get_mut(letter as usize)
                    .map_or_else(|| meaning(letter), |met| *met.get_or_insert_with(|| meaning(letter)))
                {
                    Some(value) => *slot = value,
                    None if unknown.len() >= 20 || unknown.contains(&letter) => {}
                    None => {
                        unknown.push(letter);
                        let message = format!("the letter {letter:?} at {} means nothing here", Cell::new(x, y));
                        faults.error(Code::BadPlan, self.span_of(Cell::new(x, y), 1), message).help(known());
                    }
                }
            }
        }
        unknown.is_empty().then_some(grid)
    }

    fn size(&self, most: i32, faults: &mut Faults) -> Option<Cell> {
        let lengths: Vec<usize> = self.value.rows().map(|row| row.chars().count()).collect();
        let mut sorted = lengths.clone();
        sorted.sort_unstable();
        // The middle length is the one that most rows have, so the odd row gets the blame even if it is the first.
        let Some(&width) = sorted.get(sorted.len() / 2) else {
            faults.error(Code::BadPlan, self.span, "there are no rows here");
            return None;
        };
        if width.max(lengths.len()) > most as usize {
            let message = format!("this is {width} by {}, past the limit of {most} a side", lengths.len());
            faults.error(Code::Limit, Span { end: self.span.start + 1, ..self.span }, message);
            return None;
        }
        for (y, &length) in (0..).zip(&lengths).filter(|(_, length)| **length != width) {
            let message = format!("row {y} has {length} letters, where the others have {width}");
            faults.error(Code::BadPlan, self.span_of(Cell::new(0, y), length), message).note("rows count from 0");
        }
        (sorted.first() == sorted.last()).then(|| Cell::new(width as i32, lengths.len() as i32))
    }
}

struct ExpectPlan;

impl<'de> Visitor<'de> for ExpectPlan {
    type Value = Plan;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rows of text")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Plan, A::Error> {
        let mut next = || parts.next_element::<String>()?.ok_or_else(|| Error::custom("has no source"));
        let (text, written) = (next()?, next()?);
        let mut plan = Plan { text: text.trim().to_owned(), starts: Vec::new() };
        let mut from = Some(0);
        let starts = plan.rows().map(|row| {
            // A row nearly always comes next, and setting up a search costs more than looking.
            let next = |rest: &str| rest.trim_start().starts_with(row).then(|| rest.len() - rest.trim_start().len());
            let start =
                from.and_then(|from| Some(from + next(&written[from..]).or_else(|| written[from..].find(row))?));
            from = start.map(|start| start + row.len());
            start
        });
        plan.starts = starts.collect();
        Ok(plan)
    }
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_tuple_struct(WITH_SOURCE, 2, ExpectPlan)
    }
}
