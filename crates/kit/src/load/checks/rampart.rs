//! The keys that a castle wall cannot have, since code draws it.

use source::Spanned;

use crate::art::prop::PropArt;
use crate::catalog::prop::Stand;
use crate::load::checks::pixels::warn_of_lost_frames;
use crate::load::resolver::reporter::Reporter;
use crate::spec::field::span_unless;
use crate::spec::prop::PropSpec;

pub(crate) fn check_rampart(entry: Spanned<&PropSpec>, art: &PropArt, reporter: &mut Reporter) {
    if art.rampart.is_none() {
        return;
    }
    let spec = entry.value;
    let keys = [
        (
            "footprint",
            span_unless(&spec.footprint, runtime::Size::new(1, 1)),
        ),
        ("stand", span_unless(&spec.stand, Stand::Solid)),
        ("walk", span_unless(&spec.walk, false)),
        ("solid", spec.solid.span()),
        ("layout", spec.layout.span()),
        ("gateway", span_unless(&spec.gateway, false)),
        ("grove", spec.grove.span()),
        ("shadow", spec.shadow.span()),
        ("paint", spec.paint.span()),
        ("open", spec.open.span()),
        ("on", spec.on_picture().map(|picture| picture.span)),
    ];
    for (key, span) in keys {
        if let Some(span) = span {
            let message = format!(
                "a `rampart` is one solid cell that is drawn by rule, so it takes no `{key}`"
            );
            reporter.bad_spec(span, message);
        }
    }
    warn_of_lost_frames(&art.variants[0], entry.span, reporter);
    if art.variants.len() > 1 {
        let span = spec.art.variants.span().unwrap_or(entry.span);
        reporter.no_effect("variants", Some(span), "a `rampart` has one paving");
    }
}
