//! The key `ignore` of the `[tiled]` table: which warps forge does not check, and leaves to the game.

use reader::List;
use source::{Diagnostics, Reported, fold};
use world::Map;

use super::name_rule::{PrefixedRule, parse_list};

/// The entries of `ignore`, each written `MAP#ID`. An entry's prefix is its `MAP`, case-folded with [`fold`].
pub(crate) struct IgnoreRules(Vec<PrefixedRule<String>>);

impl IgnoreRules {
    pub(super) fn new(
        list: &List<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let form = "`MAP#ID`, with an object's id or name, or a layer's name";
        parse_list(list, split_entry, form, diagnostics).map(Self)
    }

    /// Whether an entry names a warp of `map` by any of the warp's `ids`. Every entry is tried, so that all
    /// that match are marked as used and get no warning.
    pub(crate) fn is_ignored(&self, map: &Map, ids: &[String]) -> bool {
        let mut is_ignored = false;
        for map_name in std::iter::once(&map.name).chain(&map.source.aliases) {
            let map_name = fold(map_name);
            for rule in self.0.iter().filter(|rule| rule.prefix == map_name) {
                for id in ids {
                    is_ignored |= rule.name.apply(id);
                }
            }
        }
        is_ignored
    }

    /// Warns of each entry that has matched nothing.
    pub(crate) fn report_unused(&self, diagnostics: &mut Diagnostics) {
        for rule in &self.0 {
            rule.name.report_if_unused(diagnostics);
        }
    }
}

fn split_entry(text: &str) -> Option<(String, &str)> {
    let (map, id) = text.rsplit_once('#')?;
    Some((fold(map).into_owned(), id))
}
