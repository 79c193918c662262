//! A flat roof: paving behind a parapet, and perhaps an outside stair.
//!
//! The *coping* is the top of the parapet. A *pier* is a post in the parapet, which stands a little higher.

use kit::{Art, Ink, Mask, PATTERN_TILE, Ramp, Sprite};
use runtime::{Point, Rect, Size};

use super::blueprint::Blueprint;
use super::picture::Picture;
use crate::placed::floor::{FloorDesign, LANDING_ROWS};
use crate::render::room::walls::{north_west_rim, south_east_rim};
use crate::spec::building::StairSide;

const CELL: i32 = PATTERN_TILE;
/// How thick the coping is.
const COPING: i32 = 5;
/// How far a pier stands above the coping.
const PIER_RISE: i32 = 2;
const PIER: Size = Size::new(8, 6);
/// About how many bays lie between two piers.
const PIER_BAYS: i32 = 4;
/// The length of one stone of the coping.
const STONE: i32 = 8;
/// How far the front parapet rises above the eave, and so hides the feet of those behind it.
const FRONT_RISE: i32 = 6;
/// How far the back parapet of a walked roof is moved up, to leave the top row to the walkers.
const BACK_LIFT: i32 = 6;
/// The stops of the faces that look south, from the top down.
const INNER_FACE: [i32; 4] = [2, 1, 1, 1];
const CORNICE: [i32; 3] = [2, 1, 0];
const PIER_FACE: [i32; 4] = [2, 2, 1, 0];
/// The stops of the treads and the risers on one cell of the stair, from the top down.
const STEPS: [i32; 16] = [2, 3, 4, 1, 1, 2, 3, 4, 1, 1, 2, 3, 3, 4, 1, 1];
/// How far the treads reach under the roof, to meet a wall that stands in.
const UNDER_EAVE: i32 = 8;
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

/// Where things are. Rectangles are given for a 16-pixel tile and a stair to the east.
struct Plan<'a> {
    art: &'a Art,
    /// Of the building, without the stair.
    width: i32,
    eave: i32,
    ground: i32,
    stair: Option<StairSide>,
    /// The top of the back piers, and of the layers.
    top: i32,
    /// Of the layers, in the kit's pixels.
    size: Size,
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
            plan.draw_flight(&mut floor, blueprint.wall.steps.as_ref(), ramp);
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

impl<'a> Plan<'a> {
    fn new(blueprint: &Blueprint<'a>) -> Self {
        let design = blueprint.design;
        let art = blueprint.art;
        let (stair, top, size) = match design.floor {
            Some(FloorDesign::Roof(roof)) => {
                let size = design.size.by(1, 0) * art.tile;
                (
                    Some(roof.stair),
                    -BACK_LIFT,
                    size.by(0, art.scale(BACK_LIFT)),
                )
            }
            _ => {
                let size = Size::new(design.size.x, blueprint.roof_rows()) * art.tile;
                (None, 0, size.by(0, art.scale(PIER_FACE.len() as i32)))
            }
        };
        Self {
            art,
            width: design.size.x * CELL,
            eave: blueprint.roof_rows() * CELL,
            ground: design.size.y * CELL,
            stair,
            top,
            size,
        }
    }

    /// The top left of the layers, in the kit's pixels from that of the building.
    fn corner(&self) -> Point {
        let x = if self.stair == Some(StairSide::West) {
            -CELL
        } else {
            0
        };
        self.art.scale_point(x, self.top)
    }

    fn mask(&self, rects: &[Rect]) -> Mask {
        let placed = rects.iter().map(|rect| {
            let x = match self.stair {
                Some(StairSide::West) => self.width + CELL - rect.right(),
                _ => rect.x,
            };
            // Rounding down keeps a length the same on every cell.
            let scaled = |length: i32| (length * self.art.tile).div_euclid(CELL);
            let placed = between(
                scaled(x),
                scaled(rect.y),
                scaled(x + rect.w),
                scaled(rect.bottom()),
            );
            placed.moved(Point::new(0, -self.corner().y))
        });
        Mask::from_rects(self.size, placed)
    }

