//! Warnings about props and fittings: keys that have no effect, and pictures that do not show.

use runtime::Size;
use source::Spanned;

use crate::art::prop::{PropArt, Shadow};
use crate::catalog::prop::Stand;
use crate::catalog::roles::FittingRole;
use crate::load::checks::pixels::{
    warn_of_glow, warn_of_lost_frames, warn_of_texture_pixels, warn_of_unused_paint,
};
use crate::load::checks::sheets::check_visible;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::spec::field::span_unless;
use crate::spec::prop::PropSpec;

/// The checks that apply to both props and fittings.
pub(crate) fn check_shared_keys(entry: Spanned<&PropSpec>, art: &PropArt, reporter: &mut Reporter) {
    let spec = entry.value;
    let is_walked = !matches!(spec.stand(), Stand::Solid | Stand::Hung);
    let why = "`stand` says otherwise, and decides";
    reporter.no_effect("walk", span_unless(&spec.walk, is_walked), why);
    warn_of_texture_pixels(frames_of(art), entry.span, reporter);
    if let Some(ramp) = art.paint {
        warn_of_unused_paint(frames_of(art), &spec.paint, ramp, reporter);
    }
}

pub(crate) fn check_prop(entry: Spanned<&PropSpec>, art: &PropArt, reporter: &mut Reporter) {
    let spec = entry.value;
    let stand = spec.stand();
    let has_sheet = art.layout != SheetLayout::Plain;
    if stand != Stand::Solid {
        let why = "only a solid prop has a letter";
        reporter.no_effect("fence", span_unless(&spec.fence, false), why);
    }
    if stand == Stand::Flat || art.rampart.is_some() {
        check_no_depth(spec, art, reporter);
    }
    if has_sheet && !art.grove.is_empty() {
        let why = "a prop with a `layout` is drawn from its own sheet";
        reporter.no_effect("grove", spec.grove.span(), why);
    }
    if !has_sheet && !art.grove.is_empty() {
        let why = "the props of its `grove` are drawn in its place";
        let pictures = [
            ("open", spec.open.span()),
            ("on", spec.on_picture().map(|picture| picture.span)),
        ];
        reporter.no_effect_all(&pictures, why);
    }
    if stand == Stand::Flat {
        let why = "a flat prop is part of the ground, which does not glow";
        warn_of_glow(frames_of(art), entry.span, why, reporter);
    }
    // A prop with a `grove` is drawn with the props listed there, so its own picture may be clear.
    if stand == Stand::Solid && (has_sheet || art.grove.is_empty()) {
        let why = "this prop blocks the way";
        check_visible(&art.variants, art.layout, entry.span, why, reporter);
        // An `open` picture may be clear, since a lock then no longer blocks the way.
        if let Some(on) = spec.on_picture() {
            check_visible(&art.on, art.layout, on.span, why, reporter);
        }
    }
}

fn frames_of(art: &PropArt) -> impl Iterator<Item = &Sprite> {
    art.all_variants().flat_map(|variant| &variant.frames)
}

/// What a fitting is drawn for. It has at least one of the two uses.
#[derive(Clone, Copy)]
pub(crate) struct FittingUse {
    /// What forge itself uses the fitting for, which follows from the fitting's name.
    pub(crate) role: Option<FittingRole>,
    /// Whether a terrain's `overlay` is drawn with it.
    pub(crate) is_overlay: bool,
}

/// How a fitting is drawn, which decides the keys that count for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    /// Cell by cell, joining neighbouring cells of the same fitting, in the room's accent colour.
    LaidInColor,
    /// Like `LaidInColor`, but in the fitting's own colours.
    Laid,
    /// On a wall, with a shadow of forge's choosing.
    Hung,
    /// Its first picture, as it is.
    Bare,
    /// Like `Bare`, but it may name the ramp of its clothes as `paint`, as the built-in walker does.
    Walker,
}

