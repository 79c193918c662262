//! The bare ground of a town: `ground`, then the plans, then the areas, then the cliffs.

use composer::{LayoutContext, MapBuilder};
use ground::{BareGround, BlankGround, resolve_base};
use kit::{Catalog, TerrainId};
use runtime::{Grid, MapKind, Rect};
use source::{Diagnostics, FileId, Name, Reported, Spanned};
use typed_index_collections::TiVec;
use world::Map;

use super::entries::TownEntries;
use super::plans::{read_plans, remove_overlays};
use crate::spec::TownSpec;

/// A town with nothing on its ground yet.
pub(super) struct BareTown<'a> {
    pub builder: MapBuilder<'a>,
    pub entries: TownEntries<'a>,
    pub ground: BareGround,
}

pub(super) fn lay_out_terrain<'a>(
    name: &Name,
    spec: &'a Spanned<TownSpec>,
    context: LayoutContext<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<BareTown<'a>, Reported> {
    let catalog = context.catalog;
    let base = resolve_base(&spec.value.ground, spec.span, catalog, diagnostics)?;
    let plans = read_plans(spec, base, catalog, diagnostics)?;
    let map = new_map(name, spec.span.file, &plans.terrain, catalog);
    let mut builder = MapBuilder::new(map, context.story);
    let spec = &spec.value;
    let entries = TownEntries::new(&mut builder, spec, diagnostics);
    let map = &mut builder.map;
    entries
        .ground
        .check_limits(map, &entries.shared, catalog, diagnostics)?;

    let mut blank = BlankGround {
        terrain: plans.terrain,
        base,
        levels: plans.levels,
    };
    if let Some(plan) = spec.plan.get() {
        for ledge in remove_overlays(&mut blank.terrain, base, catalog) {
            map.source
                .record_ledges(Spanned::new(Rect::of(ledge), plan.span_of(ledge, 1)));
        }
    }
    let keys = spec.ground_keys();
    let ground = BareGround::lay_out(
        &mut builder,
        blank,
        keys,
        &entries.ground,
        catalog,
        diagnostics,
    )?;
    Ok(BareTown {
        builder,
        entries,
        ground,
    })
}

fn new_map(name: &Name, file: FileId, terrain: &Grid<TerrainId>, catalog: &Catalog) -> Map {
    let letter_of: TiVec<TerrainId, u8> = catalog
        .terrain
        .values()
        .map(|terrain| terrain.letter)
        .collect();
    let letters = terrain.map(|id| letter_of[*id]);
    let mut map = Map::new(
        name.clone(),
        MapKind::Town,
        file,
        letters,
        catalog.legend.clone(),
    );
    for (letter, _) in catalog.legend.iter() {
        if let Some(id) = catalog.terrain_by_letter(letter)
            && catalog.terrain[id].road
        {
            map.roads.push(letter);
        }
    }
    map
}
