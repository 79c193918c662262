//! Placing buildings on a map: their objects, their doors and their spots.
//!
//! A building's *design* is all that its picture depends on. Its *blocks* are the main block and each wing.

use std::sync::Arc;

use kit::Catalog;
use runtime::{Cell, Legend, Rect, Side, When};
use source::{Code, Diagnostics, Name, Reported, Spanned};
use world::{DoorCell, EntryId, Object, ObjectRole, WarpKind};

use super::design::resolve_design;
use super::footprint::{Footprint, resolve_footprint};
use super::layered::LayeredSpec;
use super::styles::Styles;
use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entries, Entry, Grouping};
use crate::layout::spots::add_derived_spot;
use crate::layout::story::resolve_when;
use crate::layout::warps::resolve_warp;
use crate::placed::design::{Design, Form};
use crate::placed::piece::Piece;
use crate::spec::building::{BuildingSpec, Ridge};
use crate::spec::shared::shared_properties;

/// What the legend calls a door's letter.
const DOOR: &str = "door";

/// What is known of a building even if an error keeps it off the map.
struct Building<'a> {
    spec: LayeredSpec<'a>,
    id: Option<Name>,
    entry: Spanned<EntryId>,
    door_letter: u8,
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

    let design = if are_styles_known {
        resolve_design(&spec, catalog, diagnostics).ok()
    } else {
        None
    };
    let footprint = resolve_footprint(&spec, design.as_ref(), diagnostics);
    let has_door = check_has_door(&spec, design.as_ref(), diagnostics);
    let door_letter = define_door_letter(&mut builder.map.collision.legend, &spec, diagnostics);
    // Messages point at the `id`, which tells the reader more than the `[[buildings]]` header does.
    let span = written.value.id.span().unwrap_or(written.span);
    let when_key = spec.get(|keys| &keys.when);
    let building = Building {
        when: resolve_when(builder, when_key, &entry.grouping, diagnostics),
        grouping: entry.grouping.clone(),
        spec,
        id: id.ok(),
        entry: Spanned::new(builder.map.source.record(entry.id, span), span),
        door_letter: door_letter.unwrap_or(Legend::DOOR),
    };

    let main_block = builder.map.objects.next_key();
    let mut style = None;
    let mut door = None;
    if let Some(design) = design {
        warn_of_ineffective_keys(&building.spec, &design, diagnostics);
        style = design
            .door_style
            .map(|style| catalog.doors.name(style).clone());
        if let Ok(footprint) = footprint {
            door = add_blocks(builder, &building, design, &footprint, diagnostics);
        }
    }
    if has_door {
        let kind = WarpKind::Door {
            building: door.map(|_| main_block),
            style,
        };
        add_door(builder, &building, kind, door, diagnostics);
    }
}

/// Whether a building has a door, as far as that is known. A `to` on a building with no door is an error.
fn check_has_door(
    spec: &LayeredSpec,
    design: Option<&Design>,
    diagnostics: &mut Diagnostics,
) -> bool {
    let has_door = match design {
        Some(design) => design.door_bay.is_some(),
        None => !spec.get(|keys| &keys.passage.to).is_unset(),
    };
    if !has_door && let Some(span) = spec.own().passage.to.span() {
        let message = "this building has no door to lead anywhere";
        spec.error(span, message, diagnostics);
    }
    has_door
}

/// Adds the main block and the wings as objects. Returns the door's cell, if that is on the map.
fn add_blocks(
    builder: &mut MapBuilder,
    building: &Building,
    design: Design,
    footprint: &Footprint,
    diagnostics: &mut Diagnostics,
) -> Option<Cell> {
    let is_inside = check_building_inside(builder, building, footprint, diagnostics).is_ok();
    let offset = building.grouping.offset;
    let origin = footprint.origin + offset;
    let door = match design.door_cell() {
        Some(cell) if is_inside => Some(origin + cell),
        _ => None,
    };
    let design = Arc::new(design);
    let entry = building.entry.value;
    let main_block = builder.map.objects.next_key();
    for (block, rect) in (0..).zip(&footprint.blocks) {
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
        object.letter = Legend::BUILDING;
        // A building that is partly off the map is still drawn, but blocks nothing, since the user has
        // to move it anyway.
        if !is_inside {
            object.role = ObjectRole::Loose;
        }
        if let Some(cell) = door
            && rect.has(cell)
        {
            let letter = building.door_letter;
            object.door = Some(DoorCell { cell, letter });
        }
        let piece = Piece::Building {
            design: design.clone(),
            block,
            origin,
        };
        builder.add_object(object, piece);
    }
    door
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

/// Adds a door's warp, and the spot south of the door. `door` is `None` if an error kept it off the map.
fn add_door(
    builder: &mut MapBuilder,
    building: &Building,
    kind: WarpKind,
    door: Option<Cell>,
    diagnostics: &mut Diagnostics,
) {
    if let Some(id) = &building.id {
        let doorstep = door.map(|cell| cell.toward(Side::South));
        add_derived_spot(&mut builder.map, id, doorstep, building.entry.value);
    }
    let layers: Vec<_> = building
        .spec
        .layers
        .iter()
        .map(|keys| &keys.passage)
        .collect();
    let cells = door.as_slice().to_vec();
    match resolve_warp(
        builder.story,
        kind,
        cells,
        &layers,
        building.entry,
        diagnostics,
    ) {
        Ok(mut warp) => {
            warp.facing.get_or_insert(Side::North);
            warp.when = building.when.clone();
            builder.map.warps.push(warp);
        }
        Err(Reported) => builder.map.source.unknowns.warps = true,
    }
}

/// The letter of the door's cell, which is added to the legend if it is new.
fn define_door_letter(
    legend: &mut Arc<Legend>,
    spec: &LayeredSpec,
    diagnostics: &mut Diagnostics,
) -> Result<u8, Reported> {
    let Some(text) = spec.get(|keys| &keys.letter).spanned() else {
        return Ok(Legend::DOOR);
    };
    let Some(letter) = Legend::letter(&text.value) else {
        let message = "a door's `letter` is one letter, digit or sign of ASCII";
        return Err(spec.error(text.span, message, diagnostics));
    };
    match legend.get(letter) {
        Some(entry) if &*entry.is == DOOR => Ok(letter),
        Some(entry) => {
            let message = format!(
                "the letter `{}` already means {}",
                char::from(letter),
                entry.is
            );
            Err(spec.error(text.span, message, diagnostics))
        }
        None => {
            Arc::make_mut(legend).define(letter, DOOR, true);
            Ok(letter)
        }
    }
}

/// Warns of each of the building's own keys that has no effect, given its other keys.
fn warn_of_ineffective_keys(spec: &LayeredSpec, design: &Design, diagnostics: &mut Diagnostics) {
    let own = spec.own();
    if design.door_bay.is_none() {
        for span in own.door_key_spans() {
            let message = "this building has no door, so this key has no effect";
            diagnostics.warning(Code::NoEffect, span, message);
        }
    }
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
