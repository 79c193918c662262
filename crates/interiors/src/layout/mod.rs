//! Laying an interior out: the passes, in their order.

mod cavern;
mod exit_lints;
mod exits;
mod missing_fittings;
mod plan;
mod plan_rules;

use composer::{
    Groups, LayoutContext, MapBuilder, add_entities, add_props, add_ramparts, add_spots, add_zones,
    check_shape_limits, move_blocked_prop_spots,
};
use kit::{Catalog, Ramp};
use reader::{Field, List};
use runtime::MapKind;
use source::{Code, Diagnostics, Name, Named, Reported, Spanned, check_name};
use world::Map;

use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::{LEGEND, RUG};
use crate::spec::inherit::with_inherited;
use crate::spec::interior::InteriorSpec;
use plan::PlanSource;

/// An interior that is laid out: the map that the gate checks, and the separate input of the renderer.
#[derive(Debug)]
pub struct Interior {
    pub map: Map,
    pub render_input: InteriorRenderInput,
}

/// Lays an interior out. Fails only if its plan cannot be read, its shapes exceed a limit, or the kit
/// has no wallpaper or floor.
///
/// `ancestors` are the interiors that it inherits from, nearest first.
pub fn lay_out(
    name: &Name,
    spec: &Spanned<InteriorSpec>,
    ancestors: &[&InteriorSpec],
    context: LayoutContext,
    diagnostics: &mut Diagnostics,
) -> Result<Interior, Reported> {
    let catalog = context.catalog;
    let table = spec.span;
    let spec = &*with_inherited(&spec.value, ancestors);
    let wallpaper = spec
        .wall
        .find_or_first(&catalog.wallpapers, "wallpaper", table, diagnostics);
    let paper = wallpaper.map(|id| &*catalog.wallpapers[id]);
    let is_cavern = paper.is_some_and(|paper| paper.is_natural);
    let floor = match paper.and_then(|paper| paper.floor) {
        Some(floor) if spec.floor.is_unset() => Some(floor),
        _ => spec
            .floor
            .find_or_first(&catalog.floors, "floor", table, diagnostics),
    };
    let rug_color = resolve_color(&spec.rug, catalog, diagnostics);
    let letters = plan::read_letters(spec, table, diagnostics)?;

    let map = Map::new(
        name.clone(),
        MapKind::Interior,
        table.file,
        letters,
        LEGEND.clone(),
    );
    let mut builder = MapBuilder::new(map, context.story);
    let groups = Groups::resolve(&mut builder, &spec.groups, diagnostics);
    let entries = groups.shared_entries(&spec.shared);
    let map = &mut builder.map;
    check_shape_limits(map, &entries, Vec::new(), catalog, diagnostics)?;
    let plan = PlanSource::new(&spec.plan, map);
    plan_rules::check_plan(map, plan, is_cavern, diagnostics);
    warn_of_unused_rug_key(map, &spec.rug, diagnostics);
    add_instances(map, &spec.instances, diagnostics);
    map.properties = spec.shared.map_properties();

    add_spots(&mut builder, &spec.shared, &entries, diagnostics);
    add_props(&mut builder, &entries, catalog, diagnostics);
    add_ramparts(&mut builder, &entries, catalog, diagnostics);
    add_entities(&mut builder, &entries, diagnostics);
    exits::add_exits(&mut builder, spec, &entries, plan, diagnostics);
    let mut openings = Vec::new();
    if is_cavern {
        cavern::mark_faces_under_hung_props(&mut builder.map);
        openings = cavern::open_faces(&mut builder.map);
    }
    move_blocked_prop_spots(&mut builder);
    add_zones(&mut builder, &entries, diagnostics);

    let (map, pieces) = builder.finish();
    let render_input = InteriorRenderInput {
        letters: map.terrain.clone(),
        wallpaper: wallpaper.ok_or(Reported)?,
        floor: floor.ok_or(Reported)?,
        rug_color,
        openings,
        pieces,
    };
    missing_fittings::warn_of_missing_fittings(&map, &render_input, plan, catalog, diagnostics);
    Ok(Interior { map, render_input })
}

fn resolve_color(
    key: &Field<String>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Option<Ramp> {
    let ramp = catalog.ramps.find(key.spanned()?, "colour", diagnostics)?;
    Some(catalog.ramps[ramp])
}

fn warn_of_unused_rug_key(map: &Map, key: &Field<String>, diagnostics: &mut Diagnostics) {
    // An inherited key is not reported, since the child may have a plan of its own that does not use it.
    if let Some(span) = key.span()
        && span.file == map.source.file
        && !map.terrain.values().contains(&RUG)
    {
        diagnostics.warning(
            Code::NoEffect,
            span,
            "`rug` is set, but the plan has no `r`",
        );
    }
}

fn add_instances(map: &mut Map, instances: &List<String>, diagnostics: &mut Diagnostics) {
    map.source.unknowns.names |= instances.has_gaps();
    let mut spans = Named::new();
    for instance in instances.entries() {
        check_name("instance", instance, diagnostics);
        map.instances.insert(&instance.value, ());
        // An interior may repeat the instances of its parent.
        if let Some(earlier) = spans.insert(&instance.value, instance.span)
            && earlier.file == instance.span.file
        {
            diagnostics.duplicate("instance", instance, earlier);
        }
    }
}
