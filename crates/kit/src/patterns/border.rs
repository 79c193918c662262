//! The rules that draw a terrain's border: one function for each value of `edge`.
//!
//! A border is drawn in *dual tiles*: tiles that lie half a cell off the map's grid, and so have
//! the centre of a cell at each corner. The sun is in the upper left.

use runtime::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::ids::TerrainId;
use crate::patterns::border_canvas::{BorderCanvas, Contour, WIDE_MARGIN, Wander};
use crate::patterns::quay::{add_wall, draw_quay};
use crate::patterns::surf::{draw_surf, streaked_area};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::{Animation, Playhead};
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::quarter::Corners;

/// An outline with lobes 3 to 5 pixels wide. Single spikes would look like the teeth of a saw.
const LOBED: Wander = [
    0, 1, 1, 1, 0, -1, -1, 0, 0, 0, 1, 2, 2, 1, 0, -1, -1, 0, 0, -1, -1, -1, 0, 1, 1, 1, 1, 0, 0,
    1, 0, -1,
];
const ROLLING: Wander = [
    0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0,
    0, 0,
];
const STRAIGHT: Wander = [0; _];

/// How many pixels past the tile the canvas reaches, for a border whose shading stays close to its
/// outline.
const NARROW_MARGIN: i32 = 3;

/// A terrain's `edge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Edge", description = "")]
pub enum BorderRule {
    /// Grows over its neighbour in lobes, and shades it.
    Tufted,
    /// Drifts into its neighbour.
    Soft,
    /// Lies a step above its neighbour, with a ragged lip.
    Raised,
    /// Is sunk between banks of earth.
    Bank,
    /// Has a bank too, but meets other water of its letter in streaks.
    Coast,
    /// Is combed into its neighbour, as deep water into shallow.
    Comb,
    /// Ends in a straight kerb.
    Kerb,
    /// Ends in a coping, which stands on a wall where it meets water.
    Quay,
}

impl BorderRule {
    /// Whether this rule uses the ramp that a terrain's `body` key names.
    pub fn has_body(self) -> bool {
        matches!(self, Self::Bank | Self::Coast)
    }

    /// Whether this rule uses the ramp that a terrain's `rim` key names.
    pub(crate) fn has_rim(self) -> bool {
        self.has_body() || matches!(self, Self::Kerb | Self::Quay)
    }
}

/// A border that is drawn by one of the [`BorderRule`]s, with its colours.
#[derive(Debug)]
pub struct RuledBorder {
    pub rule: BorderRule,
    /// The water inside a bank.
    pub(crate) body: Ramp,
    /// The earth of a bank, or the stone of a kerb or a quay.
    pub(crate) rim: Ramp,
    /// The terrains that have surf in place of a bank.
    pub(crate) beaches: Vec<TerrainId>,
    /// The frames that surf goes through. They have no pixels.
    pub surf_clock: Animation,
    /// The wall of a quay.
    pub face: Option<Animation>,
}

/// What lies at the corners of a dual tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BorderCorners {
    /// The terrain whose border is drawn. For water, that takes in all of its depths.
    pub area: Corners,
    /// For water: its beaches. For a quay: the water beside it.
    pub shore: Corners,
    /// The depths of this water that are drawn already.
    pub under: Corners,
    /// This depth, and those that will be drawn over it. Only set if `under` is.
    pub over: Corners,
}

impl RuledBorder {
    /// Draws one frame of a dual tile. `phase` is the position, modulo 2, of the cell at the tile's
    /// south-east corner.
    pub fn draw(&self, corners: BorderCorners, phase: Point, frame: usize, tile: i32) -> Sprite {
        let margin = if self.rule.has_rim() {
            WIDE_MARGIN
        } else {
            NARROW_MARGIN
        };
        let mut canvas = BorderCanvas::new(corners.area, phase, margin);
        match self.rule {
            BorderRule::Tufted => draw_tufted(&mut canvas),
            BorderRule::Soft => draw_soft(&mut canvas),
            BorderRule::Raised => draw_raised(&mut canvas),
            BorderRule::Bank | BorderRule::Coast => self.draw_water(&mut canvas, corners, frame),
            BorderRule::Comb => draw_comb(&mut canvas),
            BorderRule::Kerb => draw_kerb(&mut canvas, self.rim),
            BorderRule::Quay => draw_quay(&mut canvas, corners.shore, self.rim),
        }
        let mut sprite = canvas.sprite.scaled(PATTERN_TILE, tile);
        if let Some(face) = &self.face {
            let face = face.frame_at(Playhead::Step(frame));
            add_wall(&mut sprite, face, corners.area, corners.shore, phase);
        }
        sprite
    }

    fn draw_water(&self, canvas: &mut BorderCanvas, corners: BorderCorners, frame: usize) {
        draw_bank(canvas, frame as i32, self.body, self.rim);
        if corners.shore != Corners::NONE {
            draw_surf(canvas, corners.shore, frame, self.body);
        }
        if corners.under != Corners::NONE {
            // The depth below has already darkened the land.
            let shadows = Mask::from_grid(&canvas.sprite, |pixel| pixel.ink == Ink::SHADOW);
            let below = streaked_area(canvas, corners.over, corners.under, frame).inverse();
            canvas.sprite.fill_masked(&(&shadows | &below), Ink::CLEAR);
        }
    }
}

