//! Resolving the keys of a square building that has a battlement.

use kit::{Catalog, TrimPlace};
use source::{Code, Diagnostics, Spanned};

use super::layered::LayeredSpec;
use crate::placed::design::{Composition, PlacedTrim};
use crate::spec::building::RoofShape;

/// The fewest `roof_rows` that leave room for a roof inside the parapet.
const INNER_ROOF_ROWS: i32 = 3;

pub(super) fn has_battlement(spec: &LayeredSpec) -> bool {
    spec.get(|keys| &keys.roof_shape).get() == Some(&RoofShape::Battlement)
}

/// Whether a pitched roof stands inside the parapet: the spec must give its `roof` or its `color`, and
/// room for it. `is_roof_used` is whether the building has other roofs, such as those of its wings.
pub(super) fn resolve_inner_roof(
    spec: &LayeredSpec,
    roof_rows: i32,
    is_roof_used: bool,
    diagnostics: &mut Diagnostics,
) -> bool {
    if !has_battlement(spec) {
        return false;
    }
    if roof_rows >= INNER_ROOF_ROWS {
        return !spec.get(|keys| &keys.roof).is_unset() || !spec.get(|keys| &keys.color).is_unset();
    }
    let own = [spec.own().roof.span(), spec.own().color.span()];
    for span in own.into_iter().flatten() {
        if !is_roof_used {
            let message = format!(
                "a roof inside a battlement needs `roof_rows` of {INNER_ROOF_ROWS} or more, so this key has no effect"
            );
            diagnostics.warning(Code::NoEffect, span, message);
        }
    }
    false
}

/// Reports each trim of a slope, such as a dormer, on a battlement that has no roof inside it.
pub(super) fn check_slope_trims(
    spec: &LayeredSpec,
    composition: &Composition,
    trims: &[Spanned<PlacedTrim>],
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if composition.roof_shape != RoofShape::Battlement || composition.has_inner_roof {
        return;
    }
    for placed in trims {
        if catalog.trims[placed.value.trim].place == TrimPlace::Slope {
            let name = catalog.trims.name(placed.value.trim);
            let message = format!(
                "this {name} needs a roof inside the battlement: give a `roof`, and `roof_rows` of {INNER_ROOF_ROWS} or more"
            );
            spec.error(placed.span, message, diagnostics);
        }
    }
}
