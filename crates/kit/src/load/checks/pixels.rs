//! Warnings for what a picture has and its piece cannot show.

use reader::Field;
use source::Span;

use crate::load::chain::merged::Chain;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::Animation;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// Warns if a piece that cannot glow at night has glowing pixels. `why` starts the message.
pub(crate) fn warn_of_glow<'s>(
    sprites: impl IntoIterator<Item = &'s Sprite>,
    piece: Span,
    why: &str,
    reporter: &mut Reporter,
) {
    if any_pixel(sprites, piece, reporter.chain, |pixel| {
        pixel.lit != Ink::CLEAR
    }) {
        let message = format!(
            "{why}, so what `lit`, `lit_image` or a layer named `lit` gives it does not show"
        );
        reporter.warn(piece, message);
    }
}

/// Warns if a piece that has no `texture` has pixels that are placeholders for one.
pub(crate) fn warn_of_texture_pixels<'s>(
    sprites: impl IntoIterator<Item = &'s Sprite>,
    piece: Span,
    reporter: &mut Reporter,
) {
    if any_pixel(sprites, piece, reporter.chain, |pixel| {
        pixel.ink.is_texture()
    }) {
        let message = "this has pixels of \"texture\", which are clear but in a terrain's sheet with a `texture`";
        reporter.warn(piece, message);
    }
}

/// Warns if no pixel is on `ramp`, which the `paint` key names as the ramp to recolour.
pub(crate) fn warn_of_unused_paint<'s>(
    sprites: impl IntoIterator<Item = &'s Sprite>,
    paint: &Field<String>,
    ramp: Ramp,
    reporter: &mut Reporter,
) {
    if let Some(span) = paint.span()
        && !any_pixel(sprites, span, reporter.chain, |pixel| {
            pixel.ink.ramp() == ramp
        })
    {
        reporter.no_effect(
            "paint",
            Some(span),
            "the picture has no colour of that ramp",
        );
    }
}

/// Warns if a piece that cannot be animated has frames that differ.
pub(crate) fn warn_of_lost_frames(animation: &Animation, piece: Span, reporter: &mut Reporter) {
    let first = animation.first_frame();
    if animation.frames[1..].iter().any(|frame| frame != first) {
        let message = format!(
            "this cannot move, so only the first of its {} frames shows; choose with `frame`",
            animation.frames.len()
        );
        reporter.warn(piece, message);
    }
}

/// Whether any pixel is `wanted`. Always false for a piece of the built-in kit, which gets no warnings.
fn any_pixel<'s>(
    sprites: impl IntoIterator<Item = &'s Sprite>,
    piece: Span,
    chain: &Chain,
    wanted: impl Fn(&Pixel) -> bool,
) -> bool {
    if chain.is_built_in(piece.file) {
        return false;
    }
    let mut sprites = sprites.into_iter();
    sprites.any(|sprite| sprite.values().iter().any(&wanted))
}
