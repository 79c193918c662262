//! How much light falls round a lamp, and round the pixels that glow. Each is worked out once, as a small grid.

use world::{Cell, Grid, Rect};

/// The light in the heart of a pool; moonlight is 0.
pub const FULL: u32 = 5;
/// The light on the pixels round a glowing one, by distance.
const HALO: [u32; 6] = [4, 4, 3, 2, 1, 1];
/// How far a halo goes past its tile.
pub const REACH: i32 = HALO.len() as i32 - 1;

/// An oval in steps, each dithered into the next. Its centre is at `[radius, radius]`.
pub fn pool(radius: i32) -> Grid<u32> {
    Grid::from_fn(Cell::new(2 * radius + 1, 2 * radius + 1), |at| {
        let offset = at.by(-radius, -radius);
        let (x, y) = (i64::from(2 * offset.x + 1), i64::from(2 * offset.y + 1) * 10 / 7);
        let twentieths = (x * x + y * y) * 100 / i64::from(radius).pow(2);
        let dither = i64::from((offset.x + offset.y) & 1);
        [20, 16, 13, 10, 6].iter().filter(|reach| twentieths < (**reach - dither).pow(2)).count() as u32
    })
}

/// Round the pixels of a tile that are not 0. The tile's corner is at `[REACH, REACH]`.
pub fn halo(pixels: &[u32], tile: i32) -> Grid<u32> {
    let mut halo = Grid::new(Cell::new(tile + 2 * REACH, tile + 2 * REACH), 0);
    for (source, _) in Rect::new(REACH, REACH, tile, tile).cells().zip(pixels).filter(|(_, pixel)| **pixel != 0) {
        for dy in -REACH..=REACH {
            let reach = REACH - dy.abs();
            for (dx, light) in (-reach..)
                .zip(&mut halo.row_mut(source.y + dy)[(source.x - reach) as usize..=(source.x + reach) as usize])
            {
                *light = HALO[(dx.abs() + dy.abs()) as usize].max(*light);
            }
        }
    }
    halo
}
