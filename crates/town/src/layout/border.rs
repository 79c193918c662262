//! A town's `border`: a prop along the rim of the map, of a kind that joins up with its neighbours, as
//! a fence does.

use composer::{ColoredProp, MapBuilder};
use kit::{Catalog, Prop, PropId};
use reader::Field;
use runtime::{Cell, Side, Size};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Reported, Spanned};
use world::{EntryId, Section, Shape};

/// Puts the prop on every open cell of the rim, except on warps and where a road leaves by one of
/// `edge_sides`.
pub(super) fn add_border(
    builder: &mut MapBuilder,
    key: &Field<String>,
    edge_sides: &[Side],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let Some(name) = key.spanned() else { return };
    let Ok(prop) = resolve_border_prop(name, catalog, diagnostics) else {
        return;
    };
    let prop = ColoredProp { prop, color: None };
    let entry = EntryId::whole(name.span.file, Section::Border);
    builder.map.source.record(entry, name.span);
    let bounds = builder.map.bounds();
    let is_warp = builder.map.warp_cells();
    let changing_roads: FxHashSet<Cell> = builder.map.changing_roads().collect();
    let rim = Shape::Ring(bounds).cells(bounds);
    builder.reserve_objects(rim.len());
    for cell in rim {
        let map = &builder.map;
        let is_on_edge = edge_sides
            .iter()
            .any(|side| !bounds.has(cell.toward(*side)));
        let is_road = map.roads.contains(&map.terrain[cell]) || changing_roads.contains(&cell);
        let is_way_out = is_on_edge && is_road;
        if map.collision.walks(cell) && !is_warp[cell] && !is_way_out {
            prop.add_as_filler(builder, cell, entry, catalog);
        }
    }
}

fn resolve_border_prop(
    name: &Spanned<String>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<PropId, Reported> {
    let props = &catalog.props;
    let prop = props.find(name, "prop", diagnostics).ok_or(Reported)?;
    if can_be_border(&props[prop]) {
        return Ok(prop);
    }
    let candidates = props
        .iter()
        .filter(|(_, prop)| can_be_border(prop))
        .map(|(name, _)| &**name);
    let message = format!("a {} does not join up into a border", props.name(prop));
    Err(diagnostics
        .error(Code::BadSpec, name.span, message)
        .suggest("", candidates)
        .reported())
}

fn can_be_border(prop: &Prop) -> bool {
    prop.joins && prop.footprint == Size::new(1, 1)
}
