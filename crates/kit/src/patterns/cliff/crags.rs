//! Drawing one cell of a cliff that is built of crags.

use runtime::{Point, Rect};

use super::canvas::{CANVAS, OWN, corner_point};
use super::cheek::cheek;
use super::corner::{Corner, REACH};
use super::drawing::{Drawing, cut_away};
use super::fall::{Fall, foam_ink};
use super::flanks::flanks;
use super::key::CragKey;
use super::plateau::Plateau;
use super::ranks::{PlacedCrag, place_crags};
use super::sheet::Crags;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::mask::Mask;
use crate::pixels::slice::NineSlice;
use crate::pixels::sprite::Sprite;

/// How far above the foot of a face the wall behind its crags ends.
const WALL_GAP: i32 = 5;
/// How many stops darker that wall is than its picture.
const WALL_SHADE: i32 = 2;

/// The cliffs on one cell.
#[derive(Debug)]
pub struct CragTile<Art = Animation> {
    /// What is drawn over the cell's ground. `None` if the cliffs near it leave it untouched.
    pub art: Option<Art>,
    /// The pixels that show each level's ground: first that of the lowest, then each plateau's.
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

impl CragCliff {
    pub fn draw(&self, key: &CragKey, tile: i32) -> CragTile {
        let mut drawing = Drawing::new(key);
        for plateau in Plateau::all(key) {
            let top = plateau.top();
            drawing.add_plateau(plateau, &top, self.rock(plateau, &top), self.rim.stop(0));
        }
        let mut boulders = Sprite::new(CANVAS);
        self.stand_up(flanks(key, &self.crags, self.fall.is_some()), &mut boulders);
        let silhouette = cut_away(&mut boulders, &drawing.zones.feet, self.rim.stop(0));
        drawing.cast_shadows(&silhouette);
        drawing.add_cheek(&cheek(key));
        drawing.add_foam(&silhouette, self.fall.as_ref().and_then(foam_ink));

        let cut_out = |sprite: &Sprite| {
            let mut own = sprite.crop(OWN);
            own.paste(&boulders, OWN.corner() * -1);
            own.scaled(PATTERN_TILE, tile)
        };
        let art = match (&self.fall, Fall::new(&drawing, key.fall_phase)) {
            (Some(texture), Some(fall)) => {
                Animation::combine(std::iter::once(texture), |playhead| {
                    cut_out(&fall.over(&drawing.sprite, texture, texture.index_at(playhead)))
                })
            }
            _ => cut_out(&drawing.sprite).into(),
        };
        let grounds = drawing
            .grounds
            .iter()
            .map(|ground| showing(ground, art.first_frame()));
        let is_clear = |frame: &Sprite| frame.values().iter().all(|pixel| pixel.is_clear());
        CragTile {
            grounds: grounds.collect(),
            art: (!art.frames.iter().all(is_clear)).then_some(art),
        }
    }

    /// A plateau's crags and the wall behind them, before anything is cut away.
    fn rock(&self, plateau: Plateau, top: &Mask) -> Sprite {
        let mut layer = Sprite::new(CANVAS);
        layer.fill_masked(top, self.rim.stop(1));
        let rows = plateau.key.rows;
        let mut placed = Vec::new();
        for (cell, corner) in plateau.corners() {
            place_crags(corner, corner_point(cell), rows, &mut placed);
            if corner.has_face() {
                self.hang_wall(corner, corner_point(cell), rows, &mut layer);
            }
        }
        self.stand_up(placed, &mut layer);
        layer
    }

    /// Draws the wall under the lip of a corner that lies at `origin`.
    fn hang_wall(&self, corner: Corner, origin: Point, rows: i32, layer: &mut Sprite) {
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
            for point in column.clipped(layer.bounds()).cells() {
                let wall = self
                    .wall
                    .wrapped(Point::new(corner.place_in_run(x), point.y - column.y));
                layer[point] = wall.darkened(WALL_SHADE).over(self.rim.stop(0).into());
            }
        }
    }

    /// Draws crags from back to front.
    fn stand_up(&self, mut placed: Vec<PlacedCrag>, layer: &mut Sprite) {
        placed.sort_by_key(|place| place.depth);
        for place in placed {
            let crag = self.crags.get(place.kind, place.index);
            let picture = if place.is_shaded {
                &crag.shaded
            } else {
                &crag.sunlit
            };
            let size = picture.size().by(0, place.extra_height);
            // A crag of even width has no middle column, and must lean the same way when mirrored.
            let left = (size.x + i32::from(place.is_shaded)) / 2;
            let rect = Rect::at(place.foot.by(-left, -size.y), size);
            let end = place.kind.kept_end(picture.height());
            let slice = NineSlice {
                left: 0,
                top: end,
                right: 0,
                bottom: end,
            };
            for point in rect.clipped(layer.bounds()).cells() {
                let source = slice.source(point - rect.corner(), size, picture.size());
                layer[point] = picture[source]
                    .darkened(place.stops_darker)
                    .over(layer[point]);
            }
        }
    }
}

/// The pixels of a finished `tile` on which a `ground` of the canvas shows.
fn showing(ground: &Mask, tile: &Sprite) -> Mask {
    let unscale = |position: i32| position * PATTERN_TILE / tile.width();
    Mask::from_fn(tile.size(), |point| {
        ground.has(OWN.corner().by(unscale(point.x), unscale(point.y))) && !tile[point].is_opaque()
    })
}
