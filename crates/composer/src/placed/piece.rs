//! Which piece of the kit draws each object of a map.

use std::sync::Arc;

use kit::{BridgeKey, Catalog, FittingId, Neighborhood, PropId, Ramp, Stand};
use runtime::{Cell, Name, Rect, ThingRules, When};
use typed_index_collections::TiVec;
use world::{Object, ObjectId, ObjectRole};

use crate::placed::backdrop::Backdrop;
use crate::placed::design::Design;

/// One piece for each of a map's objects, under the same id.
pub type Pieces = TiVec<ObjectId, PlacedPiece>;

/// What an object is drawn with.
#[derive(Clone, Debug, Hash)]
pub enum Piece {
    Prop {
        prop: PropId,
        color: Option<Ramp>,
    },
    Fitting {
        fitting: FittingId,
        neighborhood: Neighborhood,
    },
    /// One block of a building.
    Building {
        design: Arc<Design>,
        /// 0 for the main block; the wings follow.
        block: u8,
        /// The top left cell of the whole building's picture.
        origin: Cell,
    },
    Bridge(Arc<BridgePiece>),
    /// The game draws it, not forge.
    Entity,
}

/// A rail or a deck of a pier or an arched bridge.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct BridgePiece {
    /// The cells of the map that it may lie on.
    pub keys: Vec<(Cell, BridgeKey)>,
    /// Whether it is the layer of those cells that lies in front of walkers.
    pub is_front: bool,
    pub is_deck: bool,
    /// Its base row.
    pub base: i32,
}

/// All that rendering knows of an object.
#[derive(Clone, Debug, Hash)]
pub struct PlacedPiece {
    pub piece: Piece,
    pub footprint: Rect,
    /// Whether the object may share its cells with any other object.
    pub is_loose: bool,
    /// Whether it has an id or properties, and so ships as an object even if it lies flat.
    pub has_data: bool,
    /// The object is there, with its shadow and its lights, only while this condition holds.
    pub when: When,
    /// The thing that the object is part of. All the props of one entry share one thing.
    pub thing: Option<Arc<PlacedThing>>,
    /// Set for a cell of a castle wall that is only drawn, behind a building.
    pub(crate) backdrop: Option<Backdrop>,
}

/// All that rendering knows of a thing.
#[derive(Debug, Hash)]
pub struct PlacedThing {
    /// The name by which a condition asks whether it has been used.
    pub id: Name,
    pub rules: ThingRules,
}

impl PlacedPiece {
    pub(crate) fn new(piece: Piece, object: &Object) -> Self {
        Self {
            piece,
            footprint: object.footprint,
            is_loose: object.role == ObjectRole::Loose,
            has_data: object.id.is_some() || object.properties.is_some(),
            when: object.when.clone(),
            thing: None,
            backdrop: None,
        }
    }

    /// Whether it is a prop that is drawn on whatever shares its cells.
    pub(crate) fn is_top_prop(&self, catalog: &Catalog) -> bool {
        match self.piece {
            Piece::Prop { prop, .. } => catalog.props[prop].stand == Stand::Top,
            _ => false,
        }
    }

    /// The lowest row of its footprint, by which it is put in depth order.
    pub(crate) fn base_row(&self) -> i32 {
        self.footprint.bottom() - 1
    }
}
