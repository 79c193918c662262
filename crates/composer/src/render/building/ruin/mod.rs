//! Burning the finished picture of a building. The rule goes by which surface each pixel shows, so it
//! serves every form and every artist's parts.
//!
//! Holes are centred on cells, and there are few seeds, so that the tiles of many ruins dedupe. Lengths
//! in this folder are in pixels of a 16-pixel tile.

pub(crate) mod ash;
pub(crate) mod ash_bed;
pub(super) mod fire;
pub(crate) mod fixtures;
mod roofs;
pub(crate) mod room;
mod walls;
mod windows;

use kit::{Mask, PATTERN_TILE, Ramp, Sprite};
use runtime::{Point, Rect};

use super::surfaces::{Surface, Surfaces};
use crate::placed::design::{Design, Form, STOREY_ROWS};
use crate::placed::floor::FloorDesign;
use crate::spec::building::RoofShape;
use fire::Fire;
use roofs::RoofFire;

const ROOFS: [Surface; 6] = [
    Surface::Slope,
    Surface::GableRoof,
    Surface::WingRoof,
    Surface::Cone,
    Surface::Flat,
    Surface::Parapet,
];
/// How far below the top of its storey a door starts.
const DOOR_TOP: i32 = 8;
/// How much wall is left round a door or an arch, and how much roof round a trim.
const MARGIN: i32 = 2;
/// How far above the bottom of a battlement or a parapet a breach is centred.
const PARAPET_BREACH: i32 = 4;
/// The shadow of bare rafters: so many rows of every so many.
const SLATS: [i32; 2] = [3, 8];

/// A building's picture, and where it stands.
pub(super) struct Burning<'a> {
    pub fire: &'a Fire<'a>,
    pub design: &'a Design,
    pub surfaces: &'a Surfaces,
    /// The picture's top left, in pixels from that of the footprint.
    pub corner: Point,
}

