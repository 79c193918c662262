//! The names of all maps.

use std::cell::OnceCell;

use source::{Code, Diagnostics, Named, Span, nearest};
use typed_index_collections::{TiVec, ti_vec};
use world::{Destination, MapId, Maps, Warp};

use super::unresolved::Unresolved;
use crate::rules::Rules;

/// The maps and the rules, with what is needed to find a map by name.
pub(crate) struct Names<'a> {
    pub maps: &'a Maps<'a>,
    pub rules: &'a Rules,
    /// Each map's id, under its name and under each of its aliases.
    map_ids: Named<MapId>,
    /// For each interior, a cache that is filled when a link first names an instance that the interior
    /// does not define itself.
    pub(super) house_instances: TiVec<MapId, OnceCell<HouseInstances>>,
}

/// The instances of an interior and of every floor that its stairs and lifts lead to.
#[derive(Clone, Default)]
pub(super) struct HouseInstances {
    pub names: Named<()>,
    /// Whether an error may hide some of the instances.
    pub is_partial: bool,
}

/// The names of the floors that a stair or a lift leads to.
pub(crate) fn floors_of(warp: &Warp) -> Vec<&str> {
    match &warp.to.destination {
        Destination::Lift(floors) => floors.iter().map(|floor| floor.value.as_str()).collect(),
        Destination::Floor(floor) => vec![floor],
        Destination::Leave | Destination::Place(_) => Vec::new(),
    }
}

impl<'a> Names<'a> {
    pub(crate) fn new(maps: &'a Maps<'a>, rules: &'a Rules) -> Self {
        let mut map_ids = Named::default();
        for (id, map) in maps.iter_enumerated() {
            map_ids.add_exact(&map.name, id);
        }
        // Aliases are added after all the names, so that no alias hides another map's name.
        for (id, map) in maps.iter_enumerated() {
            for alias in &map.source.aliases {
                map_ids.add_exact(alias, id);
            }
        }
        Self {
            maps,
            rules,
            map_ids,
            house_instances: ti_vec![OnceCell::new(); maps.len()],
        }
    }

    pub(crate) fn map_id(&self, name: &str) -> Option<MapId> {
        self.map_ids.get(name).copied()
    }

    /// Whether `name`, a floor that a stair or a lift leads to, is neither a map nor an external. The
    /// error for such a floor is reported at the stair or lift.
    pub(crate) fn is_missing_floor(&self, name: &str) -> bool {
        self.map_id(name).is_none() && !self.rules.externals.contains(&format!("floor:{name}"))
    }

    /// Looks up the map `name`, and reports an error if there is none. `written` is the whole
    /// destination that contains the name, and `span` is where it is written.
    pub(crate) fn find_map(
        &self,
        name: &str,
        written: &str,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<MapId, Unresolved> {
        if let Some(map) = self.map_id(name) {
            return Ok(map);
        }
        let name = name.trim();
        let nearest_map = nearest(name, self.map_ids.similar(name));
        if let Some(draft_key) = self.rules.drafts.get(name) {
            let message = format!("`{name}` is a draft, so nothing may lead to it");
            diagnostics
                .error(Code::UnknownDestination, span, message)
                .also(*draft_key, "a draft by this key");
        } else if !self.rules.is_incomplete {
            let externals = &self.rules.externals;
            let help = match nearest_map.or_else(|| nearest(written, externals.similar(written))) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => {
                    "add the map, or list the destination under `external` in forge.toml if the \
                         game resolves it"
                        .to_owned()
                }
            };
            let message = format!("there is no map named `{name}`");
            diagnostics
                .error(Code::UnknownDestination, span, message)
                .help(help);
        }
        Err(Unresolved {
            likely_map: nearest_map.and_then(|name| self.map_id(name)),
        })
    }
}
