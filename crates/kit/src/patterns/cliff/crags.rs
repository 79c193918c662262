//! Drawing one cell of a cliff that is built of crags.

use runtime::{Cell, Point, Rect, Side};

use super::canvas::{CANVAS, OWN, Zones, cell_rect, corner_point, mask_of};
use super::corner::REACH;
use super::fall::Fall;
use super::key::{CragKey, Crossing, Room};
use super::ranks::{Stand, add_stands};
use super::sheet::{CragKind, Crags};
use super::terrace::Terrace;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::slice::NineSlice;
use crate::pixels::sprite::Sprite;

/// How far a cliff's shadow falls.
const SHADOW: Point = Point::new(5, 3);
/// How far above the foot of a face the wall behind its crags ends.
const WALL_GAP: i32 = 5;
/// How many stops darker that wall is than its picture.
const WALL_SHADE: i32 = 2;
/// How far the boulders beside a gap or a waterfall stand into it.
const FLANK_OVERLAP: i32 = 3;

/// The cliffs on one cell.
#[derive(Debug)]
pub struct CragTile<Art = Animation> {
    /// What is drawn over the cell's ground. `None` if the cliffs near it leave it untouched.
    pub art: Option<Art>,
    /// The pixels that show each level's ground: first that of the lowest, then each terrace's.
    pub grounds: Vec<Mask>,
}

impl CragTile {
    /// The same with its art in another form.
    pub fn map<Art>(self, convert: impl FnOnce(Animation) -> Art) -> CragTile<Art> {
        CragTile {
            art: self.art.map(convert),
            grounds: self.grounds,
        }
    }
}

/// A cliff that is built of crags.
#[derive(Debug)]
pub struct CragCliff {
    pub(crate) crags: Crags,
    /// What shows between the crags of a face.
    pub(crate) wall: Sprite,
    /// The texture of a waterfall.
    pub(crate) fall: Option<Animation>,
    /// The ramp of the outlines.
    pub(crate) rim: Ramp,
}

/// The terraces that have been drawn so far.
struct Drawing {
    sprite: Sprite,
    zones: Zones,
    /// The pixels of `sprite` that are rock, or that would be but for a waterfall.
    rock: Mask,
    /// The turf of all terraces, as far as no higher one covers it.
    turf: Mask,
    /// Where rock would throw its shadow.
    shadow: Mask,
    grounds: Vec<Mask>,
}

impl CragCliff {
    pub fn draw(&self, key: &CragKey, tile: i32) -> CragTile {
        let empty = Mask::empty(CANVAS);
        let mut drawing = Drawing {
            sprite: Sprite::new(CANVAS),
            zones: Zones::new(key),
            rock: empty.clone(),
            turf: empty.clone(),
            shadow: empty.clone(),
            grounds: vec![empty.inverse()],
        };
        for terrace in Terrace::all(key) {
            self.draw_terrace(terrace, &mut drawing);
        }
        let flanks = self.flanks(key, &drawing);
        drawing.add_shadow_and_foam(&flanks.silhouette());

        let cut_out = |mut sprite: Sprite| {
            sprite.paste(&flanks, Point::default());
            sprite.crop(OWN).scaled(PATTERN_TILE, tile)
        };
        let art = match &self.fall {
            Some(texture) if !drawing.zones.streams.crop(OWN).is_empty() => {
                let fall = Fall::new(
                    &drawing.zones.streams,
                    &drawing.rock,
                    &drawing.turf,
                    key.fall_phase * PATTERN_TILE,
                );
                Animation::combine(std::iter::once(texture), |playhead| {
                    cut_out(fall.over(&drawing.sprite, texture, texture.index_at(playhead)))
                })
            }
            _ => cut_out(drawing.sprite).into(),
        };
        let grounds = drawing.grounds.iter().map(|ground| {
            Mask::from_fn(art.first_frame().size(), |point| {
                let source =
                    Point::new(point.x * PATTERN_TILE / tile, point.y * PATTERN_TILE / tile);
                ground.has(OWN.corner() + source) && !art.first_frame()[point].is_opaque()
            })
        });
        let is_clear = |frame: &Sprite| frame.values().iter().all(|pixel| pixel.is_clear());
        CragTile {
            grounds: grounds.collect(),
            art: (!art.frames.iter().all(is_clear)).then_some(art),
        }
    }

