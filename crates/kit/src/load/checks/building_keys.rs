//! Warnings for the keys of walls, roofs and trims that have no effect.

use crate::catalog::building::TrimPlace;
use crate::load::chain::merged::MAX_LENGTH;
use crate::load::resolver::reporter::Reporter;
use crate::spec::building::{RoofSpec, TrimSpec, WallSpec};
use crate::spec::field::span_unless;

pub(crate) fn check_wall_keys(spec: &WallSpec, reporter: &mut Reporter) {
    if spec.slice.is_unset() {
        return;
    }
    let keys = [
        ("west", spec.west.span()),
        ("east", spec.east.span()),
        ("beam", spec.beam.span()),
        ("band", spec.band.span()),
        ("plinth", spec.plinth.span()),
    ];
    reporter.no_effect_all(&keys, "a wall with a `slice` is one picture");
}

pub(crate) fn check_roof_keys(spec: &RoofSpec, reporter: &mut Reporter) {
    if spec.slice.is_unset() {
        let why = "a roof without a `slice` is hipped by rule";
        reporter.no_effect("hipped", spec.hipped.span(), why);
        if !spec.ridge.is_unset() {
            let keys = [
                ("sides", spec.sides.span()),
                ("stagger", span_unless(&spec.stagger, 0)),
                ("fascia", spec.fascia.span()),
            ];
            reporter.no_effect_all(
                &keys,
                "a roof with a `ridge` is a thatch, with no courses or boards",
            );
        }
        return;
    }
    let keys = [
        ("sides", spec.sides.span()),
        ("lip", spec.lip.span()),
        ("ridge", spec.ridge.span()),
        ("stagger", span_unless(&spec.stagger, 0)),
        ("fascia", spec.fascia.span()),
    ];
    reporter.no_effect_all(&keys, "a roof with a `slice` is one picture");
}

pub(crate) fn check_trim_keys(spec: &TrimSpec, place: TrimPlace, reporter: &mut Reporter) {
    if spec.tint.is_unset() {
        let why = "there is no `tint` to say what it follows";
        reporter.no_effect("paint", spec.paint.span(), why);
    }
    if !matches!(place, TrimPlace::Ridge | TrimPlace::Slope) {
        let why = "only a trim of the roof moves to a gable";
        reporter.no_effect("on_gable", spec.on_gable.span(), why);
    }
    if place == TrimPlace::Window {
        let why = "a trim at a window is as wide as that window";
        reporter.no_effect("bays", span_unless(&spec.bays, 1), why);
    }
    if let Some(y) = spec.y.spanned()
        && y.value.abs() > MAX_LENGTH
    {
        reporter.warn(
            y.span,
            format!("`y` is held to {MAX_LENGTH} pixels either way"),
        );
    }
    let allowed = 0..=MAX_LENGTH;
    if let Some(drop) = spec.drop.spanned()
        && !(allowed.contains(&drop.value.x) && allowed.contains(&drop.value.y))
    {
        let message =
            format!("shadows fall right and down, so `drop` is held from 0 to {MAX_LENGTH}");
        reporter.warn(drop.span, message);
    }
}
