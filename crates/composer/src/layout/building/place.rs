//! Placing buildings on a map: their objects, their doors and their spots.
//!
//! A building's *design* is all that its picture depends on. Its *blocks* are the main block and each wing.

use std::sync::Arc;

use kit::Catalog;
use runtime::{Legend, Rect, When};
use source::{Code, Diagnostics, Name, Reported, Spanned};
use world::{DoorCell, EntryId, Object, ObjectRole, WarpKind};

use super::design::resolve_design;
use super::doors::{DoorEntry, add_door, add_doorway, door_entries};
use super::floor_design::cutaway_span;
use super::floor_parts::PlacedBuilding;
use super::footprint::{Footprint, resolve_footprint};
use super::layered::LayeredSpec;
use super::ruin::{charred_door, resolve_ruin};
use super::styles::Styles;
use super::terraces::join_terraces;
use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entries, Entry, Grouping};
use crate::layout::story::resolve_when;
use crate::placed::design::{Design, Form};
use crate::placed::floor::FloorDesign;
use crate::placed::piece::Piece;
use crate::spec::building::{BuildingSpec, Ridge};
use crate::spec::shared::shared_properties;

/// What is known of a building even if an error keeps it off the map.
struct Building<'a> {
    spec: LayeredSpec<'a>,
    id: Option<Name>,
    entry: Spanned<EntryId>,
    /// In the order of the design's.
    doors: Vec<DoorEntry<'a>>,
    when: When,
    grouping: Grouping,
}

/// Adds the entries of `buildings`.
pub fn add_buildings<'a>(
    builder: &mut MapBuilder,
    buildings: &Entries<'a, BuildingSpec>,
    styles: &Styles<'a>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for entry in &buildings.list {
        add_building(builder, entry, styles, catalog, diagnostics);
    }
    join_terraces(builder.pieces_mut());
    if buildings.has_gaps {
        builder.map.source.unknowns.warps = true;
        builder.map.source.unknowns.names = true;
    }
}

fn add_building<'a>(
    builder: &mut MapBuilder,
    entry: &Entry<'a, BuildingSpec>,
    styles: &Styles<'a>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let written = entry.spec;
    let layers = styles.layers(&written.value, diagnostics);
    let are_styles_known = layers.is_ok();
    let spec = LayeredSpec {
        layers: layers.unwrap_or_else(|Reported| vec![&written.value]),
        span: written.span,
    };
    let id = builder.claim_required_id(spec.get(|keys| &keys.id), spec.span, diagnostics);
    builder.map.source.unknowns.names |= id.is_err();
    builder.map.source.unknowns.warps |= !are_styles_known;

    let when_key = spec.get(|keys| &keys.when);
    let when = resolve_when(builder, when_key, &entry.grouping, diagnostics);
    let ruin = resolve_ruin(builder, &spec, id.as_ref().ok(), &when, diagnostics);
    let design = if are_styles_known {
        let design = resolve_design(&spec, catalog, diagnostics).ok();
        design.map(|design| Arc::new(Design { ruin, ..design }))
    } else {
        None
    };
    let footprint = resolve_footprint(&spec, design.as_deref(), catalog, diagnostics);
    // Messages point at the `id`, which tells the reader more than the `[[buildings]]` header does.
    let span = written.value.id.span().unwrap_or(written.span);
    let id = id.ok();
    let recorded = Spanned::new(builder.map.source.record(entry.id, span), span);
    let doors = door_entries(
        builder,
        &spec,
        design.as_deref(),
        id.as_ref(),
        recorded,
        diagnostics,
    );
    let building = Building {
        when,
        grouping: entry.grouping.clone(),
        spec,
        id,
        entry: recorded,
        doors,
    };

    let main_block = builder.map.objects.next_key();
    let mut door_cells = Vec::new();
    if let Some(design) = &design {
        warn_of_ineffective_keys(&building.spec, design, diagnostics);
        if let Ok(footprint) = footprint {
            door_cells = add_blocks(builder, &building, design, &footprint, diagnostics);
        }
    }
    // A stamp or a tower takes no `cutaway` from its style.
    let is_cutaway = match &design {
        Some(design) => matches!(design.floor, Some(FloorDesign::Room(_))),
        None => cutaway_span(&building.spec).is_some(),
    };
    let ruin = design.as_ref().and_then(|design| design.ruin.as_ref());
    for (index, door) in building.doors.iter().enumerate() {
        if is_cutaway {
            let cells = door_cells.get(index).copied();
            add_doorway(builder, door, cells, &building.spec, diagnostics);
            continue;
        }
        let style = design.as_ref().and_then(|design| design.doors[index].style);
        let cells = door_cells.get(index).copied();
        let kind = WarpKind::Door {
            building: cells.map(|_| main_block),
            style: style.map(|style| catalog.doors.name(style).clone()),
            charred: ruin
                .zip(style)
                .map(|(ruin, style)| charred_door(ruin, style, catalog)),
        };
        add_door(builder, door, kind, cells, &building.when, diagnostics);
    }
}

