//! What fire does to a wall: soot, and a *breach*, where its top has fallen.
//!
//! Lengths are in pixels of a 16-pixel tile.

use kit::{Mask, Sprite};
use runtime::{Grid, Point, Rect, Size};

use super::fire::{Fire, Inside, ragged};

/// How far under an eave the wall is black, and how far it is darker. Both are jagged beyond that.
const BLACK_UNDER_EAVE: i32 = 4;
const DARK_UNDER_EAVE: i32 = 9;
/// How far the plume of soot over an opening rises, and how far down the opening it starts.
const PLUME_HEIGHT: i32 = 21;
const PLUME_ROOT: i32 = 6;
/// How far it spreads to either side.
const PLUME_SPREAD: i32 = 6;

/// What falls out of a wall in one piece.
const STONE: Size = Size::new(4, 4);
/// How far a breach reaches to either side, course by course, from the top of the wall down and up.
const BREACH_BELOW: [i32; 5] = [15, 14, 10, 9, 4];
const BREACH_ABOVE: [i32; 5] = [15, 12, 13, 10, 9];

/// Blackens `walls` under the `roofs` and over the `openings`.
pub(super) fn add_soot(
    sprite: &mut Sprite,
    fire: &Fire,
    walls: &Mask,
    roofs: &Mask,
    openings: &[Rect],
) {
    // How many pixels lie between each and the roof above it.
    let mut drops = Grid::new(sprite.size(), i32::from(i16::MAX));
    for point in sprite.bounds().cells() {
        if roofs.has(point) {
            drops[point] = 0;
        } else if point.y > 0 {
            drops[point] = drops[point.by(0, -1)] + 1;
        }
    }
    let under_eaves = |reach: i32| {
        walls.filtered(|point| fire.unscale(drops[point]) <= reach + ragged(fire.unscale(point.x)))
    };
    let mut dark = under_eaves(DARK_UNDER_EAVE);
    let mut black = under_eaves(BLACK_UNDER_EAVE);
    for opening in openings {
        let room = opening.grown(fire.scale(PLUME_HEIGHT + PLUME_ROOT));
        let plume = |margin: i32| {
            Mask::from_fn(room.size(), |point| {
                let offset = fire.pattern(point + room.corner() - opening.corner());
                is_in_plume(offset, fire.unscale(opening.w), margin)
            })
        };
        dark.add(&plume(0), room.corner());
        black.add(&plume(2), room.corner());
    }
    let (dark, black) = (&dark & walls, &black & walls);
    sprite.change_masked(&(&dark | &black), |pixel| pixel.darkened(1));
    sprite.change_masked(&black, |pixel| fire.colors.charred(pixel, 1));
}

/// Whether a point, from the top left of an opening, lies `margin` inside its plume.
fn is_in_plume(offset: Point, width: i32, margin: i32) -> bool {
    let up = PLUME_ROOT - offset.y;
    let spread = (2 + up / 3).min(PLUME_SPREAD) - margin;
    let from_middle = (2 * offset.x + 1 - width).abs() / 2;
    let fall = from_middle * PLUME_HEIGHT / (width + PLUME_SPREAD);
    let top = PLUME_ROOT + PLUME_HEIGHT - fall - 2 * margin - ragged(offset.x + 3);
    (margin..top).contains(&up) && from_middle < width / 2 + spread
}

/// The pixels of a breach in a wall whose top is at `top`. It ends well above the ground, so that it does
/// not look like a way in.
pub(super) fn breach(fire: &Fire, within: &Mask, top: Point) -> Mask {
    within.filtered(|point| {
        let Point { x, y } = fire.pattern(point - top);
        let course = y.div_euclid(STONE.y);
        let reach = if course < 0 {
            BREACH_ABOVE.get((-1 - course) as usize)
        } else {
            BREACH_BELOW.get(course as usize)
        };
        let lean = fire.side() * (course.rem_euclid(2) * 3 - 1);
        reach.is_some_and(|reach| (-reach..*reach).contains(&(x + lean)))
    })
}

/// Draws the dark inside, a fallen beam, and the broken top of what still stands.
pub(super) fn draw_breach(sprite: &mut Sprite, fire: &Fire, breach: &Mask, rim: &Mask, top: Point) {
    let (one, two) = (fire.scale(1), fire.scale(2));
    breach.for_each_pixel(|point| {
        let Point { x, y } = fire.pattern(point - top);
        let across = y - 3 - fire.side() * x * 3 / 4;
        let other = x + fire.side() * (6 + y / 3);
        let inside = match (across, other) {
            (0, _) if x.rem_euclid(7) == 0 => Inside::Rafter(2),
            (0, _) => Inside::Rafter(3),
            (1, _) => Inside::Rafter(2),
            (2, _) => Inside::Rafter(0),
            (_, 0) => Inside::Char(3),
            (_, 1) => Inside::Char(2),
            _ => Inside::Dark,
        };
        sprite[point] = fire.draw(inside, sprite[point]);
    });
    let sides = &(&breach.swept(two, 0) | &breach.swept(-two, 0)) & rim;
    sprite.change_masked(&sides, |pixel| fire.colors.charred(pixel, 0));
    for (drop, stop) in [(two + one, 1), (two, 2), (one, 3)] {
        let ledge = &breach.swept(0, drop) & rim;
        sprite.change_masked(&ledge, |pixel| match fire.colors.ash {
            Some(ash) => ash.stop(stop + i32::from(stop > 1)).into(),
            None => pixel.lightened(stop - 2),
        });
    }
}
