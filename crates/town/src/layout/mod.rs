//! Laying a town out: the passes, in their order.

mod border;
mod entries;
mod floors;
mod plans;
mod spokes;
mod terrain;
pub(crate) mod town;

use composer::{
    LayoutContext, MapBuilder, Styles, add_buildings, add_entities, add_props, add_ramparts,
    add_spots, add_warps, add_zones, check_styles, move_blocked_prop_spots, resolve_needs,
};
use ground::{ScatterBase, ScatterSite, add_scatter};
use kit::Catalog;
use runtime::Side;
use source::{Diagnostics, Name, Reported, Spanned};

use crate::spec::TownSpec;
use terrain::{BareTown, lay_out_terrain};
use town::Town;

/// Lays a town out. Fails only if its ground or its size is unknown.
///
/// `edge_sides` are the sides along which the town joins another, whichever of the two towns declared
/// the edge.
pub fn lay_out(
    name: &Name,
    spec: &Spanned<TownSpec>,
    edge_sides: &[Side],
    context: LayoutContext,
    diagnostics: &mut Diagnostics,
) -> Result<Town, Reported> {
    let catalog = context.catalog;
    let mut bare = lay_out_terrain(name, spec, context, diagnostics)?;
    let spec = &spec.value;
    let styles = Styles::new(&spec.styles, Some(context.styles), diagnostics);
    let builder = &mut bare.builder;
    let entries = &bare.entries;
    builder.map.properties = spec.shared.map_properties();

    add_spots(builder, &spec.shared, &entries.shared, diagnostics);
    add_props(builder, &entries.shared, catalog, diagnostics);
    add_buildings(builder, &entries.buildings, &styles, catalog, diagnostics);
    add_ramparts(builder, &entries.shared, catalog, diagnostics);
    let people = add_entities(builder, &entries.shared, catalog, diagnostics);
    add_warps(builder, &entries.shared, diagnostics);
    add_edges(builder, spec, diagnostics);
    bare.ground
        .add_caves_and_bridges(builder, catalog, diagnostics);
    place_by_rule(&mut bare, spec, edge_sides, catalog, diagnostics);
    floors::open_floors(&mut bare.builder.map, edge_sides, catalog, diagnostics);
    bare.ground
        .warn_of_hidden_areas(&bare.builder.map, catalog, diagnostics);

    // These need the objects and the terrain to be final.
    move_blocked_prop_spots(&mut bare.builder);
    add_zones(&mut bare.builder, &bare.entries.shared, diagnostics);

    let used_styles = spec.styles_used().map(|name| (name, ())).collect();
    check_styles(
        &spec.styles,
        &used_styles,
        &[catalog],
        context.story,
        diagnostics,
    );
    Ok(Town::new(bare.builder, bare.ground, people))
}

/// Adds what forge places by rule: the `border` prop along the rim, the spokes, and the props of
/// `scatter`. They keep clear of all that the spec placed, in every stage.
fn place_by_rule(
    town: &mut BareTown,
    spec: &TownSpec,
    edge_sides: &[Side],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let BareTown {
        builder, ground, ..
    } = town;
    builder.map.block_what_changes();
    border::add_border(builder, &spec.border, edge_sides, catalog, diagnostics);
    let map = &mut builder.map;
    ground
        .add_spokes(|terrain| spokes::add_spokes(map, terrain, &spec.spokes, catalog, diagnostics));
    let rules = &town.entries.ground.scatter;
    let site = ScatterSite {
        base: ScatterBase::Terrain(ground.base()),
        doorways: &[],
    };
    add_scatter(builder, rules, site, catalog, diagnostics);
    if builder.map.has_changes() {
        builder.map.derive_collision();
    }
}

fn add_edges(builder: &mut MapBuilder, spec: &TownSpec, diagnostics: &mut Diagnostics) {
    for edge in spec.edges(diagnostics) {
        match edge {
            Ok(edge) => builder.map.edges.push(edge),
            Err(Reported) => builder.map.source.unknowns.warps = true,
        }
    }
    for side in Side::ALL {
        if let Some(key) = spec.edge_needs(side)
            && let Some(needs) = resolve_needs(builder.story, key, diagnostics)
        {
            builder.map.story.edge_needs.push((side, needs));
        }
    }
}
