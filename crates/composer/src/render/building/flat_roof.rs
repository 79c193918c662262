//! A flat roof: paving behind a parapet, and perhaps an outside stair.
//!
//! The *coping* is the top of the parapet. A *pier* is a post in the parapet, which stands a little higher.

use kit::{Art, Ink, Mask, Ramp, Sprite};
use runtime::{Point, Rect, Size};

use super::blueprint::Blueprint;
use super::flat_plan::{CELL, COPING, Plan, between};
use super::picture::Picture;
use crate::placed::floor::FloorDesign;
use crate::render::room::walls::{north_west_rim, south_east_rim};
use crate::spec::building::StairSide;

/// The length of one stone of the coping.
const STONE: i32 = 8;
/// The stops of the faces that look south, from the top down.
const INNER_FACE: [i32; 4] = [2, 1, 1, 1];
const CORNICE: [i32; 3] = [2, 1, 0];
const PIER_FACE: [i32; 4] = [2, 2, 1, 0];
/// The stops of the treads and the risers on one cell of the stair, from the top down.
const STEPS: [i32; 16] = [2, 3, 4, 1, 1, 2, 3, 4, 1, 1, 2, 3, 3, 4, 1, 1];
/// How far the parapet's shadow falls on the paving, and the building's on a stair to its east.
const SHADOW: Point = Point::new(3, 2);
const SHADOW_ON_STAIR: i32 = 3;
const CORNICE_SHADOW: i32 = 2;

/// The layers of a flat roof, from the back to the front. They are all of one size.
pub(super) struct FlatRoof {
    /// Their top left, in pixels from that of the building.
    pub corner: Point,
    pub floor: Sprite,
    /// What the parapet shades of the floor.
    pub shadow: Mask,
    pub back: Sprite,
    pub front: Sprite,
}

/// What the building's own picture has of a flat roof: all of it, unless it is walked on.
pub(super) fn main_roof(blueprint: &Blueprint) -> Sprite {
    let roof = FlatRoof::new(blueprint);
    let size = Size::new(
        blueprint.design.size.x * blueprint.art.tile,
        roof.front.height(),
    );
    if let Some(FloorDesign::Roof(_)) = blueprint.design.floor {
        return roof.front.crop(Rect::at(roof.corner * -1, size));
    }
    let mut sprite = roof.floor;
    sprite.change_masked(&roof.shadow, |pixel| pixel.darkened(1));
    sprite.paste(&roof.back, Point::default());
    sprite.paste(&roof.front, Point::default());
    sprite
}

/// Puts what [`main_roof`] gave on the walls, with the shadow of its cornice.
pub(super) fn lay_on_wall(picture: &mut Picture, blueprint: &Blueprint, roof: &Sprite) {
    let shadow = blueprint.art.scale_point(0, CORNICE_SHADOW);
    blueprint.hang(
        &mut picture.sprite,
        roof,
        Point::new(0, blueprint.ridge),
        shadow,
    );
}

