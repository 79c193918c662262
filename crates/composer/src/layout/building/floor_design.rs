//! The keys that give a building a floor: `stair` for a walked roof, and `cutaway` for a room.

use kit::{Catalog, TrimPlace};
use reader::Field;
use source::{Code, Diagnostics, Reported, Span, Spanned};

use super::house::has_gables;
use super::layered::LayeredSpec;
use crate::placed::design::{Design, PlacedTrim, STOREY_ROWS};
use crate::placed::floor::{BACK_WALL_ROWS, FloorDesign, LANDING_ROWS, RoofDesign, RoomDesign};
use crate::spec::building::{Ridge, RoofShape, StairSide};

/// How many rows there are to walk on, at least, unless `roof_rows` is given.
const DEFAULT_FLOOR_ROWS: i32 = 3;

/// The fewest `roof_rows` that a building gets by default, so that its floor is worth walking on.
pub(super) fn least_default_roof_rows(spec: &LayeredSpec) -> i32 {
    if cutaway_span(spec).is_some() {
        let storeys = spec.get(|keys| &keys.storeys).unwrap_or(1).clamp(1, 2);
        least_top(spec) + BACK_WALL_ROWS + DEFAULT_FLOOR_ROWS + 1 - STOREY_ROWS * storeys
    } else if stair(spec).is_some() {
        DEFAULT_FLOOR_ROWS
    } else {
        0
    }
}

/// Where `cutaway = true` is written, if the building has that.
pub(super) fn cutaway_span(spec: &LayeredSpec) -> Option<Span> {
    let key = spec.get(|keys| &keys.cutaway).spanned()?;
    key.value.then_some(key.span)
}

/// The highest row that a room's back wall can be in. A gable's roof does not hide all of the top row.
fn least_top(spec: &LayeredSpec) -> i32 {
    let is_ridge_walked = spec.get(|keys| &keys.ridge).get() == Some(&Ridge::Walk)
        && spec.get(|keys| &keys.depth).is_unset();
    i32::from(has_gables(spec) || is_ridge_walked)
}

fn stair(spec: &LayeredSpec) -> Option<Spanned<StairSide>> {
    let key = spec.get(|keys| &keys.stair).spanned()?;
    Some(key.with(key.value?))
}

