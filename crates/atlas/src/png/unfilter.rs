//! Undoing the filters of the rows of a PNG: <https://www.w3.org/TR/png-3/#9Filters>.
//!
//! A filter stores each byte as its difference from a prediction. A pixel's bytes are predicted together,
//! each in one lane of a SIMD vector, which is twice as fast as a loop over the bytes.

use wide::{i16x8, u8x16};

use crate::picture::error::BadPicture;

/// The byte that starts a row, and names its filter.
pub(super) mod filter {
    pub(crate) const NONE: u8 = 0;
    pub(crate) const SUB: u8 = 1;
    pub(crate) const UP: u8 = 2;
    pub(crate) const AVERAGE: u8 = 3;
    pub(crate) const PAETH: u8 = 4;
}

/// Restores `rows`, whose pixels are `BYTES` bytes each. `filters` has one byte for each row, and `above` is
/// the row before the first, already restored.
pub(super) fn unfilter<const BYTES: usize>(
    filters: &[u8],
    rows: &mut [u8],
    above: &[u8],
) -> Result<(), BadPicture> {
    let mut above = above;
    let mut rows = filters.iter().zip(rows.chunks_mut(above.len())).peekable();
    while let Some((&filter, row)) = rows.next() {
        if filter == filter::PAETH
            && let Some((_, next)) = rows.next_if(|(next, _)| **next == filter::PAETH)
        {
            add_predictions::<BYTES, 2>([row, next], above, paeth);
            above = next;
        } else {
            unfilter_row::<BYTES>(filter, row, above)?;
            above = row;
        }
    }
    Ok(())
}

fn unfilter_row<const BYTES: usize>(
    filter: u8,
    row: &mut [u8],
    above: &[u8],
) -> Result<(), BadPicture> {
    match filter {
        filter::NONE => {}
        filter::SUB => add_predictions::<BYTES, 1>([row], above, |left, _, _| left),
        filter::UP => {
            for (byte, up) in row.iter_mut().zip(above) {
                *byte = byte.wrapping_add(*up);
            }
        }
        filter::AVERAGE => add_predictions::<BYTES, 1>([row], above, average),
        filter::PAETH => add_predictions::<BYTES, 1>([row], above, paeth),
        _ => return Err(BadPicture::new("a row has an unknown filter")),
    }
    Ok(())
}

/// Adds to each pixel its prediction. `predict` is given the pixels to the left, above, and above left.
///
/// It goes column by column. Each pixel must wait for the one to its left, and with a second row the
/// processor has other work to do meanwhile.
fn add_predictions<const BYTES: usize, const ROWS: usize>(
    rows: [&mut [u8]; ROWS],
    above: &[u8],
    predict: impl Fn(i16x8, i16x8, i16x8) -> i16x8,
) {
    let (above, _) = above.as_chunks::<BYTES>();
    let rows = rows.map(|row| &mut row.as_chunks_mut::<BYTES>().0[..above.len()]);
    let mut lefts = [i16x8::ZERO; ROWS];
    let mut corners = [i16x8::ZERO; ROWS];
    for (x, top) in above.iter().enumerate() {
        let mut up = to_lanes(top);
        for y in 0..ROWS {
            let pixel = &mut rows[y][x];
            let restored =
                (to_lanes(pixel) + predict(lefts[y], up, corners[y])) & i16x8::splat(0xff);
            pixel.copy_from_slice(&u8x16::narrow_i16x8(restored, restored).to_array()[..BYTES]);
            lefts[y] = restored;
            corners[y] = up;
            up = restored;
        }
    }
}

fn to_lanes<const BYTES: usize>(pixel: &[u8; BYTES]) -> i16x8 {
    let mut bytes = [0; 16];
    bytes[..BYTES].copy_from_slice(pixel);
    i16x8::from_u8x16_low(bytes.into())
}

fn average(left: i16x8, up: i16x8, _corner: i16x8) -> i16x8 {
    (left + up) >> 1
}

/// Whichever of the three is nearest to `left + up - corner`. This is stb_image's form of the rule, which takes fewer
/// steps than the specification's. It is inlined, since a call for each pixel would double the time of `forge atlas`.
#[inline(always)]
fn paeth(left: i16x8, up: i16x8, corner: i16x8) -> i16x8 {
    let threshold = corner + corner + corner - up - left;
    let low = left.min(up);
    let high = left.max(up);
    let corner_or_low = high.simd_gt(threshold).select(corner, low);
    threshold.simd_gt(low).select(corner_or_low, high)
}
