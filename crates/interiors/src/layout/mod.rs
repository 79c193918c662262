//! Laying an interior out: the passes, in their order.

mod cavern;
mod exit_lints;
mod exits;
mod missing_fittings;
mod plan;
mod plan_rules;
mod terrain;

use composer::{
    Groups, LayoutContext, MapBuilder, Person, Pieces, add_entities, add_props, add_ramparts,
    add_spots, add_zones, move_blocked_prop_spots,
};
use ground::{GroundEntries, clear_scatter};
use kit::{Catalog, Ramp};
use reader::{Field, List};
use runtime::{Cell, MapKind};
use source::{Code, Diagnostics, Name, Named, Reported, Span, Spanned, check_name};
use world::{Map, Section};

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
    pub people: Vec<Person>,
}

impl Interior {
    /// Takes away the scattered props that block any of `cells`, so that a walker can be put there.
    pub fn clear_scatter(&mut self, cells: &[Cell]) {
        clear_scatter(&mut self.map, &mut self.render_input.pieces, cells);
    }

    /// Whether it has any terrain or height.
    pub fn has_ground(&self) -> bool {
        self.render_input.ground.is_some()
    }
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
    let mut input = read_room(spec, table, catalog, diagnostics)?;
    let is_cavern = catalog.wallpapers[input.wallpaper].is_natural;
    let letters = input.letters.clone();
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
    let on_ground = GroundEntries {
        areas: groups.entries(Section::Areas, &spec.areas, |group| &group.areas),
        scatter: groups.entries(Section::Scatter, &spec.scatter, |group| &group.scatter),
    };
    let map = &mut builder.map;
    on_ground.check_limits(map, &entries, catalog, diagnostics)?;
    let plan = PlanSource::new(&spec.plan, map);
    plan_rules::check_plan(map, plan, is_cavern, diagnostics);
    warn_of_unused_rug_key(map, &spec.rug, diagnostics);
    add_instances(map, &spec.instances, diagnostics);
    map.properties = spec.shared.map_properties();

    let mut ground =
        terrain::add_ground(&mut builder, spec, &on_ground, &input, catalog, diagnostics)?;
    add_spots(&mut builder, &spec.shared, &entries, diagnostics);
    add_props(&mut builder, &entries, catalog, diagnostics);
    add_ramparts(&mut builder, &entries, catalog, diagnostics);
    let people = add_entities(&mut builder, &entries, catalog, diagnostics);
    exits::add_exits(&mut builder, spec, &entries, plan, diagnostics);
    if is_cavern {
        input.openings = cavern::use_faces(&mut builder.map, &mut input.letters);
    }
    if let Some(ground) = &mut ground {
        ground.add_caves_and_bridges(&mut builder, catalog, diagnostics);
    }
    add_zones(&mut builder, &entries, diagnostics);
    let base = terrain::scatter_base(spec, ground.as_ref());
    terrain::scatter_props(
        &mut builder,
        &on_ground,
        base,
        &input.letters,
        catalog,
        diagnostics,
    );
    move_blocked_prop_spots(&mut builder);

    let (map, pieces) = builder.finish();
    input.pieces = pieces;
    input.ground = ground.map(|ground| Box::new(ground.finish(&map)));
    missing_fittings::warn_of_missing_fittings(&map, &input, plan, catalog, diagnostics);
    Ok(Interior {
        map,
        render_input: input,
        people,
    })
}

/// The room with nothing in it: its plan, its walls and its floor.
fn read_room(
    spec: &InteriorSpec,
    table: Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<InteriorRenderInput, Reported> {
    let wallpaper = spec
        .wall
        .find_or_first(&catalog.wallpapers, "wallpaper", table, diagnostics);
    let paper = wallpaper.map(|id| &*catalog.wallpapers[id]);
    let floor = match paper.and_then(|paper| paper.floor) {
        Some(floor) if spec.floor.is_unset() => Some(floor),
        _ => spec
            .floor
            .find_or_first(&catalog.floors, "floor", table, diagnostics),
    };
    let rug_color = resolve_color(&spec.rug, catalog, diagnostics);
    Ok(InteriorRenderInput {
        letters: plan::read_letters(spec, table, diagnostics)?,
        wallpaper: wallpaper.ok_or(Reported)?,
        floor: floor.ok_or(Reported)?,
        rug_color,
        openings: Vec::new(),
        ground: None,
        pieces: Pieces::new(),
    })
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
