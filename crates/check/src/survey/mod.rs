//! What is worked out about the maps before any search: their regions, the edges between them, and
//! whether their objects fit.

mod blockers;
mod classes;
mod doorways;
mod edges;
mod exit;
mod footing;
mod footprints;
mod ground;
mod labels;
mod regions;
mod story;
mod uses;
mod whole;

pub(crate) use blockers::Blockers;
pub(crate) use doorways::{BuildingDoorway, DoorwayKind, first_tread_below};
pub(crate) use edges::{DeclaredEdge, crossings, edges_by_map};
pub(crate) use exit::{EdgeId, Exit, Foothold, MapDoorway, MapRegion, MapWarp, RegionId, StepEnd};
pub(crate) use whole::Survey;
