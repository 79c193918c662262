//! Which piece of the kit draws each object of a map.

use std::sync::Arc;

use kit::{BridgeKey, Catalog, FittingId, Neighborhood, PropId, Ramp, Stand};
use runtime::{Cell, Condition, Name, Rect, ThingRules, When};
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
    /// Whether it has an id, properties or a facing, and so ships as an object even if it lies flat.
    pub has_data: bool,
    /// The object is there, with its shadow and its lights, only while this condition holds.
    pub when: When,
    /// The thing that the object is part of. All the props of one entry share one thing.
    pub thing: Option<Arc<PlacedThing>>,
    /// Set for a prop that is turned, or whose picture follows a condition.
    pub(crate) pose: Option<Arc<Pose>>,
    /// Set for a cell of a castle wall that is only drawn, behind a building.
    pub(crate) backdrop: Option<Backdrop>,
}

/// What chooses the picture of a prop that is turned, or that the story opens or presses.
#[derive(Debug, Hash)]
pub(crate) struct Pose {
    /// The prop whose pictures it has, which is another if it is turned.
    pub picture: PropId,
    pub is_mirrored: bool,
    /// If set, it shows its `open` picture while this holds.
    pub open_while: Option<Arc<Condition>>,
    /// If the story can open it, the condition under which it is shut.
    pub shut_while: When,
    /// If set, it shows its `on` picture while this holds.
    pub on_while: Option<Arc<Condition>>,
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
            has_data: object.id.is_some() || object.properties.is_some() || object.facing.is_some(),
            when: object.when.clone(),
            thing: None,
            pose: None,
            backdrop: None,
        }
    }

    /// The prop whose pictures it has, given that it is the prop `kind`.
    pub(crate) fn picture(&self, kind: PropId) -> PropId {
        self.pose.as_ref().map_or(kind, |pose| pose.picture)
    }

    /// For a switch, the condition under which it lies pressed.
    pub(crate) fn on_while(&self) -> Option<&Arc<Condition>> {
        self.pose.as_ref()?.on_while.as_ref()
    }

    /// The condition of its `open` key.
    pub(crate) fn open_while(&self) -> Option<&Arc<Condition>> {
        self.pose.as_ref()?.open_while.as_ref()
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