/// Adds the main block and the wings as objects. Returns the cells of each door, if they are on the map.
fn add_blocks(
    builder: &mut MapBuilder,
    building: &Building,
    design: &Arc<Design>,
    footprint: &Footprint,
    diagnostics: &mut Diagnostics,
) -> Vec<Rect> {
    let is_inside = check_building_inside(builder, building, footprint, diagnostics).is_ok();
    let offset = building.grouping.offset;
    let origin = footprint.origin + offset;
    let mut door_cells = Vec::new();
    if is_inside {
        door_cells.extend(
            design
                .doors
                .iter()
                .map(|door| design.door_cells(*door).moved(origin)),
        );
    }
    let entry = building.entry.value;
    let main_block = builder.map.objects.next_key();
    for (block, rect) in (0..).zip(&footprint.blocks) {
        let solid = footprint.solid(*rect, design);
        let rect = rect.moved(offset);
        let mut object = if block == 0 {
            Object {
                open_rows: footprint.open_rows,
                properties: shared_properties(building.spec.get(|keys| &keys.properties)),
                ..Object::new(ObjectRole::Building, "building".into(), rect, entry)
            }
        } else {
            Object {
                part_of: Some(main_block),
                ..Object::new(ObjectRole::Wing, "wing".into(), rect, entry)
            }
        };
        object.id = building.id.clone();
        object.when = building.when.clone();
        object.solid = solid;
        object.letter = Legend::BUILDING;
        // A building that is partly off the map is still drawn, but blocks nothing, since the user has
        // to move it anyway.
        if !is_inside {
            object.role = ObjectRole::Loose;
        }
        let mut doors = Vec::new();
        for (cells, &DoorEntry { letter, .. }) in door_cells.iter().zip(&building.doors) {
            doors.extend(
                cells
                    .clipped(rect)
                    .cells()
                    .map(|cell| DoorCell { cell, letter }),
            );
        }
        object.doors = doors.into();
        let piece = Piece::Building {
            design: design.clone(),
            block,
            origin,
        };
        builder.add_object(object, piece);
    }
    let doors = building.doors.iter().zip(&door_cells);
    let placed = PlacedBuilding {
        id: main_block,
        design,
        origin,
    };
    placed.add_floor(builder, doors.map(|(door, cells)| door.doorway(*cells)));
    door_cells
}

fn check_building_inside(
    builder: &MapBuilder,
    building: &Building,
    footprint: &Footprint,
    diagnostics: &mut Diagnostics,
) -> Result<Rect, Reported> {
    let spec = &building.spec;
    let grouping = &building.grouping;
    let position = spec.get(|keys| &keys.at).or(spec.get(|keys| &keys.door_at));
    let bounds = Spanned::new(
        footprint.bounds(),
        position.span().unwrap_or(building.entry.span),
    );
    match &building.id {
        Some(id) => builder.place(
            bounds,
            grouping,
            format_args!("the building `{id}`"),
            diagnostics,
        ),
        None => builder.place(bounds, grouping, "this building", diagnostics),
    }
}

/// Warns of each of the building's own keys that has no effect, given its other keys.
fn warn_of_ineffective_keys(spec: &LayeredSpec, design: &Design, diagnostics: &mut Diagnostics) {
    let own = spec.own();
    if let Some(ridge) = own.ridge.spanned()
        && ridge.value == Ridge::Walk
        && !spec.get(|keys| &keys.depth).is_unset()
    {
        let message = "with a `depth` every row of the footprint is blocked";
        diagnostics.warning(Code::NoEffect, ridge.span, message);
    }
    if let Some(span) = own.tiered.span()
        && let Form::Composed(composition) = &design.form
        && composition.is_tiered
        && composition.storeys == 1
    {
        let message = "a tier goes between storeys, and this building has one";
        diagnostics.warning(Code::NoEffect, span, message);
    }
}
