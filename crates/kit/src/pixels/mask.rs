//! Sets of pixels, a bit each.

use std::ops::{BitAnd, BitOr, Sub};

use runtime::{Grid, Point, Rect, Side, Size};

/// How many pixels a word holds.
const WORD: i32 = u64::BITS as i32;

/// A set of the pixels in a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    size: Size,
    /// Each word holds a run of one row, its leftmost pixel in the lowest bit. The words are stored
    /// column by column, so that moving a mask is a few long loops. Bits past the right side are 0.
    words: Vec<u64>,
}

impl Mask {
    pub fn empty(size: Size) -> Self {
        let columns = (size.x + WORD - 1) / WORD;
        Self {
            size,
            words: vec![0; (columns * size.y) as usize],
        }
    }

    pub fn from_fn(size: Size, has: impl Fn(Point) -> bool) -> Self {
        let mut mask = Self::empty(size);
        for (first, word) in mask.words_mut() {
            let mut bits = 0;
            for x in 0..WORD.min(size.x - first.x) {
                bits |= u64::from(has(first.by(x, 0))) << x;
            }
            *word = bits;
        }
        mask
    }

    /// The pixels of a picture that are `wanted`.
    pub fn from_grid<T>(picture: &Grid<T>, wanted: impl Fn(&T) -> bool) -> Self {
        let mut mask = Self::empty(picture.size());
        for (first, word) in mask.words_mut() {
            // A byte for each pixel first, because the compiler can vectorize that.
            let mut flags = [0; WORD as usize];
            let pixels = &picture.row(first.y)[first.x as usize..];
            for (flag, pixel) in flags.iter_mut().zip(pixels) {
                *flag = u8::from(wanted(pixel));
            }
            *word = pack_flags(&flags);
        }
        mask
    }

