//! Reading Aseprite files, to the pixels that Aseprite exports. Names follow its file specification,
//! `docs/ase-file-specs.md` in Aseprite's sources.
//!
//! The existing Aseprite crates misread tile flips, layer flags or long palettes, or panic on damaged files.

mod blend;
mod brush;
mod cel;
mod cost;
mod data;
mod document;
mod fields;
mod flatten;
mod header;
mod hsl;
mod layer;
mod palette;
mod tags;
mod tileset;

use source::fold;

use self::document::Document;
use self::flatten::flatten;
use self::layer::{Layer, LayerKind};
use crate::picture::Picture;
use crate::picture::error::BadPicture;

/// The magic number, which follows the four-byte file size at the start of the file.
const MAGIC: [u8; 2] = 0xa5e0_u16.to_le_bytes();
/// The name of a layer that glows at night.
const GLOW_LAYER: &str = "lit";

/// What becomes of an Aseprite file's layers named `lit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glow {
    /// They are layers like any other.
    Merged,
    /// They are left out of the day's frames, and flattened separately into [`Picture::lit`].
    Apart,
}

/// Which picture a layer is a part of.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Hidden,
    Day,
    Glow,
}

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&MAGIC)
}

pub(crate) fn decode(bytes: &[u8], glow: Glow) -> Result<Picture, BadPicture> {
    let document = Document::read(bytes)?;
    let roles = roles(&document.layers, glow);
    let day_layers = layers_with_role(&document.layers, &roles, Role::Day);
    let glow_layers = layers_with_role(&document.layers, &roles, Role::Glow);

    let frames = flatten(&document, &day_layers)?;
    let lit = if glow_layers.contains(&true) {
        Some(flatten(&document, &glow_layers)?)
    } else {
        None
    };
    Ok(Picture {
        frames,
        lit,
        durations: document.frames.iter().map(|frame| frame.ms).collect(),
        tags: document.tags,
    })
}

/// The role of each layer. An ordinary visible layer inherits the role of the group that holds it.
fn roles(layers: &[Layer], glow: Glow) -> Vec<Role> {
    let mut roles = Vec::new();
    for layer in layers {
        let role = if layer.is_reference {
            Role::Hidden
        } else if glow == Glow::Apart && fold(&layer.name) == GLOW_LAYER {
            // A glow layer counts even when it is hidden, since artists hide it to work on the day picture.
            Role::Glow
        } else if !layer.is_visible {
            Role::Hidden
        } else if let Some(group) = layer.parent {
            roles[group]
        } else {
            Role::Day
        };
        roles.push(role);
    }
    roles
}

/// For each layer, whether it is in the `wanted` role and holds pixels itself, which a group does not.
fn layers_with_role(layers: &[Layer], roles: &[Role], wanted: Role) -> Vec<bool> {
    layers
        .iter()
        .zip(roles)
        .map(|(layer, role)| *role == wanted && layer.kind != LayerKind::Group)
        .collect()
}