    /// The top of the front parapet's coping.
    fn front(&self) -> i32 {
        self.eave - FRONT_RISE
    }

    /// Where that coping ends. The cornice under it takes the place of an outline.
    fn front_edge(&self) -> i32 {
        self.front() + COPING - 1
    }

    /// The top of the pier at the corner of the stair's landing.
    fn landing(&self) -> i32 {
        match self.eave - LANDING_ROWS * CELL {
            0 => self.top,
            top => top - PIER_RISE,
        }
    }

    /// Where the stair's own parapet ends. The last cell is open at the side, as it is for a walker.
    fn newel(&self) -> i32 {
        self.ground - CELL - PIER_RISE
    }

    /// The coping, and all that it goes round.
    fn outside(&self) -> Vec<Rect> {
        let mut rects = vec![between(
            0,
            self.top + PIER_RISE,
            self.width,
            self.front_edge(),
        )];
        if self.stair.is_some() {
            let top = self.landing() + PIER_RISE;
            rects.push(between(self.width, top, self.width + CELL, self.newel()));
        }
        rects
    }

    fn inside(&self) -> Vec<Rect> {
        let top = PIER_RISE + COPING - 1;
        let mut rects = vec![between(
            COPING,
            self.top + top,
            self.width - COPING,
            self.eave,
        )];
        if self.stair.is_some() {
            let (top, east) = (self.landing() + top, self.width + CELL - COPING);
            rects.push(between(self.width - COPING, top, east, self.front()));
            rects.push(between(self.width, top, east, self.ground));
        }
        rects
    }

    /// The tops of the piers: those behind a walker on the roof, and those in front.
    fn piers(&self) -> (Vec<Rect>, Vec<Rect>) {
        let bays = self.width / CELL;
        let spans = (bays / PIER_BAYS).max(1);
        let (mut back, mut front) = (Vec::new(), Vec::new());
        for pier in 0..=spans {
            // Counted from the nearer end, so that the two halves match.
            let bay = if 2 * pier <= spans {
                pier * bays / spans
            } else {
                bays - (spans - pier) * bays / spans
            };
            let middle = if 2 * pier == spans {
                self.width / 2
            } else {
                bay * CELL
            };
            let x = (middle - PIER.x / 2).clamp(0, self.width - PIER.x);
            let is_open_to_landing =
                pier == spans && self.stair.is_some() && self.landing() == self.top;
            if !is_open_to_landing {
                back.push(Rect::at(Point::new(x, self.top), PIER));
            }
            front.push(Rect::at(Point::new(x, self.front() - PIER_RISE), PIER));
        }
        if self.stair.is_some() {
            let x = self.width + CELL - PIER.x;
            back.push(Rect::at(Point::new(x, self.landing()), PIER));
            back.push(Rect::new(x + 1, self.newel() - PIER.y, PIER.x - 1, PIER.y));
        }
        (back, front)
    }

    /// The treads, from the landing down to the ground.
    fn draw_flight(&self, floor: &mut Sprite, steps: Option<&Sprite>, ramp: Ramp) {
        let top = self.front() + 1;
        let corner = self.corner();
        let flight = self.mask(&[
            between(self.width, top, self.width + CELL, self.ground),
            between(self.width - UNDER_EAVE, self.eave, self.width, self.ground),
        ]);
        flight.for_each_pixel(|point| {
            let row = (point + corner).y % self.art.tile * CELL / self.art.tile;
            floor[point] = match steps {
                Some(steps) => steps.wrapped(point + corner),
                None => ramp.stop(STEPS[row as usize]).into(),
            };
        });
        if steps.is_none() {
            floor.outline_within(&flight);
        }
    }
}

fn between(left: i32, top: i32, right: i32, bottom: i32) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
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
    sprite.fill_masked(top, ramp.stop(3));
    sprite.fill_masked(&(&inner - &south_east_rim(&inner)), ramp.stop(4));
    sprite.fill_masked(&outline, ramp.stop(0));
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