impl Burning<'_> {
    pub(super) fn burn(&self, sprite: &mut Sprite) {
        let Self { fire, surfaces, .. } = *self;
        let glass = windows::find_glass(sprite, fire, surfaces);
        // The bars of a lantern still hold up its roof.
        let lantern = surfaces.showing(&[Surface::Parapet]);
        let panes = &(&windows::with_bars(fire, &glass) - &lantern) | &glass;
        let mut windows = windows::bounds_of_each(&panes);
        let roofs = surfaces.showing(&ROOFS);
        let eaves = &roofs | &surfaces.showing(&[Surface::Skirt]);
        let trims = surfaces.showing(&[Surface::Trim]);
        let doors = self.doors();
        let bare = &(&sprite.silhouette() - &eaves) - &(&trims | &panes);
        walls::add_soot(
            sprite,
            fire,
            &bare,
            &eaves,
            &[&windows[..], &doors].concat(),
        );
        windows::break_glass(sprite, fire, &glass, &panes);

        let (bay, can_break) = self.hottest_bay();
        let focus = self.focus(bay);
        let is_walked = matches!(self.design.floor, Some(FloorDesign::Roof(_)));
        let roof_fire = RoofFire {
            fire,
            focus: fire.unscale(focus),
            // A cover must hide its room, and nothing is known of a stamp's skyline.
            shows_sky: self.design.floor.is_none() && !matches!(self.design.form, Form::Stamp(_)),
            spared: trims.grown_square(fire.scale(MARGIN)),
            flat_top: surfaces.showing(&[Surface::Flat, Surface::Parapet]),
            is_walked,
        };
        let mut holes = Mask::empty(sprite.size());
        for part in surfaces.parts() {
            if part.surface == Surface::Skirt || ROOFS.contains(&part.surface) {
                holes = &holes | &roof_fire.burn(sprite, part);
            }
        }
        // With no pitched roof to lose, it would hardly look a ruin without a breach.
        if can_break && (fire.has_breach() || !roof_fire.flat_top.is_empty()) {
            let margins = doors.iter().map(|door| door.grown(fire.scale(MARGIN)));
            let mut spared = &Mask::from_rects(sprite.size(), margins) | &holes;
            if is_walked || self.has_lantern() {
                spared = &spared | &roofs.swept(0, fire.scale(MARGIN));
            }
            let on_roof = &trims
                & &roofs
                    .grown_square(fire.scale(MARGIN))
                    .swept(0, -sprite.height());
            let breach = self.break_wall(sprite, &(&spared | &on_roof), focus);
            windows.retain(|window| breach.crop(*window).is_empty());
        }
        windows.retain(|window| eaves.crop(*window).is_empty());
        windows::board_up(sprite, fire, &windows);
        fixtures::smoke(sprite, fire);
    }

    /// Puts on a burnt tower what would move on a whole one. `cloth` is the ramp of its sails.
    pub(super) fn add_top(&self, sprite: &mut Sprite, mut top: Sprite, cloth: Option<Ramp>) {
        fixtures::char_top(&mut top, self.fire, cloth);
        fixtures::smoke(&mut top, self.fire);
        sprite.paste(&top, Point::default());
    }

    /// Returns the pixels of the breach.
    fn break_wall(&self, sprite: &mut Sprite, spared: &Mask, x: i32) -> Mask {
        let fire = self.fire;
        let mut top = Point::new(x, 0);
        for part in self.surfaces.parts() {
            let mut rows = (0..sprite.height()).rev();
            let bottom = rows.find(|y| part.whole.has(Point::new(x, *y)));
            if let Some(bottom) = bottom
                && ROOFS.contains(&part.surface)
            {
                let is_flat = matches!(part.surface, Surface::Flat | Surface::Parapet)
                    && self.design.floor.is_none();
                let lift = if is_flat && !self.has_lantern() {
                    PARAPET_BREACH
                } else {
                    0
                };
                top.y = top.y.max(bottom - fire.kit.art.scale(lift));
            }
        }
        // The sides of the building stand, so that it keeps its outline.
        let whole = sprite.silhouette();
        let side = fire.scale(2 * MARGIN);
        let inner = &(&whole.moved(side, 0) & &whole.moved(-side, 0)) & &whole.moved(0, side);
        let standing = &(&inner & &whole) - spared;
        let breach = walls::breach(fire, &standing, top);
        walls::draw_breach(sprite, fire, &breach, &(&standing - &breach), top);
        breach
    }

    fn has_lantern(&self) -> bool {
        let towers = &self.fire.kit.catalog.towers;
        matches!(&self.design.form, Form::Tower(tower) if towers[tower.kind].has_lantern)
    }

    /// The bay under the largest hole, and whether its wall may fall.
    fn hottest_bay(&self) -> (i32, bool) {
        let design = self.design;
        let storeys = match &design.form {
            Form::Composed(composition) => composition.storeys,
            Form::Tower(tower) => tower.size.storeys,
            Form::Stamp(_) | Form::Unknown => 0,
        };
        let width = design.size.x;
        let mut bays: Vec<i32> = (1..width - 1).collect();
        if self.fire.side() > 0 {
            bays.reverse();
        }
        let is_plain = |bay: i32| design.depth_of(bay) == 0 && !design.passage.has(bay);
        let can_break = |bay: &i32| {
            let is_free = storeys > 1 || storeys == 1 && !design.has_door_in(*bay);
            is_free && (bay - 1..=bay + 1).all(is_plain)
        };
        match bays.iter().copied().find(can_break) {
            Some(bay) => (bay, true),
            None => (bays.first().copied().unwrap_or(0), false),
        }
    }

    /// The column of the picture on which the fire is centred.
    fn focus(&self, bay: i32) -> i32 {
        let tile = self.fire.kit.art.tile;
        match self.design.size.x {
            ..3 => tile - self.corner.x,
            _ => bay * tile + tile / 2 - self.corner.x,
        }
    }

    /// Where the doors will be in the picture.
    fn doors(&self) -> Vec<Rect> {
        let art = &self.fire.kit.art;
        let mut doors = Vec::new();
        for &door in &self.design.doors {
            let cells = self.design.door_cells(door);
            let corner = cells.corner().by(0, 1 - STOREY_ROWS) * art.tile - self.corner;
            let size = art.scale_point(cells.w * PATTERN_TILE, STOREY_ROWS * PATTERN_TILE);
            let top = art.scale(DOOR_TOP);
            doors.push(Rect::at(corner.by(0, top), size.by(0, -top)));
        }
        doors
    }
}

/// An artist's whole building, burnt. Its upper half is taken to be roof.
pub(super) fn burn_stamp(fire: &Fire, design: &Design, stamp: &Sprite) -> Sprite {
    let mut surfaces = Surfaces::new(stamp.size(), true);
    let above_door = stamp.height() - STOREY_ROWS * fire.kit.art.tile;
    let height = above_door.min(stamp.height() / 2).max(0);
    let roof = stamp.crop(Rect::new(0, 0, stamp.width(), height));
    surfaces.add(Surface::Slope, &roof, Point::default());
    let mut sprite = stamp.clone();
    let burning = Burning {
        fire,
        design,
        surfaces: &surfaces,
        corner: Point::default(),
    };
    burning.burn(&mut sprite);
    sprite
}

/// Lets the sun through the shadow of a burnt pitched roof. `corner` is the shadow's top left, in pixels
/// from that of the footprint.
pub(super) fn thin_shadow(
    fire: Option<Fire>,
    design: &Design,
    shadow: Mask,
    corner: Point,
) -> Mask {
    let (Some(fire), Form::Composed(composition)) = (fire, &design.form) else {
        return shadow;
    };
    if matches!(
        composition.roof_shape,
        RoofShape::Flat | RoofShape::Battlement
    ) {
        return shadow;
    }
    let eave = composition.roof_rows(design) * PATTERN_TILE;
    let [dark, pitch] = SLATS;
    shadow.filtered(|point| {
        let Point { x, y } = fire.pattern(point + corner);
        let row = y - x.rem_euclid(PATTERN_TILE) / 2;
        row >= eave - pitch || row.rem_euclid(pitch) < dark
    })
}
