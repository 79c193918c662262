//! A town's two plans: `plan` for its terrain, and `heights` for its levels.

use composer::map_size;
use ground::{check_heights_size, read_heights};
use kit::{Catalog, Overlay, TerrainId};
use reader::{Field, Plan};
use runtime::{Cell, Grid, Side};
use source::{Diagnostics, Reported, Spanned, limit, listed};
use typed_index_collections::TiVec;

use crate::spec::TownSpec;

/// The ground as it is before any area, at the size of the map.
pub(super) struct Plans {
    /// Each cell's terrain, still including the plan's stairs, ledges and bridges.
    pub terrain: Grid<TerrainId>,
    pub levels: Option<Grid<u8>>,
}

/// Reads `plan` and `heights`. `base` is the terrain of the town's `ground` key, and fills a town that
/// has no `plan`.
pub(super) fn read_plans(
    spec: &Spanned<TownSpec>,
    base: TerrainId,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Plans, Reported> {
    let Spanned { value: spec, span } = spec;
    // Both are read before either fails, so that both report their errors.
    let terrain = match &spec.plan {
        Field::Unset => Ok(None),
        Field::Bad => Err(Reported),
        Field::Set(plan) => read_terrain(&plan.value, base, catalog, diagnostics).map(Some),
    };
    let levels = read_heights(&spec.heights, "the `plan`", diagnostics)?;
    let terrain = terrain?;

    let levels_size = levels.as_ref().map(Grid::size);
    let plan_size = terrain.as_ref().map(Grid::size).or(levels_size);
    let size = map_size(&spec.shared.size, plan_size, *span, diagnostics)?;
    if let Some(levels) = &levels {
        check_heights_size(
            levels,
            size,
            spec.heights.span().unwrap_or(*span),
            diagnostics,
        )?;
    }
    Ok(Plans {
        terrain: terrain.unwrap_or_else(|| Grid::new(size, base)),
        levels,
    })
}

fn read_terrain(
    plan: &Plan,
    base: TerrainId,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Grid<TerrainId>, Reported> {
    let terrain_of = |letter: char| {
        let letter = u8::try_from(letter).ok()?;
        let terrain = catalog.terrain_by_letter(letter)?;
        // Several terrains may share a letter. If `base` has this letter, the letter stands for `base`.
        if letter == catalog.terrain[base].letter {
            Some(base)
        } else {
            Some(terrain)
        }
    };
    plan.grid(
        limit::MAP_SIDE,
        terrain_of,
        || describe_letters(catalog),
        diagnostics,
    )
    .ok_or(Reported)
}

fn describe_letters(catalog: &Catalog) -> String {
    let mut letters = Vec::new();
    for (letter, _) in catalog.legend.iter() {
        if let Some(terrain) = catalog.terrain_by_letter(letter) {
            letters.push(format!(
                "`{}` {}",
                char::from(letter),
                catalog.terrain.name(terrain)
            ));
        }
    }
    format!("a town's letters are {}", listed(&letters))
}

/// Replaces the plan's stairs, ledges and bridges with what lies under them: a liquid that a bridge
/// touches, or else `base`. Returns the cells of the ledges.
pub(super) fn remove_overlays(
    terrain: &mut Grid<TerrainId>,
    base: TerrainId,
    catalog: &Catalog,
) -> Vec<Cell> {
    let overlay_of: TiVec<TerrainId, Option<Overlay>> = catalog
        .terrain
        .values()
        .map(|terrain| terrain.overlay)
        .collect();
    let stairs_and_ledges: Vec<Cell> = terrain
        .find(|id| matches!(overlay_of[id], Some(Overlay::Stairs | Overlay::Ledge)))
        .collect();
    for bridge in terrain.connected_parts(|id| overlay_of[id] == Some(Overlay::Bridge)) {
        let under = liquid_beside(&bridge, terrain, catalog).unwrap_or(base);
        for cell in bridge {
            terrain[cell] = under;
        }
    }
    let mut ledges = Vec::new();
    for cell in stairs_and_ledges {
        if overlay_of[terrain[cell]] == Some(Overlay::Ledge) {
            ledges.push(cell);
        }
        terrain[cell] = base;
    }
    ledges
}

fn liquid_beside(
    cells: &[Cell],
    terrain: &Grid<TerrainId>,
    catalog: &Catalog,
) -> Option<TerrainId> {
    cells
        .iter()
        .flat_map(|cell| Side::ALL.map(|side| cell.toward(side)))
        .filter_map(|cell| terrain.get(cell))
        .find(|id| catalog.terrain[*id].liquid)
}
