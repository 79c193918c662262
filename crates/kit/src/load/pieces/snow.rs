//! Resolving a season's `[snow]`, and a piece's own `snow`.

use reader::{Field, List};
use rustc_hash::FxHashMap;
use source::Reported;

use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::foliage::leaves::Leaves;
use crate::patterns::snow::rule::Snow;
use crate::pixels::ink::{Ink, Ramp};
use crate::spec::snow::SnowSpec;

/// The least and the greatest depth, in pixels of a 16-pixel tile.
const DEPTHS: [i32; 2] = [0, 256];
const DEFAULT_DEPTH: i32 = 3;

/// Each key holds until a later file of the season gives it. `None` if there is no snow.
pub(super) fn resolve_snow(resolver: &mut KitResolver) -> Result<Option<Snow>, Reported> {
    let KitResolver {
        chain,
        reporter,
        colors,
        ..
    } = resolver;
    for span in chain.spans_outside_seasons(|spec| spec.snow.span()) {
        reporter.no_effect("snow", Some(span), "it belongs in a file under `seasons/`");
    }
    let given = chain.season_rule("snow", |spec| &spec.snow, reporter.diagnostics);
    let Some(latest) = given.first() else {
        return Ok(None);
    };
    let tables: Vec<&SnowSpec> = given.iter().map(|table| &table.value).collect();
    let depth = Field::first(&tables, |spec| &spec.depth);
    let depth = reporter.within(depth, "depth", DEPTHS, DEFAULT_DEPTH)?;
    let mut ramps = |key: fn(&SnowSpec) -> &List<String>| {
        let names = Field::first(&tables, key).entries();
        let found = names.filter_map(|name| colors.ramp(name, reporter).ok());
        found.collect()
    };
    let evergreen = ramps(|spec| &spec.evergreen);
    let ledges = ramps(|spec| &spec.ledges);
    let clear = ramps(|spec| &spec.clear);
    let icicles = Field::first(&tables, |spec| &spec.icicles).spanned();
    let icicles = icicles.and_then(|key| colors.ramp(&key.with(key.value.clone()?), reporter).ok());
    let ramp = Field::first(&tables, |spec| &spec.ramp);
    let snow = Snow {
        ramp: colors.required_ramp(ramp, "ramp", latest.span, reporter)?,
        icicles,
        depth,
        leaves: leaves(evergreen, colors),
        ledges,
        clear,
        tile: chain.tile(),
    };
    Ok((depth > 0).then_some(snow))
}

/// The stops of the `evergreen` ramps. If there are any, so is each green that is on no ramp.
fn leaves(evergreen: Vec<Ramp>, colors: &Colors) -> FxHashMap<Ink, i32> {
    if evergreen.is_empty() {
        return FxHashMap::default();
    }
    let ramps = colors.ramps.values();
    let leaves = Leaves::Green {
        ramps: ramps
            .map(|ramp| (*ramp, evergreen.contains(ramp)))
            .collect(),
        palette: &colors.palette,
    };
    let stops = evergreen.iter().flat_map(|ramp| ramp.inks());
    let inks = stops.chain(colors.palette.inks());
    inks.filter_map(|ink| Some((ink, leaves.brightness(ink)?)))
        .collect()
}

/// A piece's own depth, which is 0 if it refuses snow.
pub(super) fn resolve_depth(
    key: &Field<Option<i32>>,
    reporter: &mut Reporter,
) -> Result<Option<i32>, Reported> {
    let Some(given) = key.spanned() else {
        return Ok(None);
    };
    let depth = Field::new(given.with(given.value.unwrap_or(0)));
    reporter.within(&depth, "snow", DEPTHS, 0).map(Some)
}
