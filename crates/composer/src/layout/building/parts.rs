//! What a building has in its bays: wings, windows and trims.
//!
//! A *wing* is a gabled block that stands out from the front. A *trim* is an ornament of the kit, such
//! as a chimney or a sign.

use kit::{Catalog, TrimPlace};
use source::{Diagnostics, Reported, Spanned};

use super::layered::{LayeredSpec, number_within};
use crate::placed::bays::Bays;
use crate::placed::design::{Block, PlacedDoor, PlacedTrim};
use crate::spec::building::{WIDTHS, WING_DEPTHS, WingSpec};

const DEFAULT_WING_WIDTH: i32 = 3;

/// The ground storey's wall, with the openings that a trim must not cover.
pub(super) struct Front {
    width: i32,
    storeys: i32,
    pub doors: Bays,
    passage: Bays,
    pub shop_windows: Bays,
}

impl Front {
    pub(super) fn without_shop_windows(
        width: i32,
        storeys: i32,
        doors: &[PlacedDoor],
        passage: Bays,
    ) -> Self {
        let mut front = Self {
            width,
            storeys,
            doors: Bays::NONE,
            passage,
            shop_windows: Bays::NONE,
        };
        for door in doors {
            front.doors |= Bays::in_range(door.bays());
        }
        front
    }

    /// Resolves `shop_windows`, leaving out the bays that cannot have one.
    pub(super) fn new(
        spec: &LayeredSpec,
        width: i32,
        storeys: i32,
        doors: &[PlacedDoor],
        passage: Bays,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut front = Self::without_shop_windows(width, storeys, doors, passage);
        for written in spec.get(|keys| &keys.shop_windows).entries() {
            let Ok(bay) = check_bay(spec, *written, width, diagnostics) else {
                continue;
            };
            match front.opening(bay) {
                Some(opening) if !front.shop_windows.has(bay) => {
                    spec.error(
                        written.span,
                        format!("bay {bay} has {opening}"),
                        diagnostics,
                    );
                }
                _ => front.shop_windows |= Bays::of(bay),
            }
        }
        front
    }

    /// How a message names the opening in a bay.
    fn opening(&self, bay: i32) -> Option<&'static str> {
        if self.doors.has(bay) {
            Some("the door")
        } else if self.passage.has(bay) {
            Some("the passage")
        } else if self.shop_windows.has(bay) {
            Some("a shop window")
        } else {
            None
        }
    }
}

