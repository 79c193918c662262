//! Following `extends` from one kit to the next.

use std::io;

use reader::Field;
use source::{Code, Diagnostics, Reported, Sources, Spanned, fold};

use crate::load::chain::folders::KitFolders;
use crate::load::chain::layer::Layer;
use crate::load::chain::merged::Chain;
use crate::patterns::tile::PATTERN_TILE;

/// The least and the greatest tile size, in pixels.
const TILE_SIZES: [i32; 2] = [8, 64];

/// Reads the kit `name` and all the kits that it extends. The outer error is an I/O failure.
pub(crate) fn read_chain(
    name: &Spanned<String>,
    folders: &mut KitFolders,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Chain, Reported>> {
    // The reader returns a spec even if some of its keys are bad, so only the error count shows a
    // failure.
    let errors_before = diagnostics.gate_errors();
    let mut layers = Vec::new();
    let mut next = Field::new(name.clone());
    while let Field::Set(name) = next {
        let Some((folder, paths)) = folders.take(&name.value) else {
            return Ok(Err(report_missing(&name, &layers, folders, diagnostics)));
        };
        let files = folders.files_of(&folder);
        let layer = Layer::read(folder, files, &paths, sources, diagnostics)?;
        next = if paths.is_empty() {
            Field::Set(name)
        } else {
            layer.setting("extends", |spec| &spec.extends, diagnostics)
        };
        layers.push(layer);
    }
    layers.reverse();
    let tiles = tile_sizes(&layers, diagnostics);
    if diagnostics.gate_errors() > errors_before {
        return Ok(Err(Reported));
    }
    Ok(Ok(Chain::new(layers, tiles)))
}

fn report_missing(
    name: &Spanned<String>,
    layers: &[Layer],
    folders: &KitFolders,
    diagnostics: &mut Diagnostics,
) -> Reported {
    let folded = fold(&name.value);
    if layers
        .iter()
        .any(|layer| fold(&layer.folder.name) == folded)
    {
        let message = format!("the kit `{}` ends up extending itself", name.value);
        return diagnostics
            .error(Code::BadSpec, name.span, message)
            .reported();
    }
    let message = format!("there is no kit named `{}`", name.value.trim());
    diagnostics
        .error(Code::UnknownName, name.span, message)
        .suggest(&name.value, folders.names())
        .reported()
}

/// The tile size of each layer: its own, or else that of the layer under it.
fn tile_sizes(layers: &[Layer], diagnostics: &mut Diagnostics) -> Vec<i32> {
    let mut tiles = Vec::new();
    let mut tile = PATTERN_TILE;
    for layer in layers {
        tile = layer
            .setting("tile", |spec| &spec.tile, diagnostics)
            .within("tile", TILE_SIZES, tile, Code::BadSpec, diagnostics)
            .unwrap_or(tile);
        tiles.push(tile);
    }
    tiles
}
