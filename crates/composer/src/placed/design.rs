//! A building's design: all that its picture depends on, and nothing else.
//!
//! A building is a main block and any number of *wings*: gabled blocks that stand out from its front. A
//! *trim* is an ornament of the kit, such as a chimney or a sign.

use std::ops::Range;
use std::sync::Arc;

use kit::{DoorId, Ramp, RoofId, StampId, TowerId, TowerSize, TrimId, WallId};
use runtime::{Rect, Size, When};
use world::split_by;

use crate::placed::bays::Bays;
use crate::placed::floor::FloorDesign;
use crate::spec::building::RoofShape;

/// How many rows of cells one storey takes.
pub(crate) const STOREY_ROWS: i32 = 2;

/// In how many ways one design can burn.
pub(crate) const RUIN_SEEDS: u8 = 4;

/// Buildings of equal design share one picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Design {
    /// The size of the main block, in cells.
    pub(crate) size: Size,
    /// The main door comes first, if there is one.
    pub(crate) doors: Vec<PlacedDoor>,
    /// The bays that are an arch, which is walked through from front to back.
    pub(crate) passage: Bays,
    /// From west to east.
    pub(crate) wings: Vec<Block>,
    pub(crate) floor: Option<FloorDesign>,
    pub(crate) form: Form,
    pub(crate) ruin: Option<Ruin>,
}

/// How a building burns. It changes the picture, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ruin {
    /// Below [`RUIN_SEEDS`].
    pub seed: u8,
    /// With a condition the design is drawn whole, and the ruin is another of its [guises](Design::guises).
    pub when: When,
}

/// A door in a building's front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlacedDoor {
    pub first_bay: i32,
    pub width: i32,
    /// `None` for a door that is part of a stamp's picture.
    pub style: Option<DoorId>,
}

/// Where a building's picture comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// An artist drew it whole.
    Stamp(StampId),
    Composed(Composition),
    Tower(RoundTower),
    /// Because of an error the picture is unknown, though the footprint is known.
    Unknown,
}

/// A wing, or the main block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    pub first_bay: i32,
    pub width: i32,
    /// How many rows south of the main front it stands.
    pub depth: i32,
}

/// The parts that forge puts a building together from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Composition {
    pub storeys: i32,
    pub materials: Materials,
    pub roof_shape: RoofShape,
    /// How many gables face the viewer. It is 0 for a roof of any other shape.
    pub gables: i32,
    /// Whether the upper storeys overhang the ground storey.
    pub has_jetty: bool,
    /// The west and the east end of a house in a terrace.
    pub terrace: Option<[TerraceEnd; 2]>,
    /// Whether a pitched roof stands inside a battlement.
    pub has_inner_roof: bool,
    /// Whether a strip of roof runs between the storeys.
    pub is_tiered: bool,
    /// `None` if forge spaces the windows by rule.
    pub windows: Option<Bays>,
    pub shop_windows: Bays,
    pub trims: Vec<PlacedTrim>,
}

/// A round tower. The design's `size` is its base, above which its picture rises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoundTower {
    pub kind: TowerId,
    pub size: TowerSize,
    pub materials: Materials,
    /// `None` if forge spaces the windows by rule.
    pub windows: Option<Bays>,
    pub trims: Vec<PlacedTrim>,
}

/// What a building's walls and roof are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Materials {
    pub wall: WallId,
    /// The wall above the ground storey, if the spec names one.
    pub upper_wall: Option<WallId>,
    pub roof: RoofId,
    pub roof_color: Ramp,
}

/// One end of a house in a terrace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TerraceEnd {
    /// The end of the row.
    Free,
    /// It carries the party wall.
    Party,
    /// It lies against the party wall that its neighbour carries.
    Abutting {
        /// Whether the neighbour stands beside all of its roof too.
        is_roof_covered: bool,
        /// Whether the neighbour has more storeys.
        is_lower: bool,
    },
}

impl TerraceEnd {
    pub(crate) fn is_roof_covered(self) -> bool {
        matches!(
            self,
            Self::Abutting {
                is_roof_covered: true,
                ..
            }
        )
    }
}

/// A trim of the kit, and the first bay that it spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlacedTrim {
    pub trim: TrimId,
    pub bay: i32,
}

impl Design {
    /// The seed of its ruin, if it is drawn as one.
    pub(crate) fn ruin_seed(&self) -> Option<u8> {
        let ruin = self.ruin.as_ref()?;
        ruin.when.is_none().then_some(ruin.seed)
    }

    /// Each design that is drawn for a building that is there `when`, with its condition.
    pub(crate) fn guises(self: &Arc<Self>, when: &When) -> Vec<(Arc<Self>, When)> {
        let Some(ruin) = self.ruin.as_ref().filter(|ruin| ruin.when.is_some()) else {
            return vec![(self.clone(), when.clone())];
        };
        let mut guises = Vec::new();
        for (is_burnt, when) in split_by(when, &ruin.when) {
            let design = Self {
                ruin: is_burnt.then_some(Ruin {
                    when: None,
                    ..*ruin
                }),
                ..Self::clone(self)
            };
            guises.push((Arc::new(design), when));
        }
        guises
    }

    pub(crate) fn main_block(&self) -> Block {
        Block {
            first_bay: 0,
            width: self.size.x,
            depth: 0,
        }
    }

    /// How many rows south of the main front a bay's front stands.
    pub(crate) fn depth_of(&self, bay: i32) -> i32 {
        match self.wings.iter().find(|wing| wing.has(bay)) {
            Some(wing) => wing.depth,
            None => 0,
        }
    }

    /// A door's cells, from the top left of the picture.
    pub(crate) fn door_cells(&self, door: PlacedDoor) -> Rect {
        let row = self.size.y - 1 + self.depth_of(door.first_bay);
        Rect::new(door.first_bay, row, door.width, 1)
    }

    pub(crate) fn door_bays(&self) -> Bays {
        let each = self.doors.iter().map(|door| Bays::in_range(door.bays()));
        each.fold(Bays::NONE, |all, bays| all | bays)
    }

    pub(crate) fn has_door_in(&self, bay: i32) -> bool {
        self.doors.iter().any(|door| door.bays().contains(&bay))
    }
}

impl PlacedDoor {
    pub(crate) fn bays(self) -> Range<i32> {
        self.first_bay..self.first_bay + self.width
    }
}

impl Composition {
    pub(crate) fn roof_rows(&self, design: &Design) -> i32 {
        design.size.y - STOREY_ROWS * self.storeys
    }
}

impl Block {
    pub(crate) fn bays(self) -> Range<i32> {
        self.first_bay..self.first_bay + self.width
    }

    pub(crate) fn last_bay(self) -> i32 {
        self.first_bay + self.width - 1
    }

    pub(crate) fn has(self, bay: i32) -> bool {
        self.bays().contains(&bay)
    }
}
