//! Resolving a building's keys into a *design*: all that the building's picture depends on.
//!
//! A building is either a *stamp*, which an artist drew whole, or is *composed* of the kit's walls,
//! roofs and *trims* (ornaments such as chimneys and signs).

use kit::Catalog;
use reader::Field;
use runtime::Size;
use source::{Diagnostics, Reported, Spanned};

use super::battlement::{check_slope_trims, has_battlement, resolve_inner_roof};
use super::floor_design::{least_default_roof_rows, resolve_floor};
use super::house::{has_gables, is_terrace, resolve_gables, warn_of_ineffective_house_keys};
use super::layered::{LayeredSpec, number_within};
use super::openings::{FrontWall, check_door_style, resolve_doors, resolve_passage};
use super::parts::{Front, check_window_trims, resolve_trims, resolve_window_bays, resolve_wings};
use super::tower::tower_design;
use crate::placed::bays::Bays;
use crate::placed::design::{Composition, Design, Form, Materials, STOREY_ROWS, TerraceEnd};
use crate::placed::facade::Facade;
use crate::spec::building::{ROOF_ROWS, RoofShape, STAMP_IS_WHOLE, STOREYS, WIDTHS};

const DEFAULT_WIDTH: i32 = 5;

/// Fails only if an error leaves the footprint or the door unknown.
pub(super) fn resolve_design(
    spec: &LayeredSpec,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Design, Reported> {
    match spec.get(|keys| &keys.stamp) {
        Field::Unset => match spec.get(|keys| &keys.tower) {
            Field::Unset => composed_design(spec, catalog, diagnostics),
            Field::Bad => Err(Reported),
            Field::Set(name) => tower_design(spec, name, catalog, diagnostics),
        },
        Field::Bad => Err(Reported),
        Field::Set(name) => stamp_design(spec, name, catalog, diagnostics),
    }
}

fn stamp_design(
    spec: &LayeredSpec,
    name: &Spanned<String>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Design, Reported> {
    for span in spec.own().composing_key_spans() {
        spec.error(span, STAMP_IS_WHOLE, diagnostics);
    }
    let id = catalog
        .stamps
        .find(name, "stamp", diagnostics)
        .ok_or(Reported)?;
    let stamp = &catalog.stamps[id];
    let wall = FrontWall::Stamp(stamp);
    Ok(Design {
        size: stamp.size,
        doors: resolve_doors(spec, &wall, catalog, diagnostics)?,
        passage: Bays::NONE,
        wings: Vec::new(),
        floor: None,
        form: Form::Stamp(id),
        ruin: None,
    })
}

/// Each key is resolved before any failure is passed on, so that all their errors are reported.
fn composed_design(
    spec: &LayeredSpec,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Design, Reported> {
    let width = spec.get(|keys| &keys.width);
    let width = number_within(width, "width", WIDTHS, DEFAULT_WIDTH, diagnostics);
    let storeys = spec.get(|keys| &keys.storeys);
    let storeys = number_within(storeys, "storeys", STOREYS, 1, diagnostics);
    let roof_rows = resolve_roof_rows(spec, width.unwrap_or(DEFAULT_WIDTH), diagnostics);
    let materials = resolve_materials(spec, catalog, diagnostics);
    if width.is_err() || storeys.is_err() {
        check_door_style(spec, catalog, diagnostics);
    }
    let width = width?;
    let storeys = storeys?;

    let wings = resolve_wings(spec, width, diagnostics);
    let known_wings = wings.as_deref().unwrap_or(&[]);
    let passage = resolve_passage(spec, width, known_wings, diagnostics);
    let known_passage = passage.unwrap_or(Bays::NONE);
    let wall = FrontWall::Composed {
        width,
        wings: known_wings,
        passage: known_passage,
    };
    let doors = resolve_doors(spec, &wall, catalog, diagnostics);
    let known_doors = doors.as_deref().unwrap_or(&[]);
    let front = Front::new(
        spec,
        width,
        storeys,
        known_doors,
        known_passage,
        diagnostics,
    );
    let windows = resolve_window_bays(spec, width, diagnostics);
    let trims = resolve_trims(spec, &front, catalog, diagnostics);

    let mut design = Design {
        size: Size::new(width, roof_rows? + STOREY_ROWS * storeys),
        doors: doors?,
        passage: passage?,
        wings: wings?,
        floor: None,
        form: Form::Unknown,
        ruin: None,
    };
    design.floor = resolve_floor(spec, &design, storeys, &trims, catalog, diagnostics)?;
    if design.floor.is_some() {
        // The parts of a building with a floor cannot be cut from an unknown picture.
        materials?;
    }
    if let Ok(materials) = materials {
        let is_tiered = spec.get(|keys| &keys.tiered).unwrap_or(false);
        let is_roof_used = is_tiered || !design.wings.is_empty();
        let roof_rows = design.size.y - STOREY_ROWS * storeys;
        let composition = Composition {
            storeys,
            materials,
            roof_shape: spec
                .get(|keys| &keys.roof_shape)
                .unwrap_or(RoofShape::Gabled),
            gables: resolve_gables(spec, width, diagnostics),
            has_jetty: storeys > 1 && spec.get(|keys| &keys.jetty).unwrap_or(false),
            terrace: is_terrace(spec).then_some([TerraceEnd::Free; 2]),
            has_inner_roof: resolve_inner_roof(spec, roof_rows, is_roof_used, diagnostics),
            is_tiered,
            windows,
            shop_windows: front.shop_windows,
            trims: trims.iter().map(|trim| trim.value).collect(),
        };
        warn_of_ineffective_house_keys(spec, &design, &composition, diagnostics);
        check_slope_trims(spec, &composition, &trims, catalog, diagnostics);
        let facade = Facade::new(catalog, &design, &composition);
        let has_window = |bay| facade.has_window(bay);
        check_window_trims(spec, &trims, has_window, catalog, diagnostics);
        design.form = Form::Composed(composition);
    }
    Ok(design)
}

fn resolve_roof_rows(
    spec: &LayeredSpec,
    width: i32,
    diagnostics: &mut Diagnostics,
) -> Result<i32, Reported> {
    // A narrow building has a lower roof, unless that runs back from a gable or lines up with others.
    let is_low =
        width < DEFAULT_WIDTH && !has_gables(spec) && !is_terrace(spec) && !has_battlement(spec);
    let default = least_default_roof_rows(spec).max(if is_low { 2 } else { 3 });
    let key = spec.get(|keys| &keys.roof_rows);
    number_within(key, "roof_rows", ROOF_ROWS, default, diagnostics)
}

/// Fails only if the kit has no wall or no roof. An unknown name is reported, and the kit's first wall
/// or roof is used in its place.
fn resolve_materials(
    spec: &LayeredSpec,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Materials, Reported> {
    let wall_key = spec.get(|keys| &keys.wall);
    let wall = wall_key.find_or_first(&catalog.walls, "wall", spec.span, diagnostics);
    let upper_wall = spec.get(|keys| &keys.upper_wall).spanned();
    let upper_wall = upper_wall.and_then(|name| catalog.walls.find(name, "wall", diagnostics));
    let roof_key = spec.get(|keys| &keys.roof);
    let roof = roof_key
        .find_or_first(&catalog.roofs, "roof", spec.span, diagnostics)
        .ok_or(Reported)?;

    // Each roof has its own colours, so the colour of an unknown roof cannot be judged.
    let is_roof_known = match roof_key {
        Field::Unset => true,
        Field::Bad => false,
        Field::Set(name) => catalog.roofs.contains(&name.value),
    };
    let colors = &catalog.roofs[roof].colors;
    let mut color = None;
    if is_roof_known && let Some(name) = spec.get(|keys| &keys.color).spanned() {
        let what = format!("colour of {}", catalog.roofs.name(roof));
        color = colors.find(name, &what, diagnostics);
    }
    Ok(Materials {
        wall: wall.ok_or(Reported)?,
        upper_wall,
        roof,
        roof_color: colors[color.unwrap_or(0)],
    })
}
