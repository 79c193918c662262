//! A type of index for each kind of piece.

use source::define_id;

/// A terrain of a kit. It is one byte, because a town holds one for every cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TerrainId(u8);

impl TerrainId {
    /// The most terrains that a kit may have.
    pub(crate) const LIMIT: usize = u8::MAX as usize;
}

impl From<usize> for TerrainId {
    fn from(index: usize) -> Self {
        Self(index as u8)
    }
}

impl From<TerrainId> for usize {
    fn from(id: TerrainId) -> Self {
        id.0.into()
    }
}

define_id! {
    /// A prop in a kit.
    pub struct PropId;
}

define_id! {
    /// A fitting in a kit.
    pub struct FittingId;
}

define_id! {
    /// A building's wall in a kit.
    pub struct WallId;
}

define_id! {
    /// A roof in a kit.
    pub struct RoofId;
}

define_id! {
    /// A door in a kit.
    pub struct DoorId;
}

define_id! {
    /// A building's window in a kit.
    pub struct WindowId;
}

define_id! {
    /// A trim in a kit.
    pub struct TrimId;
}

define_id! {
    /// A kind of round tower in a kit.
    pub struct TowerId;
}

define_id! {
    /// A stamp in a kit: a whole building that is drawn as one picture.
    pub struct StampId;
}

define_id! {
    /// An interior's wall in a kit.
    pub struct WallpaperId;
}

define_id! {
    /// An interior's floor in a kit.
    pub struct FloorId;
}

define_id! {
    /// A look that a kit names.
    pub struct LookId;
}

define_id! {
    /// A part of a person, among those of its kind in a kit.
    pub struct PartId;
}
