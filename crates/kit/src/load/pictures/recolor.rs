//! The keys that change a picture's colours: `lit`, `shade` and `swap`.

use reader::Table;
use source::Spanned;

use crate::load::resolver::KitResolver;
use crate::load::resolver::fallbacks::Fallbacks;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// The limit on `shade`, which is the greatest number of colours in a ramp.
const MAX_SHADE: i32 = Ramp::MAX_STOPS as i32;

/// A frame with `lit`, `shade` and `swap` applied, in that order.
pub(super) fn recolored(resolver: &mut KitResolver, mut frame: Sprite, keys: &Fallbacks) -> Sprite {
    if let Some(lit) = resolver.used.read(keys.get(|keys| &keys.lit)) {
        let pairs = ramp_pairs(resolver, lit, &frame);
        light_up(&mut frame, &pairs);
    }
    if let Some(shade) = resolver.used.read(keys.get(|keys| &keys.shade)) {
        darken(&mut frame, shade.value.clamp(-MAX_SHADE, MAX_SHADE));
    }
    if let Some(swap) = resolver.used.read(keys.get(|keys| &keys.swap)) {
        let pairs = ramp_pairs(resolver, swap, &frame);
        frame = frame.with_swapped_ramps(&pairs);
    }
    frame
}

/// Makes the pixels on the first ramp of each pair glow at night, in the colours of the second.
fn light_up(frame: &mut Sprite, pairs: &[(Ramp, Ramp)]) {
    for pixel in frame.values_mut() {
        let Some((from, to)) = pairs.iter().find(|(from, _)| *from == pixel.ink.ramp()) else {
            continue;
        };
        // A flame keeps its day colour. A pane lights up in another ramp, one stop brighter.
        pixel.lit = if from == to {
            pixel.ink
        } else {
            pixel.ink.on_ramp(*to).lightened(1)
        };
    }
}

fn darken(frame: &mut Sprite, stops: i32) {
    for pixel in frame.values_mut() {
        if pixel.ink.is_color() {
            *pixel = pixel.darkened(stops);
        }
    }
}

/// The entries of a `swap` or a `lit` table, as pairs of ramps. An entry is marked as used if
/// `frame` has a pixel on its first ramp.
fn ramp_pairs(
    resolver: &mut KitResolver,
    table: &Spanned<Table<String>>,
    frame: &Sprite,
) -> Vec<(Ramp, Ramp)> {
    // The built-in kit gets no warnings, so its pixels need not be searched.
    let gets_warnings = !resolver.chain.is_built_in(table.span.file);
    let mut pairs = Vec::new();
    for (name, partner) in &table.value.0 {
        let Ok(from) = resolver.colors.ramp(name, &mut resolver.reporter) else {
            continue;
        };
        if gets_warnings && frame.has_ramp(from) {
            resolver.used.mark(name.span);
        }
        if let Some(to) = resolver
            .colors
            .optional_ramp(partner, &mut resolver.reporter)
        {
            pairs.push((from, to));
        }
    }
    pairs
}
