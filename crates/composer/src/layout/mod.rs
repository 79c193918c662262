//! The passes that place what towns and interiors share. None of them sees a pixel.

pub(crate) mod builder;
pub(crate) mod building;
pub(crate) mod context;
pub(crate) mod entities;
pub(crate) mod entries;
mod facing;
pub(crate) mod groups;
pub(crate) mod limits;
pub(crate) mod props;
mod ramparts;
pub(crate) mod size;
pub(crate) mod spots;
pub(crate) mod story;
pub(crate) mod things;
pub(crate) mod warps;
pub(crate) mod zones;
