//! Snow on what is seen from above: paving, planks and steps.

use runtime::{Point, Size};

use super::rule::{SHADED, SUNLIT, Snow, TURNED};
use crate::pixels::ink::Ink;
use crate::pixels::sprite::Sprite;

/// Where feet and wind have cleared the joints of a floor.
const WORN: [&[u8; 32]; 16] = [
    b"................................",
    b".....######.....................",
    b"..#############.................",
    b".################...............",
    b"...###############..............",
    b".......########.................",
    b"................................",
    b"................................",
    b"................................",
    b"......................#####.....",
    b"#..................#############",
    b"##...............###############",
    b"....................##########..",
    b"................................",
    b"................................",
    b"................................",
];

/// The ripples that the wind leaves on a deep layer.
const RIPPLES: [(Point, i32); 4] = [
    (Point::new(2, 3), 5),
    (Point::new(6, 4), 2),
    (Point::new(9, 11), 5),
    (Point::new(8, 12), 2),
];

impl Snow {
    /// A texture of untrodden snow, of one tile.
    pub(crate) fn deep_floor(&self) -> Sprite {
        Sprite::from_fn(Size::new(self.tile, self.tile), |point| {
            self.ink(self.lying_stop(point)).into()
        })
    }

    fn lying_stop(&self, point: Point) -> i32 {
        let [x, y] = [point.x, point.y].map(|pixels| self.unscale(pixels % self.tile));
        let has = |(start, length): &(Point, i32)| {
            y == start.y && (start.x..start.x + length).contains(&x)
        };
        if RIPPLES.iter().any(has) {
            SUNLIT
        } else {
            TURNED
        }
    }

    /// A texture that is walked on, and repeats. Its joints show as creases, and as they are where it is worn.
    pub(crate) fn on_boards(&self, floor: &mut Sprite) {
        let surface = floor.commonest_ink();
        let size = floor.size();
        self.coverable(floor).for_each_pixel(|point| {
            let ink = floor[point].ink;
            let is_joint = !is_surface(ink, surface);
            let stop = match (is_joint, is_worn(point, size)) {
                (true, true) => return,
                (true, false) => SHADED,
                _ if ink.stop() > surface.stop() => SUNLIT,
                _ => TURNED,
            };
            floor[point] = self.ink(stop).into();
        });
    }

    /// A prop or a fitting that lies flat, such as stairs. All but its main surface shows through.
    pub(crate) fn on_flat(&self, sheet: &mut Sprite) {
        let surface = sheet.commonest_ink();
        self.coverable(sheet).for_each_pixel(|point| {
            let ink = sheet[point].ink;
            if is_surface(ink, surface) {
                let is_light = ink.stop() > surface.stop();
                sheet[point] = self.ink(if is_light { SUNLIT } else { TURNED }).into();
            }
        });
    }
}

/// Whether an ink is a floor's `usual` one, or a light on that.
fn is_surface(ink: Ink, usual: Ink) -> bool {
    ink.ramp() == usual.ramp() && ink.stop() >= usual.stop()
}

/// The pattern is stretched over a texture of `size`.
fn is_worn(point: Point, size: Size) -> bool {
    let index =
        |at: i32, side: i32, count: usize| at.rem_euclid(side) as usize * count / side as usize;
    let row = WORN[index(point.y, size.y, WORN.len())];
    row[index(point.x, size.x, row.len())] == b'#'
}