impl FlatRoof {
    pub(super) fn new(blueprint: &Blueprint) -> Self {
        let plan = Plan::new(blueprint);
        let art = blueprint.art;
        let ramp = blueprint
            .wall_of(blueprint.composition.storeys - 1)
            .coping();
        let corner = plan.corner();
        let (outside, inside) = (plan.mask(&plan.outside()), plan.mask(&plan.inside()));
        let coping = &outside - &inside;
        let front_coping = plan.mask(&[between(0, plan.front(), plan.width, plan.front_edge())]);
        let (back_piers, front_piers) = plan.piers();

        let mut back = Sprite::new(plan.size);
        draw_block(&mut back, &coping, &INNER_FACE, ramp, art);
        draw_joints(&mut back, &coping, corner, art);
        let mut front = Sprite::new(plan.size);
        draw_block(&mut front, &front_coping, &CORNICE, ramp, art);
        draw_joints(&mut front, &front_coping, corner, art);
        // What the front hides of the back would only cost tiles.
        let behind_front = front_coping.swept(0, art.tile);
        back.fill_masked(&behind_front, Ink::CLEAR);
        draw_block(&mut back, &plan.mask(&back_piers), &PIER_FACE, ramp, art);
        draw_block(&mut front, &plan.mask(&front_piers), &PIER_FACE, ramp, art);

        let mut floor = Sprite::new(plan.size);
        let paving = blueprint.roof.paving(blueprint.roof_color(), art.tile);
        let paved = &outside & &plan.mask(&[between(0, 0, plan.width + CELL, plan.ground)]);
        paved.for_each_pixel(|point| floor[point] = paving.wrapped(point + corner));
        let parapet = &back.silhouette() | &front.silhouette();
        let mut shadow = back
            .silhouette()
            .swept(art.scale(SHADOW.x), art.scale(SHADOW.y));
        if let Some(side) = plan.stair {
            draw_treads(&mut floor, &plan, blueprint, ramp);
            if side == StairSide::East {
                let reach = plan.width + SHADOW_ON_STAIR;
                let shaded = Rect::new(0, plan.front(), reach, plan.ground);
                shadow = &shadow | &plan.mask(&[shaded]);
            }
        }
        Self {
            corner,
            shadow: &(&shadow & &floor.silhouette()) - &parapet,
            floor,
            back,
            front,
        }
    }
}

fn draw_treads(floor: &mut Sprite, plan: &Plan, blueprint: &Blueprint, ramp: Ramp) {
    let (flight, corner, tile) = (plan.flight(), plan.corner(), blueprint.art.tile);
    if let Some(steps) = &blueprint.wall.steps {
        return flight.for_each_pixel(|point| floor[point] = steps.wrapped(point + corner));
    }
    flight.for_each_pixel(|point| {
        let row = (point + corner).y % tile * CELL / tile;
        let stop = STEPS[row as usize];
        let is_tread = stop > 2;
        let ramp = if is_tread {
            top_ramp(ramp, blueprint.art)
        } else {
            ramp
        };
        floor[point] = ramp.stop(stop).into();
    });
    floor.outline_within(&flight);
}

/// Draws something whose upper side is `top`, over a face with the stops `face`.
fn draw_block(sprite: &mut Sprite, top: &Mask, face: &[i32], ramp: Ramp, art: &Art) {
    let height = art.scale(face.len() as i32);
    for drop in (1..=height).rev() {
        let stop = face[((drop * face.len() as i32 - 1) / height) as usize];
        sprite.fill_masked(&top.moved(0, drop), ramp.stop(stop));
    }
    let body = top.swept(0, height);
    let outline = &north_west_rim(&body) | &(&body - &body.moved(-1, 0));
    let inner = top - &outline;
    let top_ramp = top_ramp(ramp, art);
    sprite.fill_masked(top, top_ramp.stop(3));
    sprite.fill_masked(&(&inner - &south_east_rim(&inner)), top_ramp.stop(4));
    sprite.fill_masked(&outline, ramp.stop(0));
}

/// The ramp of what faces the sky, on stone of `ramp`.
fn top_ramp(ramp: Ramp, art: &Art) -> Ramp {
    art.snow.as_ref().map_or(ramp, |snow| snow.ramp)
}

/// Marks the stones of the coping, across the way that it runs.
fn draw_joints(sprite: &mut Sprite, coping: &Mask, corner: Point, art: &Art) {
    let (stone, reach) = (art.scale(STONE), art.scale(COPING));
    let runs_level = &coping.moved(reach, 0) | &coping.moved(-reach, 0);
    let joints = coping.filtered(|point| {
        let Point { x, y } = point + corner;
        let along = if runs_level.has(point) { x } else { y };
        along.rem_euclid(stone) == stone - 1
    });
    sprite.change_masked(&joints, |pixel| pixel.darkened(1));
}
