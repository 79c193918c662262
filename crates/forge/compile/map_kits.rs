//! Finding which kits and seasons the maps are drawn with.

use std::io;
use std::sync::Arc;

use kit::Kit;
use reader::Field;
use source::{Code, Diagnostics, Named, Spanned, check_name};

use super::kit_loader::KitLoader;
use super::map_specs::{MapSpec, parents};

/// Loads all that the maps name, and each of the project's `seasons` for the kit of every town that takes them.
///
/// The messages of what only drafts name go to the first such draft, since they must not fail the build.
pub(super) fn load_for_maps(
    loader: &mut KitLoader,
    specs: &mut [MapSpec],
    seasons: &[Spanned<String>],
    diagnostics: &mut Diagnostics,
) -> io::Result<()> {
    let parents = parents(specs);
    let counts = |spec: &MapSpec| spec.draft.is_none() || parents.contains(&spec.name);
    let mut seasonal = Named::<Arc<Kit>>::new();
    for spec in specs.iter().filter(|spec| counts(spec)) {
        if let Some(kit) = load_for_map(loader, spec, diagnostics)?
            && spec.town().is_some_and(|town| town.season.is_unset())
        {
            seasonal.insert(&kit.catalog.name.clone(), kit);
        }
    }
    // The names are checked even if no town takes them.
    if seasonal.is_empty() {
        let main = loader.kits.main().clone();
        seasonal.insert("", main);
    }
    for kit in seasonal.values() {
        loader.seasons(kit, seasons, diagnostics)?;
    }

    for draft in specs.iter_mut().filter(|spec| !counts(spec)) {
        let mut found = Diagnostics::default();
        load_for_map(loader, draft, &mut found)?;
        draft.diagnostics.append(found);
    }
    Ok(())
}

/// Gives the kit that the map's own file names, or else the project's. `None` if that has an error.
fn load_for_map(
    loader: &mut KitLoader,
    spec: &MapSpec,
    diagnostics: &mut Diagnostics,
) -> io::Result<Option<Arc<Kit>>> {
    let kit = match spec.shared().map(|shared| &shared.kit) {
        None | Some(Field::Bad) => return Ok(None),
        Some(Field::Unset) => loader.kits.main().clone(),
        Some(Field::Set(name)) => {
            // The name may become part of a shipped file's.
            if !check_name("kit", name, diagnostics) {
                return Ok(None);
            }
            let Ok(kit) = loader.kit(name, diagnostics)? else {
                return Ok(None);
            };
            check_tile_size(&kit, loader.kits.main(), name, diagnostics);
            kit
        }
    };
    if let Some(season) = spec.town().and_then(|town| town.season.spanned()) {
        loader.seasons(&kit, std::slice::from_ref(season), diagnostics)?;
    }
    Ok(Some(kit))
}

/// Towns are joined edge to edge, and maps may share an atlas and a walker.
fn check_tile_size(kit: &Kit, main: &Kit, name: &Spanned<String>, diagnostics: &mut Diagnostics) {
    let [own, wanted] = [kit, main].map(|kit| kit.art.tile);
    if own != wanted {
        let name_of_kit = &kit.catalog.name;
        let message = format!(
            "the kit `{name_of_kit}` has tiles of {own} pixels, and the project's are {wanted}"
        );
        diagnostics
            .error(Code::BadSpec, name.span, message)
            .help(format!(
                "to scale it, name a kit that has only `extends = \"{name_of_kit}\"` and `tile = {wanted}`"
            ));
    }
}