/// The wings, from west to east.
pub(super) fn resolve_wings(
    spec: &LayeredSpec,
    width: i32,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Block>, Reported> {
    let list = spec.get(|keys| &keys.wings);
    let mut is_complete = !list.has_gaps();
    let mut wings = Vec::new();
    for wing in list.entries() {
        match resolve_wing(spec, wing, width, diagnostics) {
            Ok(block) => wings.push(wing.with(block)),
            Err(Reported) => is_complete = false,
        }
    }
    if !is_complete {
        return Err(Reported);
    }
    wings.sort_by_key(|wing| wing.value.first_bay);
    for (west, east) in wings.iter().zip(wings.iter().skip(1)) {
        let bay = east.value.first_bay;
        if west.value.has(bay) {
            return Err(spec.error(east.span, format!("two wings share bay {bay}"), diagnostics));
        }
    }
    Ok(wings.into_iter().map(|wing| wing.value).collect())
}

fn resolve_wing(
    spec: &LayeredSpec,
    wing: &Spanned<WingSpec>,
    building_width: i32,
    diagnostics: &mut Diagnostics,
) -> Result<Block, Reported> {
    let keys = &wing.value;
    let bay = keys.bay.required("bay", wing.span, diagnostics);
    let width = number_within(
        &keys.width,
        "width",
        WIDTHS,
        DEFAULT_WING_WIDTH,
        diagnostics,
    );
    let depth = number_within(&keys.depth, "depth", WING_DEPTHS, 1, diagnostics);
    let block = Block {
        first_bay: bay.ok_or(Reported)?.value,
        width: width?,
        depth: depth?,
    };
    if block.first_bay < 0 || block.last_bay() >= building_width {
        let message = format!("this wing must lie within bays 0 to {}", building_width - 1);
        return Err(spec.error(wing.span, message, diagnostics));
    }
    Ok(block)
}

/// The bays that `windows` lists. `None` if there is no such list.
pub(super) fn resolve_window_bays(
    spec: &LayeredSpec,
    width: i32,
    diagnostics: &mut Diagnostics,
) -> Option<Bays> {
    let list = spec.get(|keys| &keys.windows).get()?;
    let mut windows = Bays::NONE;
    for written in list.iter() {
        if let Some(written) = written.spanned()
            && let Ok(bay) = check_bay(spec, *written, width, diagnostics)
        {
            windows |= Bays::of(bay);
        }
    }
    Some(windows)
}

/// The trims that have no error.
pub(super) fn resolve_trims(
    spec: &LayeredSpec,
    front: &Front,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Vec<Spanned<PlacedTrim>> {
    let mut trims = Vec::new();
    for text in spec.get(|keys| &keys.trims).entries() {
        if let Ok(trim) = resolve_trim(spec, text, front, catalog, diagnostics) {
            trims.push(text.with(trim));
        }
    }
    trims
}

fn resolve_trim(
    spec: &LayeredSpec,
    text: &Spanned<String>,
    front: &Front,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<PlacedTrim, Reported> {
    let Some((name, bay)) = parse_trim(&text.value) else {
        let message = "a trim is written NAME@BAY, as in \"chimney@3\"";
        return Err(spec.error(text.span, message, diagnostics));
    };
    let id = catalog
        .trims
        .find(&text.with(name.to_owned()), "trim", diagnostics)
        .ok_or(Reported)?;
    check_bay(spec, text.with(bay), front.width, diagnostics)?;
    let trim = &catalog.trims[id];
    let name = catalog.trims.name(id);
    if bay + trim.bays > front.width {
        let message = format!(
            "this {name} spans {} bays, and would pass the end of the wall",
            trim.bays
        );
        return Err(spec.error(text.span, message, diagnostics));
    }
    let is_on_ground = match trim.place {
        TrimPlace::Top => front.storeys == 1,
        place => matches!(place, TrimPlace::Wall | TrimPlace::Climber),
    };
    if is_on_ground {
        for covered in bay..bay + trim.bays {
            if let Some(opening) = front.opening(covered) {
                let message = format!("this {name} would cover {opening} in bay {covered}");
                return Err(spec.error(text.span, message, diagnostics));
            }
        }
    }
    Ok(PlacedTrim { trim: id, bay })
}

/// Reports each window trim that is placed in a bay with no window.
pub(super) fn check_window_trims(
    spec: &LayeredSpec,
    trims: &[Spanned<PlacedTrim>],
    has_window: impl Fn(i32) -> bool,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for placed in trims {
        let PlacedTrim { trim, bay } = placed.value;
        if catalog.trims[trim].place == TrimPlace::Window && !has_window(bay) {
            let name = catalog.trims.name(trim);
            let message = format!("there is no window in bay {bay} for this {name}");
            spec.error(placed.span, message, diagnostics);
        }
    }
}

/// The two halves of `NAME@BAY`.
fn parse_trim(text: &str) -> Option<(&str, i32)> {
    let (name, bay) = text.split_once('@')?;
    Some((name, bay.trim().parse().ok()?))
}

/// Reports a bay that a building of `width` does not have.
fn check_bay(
    spec: &LayeredSpec,
    bay: Spanned<i32>,
    width: i32,
    diagnostics: &mut Diagnostics,
) -> Result<i32, Reported> {
    if (0..width).contains(&bay.value) {
        return Ok(bay.value);
    }
    let message = format!("a building {width} wide has bays 0 to {}", width - 1);
    Err(spec.error(bay.span, message, diagnostics))
}
