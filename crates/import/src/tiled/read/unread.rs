//! Features of a Tiled map that could change whether it passes the gate, and that forge does not take into
//! account.

use std::collections::BTreeMap;

use source::Span;

/// Each of these is an `unread` warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum UnreadFeature {
    CollisionShapesOnOpenTile,
    ThinSolidShape,
    OverhangingTile,
    SolidImageLayer,
    WarpWithoutCells,
    ObjectLayerPosition,
}

impl UnreadFeature {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::CollisionShapesOnOpenTile => {
                "a tile here has collision shapes but is not `solid`, so it counts as open"
            }
            Self::ThinSolidShape => {
                "this solid shape covers the centre of no cell, so it blocks nothing"
            }
            Self::OverhangingTile => {
                "a solid tile here is drawn past its own cell, and only that cell counts as solid"
            }
            Self::SolidImageLayer => {
                "this image layer is named by `solid`, but pictures are not read"
            }
            Self::WarpWithoutCells => {
                "these properties match `warp`, but only objects, tiles and tile layers are warps"
            }
            Self::ObjectLayerPosition => {
                "this object layer has an `x` or a `y`, which is not applied; use its offset"
            }
        }
    }
}

/// Where each feature is first met in one map.
pub(crate) type UnreadFeatures = BTreeMap<UnreadFeature, Span>;
