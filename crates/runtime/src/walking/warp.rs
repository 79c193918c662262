//! What taking a warp does to a walker.

use serde::{Deserialize, Serialize};

/// Whether a map is outdoors or indoors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum MapKind {
    Town,
    Interior,
}

/// Where a warp leads. `L` is a landing: a cell on some map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum WarpTarget<L> {
    /// To a landing. The walker enters the instance that the landing names, if it names one.
    Place(L),
    /// To another floor of the same instance.
    Floor(L),
    /// To the floor that the walker picks, in the same instance.
    Lift(Vec<L>),
    /// Back to the [`origin`](Visit::origin) of the visit.
    Leave,
    /// Out of the world, to something that the game shows by itself.
    External,
}

impl<L> WarpTarget<L> {
    /// The landings that it names.
    pub fn landings(&self) -> &[L] {
        match self {
            Self::Place(landing) | Self::Floor(landing) => std::slice::from_ref(landing),
            Self::Lift(landings) => landings,
            Self::Leave | Self::External => &[],
        }
    }

    /// The same target with each landing converted.
    pub fn map<N>(&self, mut convert: impl FnMut(&L) -> N) -> WarpTarget<N> {
        match self {
            Self::Place(landing) => WarpTarget::Place(convert(landing)),
            Self::Floor(landing) => WarpTarget::Floor(convert(landing)),
            Self::Lift(landings) => WarpTarget::Lift(landings.iter().map(convert).collect()),
            Self::Leave => WarpTarget::Leave,
            Self::External => WarpTarget::External,
        }
    }

    /// Whether the walker stays in their instance, as on stairs and in lifts.
    pub fn keeps_instance(&self) -> bool {
        matches!(self, Self::Floor(_) | Self::Lift(_))
    }
}

/// What a walker carries from map to map while indoors. `I` is an instance and `P` a place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Visit<I, P> {
    /// Which of the houses that share this interior the walker is in.
    pub instance: Option<I>,
    /// Where the walker last stood outdoors, and so where `leave` leads.
    pub origin: Option<P>,
}

/// One trip through a warp.
#[derive(Clone, Debug)]
pub struct Passage<I, P> {
    /// Where the walker stood before stepping onto the warp, and on what kind of map.
    pub from: P,
    pub from_kind: MapKind,
    /// The kind of map that the walker lands on.
    pub to_kind: MapKind,
    /// The instance that the landing names.
    pub named_instance: Option<I>,
}

impl<I: Clone, P: Clone> Visit<I, P> {
    /// The visit of a walker in a town.
    pub const OUTDOORS: Self = Self {
        instance: None,
        origin: None,
    };

    /// The walker's visit after taking a warp to `target`.
    pub fn after<L>(&self, target: &WarpTarget<L>, passage: Passage<I, P>) -> Self {
        if passage.to_kind == MapKind::Town {
            return Self::OUTDOORS;
        }
        let instance = if target.keeps_instance() {
            self.instance.clone()
        } else {
            passage.named_instance
        };
        let origin = match passage.from_kind {
            MapKind::Town => Some(passage.from),
            MapKind::Interior => self.origin.clone(),
        };
        Self { instance, origin }
    }
}
