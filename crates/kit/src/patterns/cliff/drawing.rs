//! The plateaus on one cell's canvas, as they are drawn one over another.

use runtime::Point;

use super::canvas::{CANVAS, Zones};
use super::key::CragKey;
use super::plateau::Plateau;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the shadow of a cliff falls, and that of a boulder beside stairs.
const SHADOW: Point = Point::new(5, 3);
const FLANK_SHADOW: Point = Point::new(2, 1);
/// How far the shade at the foot of a cliff reaches on its sunny side. It tells the low ground from the high.
const FOOT_SHADE: Point = Point::new(-4, 2);
/// How far the turf's shadow falls on the rock under it.
const LIP_SHADOW: i32 = 2;

/// The inks that make the ground under them lighter or darker, whatever its terrain.
fn ground_lightened(stops: i32) -> Ink {
    Ink::SHADOW.lightened(1 + stops)
}

/// Clears a `zone` of `crags` and outlines the cut. Gives the pixels that are left.
pub(super) fn cut_away(crags: &mut Sprite, zone: &Mask, outline: Ink) -> Mask {
    let whole = crags.silhouette();
    let cut = &whole & zone;
    let left = &whole - zone;
    crags.fill_masked(&cut, Ink::CLEAR);
    crags.fill_masked(&(&left & &cut.grown()), outline);
    left
}

pub(super) struct Drawing {
    pub(super) sprite: Sprite,
    pub(super) zones: Zones,
    /// The pixels of `sprite` that are rock, or that would be but for a waterfall.
    pub(super) rock: Mask,
    /// The turf of all plateaus, as far as no higher one's rock covers it.
    pub(super) turf: Mask,
    /// The pixels that show each level's ground: first that of the lowest, then each plateau's.
    pub(super) grounds: Vec<Mask>,
    shadow: Mask,
}

impl Drawing {
    pub(super) fn new(key: &CragKey) -> Self {
        let empty = Mask::empty(CANVAS);
        Self {
            sprite: Sprite::new(CANVAS),
            zones: Zones::new(key),
            grounds: vec![empty.inverse()],
            rock: empty.clone(),
            turf: empty.clone(),
            shadow: empty,
        }
    }

    /// Draws a plateau over those below it. `top` is its outline, `crags` its rock before anything is cut
    /// away, and `outline` the ink of a cut. Drawing the same plateau twice changes nothing, so a drop of
    /// several levels looks like a drop of one.
    pub(super) fn add_plateau(
        &mut self,
        plateau: Plateau,
        top: &Mask,
        mut crags: Sprite,
        outline: Ink,
    ) {
        let turf = plateau.turf(top, &self.zones);
        let kept_clear = &self.zones.feet | &self.zones.ways;
        crags.fill_masked(&turf, Ink::CLEAR);
        for shade in [turf.swept(0, LIP_SHADOW), turf.moved(0, 1), turf.grown()] {
            crags.change_masked(&(&shade - &turf), |pixel| pixel.darkened(1));
        }
        let rock = cut_away(&mut crags, &kept_clear, outline);
        self.sprite.fill_masked(&turf, Ink::CLEAR);
        rock.for_each_pixel(|point| self.sprite[point] = crags[point]);
        self.edge_turf(&turf, &rock);

        let foot_shade = &rock.swept(FOOT_SHADE.x, FOOT_SHADE.y) - &self.zones.ways;
        let shadow = &rock.swept(SHADOW.x, SHADOW.y) | &foot_shade;
        self.shadow = &(&self.shadow | &shadow) - &(&(&turf | top) | &self.zones.streams);
        self.rock = &(&self.rock - &turf) | &rock;
        self.turf = &(&self.turf | &turf) - &rock;

        // Where there is no rock to hide a change of terrain, it stays at the side of the cell.
        let ground = &(&(top | &turf) - &kept_clear) | &(&plateau.squares() & &kept_clear);
        for lower in &mut self.grounds {
            *lower = &*lower - &ground;
        }
        self.grounds.push(ground);
    }

    /// Gives the turf a dark rim where it meets rock, thicker over a face, and a light line within that.
    fn edge_turf(&mut self, turf: &Mask, rock: &Mask) {
        let dry_turf = &(turf - &self.zones.ways) - &self.zones.streams;
        let rim = (rock - &self.zones.streams).grown();
        let lip = rim.swept(0, -1);
        for (band, stops) in [(lip.grown().grown(), 1), (lip, -1), (rim, -2)] {
            self.sprite
                .fill_masked(&(&dry_turf & &band), ground_lightened(stops));
        }
    }

    /// Puts the shadows of the cliffs and of their `flanks` on the ground.
    pub(super) fn cast_shadows(&mut self, flanks: &Mask) {
        let shadow = &self.shadow | &flanks.swept(FLANK_SHADOW.x, FLANK_SHADOW.y);
        let on_ground = shadow.filtered(|point| self.sprite[point].is_clear());
        self.sprite.fill_masked(&on_ground, Ink::SHADOW);
    }

    /// Shades the `cheek` of stairs, and lights the edge of the steps above it.
    pub(super) fn add_cheek(&mut self, cheek: &Mask) {
        for (band, stops) in [(&cheek.moved(0, -1), 1), (cheek, -2)] {
            self.sprite
                .fill_masked(&(band - &self.rock), ground_lightened(stops));
        }
    }

    /// Rings the rock that stands in water with a line of `foam`, and a broken one further out.
    pub(super) fn add_foam(&mut self, flanks: &Mask, foam: Option<Ink>) {
        let rock = &self.rock | flanks;
        let water = &(&self.zones.water - &rock) - &self.turf;
        if water.is_empty() {
            return;
        }
        let wash = rock.grown();
        let calm = wash.grown();
        let ripple = (&calm.grown() - &calm).filtered(|point| (point.x + point.y) % 8 < 4);
        let foam = foam.unwrap_or(ground_lightened(2));
        self.sprite
            .fill_masked(&(&ripple & &water), foam.darkened(1));
        self.sprite.fill_masked(&(&wash & &water), foam);
    }
}