    /// Draws one terrace over those below it. Drawing the same terrace twice changes nothing, so a
    /// drop of several levels looks like a drop of one.
    fn draw_terrace(&self, terrace: Terrace, drawing: &mut Drawing) {
        let zones = &drawing.zones;
        let top = terrace.top();
        let turf = terrace.turf(&top, zones);
        let mut layer = self.rock(terrace, &top);
        let uncut = &layer.silhouette() - &turf;
        let kept_clear = &zones.feet | &zones.ways;
        let rock = &uncut - &kept_clear;
        let cut_edge = &rock & &(&uncut & &kept_clear).grown();
        layer.fill_masked(&cut_edge, self.rim.stop(0));
        layer.change_masked(&turf.swept(0, 2), |pixel| pixel.darkened(1));
        layer.fill_masked(&turf.grown(), self.rim.stop(0));

        let sprite = &mut drawing.sprite;
        sprite.fill_masked(&turf, Ink::CLEAR);
        rock.for_each_pixel(|point| sprite[point] = layer[point]);
        // The turf is edged with shades of whatever terrain it has: dark at the rim, and light within.
        let dry = &rock - &zones.streams;
        let rim = dry.grown();
        let inner_rim = rim.grown();
        let open = &(&turf - &zones.ways) - &zones.streams;
        sprite.fill_masked(
            &(&open & &inner_rim.grown().grown()),
            Ink::SHADOW.lightened(2),
        );
        sprite.fill_masked(&(&open & &inner_rim), Ink::SHADOW);
        sprite.fill_masked(&(&open & &rim), Ink::SHADOW.darkened(1));

        let shadow = &rock.swept(SHADOW.x, SHADOW.y) | &rock.moved(-1, 2);
        drawing.shadow = &(&drawing.shadow | &shadow) - &(&turf | &top);
        drawing.rock = &(&drawing.rock - &turf) | &rock;
        drawing.turf = &(&drawing.turf | &turf) - &rock;

        // Where there is no rock to hide a change of terrain, it stays at the side of the cell.
        let cells = terrace.key.near_cells().map(|(offset, _)| offset);
        let squares = mask_of(cells.filter(|cell| terrace.has_cell(*cell)).map(cell_rect));
        let ground = &(&(&top | &turf) - &kept_clear) | &(&squares & &kept_clear);
        for lower in &mut drawing.grounds {
            *lower = &*lower - &ground;
        }
        drawing.grounds.push(ground);
    }

    /// A terrace's crags and the wall behind them, before anything is cut away.
    fn rock(&self, terrace: Terrace, top: &Mask) -> Sprite {
        let mut layer = Sprite::new(CANVAS);
        layer.fill_masked(top, self.rim.stop(1));
        let rows = terrace.key.rows;
        let mut stands = Vec::new();
        for (cell, corner) in terrace.corners() {
            let origin = corner_point(cell);
            add_stands(corner, origin, rows, &mut stands);
            if !corner.has_face() {
                continue;
            }
            for x in -REACH..REACH {
                let Some(lip) = corner.lip(x) else {
                    continue;
                };
                let column = Rect::new(
                    origin.x + x,
                    origin.y + lip,
                    1,
                    rows * PATTERN_TILE - WALL_GAP,
                );
                let from_left = i32::from(corner.phase) * PATTERN_TILE + REACH + x;
                for point in column.clipped(layer.bounds()).cells() {
                    let wall = self.wall.wrapped(Point::new(from_left, point.y - column.y));
                    layer[point] = wall.darkened(WALL_SHADE).over(self.rim.stop(0).into());
                }
            }
        }
        self.stand_up(stands, &mut layer);
        layer
    }