impl FittingUse {
    fn placement(self) -> Placement {
        use FittingRole::*;
        match self.role {
            Some(Rug | Mat) => Placement::LaidInColor,
            Some(Sill | SillAcross | Bridge | BridgeAcross) | None => Placement::Laid,
            Some(Window | NarrowWindow | Sunbeam | StairUp | StairDown | Lift | Opening) => {
                Placement::Hung
            }
            Some(Backdrop | Pit | WallWalk | RaisedPortcullis | Boards | Debris) => Placement::Bare,
            Some(Walker) => Placement::Walker,
        }
    }

    /// Whether a player must see the fitting in order to tell where they can go.
    fn must_be_visible(self) -> bool {
        use FittingRole::*;
        self.is_overlay || matches!(self.role, Some(StairUp | StairDown | Lift | Opening | Pit))
    }
}

pub(crate) fn check_fitting(
    entry: Spanned<&PropSpec>,
    art: &PropArt,
    usage: FittingUse,
    reporter: &mut Reporter,
) {
    let spec = entry.value;
    check_prop_only_keys(spec, reporter);
    check_no_depth(spec, art, reporter);
    let why = "a fitting glows only as a deck that is walked under";
    warn_of_glow(frames_of(art), entry.span, why, reporter);

    let placement = usage.placement();
    if matches!(placement, Placement::Bare | Placement::Laid) {
        reporter.no_effect("paint", spec.paint.span(), "this fitting takes no colour");
    }
    if !matches!(placement, Placement::Laid | Placement::LaidInColor) {
        check_placing_keys(spec, reporter);
    }
    if matches!(placement, Placement::Bare | Placement::Walker) {
        warn_of_lost_frames(&art.variants[0], entry.span, reporter);
        if art.variants.len() > 1 {
            // The variants may be borrowed.
            let span = spec.art.variants.span().unwrap_or(entry.span);
            reporter.no_effect("variants", Some(span), "this fitting has one picture");
        }
    }
    if usage.must_be_visible() {
        let why = "this fitting shows where one may go";
        check_visible(&art.variants, art.layout, entry.span, why, reporter);
    }
}

/// Warns of the keys that only a prop uses, and no fitting.
fn check_prop_only_keys(spec: &PropSpec, reporter: &mut Reporter) {
    let why = "it is for props, and a fitting only draws a letter of a plan";
    let keys = [
        ("fence", span_unless(&spec.fence, false)),
        ("gateway", span_unless(&spec.gateway, false)),
        ("counter", span_unless(&spec.counter, false)),
        ("light", span_unless(&spec.light, 0)),
        ("ground", spec.ground.span()),
        ("rampart", spec.rampart.span()),
        ("open", spec.open.span()),
        ("on", spec.on.span()),
    ];
    reporter.no_effect_all(&keys, why);
    if spec.grove.entries().next().is_some() {
        reporter.no_effect("grove", spec.grove.span(), why);
    }
}

/// Warns of the keys that a fitting uses only if it is laid cell by cell.
fn check_placing_keys(spec: &PropSpec, reporter: &mut Reporter) {
    let why = "forge places and shades this fitting by itself";
    let keys = [
        ("footprint", span_unless(&spec.footprint, Size::new(1, 1))),
        ("layout", span_unless(&spec.layout, SheetLayout::Plain)),
        ("stand", span_unless(&spec.stand, Stand::Solid)),
        (
            "shadow",
            span_unless(&spec.shadow, Shadow::default_for(spec.stand())),
        ),
    ];
    reporter.no_effect_all(&keys, why);
    if spec.stand.is_unset() {
        reporter.no_effect("walk", span_unless(&spec.walk, false), why);
    }
}

/// What lies flat is covered or not, and has no depth of snow.
fn check_no_depth(spec: &PropSpec, art: &PropArt, reporter: &mut Reporter) {
    if art.snow_depth == Some(0) {
        return;
    }
    reporter.no_effect(
        "snow",
        spec.snow.span(),
        "what is seen from above can only refuse snow, with `false`",
    );
}
