//! Resolving the keys of a round tower. What a building leaves out comes from its kind of tower.

use kit::{Cap, Catalog, Ramp, RoofId, TOWER_WIDTHS, Tower, TowerSize, TrimPlace};
use reader::Field;
use source::{Code, Diagnostics, Reported, Span, Spanned};

use super::layered::{LayeredSpec, number_within};
use super::openings::{FrontWall, check_door_style, resolve_doors};
use super::parts::{Front, check_window_trims, resolve_trims, resolve_window_bays};
use crate::placed::bays::Bays;
use crate::placed::design::{Design, Form, Materials, PlacedTrim, RoundTower};
use crate::placed::tower::base_size;
use crate::spec::building::{BuildingSpec, ROOF_ROWS, STOREYS};

/// Each key is resolved before any failure is passed on, so that all their errors are reported.
pub(super) fn tower_design(
    spec: &LayeredSpec,
    name: &Spanned<String>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Design, Reported> {
    for span in square_key_spans(spec.own()) {
        spec.error(span, TOWER_IS_ROUND, diagnostics);
    }
    let kind = catalog.towers.find(name, "tower", diagnostics);
    let kind = kind.ok_or(Reported)?;
    let tower = &catalog.towers[kind];
    let size = resolve_size(spec, tower, diagnostics);
    let materials = resolve_materials(spec, tower, catalog, diagnostics);
    if size.is_err() {
        check_door_style(spec, catalog, diagnostics);
    }
    let size = size?;
    warn_of_roof_keys(spec.own(), tower, diagnostics);

    let wall = FrontWall::Tower {
        width: size.width,
        door: tower.door,
    };
    let doors = resolve_doors(spec, &wall, catalog, diagnostics);
    let known_doors = doors.as_deref().unwrap_or(&[]);
    let front = Front::without_shop_windows(size.width, size.storeys, known_doors, Bays::NONE);
    let windows = resolve_window_bays(spec, size.width, diagnostics);
    let mut trims = resolve_trims(spec, &front, catalog, diagnostics);
    trims.retain(|trim| check_place(spec, trim, tower, catalog, diagnostics).is_ok());

    let mut form = Form::Unknown;
    if let Ok(materials) = materials {
        let round = RoundTower {
            kind,
            size,
            materials,
            windows,
            trims: trims.iter().map(|trim| trim.value).collect(),
        };
        let windows = round.windows(front.doors, catalog);
        let has_window = |bay| windows.iter().any(|window| window.bays.start == bay);
        check_window_trims(spec, &trims, has_window, catalog, diagnostics);
        form = Form::Tower(round);
    }
    Ok(Design {
        size: base_size(size.width),
        doors: doors?,
        passage: Bays::NONE,
        wings: Vec::new(),
        floor: None,
        form,
        ruin: None,
    })
}

/// The message for a key such as `wings` on a building that has a `tower`.
pub(super) const TOWER_IS_ROUND: &str = "a `tower` is round, and this key is for square buildings";

/// The spans of the keys that a tower has no use for.
pub(super) fn square_key_spans(keys: &BuildingSpec) -> Vec<Span> {
    let shared = [
        keys.tower.span(),
        keys.width.span(),
        keys.storeys.span(),
        keys.wall.span(),
        keys.roof.span(),
        keys.color.span(),
        keys.roof_rows.span(),
        keys.windows.span(),
        keys.trims.span(),
    ];
    let footprint = [keys.depth.span(), keys.ridge.span()].into_iter().flatten();
    let all = keys.composing_key_spans().chain(footprint);
    all.filter(|span| !shared.contains(&Some(*span))).collect()
}

fn resolve_size(
    spec: &LayeredSpec,
    tower: &Tower,
    diagnostics: &mut Diagnostics,
) -> Result<TowerSize, Reported> {
    let width = spec.get(|keys| &keys.width);
    let width = number_within(width, "width", TOWER_WIDTHS, tower.width, diagnostics);
    let storeys = spec.get(|keys| &keys.storeys);
    let storeys = number_within(storeys, "storeys", STOREYS, tower.storeys, diagnostics);
    let key = spec.get(|keys| &keys.roof_rows);
    let roof_rows = number_within(key, "roof_rows", ROOF_ROWS, 1, diagnostics)?;
    Ok(TowerSize {
        width: width?,
        storeys: storeys?,
        roof_rows: key.get().and(Some(roof_rows)),
    })
}

/// Fails only if the kit has no wall or no roof.
fn resolve_materials(
    spec: &LayeredSpec,
    tower: &Tower,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Materials, Reported> {
    let wall = match (spec.get(|keys| &keys.wall), tower.wall) {
        (Field::Unset, Some(wall)) => Some(wall),
        (key, _) => key.find_or_first(&catalog.walls, "wall", spec.span, diagnostics),
    };
    let roof = match (spec.get(|keys| &keys.roof), tower.roof) {
        (Field::Unset, Some(roof)) => Some(roof),
        (key, _) => key.find_or_first(&catalog.roofs, "roof", spec.span, diagnostics),
    };
    let roof = roof.ok_or(Reported)?;
    Ok(Materials {
        roof_color: resolve_color(spec, tower, roof, catalog, diagnostics),
        wall: wall.ok_or(Reported)?,
        upper_wall: None,
        roof,
    })
}

/// A round roof comes in any ramp, since the tower chose the roof and the spec may not know which.
fn resolve_color(
    spec: &LayeredSpec,
    tower: &Tower,
    roof: RoofId,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Ramp {
    let usual = tower.usual_color(roof, &catalog.roofs[roof]);
    if !catalog.roofs[roof].takes_color() {
        if let Some(span) = spec.own().color.span() {
            let message = format!("{} comes in one colour only", catalog.roofs.name(roof));
            spec.error(span, message, diagnostics);
        }
        return usual;
    }
    let name = spec.get(|keys| &keys.color).spanned();
    let named = name.and_then(|name| catalog.ramps.find(name, "colour", diagnostics));
    named.map_or(usual, |ramp| catalog.ramps[ramp])
}

fn warn_of_roof_keys(own: &BuildingSpec, tower: &Tower, diagnostics: &mut Diagnostics) {
    if tower.cap != Cap::Battlement {
        return;
    }
    let spans = [own.roof.span(), own.color.span(), own.roof_rows.span()];
    for span in spans.into_iter().flatten() {
        let message = "this tower has a battlement and no roof, so this key has no effect";
        diagnostics.warning(Code::NoEffect, span, message);
    }
}

/// Reports a trim that goes on a part which the tower lacks.
fn check_place(
    spec: &LayeredSpec,
    placed: &Spanned<PlacedTrim>,
    tower: &Tower,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let part = match catalog.trims[placed.value.trim].place {
        TrimPlace::Ridge => "a ridge",
        TrimPlace::Slope if tower.cap == Cap::Battlement || tower.has_lantern => "a wide roof",
        _ => return Ok(()),
    };
    let name = catalog.trims.name(placed.value.trim);
    let message = format!("this {name} stands on {part}, and this tower has none");
    Err(spec.error(placed.span, message, diagnostics))
}
