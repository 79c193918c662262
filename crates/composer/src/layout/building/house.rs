//! Resolving the keys of gables, jetties and terraces.

use source::{Code, Diagnostics, Span};

use super::layered::{LayeredSpec, number_within};
use crate::placed::design::{Composition, Design};
use crate::placed::gables::WIDEST_GABLE;
use crate::spec::building::{GABLES, RoofShape, WIDTHS};

pub(super) fn has_gables(spec: &LayeredSpec) -> bool {
    let shape = spec.get(|keys| &keys.roof_shape).get();
    matches!(shape, Some(RoofShape::FrontGable | RoofShape::Gambrel))
}

pub(super) fn is_terrace(spec: &LayeredSpec) -> bool {
    spec.get(|keys| &keys.terrace).unwrap_or(false)
}

/// How many gables face the viewer. A wrong number is reported, and the default used in its place.
pub(super) fn resolve_gables(spec: &LayeredSpec, width: i32, diagnostics: &mut Diagnostics) -> i32 {
    if !has_gables(spec) {
        return 0;
    }
    let default = (width + WIDEST_GABLE - 1) / WIDEST_GABLE;
    let key = spec.get(|keys| &keys.gables);
    let count = number_within(key, "gables", GABLES, default, diagnostics).unwrap_or(default);
    let [narrowest, _] = WIDTHS;
    if let Some(span) = key.span()
        && count * narrowest > width
    {
        let message = format!(
            "a gable needs {narrowest} bays, so a building {width} wide has room for {}",
            width / narrowest
        );
        spec.error(span, message, diagnostics);
        return default;
    }
    count
}

/// Warns of each of these keys that the building gives itself, and that has no effect.
pub(super) fn warn_of_ineffective_house_keys(
    spec: &LayeredSpec,
    design: &Design,
    composition: &Composition,
    diagnostics: &mut Diagnostics,
) {
    let own = spec.own();
    let mut warn = |span: Option<Span>, message: &str| {
        if let Some(span) = span {
            diagnostics.warning(Code::NoEffect, span, message);
        }
    };
    if composition.gables == 0 && !spec.get(|keys| &keys.roof_shape).is_bad() {
        let message = "only a `front-gable` or `gambrel` roof has gables to the front";
        warn(own.gables.span(), message);
    }
    if composition.storeys > 1 {
        return;
    }
    if own.jetty.unwrap_or(false) {
        let message = "a jetty goes between storeys, and this building has one";
        warn(own.jetty.span(), message);
    }
    if composition.gables == 0 && design.wings.is_empty() {
        let message = "this building has one storey and no gable, so no wall above that";
        warn(own.upper_wall.span(), message);
    }
}