    /// Some rectangles, on a mask of `size`.
    pub fn from_rects(size: Size, rects: impl IntoIterator<Item = Rect>) -> Self {
        let mut mask = Self::empty(size);
        for rect in rects {
            mask.add(&Self::empty(rect.size()).inverse(), rect.corner());
        }
        mask
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| *word == 0)
    }

    /// The smallest rectangle that holds its pixels. `None` if it has none.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        self.for_each_pixel(|point| {
            let pixel = Rect::of(point);
            bounds = Some(bounds.map_or(pixel, |bounds| bounds.union(pixel)));
        });
        bounds
    }

    pub fn has(&self, point: Point) -> bool {
        Rect::at(Point::default(), self.size).has(point)
            && (self.words[self.word_index(point)] >> (point.x % WORD)) & 1 == 1
    }

    /// Visits every pixel of the set. The nested loops are faster than an iterator would be.
    pub fn for_each_pixel(&self, mut visit: impl FnMut(Point)) {
        for (words, column) in self.words.chunks(self.column_length()).zip(0..) {
            for (mut word, y) in words.iter().copied().zip(0..) {
                while word != 0 {
                    visit(Point::new(column * WORD + word.trailing_zeros() as i32, y));
                    // Clears the lowest bit that is set.
                    word &= word - 1;
                }
            }
        }
    }

    /// Adds the pixels of `other`, moved by `offset`.
    pub fn add(&mut self, other: &Self, offset: Point) {
        let top = offset.y.max(0);
        let bottom = self.size.y.min(other.size.y + offset.y);
        if top >= bottom {
            return;
        }
        for (targets, target_column) in self.words.chunks_mut(self.size.y as usize).zip(0..) {
            let targets = &mut targets[top as usize..bottom as usize];
            for (sources, source_column) in other.words.chunks(other.size.y as usize).zip(0..) {
                let sources = &sources[(top - offset.y) as usize..];
                let rightward = (source_column - target_column) * WORD + offset.x;
                add_column(targets, sources, rightward);
            }
        }
        self.clear_spare_bits();
    }

    /// The pixels of `rect`, which may lie partly outside.
    pub fn crop(&self, rect: Rect) -> Self {
        let mut part = Self::empty(rect.size());
        part.add(self, rect.corner() * -1);
        part
    }

    /// A copy moved by `dx` and `dy`. Pixels that leave the mask's rectangle are lost.
    pub fn moved(&self, dx: i32, dy: i32) -> Self {
        self.crop(Rect::at(Point::new(-dx, -dy), self.size))
    }

    /// The union of this mask at every offset along the line from (0, 0) to (`dx`, `dy`).
    pub fn swept(&self, dx: i32, dy: i32) -> Self {
        let steps = dx.abs().max(dy.abs());
        // `length * step / steps`, rounded to the nearest pixel.
        let along = |length: i32, step: i32| {
            length.signum() * ((2 * length.abs() * step + steps) / (2 * steps))
        };
        let mut swept = self.clone();
        for step in 1..=steps {
            swept.add(self, Point::new(along(dx, step), along(dy, step)));
        }
        swept
    }

    /// One pixel larger on each of the four sides.
    pub fn grown(&self) -> Self {
        let mut grown = self.clone();
        for side in Side::ALL {
            grown.add(self, Point::default().toward(side));
        }
        grown
    }

    /// A copy grown by `pixels` in every direction, diagonals included.
    pub fn grown_square(&self, pixels: i32) -> Self {
        let wide = self.swept(pixels, 0).swept(-pixels, 0);
        wide.swept(0, pixels).swept(0, -pixels)
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = Self {
            size: self.size,
            words: self.words.iter().map(|word| !word).collect(),
        };
        inverse.clear_spare_bits();
        inverse
    }

    /// The pixels that are also `wanted`.
    pub fn filtered(&self, wanted: impl Fn(Point) -> bool) -> Self {
        let mut part = Self::empty(self.size);
        self.for_each_pixel(|point| {
            part.words[self.word_index(point)] |= u64::from(wanted(point)) << (point.x % WORD);
        });
        part
    }

    fn word_index(&self, point: Point) -> usize {
        (point.x / WORD * self.size.y + point.y) as usize
    }

    /// How many words a column has. It is at least 1, because `chunks` panics on 0.
    fn column_length(&self) -> usize {
        self.size.y.max(1) as usize
    }

    /// Each word, with its first pixel.
    fn words_mut(&mut self) -> impl Iterator<Item = (Point, &mut u64)> {
        let length = self.column_length();
        let columns = self.words.chunks_mut(length).zip(0..);
        columns.flat_map(|(words, column)| {
            let rows = words.iter_mut().zip(0..);
            rows.map(move |(word, y)| (Point::new(column * WORD, y), word))
        })
    }

    /// Clears the bits past the right side.
    fn clear_spare_bits(&mut self) {
        let last_column = self.words.len().saturating_sub(self.size.y as usize);
        let spare = (-self.size.x).rem_euclid(WORD);
        for word in &mut self.words[last_column..] {
            *word &= u64::MAX >> spare;
        }
    }

    fn merged(&self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.size, other.size);
        let pairs = self.words.iter().zip(&other.words);
        Self {
            size: self.size,
            words: pairs.map(|(a, b)| merge(*a, *b)).collect(),
        }
    }
}

/// One bit for each of 64 bytes that are 0 or 1.
fn pack_flags(flags: &[u8; WORD as usize]) -> u64 {
    // A product with this gathers the lowest bits of eight bytes in its highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, _) = flags.as_chunks();
    u64::from_le_bytes(std::array::from_fn(|index| {
        (u64::from_le_bytes(eights[index]).wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// ORs the column of words `sources` into `targets`, moved `rightward` pixels right, or left if negative.
fn add_column(targets: &mut [u64], sources: &[u64], rightward: i32) {
    if rightward.abs() >= WORD {
        return;
    }
    if rightward >= 0 {
        for (target, source) in targets.iter_mut().zip(sources) {
            *target |= source << rightward;
        }
    } else {
        for (target, source) in targets.iter_mut().zip(sources) {
            *target |= source >> -rightward;
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_wider_than_a_word_move_pixel_for_pixel() {
        let speckled = Mask::from_fn(Size::new(150, 5), |point| {
            world::noise(0, point).is_multiple_of(3)
        });
        for (x, width) in [
            (0, 150),
            (1, 64),
            (-1, 128),
            (63, 70),
            (-64, 200),
            (65, 3),
            (-130, 131),
            (149, 65),
        ] {
            let rect = Rect::new(x, x % 3, width, 4);
            let mut found = Vec::new();
            let gaps = speckled.crop(rect).inverse();
            gaps.for_each_pixel(|point| found.push(point + rect.corner()));
            found.sort_by_key(|point| (point.y, point.x));
            let expected: Vec<Point> = rect.cells().filter(|point| !speckled.has(*point)).collect();
            assert_eq!(found, expected);
        }
    }
}
