//! From a kit's files to a [`Kit`].
//!
//! `chain` reads the TOML of a kit and of all the kits that it extends. `pieces` then resolves each
//! entry, using `pictures` to make its sprites and `checks` to warn of likely mistakes. The state
//! that those three share is in `resolver`.

pub(crate) mod chain;
mod checks;
pub(crate) mod foliage;
mod pictures;
mod pieces;
pub(crate) mod resolver;
pub(crate) mod season;

use std::io;

use source::{Code, Diagnostics, Files, Reported, Sources, Spanned};

use crate::kit::Kit;
use crate::load::chain::folders::KitFolders;
use crate::load::chain::merged::Chain;
use crate::load::chain::read::read_chain;

/// Reads the kit `name` from `kits/` in the project, or else from the built-in files.
///
/// The outer error is an I/O failure. The inner one means that a file of the kit has an error.
pub fn load(
    name: &Spanned<String>,
    project: &dyn Files,
    built_in: &dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Kit, Reported>> {
    let mut folders = KitFolders::list(project, built_in)?;
    let Ok(chain) = read_chain(name, &mut folders, sources, diagnostics)? else {
        return Ok(Err(Reported));
    };
    let hint = missing_piece_hint(&name.value, &chain, &folders);
    let mut found = Diagnostics::default();
    let kit = pieces::resolve_kit(chain, project, hint.clone(), &mut found);
    if let Some(hint) = &hint {
        for diagnostic in found.iter_mut() {
            if diagnostic.code == Code::UnknownName {
                diagnostic.note(hint);
            }
        }
    }
    diagnostics.append(found);
    Ok(kit)
}

/// A note for errors about unknown pieces. It names another kit that the user may think is in use.
fn missing_piece_hint(name: &str, chain: &Chain, folders: &KitFolders) -> Option<String> {
    if !chain.has_built_in_layer() {
        return Some(format!(
            "the kit `{}` has the built-in pieces only with `extends = \"village\"`",
            name.trim()
        ));
    }
    if chain.layer_count() > 1 {
        return None;
    }
    let unused = folders.first_in_project()?;
    Some(format!(
        "kits/{unused} is used only with `kit = \"{unused}\"` in forge.toml or in a map"
    ))
}
