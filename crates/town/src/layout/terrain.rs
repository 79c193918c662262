//! The bare ground of a town: `ground`, then the plans, then the areas, then the cliffs.

use composer::{LayoutContext, MapBuilder};
use kit::{Catalog, TerrainId};
use reader::Field;
use runtime::{Grid, MapKind, Rect};
use source::{Code, Diagnostics, FileId, Name, Reported, Spanned};
use typed_index_collections::TiVec;
use world::Map;

use super::areas::{Areas, RaisedBridge, resolve_areas};
use super::entries::TownEntries;
use super::ground_checks::{CheckedGround, GroundChecks};
use super::plans::{read_plans, remove_overlays};
use super::stages::StagePacking;
use super::terrain_lints::{KeysInUse, warn_of_ineffective_keys};
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::placed::heights::{finish_ground, is_flat};
use crate::placed::stages::Stages;
use crate::spec::TownSpec;

/// The least and the most that `cliff_rows` may be.
const CLIFF_ROWS: [i32; 2] = [1, 4];

/// A town with nothing on its ground yet.
pub(super) struct BareTown<'a> {
    pub builder: MapBuilder<'a>,
    pub entries: TownEntries<'a>,
    pub ground: Ground,
    pub areas: Areas,
    pub raised_bridges: Vec<RaisedBridge>,
    /// `None` if no area has a `when`.
    pub stages: Option<Stages>,
}

pub(super) fn lay_out_terrain<'a>(
    name: &Name,
    spec: &'a Spanned<TownSpec>,
    context: LayoutContext<'a>,
    diagnostics: &mut Diagnostics,
) -> Result<BareTown<'a>, Reported> {
    let catalog = context.catalog;
    let base = resolve_base(spec, catalog, diagnostics)?;
    let plans = read_plans(spec, base, catalog, diagnostics)?;
    let map = new_map(name, spec.span.file, &plans.terrain, catalog);
    let mut builder = MapBuilder::new(map, context.story);
    let spec = &spec.value;
    let cliff_rows =
        spec.cliff_rows
            .within("cliff_rows", CLIFF_ROWS, 1, Code::BadSpec, diagnostics);
    let entries = TownEntries::new(&mut builder, spec, diagnostics);
    let opened_letters = opened_letters(&builder);
    let map = &mut builder.map;
    entries.check_limits(map, catalog, diagnostics)?;

    let mut ground = Ground {
        terrain: plans.terrain,
        base,
        elevation: Elevation::new(map.size(), plans.levels, cliff_rows.unwrap_or(1)),
        bridges: None,
        opened_letters,
    };
    if let Some(plan) = spec.plan.get() {
        for ledge in remove_overlays(&mut ground.terrain, base, catalog) {
            map.source
                .record_ledges(Spanned::new(Rect::of(ledge), plan.span_of(ledge, 1)));
        }
    }
    map.source.unknowns.ground = cliff_rows.is_none() || !is_base_known(&spec.ground, catalog);

    let areas = resolve_areas(&mut builder, &entries.areas, catalog, diagnostics);
    let mut stages = paint_areas(&mut builder.map, &mut ground, &areas, catalog);
    let checks = GroundChecks {
        spec,
        areas: &areas,
        catalog,
        keys_in_use: KeysInUse::default(),
    };
    check_ground(
        &mut builder.map,
        &ground,
        stages.as_mut(),
        checks,
        diagnostics,
    )?;
    Ok(BareTown {
        builder,
        entries,
        ground,
        raised_bridges: areas.sources(&[], catalog).raised_bridges,
        areas,
        stages,
    })
}

/// Paints the areas that have no `when`. If any area has a `when`, it returns the data from which the
/// stages can be painted later.
fn paint_areas(
    map: &mut Map,
    ground: &mut Ground,
    areas: &Areas,
    catalog: &Catalog,
) -> Option<Stages> {
    let mut stages = None;
    if !areas.conditions.is_empty() {
        stages = Some(Stages {
            true_conditions: Vec::new(),
            classes: Vec::new(),
            letters: map.terrain.clone(),
            ground: ground.clone(),
            areas: areas.list.iter().map(|area| area.placed.clone()).collect(),
            spokes: None,
        });
    }
    for area in areas.present(&[]) {
        area.placed.paint(&mut map.terrain, ground, catalog);
    }
    let heights = finish_ground(&mut map.terrain, ground, catalog);
    map.collision.heights = heights.filter(|heights| !is_flat(heights));
    map.derive_collision();
    stages
}

/// Chooses the `stages`, checks the ground in each, and gives the map its changes of ground. Fails if
/// the areas exceed a limit.
fn check_ground(
    map: &mut Map,
    ground: &Ground,
    stages: Option<&mut Stages>,
    mut checks: GroundChecks,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let catalog = checks.catalog;
    let mut packing = None;
    if stages.is_some() {
        packing = Some(StagePacking::new(
            checks.areas,
            map,
            &ground.elevation,
            catalog,
            diagnostics,
        )?);
    }
    if !map.source.unknowns.ground {
        let unchanged = CheckedGround {
            map,
            ground,
            true_conditions: &[],
            can_occur: &|cell| match &packing {
                Some(packing) => packing.can_be_unchanged(cell),
                None => true,
            },
        };
        map.source.unknowns.ground = checks.check(&unchanged, diagnostics).is_err();
    }
    if let Some(mut packing) = packing
        && let Some(stages) = stages
    {
        checks.check_stages(&mut packing, stages, map, ground, diagnostics);
        for stage in &packing.stages {
            stages.true_conditions.push(stage.true_conditions());
        }
        stages.classes = packing.placed_classes();
    }
    if !map.source.unknowns.ground {
        warn_of_ineffective_keys(
            checks.spec,
            &checks.keys_in_use,
            ground,
            catalog,
            diagnostics,
        );
    }
    Ok(())
}

/// The terrain that the town starts from: its `ground` key. An unknown name is reported, and the kit's
/// first terrain is used in its place.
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

/// The letters of the terrains that a key `opens`.
fn opened_letters(builder: &MapBuilder) -> Vec<u8> {
    let is_opened = |name: &Name| {
        builder
            .story
            .keys
            .values()
            .any(|key| key.opens.contains(name))
    };
    let legend = builder.map.collision.legend.iter();
    let opened = legend.filter(|(_, entry)| !entry.walk && is_opened(&entry.is));
    opened.map(|(letter, _)| letter).collect()
}