fn draw_tufted(canvas: &mut BorderCanvas) {
    let turf = canvas.blended_area(&Contour {
        wander: &LOBED,
        level: 42,
        roundness: 8,
    });
    let bare = turf.inverse();
    canvas.fill(&turf, Ink::TEXTURE);

    let cast = &turf.swept(0, 2) | &turf.moved(1, 0);
    let specks = canvas.dithered(&turf.grown(), |x, y| (x + y) % 8 < 3);
    let shadow = &(&cast | &specks) & &bare;
    let away_from_sun = &bare.moved(0, -1) | &bare.moved(-1, 0);
    let fringe = canvas.dithered(&bare.grown(), |x, y| (x + y) % 8 < 5);
    let lip = &(&away_from_sun | &fringe) & &turf;
    canvas.darken(&(&shadow | &lip));

    let south_rim = &turf & &bare.moved(0, -1);
    canvas.darken(&canvas.dithered(&south_rim, |x, _| x % 8 < 3));
}

fn draw_soft(canvas: &mut BorderCanvas) {
    let body = canvas.blended_area(&Contour {
        wander: &LOBED,
        level: 46,
        roundness: 6,
    });
    let reach = canvas.blended_area(&Contour {
        wander: &ROLLING,
        level: 30,
        roundness: 6,
    });
    let drift = canvas.dithered(&reach, |x, y| (x + 2 * y) % 8 < 2 && y % 2 == 0);
    canvas.fill(&(&body | &drift), Ink::TEXTURE);
}

fn draw_raised(canvas: &mut BorderCanvas) {
    let body = canvas.blended_area(&Contour {
        wander: &ROLLING,
        level: 50,
        roundness: 4,
    });
    let bare = body.inverse();
    let rim = &body & &bare.grown();
    let south_rim = &body & &bare.moved(0, -1);
    let shadow = &body.swept(1, 2) & &bare;
    canvas.fill(&body, Ink::TEXTURE);
    canvas.fill(&rim, Ink::TEXTURE.darkened(1));
    canvas.fill(&south_rim, Ink::TEXTURE.darkened(2));
    canvas.darken(&shadow);
}

fn draw_comb(canvas: &mut BorderCanvas) {
    let body = canvas.blended_area(&Contour {
        wander: &STRAIGHT,
        level: 30,
        roundness: 0,
    });
    let west_teeth = canvas.dithered(&body.moved(-2, 0), |_, y| y % 4 >= 2);
    let east_teeth = canvas.dithered(&body.moved(2, 0), |_, y| y % 4 < 2);
    canvas.fill(&(&west_teeth | &east_teeth), Ink::TEXTURE);
}

/// The north bank shows its face, and shadow lies under it and along the west bank. The south and
/// the east get shallows and foam.
fn draw_bank(canvas: &mut BorderCanvas, frame: i32, water: Ramp, earth: Ramp) {
    let sunk = canvas.blended_area(&Contour {
        wander: &ROLLING,
        level: 38,
        roundness: 0,
    });
    let land = sunk.inverse();
    let face = &land.swept(0, 6) & &sunk;
    let shore = &(&land.grown() | &face) | &land.swept(2, 0).swept(-2, 0);
    let open_water = shore.inverse();
    let bank = &shore & &sunk;

    let shallows = &shore.grown().grown().grown() & &open_water;
    let waterline = &shore.grown() & &open_water;
    let foam = canvas.dithered(&waterline, |x, y| (x + y + frame * 4) % 16 < 11);
    let shadow = &(&shore.swept(0, 3) | &shore.swept(3, 0)) & &open_water;
    canvas.fill(&sunk, Ink::TEXTURE);
    canvas.fill(&shallows, water.stop(3));
    canvas.fill(&foam, water.stop(4));
    canvas.fill(&shadow, water.stop(1));

    let ribs = canvas.dithered(&face, |x, _| matches!(x % 16, 0 | 1 | 5..=7 | 11 | 12));
    let cracks = canvas.dithered(&bank, |x, _| matches!(x % 16, 4 | 10 | 15));
    let wet_earth = &bank & &open_water.grown();
    let under_lip = &face & &land.swept(0, 2);
    let foot_of_face = &face & &open_water.moved(0, -1);
    canvas.fill(&bank, earth.stop(2));
    canvas.fill(&ribs, earth.stop(3));
    canvas.fill(&cracks, earth.stop(1));
    canvas.fill(&(&wet_earth | &under_lip), earth.stop(1));
    canvas.fill(&foot_of_face, water.stop(0));

    // The land's own texture shows here, darkened.
    let lip = &land & &sunk.grown();
    let overhang = canvas.dithered(&(&face & &land.moved(0, 1)), |x, _| x % 4 < 2);
    canvas.fill(&lip, Ink::SHADOW);
    canvas.fill(&overhang, Ink::SHADOW);
}

fn draw_kerb(canvas: &mut BorderCanvas, stone: Ramp) {
    let paved = canvas.square_area(canvas.corners());
    let bare = paved.inverse();
    let kerb = &paved & &bare.grown_square(4);
    let north_to_south = &kerb & &bare.swept(4, 0).swept(-4, 0);
    let west_to_east = &kerb - &north_to_south;
    let joints = &canvas.dithered(&north_to_south, |_, y| y % 8 == 7)
        | &canvas.dithered(&west_to_east, |x, _| x % 8 == 7);
    let highlight = &kerb - &(&kerb.moved(0, 1) & &kerb.moved(1, 0));
    let side = &paved.swept(1, 1) & &bare;
    let gutter = &(&(&paved | &side).grown() & &bare) - &side;

    canvas.fill(&paved, Ink::TEXTURE);
    canvas.fill(&kerb, stone.stop(2));
    canvas.fill(&highlight, stone.stop(4));
    canvas.darken(&joints);
    canvas.fill(&side, stone.stop(1));
    canvas.darken(&gutter);
}
