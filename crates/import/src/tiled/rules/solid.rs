//! The key `solid` of the `[tiled]` table: which layers, objects and tiles block a walker.

use reader::List;
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Reported, Span, fold};

use super::name_rule::{NameRule, PrefixedRule, parse_list};
use super::wildcard::Wildcard;
use crate::tiled::parse::Property;

/// The layer that is solid if `solid` has no entry.
const DEFAULT_LAYER: &str = "collision";

/// What an entry names.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Layer,
    ObjectClass,
    TileProperty,
}

/// The entries of `solid`. Each `is_solid_` method tries every entry of its prefix, even after a match, so
/// that all that match are marked as used and get no warning.
pub(crate) struct SolidRules(Vec<PrefixedRule<Prefix>>);

impl SolidRules {
    pub(super) fn new(
        list: &List<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let form = "`layer:NAME`, `object:TYPE` or `tile:PROPERTY`";
        let mut rules = parse_list(list, split_entry, form, diagnostics)?;
        if rules.is_empty() {
            rules.push(PrefixedRule {
                prefix: Prefix::Layer,
                name: NameRule::new(Wildcard::literal(DEFAULT_LAYER), None),
            });
        }
        Ok(Self(rules))
    }

    fn with_prefix(&self, prefix: Prefix) -> impl Iterator<Item = &NameRule> {
        let rules = self.0.iter().filter(move |rule| rule.prefix == prefix);
        rules.map(|rule| &rule.name)
    }

    /// Whether the layer `name` is solid. Letter case is ignored, unless one of the map's `layer_names` is
    /// spelled exactly as an entry is: that entry then matches only its exact spelling.
    pub(crate) fn is_solid_layer(&self, name: &str, layer_names: &FxHashSet<&str>) -> bool {
        let mut is_solid = false;
        for rule in self.with_prefix(Prefix::Layer) {
            let means_another = rule
                .pattern
                .as_literal()
                .is_some_and(|exact| exact != name && layer_names.contains(exact));
            if !means_another {
                is_solid |= rule.apply(name);
            }
        }
        is_solid
    }

    /// Whether the objects of a class are solid.
    pub(crate) fn is_solid_class(&self, class: &str) -> bool {
        let mut is_solid = false;
        for rule in self.with_prefix(Prefix::ObjectClass) {
            is_solid |= rule.apply(class);
        }
        is_solid
    }

    /// Whether a tile with these properties is solid: one of them is named by an entry, and is true.
    pub(crate) fn is_solid_tile(&self, properties: &[&Property]) -> bool {
        let mut is_solid = false;
        for rule in self.with_prefix(Prefix::TileProperty) {
            for property in rule.pattern.select(properties) {
                rule.mark_used();
                is_solid |= property.is_true();
            }
        }
        is_solid
    }

    pub(crate) fn names_a_layer(&self) -> bool {
        self.with_prefix(Prefix::Layer).next().is_some()
    }

    /// Whether a property of this name could make a tile solid.
    pub(crate) fn reads_property(&self, name: &str) -> bool {
        self.with_prefix(Prefix::TileProperty)
            .any(|rule| rule.pattern.matches(name))
    }

    pub(crate) fn are_all_used(&self) -> bool {
        self.0.iter().all(|rule| rule.name.is_used())
    }

    /// Warns of each entry that has matched nothing. The warning for [`DEFAULT_LAYER`], which is in no file,
    /// points at `table`, the span of the `[tiled]` table.
    pub(crate) fn report_unused(&self, table: Span, diagnostics: &mut Diagnostics) {
        for PrefixedRule { name: rule, .. } in &self.0 {
            if rule.span.is_some() {
                rule.report_if_unused(diagnostics);
            } else if !rule.is_used() {
                let message = format!(
                    "no map has a layer named `{DEFAULT_LAYER}`, so nothing in them is solid"
                );
                diagnostics
                    .warning(Code::NoEffect, table, message)
                    .help("say what blocks a walker with `solid`");
            }
        }
    }
}

fn split_entry(text: &str) -> Option<(Prefix, &str)> {
    let (word, name) = text.split_once(':')?;
    let prefix = match &*fold(word) {
        "layer" => Prefix::Layer,
        "object" => Prefix::ObjectClass,
        "tile" => Prefix::TileProperty,
        _ => return None,
    };
    Some((prefix, name))
}
