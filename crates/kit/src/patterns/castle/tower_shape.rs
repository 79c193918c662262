//! Where the parts of a round tower lie in its picture, in pixels of a pattern tile.

use runtime::{Point, Size};

use crate::art::tower::TowerArt;
use crate::catalog::tower::{Cap, ROUND_WIDTH};
use crate::patterns::castle::beams::BEAM_LENGTH;
use crate::patterns::castle::cone::{Cone, Profile};
use crate::patterns::castle::crown::{self, CROWN_HEIGHT, Crown};
use crate::patterns::castle::lantern::{self, DECK_HEIGHT, Lantern};
use crate::patterns::castle::ring::Ring;
use crate::patterns::castle::sails::SAIL_MARGIN;
use crate::patterns::tile::PATTERN_TILE;

const STOREY: i32 = 2 * PATTERN_TILE;
/// The wall between the top storey and the cap.
const FRIEZE: i32 = 2;
/// The least and the greatest length of a sail, and how far above the ground it passes.
const SAIL_LENGTHS: [i32; 2] = [22, 104];
const SAIL_CLEARANCE: i32 = 28;
/// The least height of a wall that bears sails, or they would be too short.
const LOWEST_MILL: i32 = 54;

/// The size that a spec asks of a tower, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TowerSize {
    pub width: i32,
    pub storeys: i32,
    /// The height of its roof, if not the one that suits its width.
    pub roof_rows: Option<i32>,
}

pub(crate) struct TowerShape {
    /// Whole cells, with the footprint in the middle of the bottom.
    pub(crate) size: Size,
    pub(crate) base: Ring,
    pub(crate) top: Ring,
    /// The row of the centre of the wall's top.
    pub(crate) top_row: i32,
    pub(crate) lantern: Option<Lantern>,
    /// `None` under a battlement, whose ring is then `crown`.
    pub(crate) cone: Option<Cone>,
    pub(crate) crown: Ring,
    /// The row on which a finial stands.
    pub(crate) peak: i32,
    pub(crate) hub: Point,
    pub(crate) sail_length: i32,
}

impl TowerShape {
    pub(crate) fn new(art: &TowerArt, size: TowerSize, tile: i32) -> Self {
        // Laid out round the origin first, to find how much room the picture needs.
        let trial = Self::standing_at(art, size, Point::default());
        let pattern = |pixels: i32| (pixels * PATTERN_TILE + tile - 1) / tile;
        let mut reach = Point::new(size.width * PATTERN_TILE / 2 + PATTERN_TILE, -trial.peak);
        let mut hold = |half_width: i32, top: i32| {
            reach = Point::new(reach.x.max(half_width), reach.y.max(-top));
        };
        hold(0, trial.top_row - Crown::depth(trial.crown) - PATTERN_TILE);
        if let Some(finial) = &art.finial {
            let size = finial.first_frame().size();
            let reach = trial.base.straight + pattern(size.x / 2 + 1);
            hold(reach, trial.peak - pattern(size.y));
        }
        if let Some(hub) = &art.hub {
            let size = hub.first_frame().size();
            hold(pattern(size.x / 2 + 1), trial.hub.y - pattern(size.y / 2));
        }
        if art.sails.is_some() {
            let sweep = trial.sail_length + SAIL_MARGIN + 1;
            hold(sweep, trial.hub.y - sweep);
        }
        if let Some(lantern) = &trial.lantern {
            hold(lantern.room().radius + BEAM_LENGTH, 0);
        }
        let cells = |pixels: i32| (pixels + PATTERN_TILE - 1) / PATTERN_TILE;
        let margin = cells(reach.x - size.width * PATTERN_TILE / 2);
        let picture = Size::new(size.width + 2 * margin, cells(reach.y)) * PATTERN_TILE;
        Self::standing_at(art, size, Point::new(picture.x / 2, picture.y))
    }

    /// `foot` is the middle of the bottom of the picture.
    fn standing_at(art: &TowerArt, size: TowerSize, foot: Point) -> Self {
        let round = size.width.min(ROUND_WIDTH);
        let base = Ring {
            axis: foot.x,
            radius: round * PATTERN_TILE / 2 - art.inset,
            straight: (size.width - round) * PATTERN_TILE / 2,
        };
        let top = base.grown(-(art.taper * size.storeys).min(base.radius * 2 / 5));
        // The row on which the wall's front meets what stands on it.
        let mut front = foot.y - size.storeys * STOREY - FRIEZE;
        if art.sails.is_some() {
            front = front.min(foot.y - LOWEST_MILL);
        }
        let crown = top.grown(crown::OVERHANG);
        let lantern = art.lantern.map(|_| {
            let gallery = top.grown(lantern::OVERHANG);
            let floor = front - DECK_HEIGHT - gallery.depth();
            Lantern { gallery, floor }
        });
        let cone = profile(art.cap).map(|(profile, overhang)| {
            let (eave, centre) = match &lantern {
                Some(lantern) => (lantern.room().grown(overhang), lantern.ceiling()),
                None => (top.grown(overhang), front - top.grown(overhang).depth()),
            };
            let height = match size.roof_rows {
                Some(rows) => rows * PATTERN_TILE,
                None => profile.height(eave.radius),
            };
            Cone {
                eave,
                centre,
                height,
                profile,
            }
        });
        let top_row = match (&lantern, &cone) {
            (Some(lantern), _) => lantern.floor,
            (None, Some(cone)) => cone.centre,
            (None, None) => front - CROWN_HEIGHT - Crown::depth(crown),
        };
        let (peak, hub_row) = match &cone {
            Some(cone) => (cone.centre - cone.height, cone.centre - cone.height / 5),
            None => (top_row, front - CROWN_HEIGHT / 2),
        };
        let sail_length = (2 * base.radius + 4).min(foot.y - hub_row - SAIL_CLEARANCE);
        Self {
            size: Size::new(2 * foot.x, foot.y),
            base,
            top,
            top_row,
            lantern,
            cone,
            crown,
            peak,
            hub: Point::new(foot.x, hub_row),
            sail_length: sail_length.clamp(SAIL_LENGTHS[0], SAIL_LENGTHS[1]),
        }
    }
}

/// A cap's roof, and how far its eave stands out from the wall.
fn profile(cap: Cap) -> Option<(Profile, i32)> {
    match cap {
        Cap::Cone => Some((Profile::Cone, 4)),
        Cap::Bell => Some((Profile::Bell, 4)),
        Cap::Dome => Some((Profile::Dome, 2)),
        Cap::Battlement => None,
    }
}
