//! A season's rules for crowns: checking them, and choosing the one for a prop.

use reader::{Field, List};
use source::{Diagnostics, Name, Span, Spanned};

use crate::art::prop::PropArt;
use crate::catalog::ids::PropId;
use crate::catalog::prop::{Prop, Stand};
use crate::load::chain::entry::LazyEntries;
use crate::load::chain::merged::{Chain, Entries};
use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::foliage::leaves::{Leaves, is_green};
use crate::patterns::foliage::rule::Foliage;
use crate::pixels::hex::parse_hex;
use crate::pixels::ink::Ramp;
use crate::spec::foliage::FoliageSpec;
use crate::spec::kit::RampSpec;
use crate::spec::prop::PropSpec;

const FALLEN_COUNTS: [i32; 2] = [0, 64];
/// The most ramps in a `turn` or a `blossom`, each of which makes a variant.
const MAX_RAMPS: usize = 16;

type Props<'a> = LazyEntries<'a, PropSpec, PropId>;

/// The entries of `foliage`, from all the files of a season. Outside a season there are none.
pub(crate) struct FoliageRules<'a>(Vec<Spanned<&'a FoliageSpec>>);

impl<'a> FoliageRules<'a> {
    pub(super) fn merge(chain: &'a Chain, diagnostics: &mut Diagnostics) -> Self {
        if !chain.applies_rules() {
            return Self(Vec::new());
        }
        let rules = Self::in_order(chain, diagnostics);
        Self(rules.into_iter().map(|(_, rule)| rule).collect())
    }

    /// Each rule with its name. A later one wins over an earlier.
    pub(crate) fn in_order(
        chain: &'a Chain,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(Name, Spanned<&'a FoliageSpec>)> {
        let rules = chain.season_table("rule", |spec| &spec.foliage, diagnostics);
        let mut rules: Vec<_> = rules
            .iter()
            .map(|(name, rule)| (name.clone(), *rule))
            .collect();
        // One that replaces a built-in rule has that rule's place, but must win over the others.
        rules.sort_by_key(|(_, rule)| !chain.is_built_in(rule.span.file));
        rules
    }

    /// Changes a prop's art by the last rule that names it, or else, if it is a tree, by the last that names no
    /// prop. `piece` is its span among `props`, and `ramps` are the kit's own.
    pub(super) fn apply(
        &self,
        resolver: &mut KitResolver,
        piece: Span,
        (prop, art): (&Prop, &mut PropArt),
        props: &Props,
        ramps: &Entries<RampSpec>,
    ) {
        let (colors, tile) = (&resolver.colors, resolver.chain.tile());
        let is_piece = |name: &&Spanned<String>| {
            let named = props.get(&name.value);
            named.is_some_and(|named| named.span == piece)
        };
        let last_first = self.0.iter().rev().map(|rule| rule.value);
        for spec in last_first.clone() {
            let Some(name) = spec.props.entries().find(is_piece) else {
                continue;
            };
            let rule = resolve_rule(spec, ramps, colors, tile);
            if !rule.leaves.mask(art.variants[0].first_frame()).is_empty() {
                rule.apply(art);
            } else if !rule.changes_nothing() {
                let why = if spec.leaves.is_unset() {
                    "nothing of it is green, so name the ramps of its `leaves`"
                } else {
                    "it has no colour of the ramps in `leaves`"
                };
                let message = format!("this has no effect on `{}`: {why}", name.value.trim());
                resolver.reporter.warn(name.span, message);
            }
            return;
        }
        if prop.stand != Stand::Solid || prop.joins {
            return;
        }
        for spec in last_first.filter(|spec| spec.props.is_unset()) {
            let rule = resolve_rule(spec, ramps, colors, tile);
            if rule.leaves.is_tree(art.variants[0].first_frame()) {
                rule.apply(art);
                return;
            }
        }
    }

    /// Reports what is wrong in the project's own rules. Gives the spans of the props that those name, which
    /// must be made at once for their warnings.
    pub(super) fn check(
        &self,
        props: &Props,
        colors: &Colors,
        reporter: &mut Reporter,
    ) -> Vec<Span> {
        let chain = reporter.chain;
        for span in chain.spans_outside_seasons(|spec| spec.foliage.span()) {
            let why = "it belongs in a file under `seasons/`";
            reporter.no_effect("foliage", Some(span), why);
        }
        let mut named = Vec::new();
        for rule in &self.0 {
            if chain.is_built_in(rule.span.file) {
                continue;
            }
            check_rule(rule.value, colors, reporter);
            for name in rule.value.props.entries() {
                let prop = props.find(name, "prop", reporter.diagnostics);
                named.extend(prop.map(|prop| props[prop].span));
            }
        }
        named
    }
}

fn check_rule(spec: &FoliageSpec, colors: &Colors, reporter: &mut Reporter) {
    for names in [&spec.leaves, &spec.turn, &spec.blossom] {
        for name in names.entries() {
            colors.ramps.find(name, "ramp", reporter.diagnostics);
        }
    }
    for (key, names) in [("turn", &spec.turn), ("blossom", &spec.blossom)] {
        if let Some(extra) = names.entries().nth(MAX_RAMPS) {
            reporter.bad_spec(extra.span, format!("`{key}` has at most {MAX_RAMPS} ramps"));
        }
    }
    for (key, names) in [("props", &spec.props), ("leaves", &spec.leaves)] {
        if let Field::Set(list) = names
            && list.value.is_empty()
        {
            let message = format!("this rule has no effect: `{key}` is empty");
            reporter.warn(list.span, message);
        }
    }
    let fallen = reporter.within(&spec.fallen, "fallen", FALLEN_COUNTS, 0);
    if fallen.is_ok() && !spec.turn.has_items() && !spec.blossom.has_items() {
        let why = "the rule has no `turn` and no `blossom`";
        reporter.no_effect("fallen", spec.fallen.span(), why);
    }
}

/// Leaves out what is wrong, which [`check_rule`] reports once for all props.
fn resolve_rule<'a>(
    spec: &FoliageSpec,
    summer: &Entries<RampSpec>,
    colors: &'a Colors,
    tile: i32,
) -> Foliage<'a> {
    let ramps = |names: &List<String>, most: usize| -> Vec<Ramp> {
        let names = names.entries().take(most);
        names
            .filter_map(|name| colors.ramps.get(&name.value).copied())
            .collect()
    };
    let [least, most] = FALLEN_COUNTS;
    Foliage {
        leaves: if spec.leaves.is_unset() {
            green_leaves(summer, colors)
        } else {
            Leaves::Ramps(ramps(&spec.leaves, usize::MAX))
        },
        turn: ramps(&spec.turn, MAX_RAMPS),
        blossom: ramps(&spec.blossom, MAX_RAMPS),
        fallen: spec.fallen.unwrap_or(0).clamp(least, most),
        tile,
    }
}

/// A ramp is green if its middle stop is so in the kit itself, whatever the season makes of it.
fn green_leaves<'a>(summer: &Entries<RampSpec>, colors: &'a Colors) -> Leaves<'a> {
    let in_summer = |name: &str| {
        let stops = summer.get(name)?.value;
        parse_hex(stops.get(stops.len() / 2)?.get()?)
    };
    let ramps = colors.ramps.iter().map(|(name, ramp)| {
        let middle = in_summer(name).unwrap_or(colors.palette.color(ramp.stop(2)).day);
        (*ramp, is_green(middle))
    });
    Leaves::Green {
        ramps: ramps.collect(),
        palette: &colors.palette,
    }
}
