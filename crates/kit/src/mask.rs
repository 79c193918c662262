//! Sets of pixels.

use std::ops::{BitAnd, BitOr, Deref, DerefMut, Sub};

use world::{Cell, Grid, Rect};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask(pub Grid<bool>);

impl Deref for Mask {
    type Target = Grid<bool>;
    fn deref(&self) -> &Grid<bool> {
        &self.0
    }
}

impl DerefMut for Mask {
    fn deref_mut(&mut self) -> &mut Grid<bool> {
        &mut self.0
    }
}

impl Mask {
    pub fn empty(size: Cell) -> Self {
        Self(Grid::new(size, false))
    }

    pub fn from_fn(size: Cell, has: impl FnMut(Cell) -> bool) -> Self {
        Self(Grid::from_fn(size, has))
    }

    /// The oval that fits `rect`, on a mask of `size`.
    pub fn oval(size: Cell, rect: Rect) -> Self {
        let mut mask = Self::empty(size);
        for row in world::Shape::Ellipse(rect).rects(mask.bounds()) {
            mask.fill(row, true);
        }
        mask
    }

    pub fn has(&self, at: Cell) -> bool {
        self.get(at).unwrap_or(false)
    }

    /// Adds `other`, moved by `by`.
    pub fn add(&mut self, other: &Self, by: Cell) {
        let area = other.bounds().moved(by).clipped(self.bounds());
        // Whole rows lie end to end, and one long run goes much faster than many short ones.
        let rows = if by.x == 0 && other.size().x == self.size().x { area.h.max(1) } else { 1 };
        let (width, own_width, length) = (other.size().x, self.size().x, (area.w * rows) as usize);
        for y in (area.y..area.bottom()).step_by(rows as usize) {
            let source = &other.values()[((y - by.y) * width + area.x - by.x) as usize..][..length];
            let target = &mut self.values_mut()[(y * own_width + area.x) as usize..][..length];
            target.iter_mut().zip(source).for_each(|(target, source)| *target |= *source);
        }
    }

    pub fn shifted(&self, dx: i32, dy: i32) -> Self {
        let mut shifted = Self::empty(self.size());
        shifted.add(self, Cell::new(dx, dy));
        shifted
    }

    /// Dragged along a line, leaving its trail.
    pub fn swept(&self, dx: i32, dy: i32) -> Self {
        let steps = dx.abs().max(dy.abs());
        let along = |length: i32, step: i32| length.signum() * ((2 * length.abs() * step + steps) / (2 * steps));
        let mut swept = self.clone();
        for step in 1..=steps {
            swept.add(self, Cell::new(along(dx, step), along(dy, step)));
        }
        swept
    }

    /// One pixel larger on each of the four sides.
    pub fn grown(&self) -> Self {
        let mut grown = self.clone();
        for side in world::Side::ALL {
            grown.add(self, Cell::default().toward(side));
        }
        grown
    }

    /// `by` pixels larger all round, corners too.
    pub fn widened(&self, by: i32) -> Self {
        let wide = self.swept(by, 0).swept(-by, 0);
        wide.swept(0, by).swept(0, -by)
    }

    pub fn inverse(&self) -> Self {
        Self(self.map(|has| !has))
    }

    /// The pixels that are also `wanted`.
    pub fn only(&self, wanted: impl Fn(Cell) -> bool) -> Self {
        Self::from_fn(self.size(), |at| self[at] && wanted(at))
    }

    fn merged(&self, other: &Self, rule: impl Fn(bool, bool) -> bool) -> Self {
        let mut merged = self.clone();
        merged.values_mut().iter_mut().zip(other.values()).for_each(|(a, b)| *a = rule(*a, *b));
        merged
    }
}

impl BitOr for &Mask {
    type Output = Mask;
    fn bitor(self, other: Self) -> Mask {
        self.merged(other, |a, b| a | b)
    }
}

impl BitAnd for &Mask {
    type Output = Mask;
    fn bitand(self, other: Self) -> Mask {
        self.merged(other, |a, b| a & b)
    }
}

impl Sub for &Mask {
    type Output = Mask;
    fn sub(self, other: Self) -> Mask {
        self.merged(other, |a, b| a & !b)
    }
}
