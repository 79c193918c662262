//! A rectangle of values, row by row.

use std::ops::{Index, IndexMut};

use crate::geometry::{Cell, Rect, Side, Size};

/// A value for each cell of a map, or for each pixel of a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(size: Size, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(Rect::at(Cell::default(), size).area() as usize);
        for y in 0..size.y {
            values.extend((0..size.x).map(|x| value(Cell::new(x, y))));
        }
        Self { size, values }
    }

    /// `values` are whole rows of `width`.
    pub fn from_values(width: i32, values: Vec<T>) -> Self {
        Self {
            size: Size::new(width, values.len() as i32 / width),
            values,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Cell::default(), self.size)
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn row(&self, y: i32) -> &[T] {
        &self.values[self.offset(Cell::new(0, y))..][..self.size.x as usize]
    }

    pub fn row_mut(&mut self, y: i32) -> &mut [T] {
        let start = self.offset(Cell::new(0, y));
        &mut self.values[start..][..self.size.x as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.size.y).map(|y| self.row(y))
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            values: self.values.iter().map(change).collect(),
        }
    }

    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut T> {
        if self.bounds().has(cell) {
            Some(&mut self[cell])
        } else {
            None
        }
    }

    /// Sets a cell; one outside the grid is ignored.
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(slot) = self.get_mut(cell) {
            *slot = value;
        }
    }

    fn offset(&self, cell: Cell) -> usize {
        cell.y as usize * self.size.x as usize + cell.x as usize
    }
}

impl<T: Copy> Grid<T> {
    pub fn new(size: Size, value: T) -> Self {
        Self {
            size,
            values: vec![value; Rect::at(Cell::default(), size).area() as usize],
        }
    }

    /// `None` outside the grid.
    pub fn get(&self, cell: Cell) -> Option<T> {
        if self.bounds().has(cell) {
            Some(self[cell])
        } else {
            None
        }
    }

    /// The value at `cell`, or at the nearest cell inside: as if the edges went on for ever.
    #[inline]
    pub fn clamped(&self, cell: Cell) -> T {
        self[Cell::new(
            cell.x.clamp(0, self.size.x - 1),
            cell.y.clamp(0, self.size.y - 1),
        )]
    }

    /// The value at `cell`, as if the grid repeated in both directions.
    pub fn wrapped(&self, cell: Cell) -> T {
        // Most textures are a power of two wide, which spares a division for every pixel.
        let wrap = |index: i32, size: i32| {
            if size & (size - 1) == 0 {
                index & (size - 1)
            } else {
                index.rem_euclid(size)
            }
        };
        self[Cell::new(wrap(cell.x, self.size.x), wrap(cell.y, self.size.y))]
    }

    /// Fills the part of `rect` that is inside.
    pub fn fill(&mut self, rect: Rect, value: T) {
        let rect = rect.clipped(self.bounds());
        for y in rect.y..rect.bottom() {
            self.row_mut(y)[rect.x as usize..rect.right() as usize].fill(value);
        }
    }

    /// The cells whose value is `wanted`, in reading order.
    pub fn find(&self, wanted: impl Fn(T) -> bool) -> impl Iterator<Item = Cell> {
        let width = self.size.x as usize;
        let found = self
            .values
            .iter()
            .enumerate()
            .filter(move |(_, value)| wanted(**value));
        found.map(move |(index, _)| Cell::new((index % width) as i32, (index / width) as i32))
    }

    /// The connected groups of `wanted` cells. Cells that touch only at a corner are not connected.
    /// Each group starts with the cell that comes first in reading order.
    pub fn connected_parts(&self, wanted: impl Fn(T) -> bool) -> Vec<Vec<Cell>> {
        let mut is_ungrouped = self.map(|value| wanted(*value));
        let mut parts = Vec::new();
        for first in self.find(wanted) {
            if !is_ungrouped[first] {
                continue;
            }
            let mut part = Vec::new();
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if is_ungrouped.get(cell) == Some(true) {
                    is_ungrouped[cell] = false;
                    part.push(cell);
                    pending.extend(Side::ALL.map(|side| cell.toward(side)));
                }
            }
            parts.push(part);
        }
        parts
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;
    fn index(&self, cell: Cell) -> &T {
        debug_assert!(self.bounds().has(cell), "{cell} is outside {}", self.size);
        &self.values[self.offset(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        debug_assert!(self.bounds().has(cell), "{cell} is outside {}", self.size);
        let index = self.offset(cell);
        &mut self.values[index]
    }
}
