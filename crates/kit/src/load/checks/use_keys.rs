//! Checking the keys that say how a prop is turned and used.

use crate::catalog::prop::Stand;
use crate::load::resolver::reporter::Reporter;
use crate::spec::field::span_unless;
use crate::spec::prop::PropSpec;

pub(crate) fn check_use_keys(spec: &PropSpec, reporter: &mut Reporter) {
    if let Some(span) = span_unless(&spec.stepped, false)
        && matches!(spec.stand(), Stand::Solid | Stand::Hung)
    {
        let message = "nobody can step on this prop; give it `stand = \"flat\"`";
        reporter.bad_spec(span, message);
    }
    if spec.stepped.unwrap_or(false) {
        let why = "a prop that is `stepped` on is never used";
        reporter.no_effect("fragile", span_unless(&spec.fragile, false), why);
    }
    if !spec.rampart.is_unset() {
        let why = "forge draws a castle wall by rule";
        reporter.no_effect("sink", span_unless(&spec.sink, 0), why);
    }
}

/// A fitting has no use for any of them.
pub(crate) fn warn_of_use_keys(fitting: &PropSpec, reporter: &mut Reporter) {
    let keys = [
        ("facing", fitting.facing.span()),
        ("doorway", span_unless(&fitting.doorway, false)),
        ("stepped", span_unless(&fitting.stepped, false)),
        ("fragile", span_unless(&fitting.fragile, false)),
        ("sink", span_unless(&fitting.sink, 0)),
    ];
    let why = "it is for props, and a fitting only draws a letter of a plan";
    reporter.no_effect_all(&keys, why);
}