    /// The boulders that hide where the rock is cut: down both sides of a gap or a waterfall in a
    /// face, and at the ends of a way across a side.
    fn flanks(&self, key: &CragKey, drawing: &Drawing) -> Sprite {
        let mut stands = Vec::new();
        let mut add = |index: usize, foot: Point| {
            stands.push(Stand {
                kind: CragKind::Boulder,
                index,
                foot,
                stretch: 0,
                is_shaded: false,
                depth: foot.y,
            });
        };
        let is_cut = |room: Room| room == Room::Gap || (room == Room::Fall && self.fall.is_some());
        for (offset, west) in key.near_cells().filter(|(offset, _)| offset.x < 1) {
            let east = key.near_cell(offset.toward(Side::East));
            let seam = cell_rect(offset.toward(Side::East)).corner();
            let into_face = match (west.room, east.room) {
                (Room::Face, room) if is_cut(room) => -1,
                (room, Room::Face) if is_cut(room) => 1,
                _ => 0,
            };
            if into_face != 0 {
                for (index, y) in [(1, 11), (0, 18)] {
                    let width = self.crags.get(CragKind::Boulder, index).sunlit.width();
                    add(index, seam.by(into_face * (width / 2 - FLANK_OVERLAP), y));
                }
            }
            if west.east != Some(Crossing::Walker) {
                continue;
            }
            for (side, y) in [(Side::North, 2), (Side::South, PATTERN_TILE + 6)] {
                let next: Cell = offset.toward(side);
                if next.y.abs() <= 1 && key.near_cell(next).east != Some(Crossing::Walker) {
                    add(0, seam.by(0, y));
                }
            }
        }
        let mut flanks = Sprite::new(CANVAS);
        self.stand_up(stands, &mut flanks);
        flanks.fill_masked(&drawing.zones.feet, Ink::CLEAR);
        flanks
    }

    /// Draws crags from back to front.
    fn stand_up(&self, mut stands: Vec<Stand>, layer: &mut Sprite) {
        stands.sort_by_key(|stand| stand.depth);
        for stand in stands {
            let crag = self.crags.get(stand.kind, stand.index);
            let picture = if stand.is_shaded {
                &crag.shaded
            } else {
                &crag.sunlit
            };
            let size = picture.size().by(0, stand.stretch);
            // A crag of even width has no middle column, and must lean the same way when mirrored.
            let left = (size.x + i32::from(stand.is_shaded)) / 2;
            let rect = Rect::at(stand.foot.by(-left, -size.y), size);
            let end = picture.height() / 4;
            let slice = NineSlice {
                left: 0,
                top: end,
                right: 0,
                bottom: end,
            };
            for point in rect.clipped(layer.bounds()).cells() {
                let source = slice.source(point - rect.corner(), size, picture.size());
                layer[point] = picture[source].over(layer[point]);
            }
        }
    }
}

impl Drawing {
    /// Puts the cliff's shadow on the ground, and rings the rock that stands in water with foam.
    fn add_shadow_and_foam(&mut self, flanks: &Mask) {
        let shadow = &(&self.shadow | &flanks.swept(2, 1)) - &self.rock;
        self.sprite.change_masked(&shadow, |pixel| {
            if pixel.is_clear() {
                Ink::SHADOW.into()
            } else {
                pixel
            }
        });
        let rock = &self.rock | flanks;
        let water = &(&self.zones.water - &rock) - &self.turf;
        if water.is_empty() {
            return;
        }
        let wash = rock.grown();
        let calm = wash.grown();
        let ring = (&calm.grown() - &calm).filtered(|point| (point.x + point.y) % 8 < 4);
        let foam = |stops: i32| Pixel::from(Ink::SHADOW.lightened(1 + stops));
        self.sprite.change_masked(&(&ring & &water), |_| foam(1));
        self.sprite.change_masked(&(&wash & &water), |_| foam(2));
    }
}
