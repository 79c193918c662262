//! The bare ground of a town: `ground`, then the plans, then the areas, then the cliffs.

use composer::{LayoutContext, MapBuilder, check_shape_limits};
use kit::{Catalog, TerrainId};
use reader::Field;
use runtime::{Grid, MapKind, Rect};
use source::{Code, Diagnostics, FileId, Name, Reported, Spanned};
use typed_index_collections::TiVec;
use world::Map;

use super::areas::{RaisedBridge, apply_areas};
use super::decks::check_bridges;
use super::heights::{add_cliff_faces, walker_heights};
use super::plans::{read_plans, remove_overlays};
use super::terrain_lints::{warn_of_idle_keys, warn_of_missing_art, warn_of_short_stairs};
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::spec::TownSpec;

/// The least and the most that `cliff_rows` may be.
const CLIFF_ROWS: [i32; 2] = [1, 4];

/// A town with nothing on its ground yet.
pub(super) struct BareTown<'a> {
    pub builder: MapBuilder<'a>,
    pub ground: Ground,
    pub raised_bridges: Vec<RaisedBridge>,
}

pub(super) fn lay_out_terrain<'a>(
    name: &Name,
    spec: &Spanned<TownSpec>,
    context: LayoutContext<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<BareTown<'a>, Reported> {
    let catalog = context.catalog;
    let base = resolve_base(spec, catalog, diagnostics)?;
    let plans = read_plans(spec, base, catalog, diagnostics)?;
    let mut map = new_map(name, spec.span.file, &plans.terrain, catalog);
    let spec = &spec.value;
    let cliff_rows =
        spec.cliff_rows
            .within("cliff_rows", CLIFF_ROWS, 1, Code::BadSpec, diagnostics);
    check_shape_limits(&map, &spec.shared, spec.shapes(), catalog, diagnostics)?;

    let mut ground = Ground {
        terrain: plans.terrain,
        base,
        elevation: Elevation::new(map.size(), plans.levels, cliff_rows.unwrap_or(1)),
    };
    if let Some(plan) = spec.plan.get() {
        for ledge in remove_overlays(&mut ground.terrain, base, catalog) {
            map.source
                .record_ledges(Spanned::new(Rect::of(ledge), plan.span_of(ledge, 1)));
        }
    }
    map.source.unknowns.ground = cliff_rows.is_none() || !is_base_known(&spec.ground, catalog);

    let mut builder = MapBuilder::new(map, context.story);
    let areas = apply_areas(&mut builder, &mut ground, &spec.areas, catalog, diagnostics);
    let map = &mut builder.map;
    if let Some(heights) = walker_heights(&map.terrain, &ground, catalog) {
        add_cliff_faces(&mut map.terrain, &ground.elevation, catalog);
        if ground.elevation.has_bridge_levels() && !map.source.unknowns.ground {
            let outcome = check_bridges(
                map,
                &heights,
                &ground.elevation,
                &areas.raised_bridges,
                catalog,
                diagnostics,
            );
            map.source.unknowns.ground = outcome.is_err();
        }
        if heights.values().iter().any(|height| height.0 != 0) {
            map.collision.heights = Some(heights);
        }
    }
    map.derive_collision();

    if !map.source.unknowns.ground {
        warn_of_idle_keys(spec, &ground, catalog, diagnostics);
        warn_of_short_stairs(spec, map, &ground.elevation, &areas.stairs, diagnostics);
        warn_of_missing_art(spec, map, &ground.elevation, catalog, diagnostics);
    }
    Ok(BareTown {
        builder,
        ground,
        raised_bridges: areas.raised_bridges,
    })
}

/// The terrain that the town starts from. The kit's first stands in for an unknown name.
fn resolve_base(
    spec: &Spanned<TownSpec>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<TerrainId, Reported> {
    let key = &spec.value.ground;
    let base = match catalog.default_ground {
        Some(default) if key.is_unset() => default,
        _ => key
            .find_or_first(&catalog.terrain, "terrain", spec.span, diagnostics)
            .ok_or(Reported)?,
    };
    if catalog.terrain[base].overlay.is_some() {
        let span = key.span().unwrap_or(spec.span);
        let message = "this terrain lies on other ground, so it cannot be the `ground`";
        return Err(diagnostics.error(Code::BadSpec, span, message).reported());
    }
    Ok(base)
}

fn is_base_known(key: &Field<String>, catalog: &Catalog) -> bool {
    match key {
        Field::Unset => true,
        Field::Bad => false,
        Field::Set(name) => catalog.terrain.contains(&name.value),
    }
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
