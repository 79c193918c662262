//! The files that forge ships.
//!
//! A rendered map first becomes a [`ShippedMap`], whose main part is the runtime's `MapData`. Each
//! [`Exporter`] then writes the `ShippedMap` in one format: forge's own JSON, Tiled's, or Godot's.

mod engine;
mod exporter;
mod formats;
mod godot;
mod hash;
mod json;
mod json_layout;
pub mod manifest;
pub mod path;
mod shipped;
mod sliced;
mod tiled;

pub use exporter::{Exporter, OutputFile};
pub use formats::{Export, exporters};
pub use hash::sha256;
pub use shipped::{RenderedMap, ShippedAtlas, ShippedMap, ShippedWorld};
pub use sliced::{SlicedAtlas, SlicedMap};