/// `design` is the building without its floor. It fails if an error leaves unknown which cells are walked on.
pub(super) fn resolve_floor(
    spec: &LayeredSpec,
    design: &Design,
    storeys: i32,
    trims: &[Spanned<PlacedTrim>],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Option<FloorDesign>, Reported> {
    if spec.get(|keys| &keys.stair).is_bad() || spec.get(|keys| &keys.cutaway).is_bad() {
        return Err(Reported);
    }
    let cutaway = cutaway_span(spec);
    if cutaway.is_none() {
        let own = spec.own();
        for span in [own.floor.span(), own.wallpaper.span()]
            .into_iter()
            .flatten()
        {
            let message = "this key is for the room of a `cutaway`, so it has no effect";
            diagnostics.warning(Code::NoEffect, span, message);
        }
    }
    let floor = match (stair(spec), cutaway) {
        (None, None) => return Ok(None),
        (Some(stair), Some(_)) => {
            let message =
                "a `cutaway` cannot have a `stair`: its room and its roof share their cells";
            return Err(spec.error(stair.span, message, diagnostics));
        }
        (Some(stair), None) => {
            check_one_block(spec, design, "a `stair`", diagnostics)?;
            check_roof_is_clear(spec, trims, catalog, diagnostics);
            let rows = design.size.y - STOREY_ROWS * storeys;
            FloorDesign::Roof(resolve_roof(spec, stair, rows, diagnostics)?)
        }
        (None, Some(span)) => {
            check_one_block(spec, design, "`cutaway`", diagnostics)?;
            FloorDesign::Room(resolve_room(spec, design, span, catalog, diagnostics)?)
        }
    };
    Ok(Some(floor))
}

/// Wings and a passage would need the cells of the floor for themselves.
fn check_one_block(
    spec: &LayeredSpec,
    design: &Design,
    key: &str,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let mut outcome = Ok(());
    let has_passage = design
        .main_block()
        .bays()
        .any(|bay| design.passage.has(bay));
    for (is_there, span, what) in [
        (
            !design.wings.is_empty(),
            spec.get(|keys| &keys.wings).span(),
            "`wings`",
        ),
        (
            has_passage,
            spec.get(|keys| &keys.passage_bays).span(),
            "a `passage`",
        ),
    ] {
        if is_there && let Some(span) = span {
            let message = format!("a building with {key} cannot have {what}");
            outcome = Err(spec.error(span, message, diagnostics));
        }
    }
    outcome
}

/// A trim blocks no cell, so on a walked roof it would be walked through.
fn check_roof_is_clear(
    spec: &LayeredSpec,
    trims: &[Spanned<PlacedTrim>],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for placed in trims {
        let trim = placed.value.trim;
        if matches!(
            catalog.trims[trim].place,
            TrimPlace::Ridge | TrimPlace::Slope
        ) {
            let name = catalog.trims.name(trim);
            let message =
                format!("a roof with a `stair` is walked on, so it takes `props` and no {name}");
            spec.error(placed.span, message, diagnostics);
        }
    }
}

fn resolve_roof(
    spec: &LayeredSpec,
    stair: Spanned<StairSide>,
    rows: i32,
    diagnostics: &mut Diagnostics,
) -> Result<RoofDesign, Reported> {
    let shape = spec.get(|keys| &keys.roof_shape);
    if shape.is_bad() {
        return Err(Reported);
    }
    if shape.get() != Some(&RoofShape::Flat) {
        let message = "a `stair` leads onto the roof, so it needs `roof_shape = \"flat\"`";
        return Err(spec.error(stair.span, message, diagnostics));
    }
    if let Some(span) = spec.get(|keys| &keys.depth).span() {
        let message = "a roof with a `stair` is part of the footprint, so there can be no `depth`";
        return Err(spec.error(span, message, diagnostics));
    }
    if rows < LANDING_ROWS {
        let span = spec
            .get(|keys| &keys.roof_rows)
            .span()
            .unwrap_or(stair.span);
        let message = format!("a roof with a `stair` needs {LANDING_ROWS} `roof_rows` or more");
        return Err(spec.error(span, message, diagnostics));
    }
    if let Some(span) = spec.own().ridge.span() {
        let message =
            "the top row of a roof with a `stair` is walked on, so this key has no effect";
        diagnostics.warning(Code::NoEffect, span, message);
    }
    Ok(RoofDesign {
        rows,
        stair: stair.value,
    })
}

fn resolve_room(
    spec: &LayeredSpec,
    design: &Design,
    span: Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<RoomDesign, Reported> {
    let floor_key = spec.get(|keys| &keys.floor);
    let floor = floor_key.find_or_first(&catalog.floors, "floor", span, diagnostics);
    let paper_key = spec.get(|keys| &keys.wallpaper);
    let wallpaper = paper_key.find_or_first(&catalog.wallpapers, "wallpaper", span, diagnostics);

    let top = match spec.get(|keys| &keys.depth) {
        Field::Bad => return Err(Reported),
        Field::Set(depth) => design.size.y - depth.value.clamp(0, design.size.y),
        Field::Unset => 0,
    };
    let room = RoomDesign {
        top: top.max(least_top(spec)),
        floor: floor.ok_or(Reported)?,
        wallpaper: wallpaper.ok_or(Reported)?,
    };
    let lacking = 1 - room.cells(design.size).h;
    if lacking > 0 {
        let key = match spec.get(|keys| &keys.depth) {
            Field::Unset => "roof_rows",
            _ => "depth",
        };
        let message =
            format!("the walls of this `cutaway` leave it no floor: add {lacking} to its `{key}`");
        return Err(spec.error(span, message, diagnostics));
    }
    Ok(room)
}
