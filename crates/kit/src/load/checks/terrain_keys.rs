//! Warnings for the keys of a terrain that have no effect.

use crate::catalog::terrain::Overlay;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::border::BorderRule;
use crate::sheet::layout::SheetLayout;
use crate::spec::field::span_unless;
use crate::spec::terrain::TerrainSpec;

/// `model` is the terrain that this one's `like` key names, or `spec` itself if it has no such key.
pub(crate) fn check_terrain_keys(spec: &TerrainSpec, model: &TerrainSpec, reporter: &mut Reporter) {
    check_border_keys(spec, reporter);
    check_depth_keys(spec, reporter);
    check_overlay_keys(spec, model, reporter);
    if !spec.like.is_unset() {
        check_like_keys(spec, model, reporter);
    }
}

/// The `edge` that is drawn, if any.
fn border_rule(spec: &TerrainSpec) -> Option<BorderRule> {
    if spec.has_picture() && spec.layout() == SheetLayout::Plain {
        spec.edge.get().copied()
    } else {
        None
    }
}

fn check_border_keys(spec: &TerrainSpec, reporter: &mut Reporter) {
    let is_plain = spec.layout() == SheetLayout::Plain;
    if !spec.has_picture() {
        reporter.no_effect("edge", spec.edge.span(), "this terrain has no picture");
    } else if !is_plain {
        reporter.no_effect(
            "edge",
            spec.edge.span(),
            "a `layout` brings its own borders",
        );
    }
    let rule = border_rule(spec);
    if !rule.is_some_and(BorderRule::has_body) {
        let why = "it is the water inside an `edge` that is a `bank` or a `coast`";
        reporter.no_effect("body", spec.body.span(), why);
        let why = "only an `edge` that is a `bank` or a `coast` has surf";
        reporter.no_effect("beach", spec.beach.span(), why);
    }
    if rule != Some(BorderRule::Quay) {
        let why = "it is the wall of an `edge = \"quay\"`";
        reporter.no_effect("face", spec.face.span(), why);
    }
    if !rule.is_some_and(BorderRule::has_rim) {
        let why = "it is the ramp of an `edge` that is a `bank`, `coast`, `kerb` or `quay`";
        reporter.no_effect("rim", spec.rim.span(), why);
    }
    if is_plain {
        let why = "without a `layout`, the terrain's own picture is its texture";
        reporter.no_effect("texture", spec.texture.span(), why);
    }
    if is_plain || !spec.layout().stays_in_own_cells() {
        let why = "it is checked only on a sheet that draws the terrain's own cells";
        reporter.no_effect("shore", spec.shore.span(), why);
    }
}

fn check_depth_keys(spec: &TerrainSpec, reporter: &mut Reporter) {
    if spec.deep.is_unset() && spec.shallows.is_unset() {
        let why = "it says where `deep` and `shallows` are drawn";
        reporter.no_effect("shelf", spec.shelf.span(), why);
    }
    if spec.beach.is_unset() || !border_rule(spec).is_some_and(BorderRule::has_body) {
        let why = "they lie along a `beach`, and this terrain has none";
        reporter.no_effect("shallows", spec.shallows.span(), why);
    }
}

fn check_overlay_keys(spec: &TerrainSpec, model: &TerrainSpec, reporter: &mut Reporter) {
    let overlay = model.overlay.get();
    if overlay != Some(&Overlay::Ledge) {
        let why = "only an `overlay = \"ledge\"` is jumped";
        reporter.no_effect("jump", spec.jump.span(), why);
    }
    let fittings = [
        ("fitting", spec.fitting.span()),
        ("fitting_across", spec.fitting_across.span()),
    ];
    if overlay != Some(&Overlay::Bridge) {
        let why = "only an `overlay = \"bridge\"`, or a terrain that is `like` one, is built";
        reporter.no_effect("structure", spec.structure.span(), why);
    } else if !spec.structure.is_unset() {
        reporter.no_effect_all(&fittings, "its `structure` draws this terrain");
    }
    if overlay.is_none() {
        reporter.no_effect_all(&fittings, "only an `overlay` is drawn with fittings");
        return;
    }
    let keys = [
        ("pixels", spec.art.pixels.span()),
        ("image", spec.art.image.span()),
        ("from", spec.art.from.span()),
        ("priority", span_unless(&spec.priority, 0)),
        ("deep", spec.deep.span()),
        ("liquid", span_unless(&spec.liquid, false)),
    ];
    let why = "an `overlay` lies on other terrain, and is drawn with its `fitting`";
    reporter.no_effect_all(&keys, why);
}

fn check_like_keys(spec: &TerrainSpec, model: &TerrainSpec, reporter: &mut Reporter) {
    let why = "it goes with the letter, which is that of the terrain that this is `like`";
    reporter.no_effect("yields", span_unless(&spec.yields, false), why);
    if spec.overlay.get() != model.overlay.get() {
        reporter.no_effect("overlay", spec.overlay.span(), why);
    }
    if let Some(side) = model.jump_side() {
        reporter.no_effect("jump", span_unless(&spec.jump, side), why);
    }
    reporter.no_effect(
        "road",
        span_unless(&spec.road, model.road.unwrap_or(false)),
        why,
    );

    if spec.layout() == SheetLayout::Plain && border_rule(spec).is_none() {
        let priority = span_unless(&spec.priority, model.priority.unwrap_or(0));
        let why = "with no border of its own, this counts as the terrain that it is `like`";
        reporter.no_effect("priority", priority, why);
    }
}
