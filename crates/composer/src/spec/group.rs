//! The keys of a *group*: some of a map's entries that share an offset and a condition, so that they
//! move, appear and disappear together.

use reader::{Field, List, Table};
use runtime::Cell;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::shared::{EntitySpec, PropSpec, WarpSpec, ZoneSpec};

/// What the groups of towns and of interiors both have.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct GroupKeys {
    /// [x, y], which is added to every cell in it.
    pub(crate) at: Field<Cell>,
    /// A condition. All in it is there only while that holds.
    pub(crate) when: Field<String>,
    /// Named cells, which are there whatever the `when`.
    pub(crate) spots: Field<Table<Cell>>,
    /// Trees, fences, furniture and the like.
    pub(crate) props: List<PropSpec>,
    /// Cells that leave the map.
    pub(crate) warps: List<WarpSpec>,
    /// People, chests and triggers, for the game to draw.
    pub(crate) entities: List<EntitySpec>,
    /// Named areas, for the game.
    pub(crate) zones: List<ZoneSpec>,
}

/// The spec of a group in one kind of map: a town or an interior.
pub trait GroupSpec: Sized {
    fn keys(&self) -> &GroupKeys;

    /// The groups within it.
    fn groups(&self) -> &List<Self>;

    /// Whether it has entries in a list that only this kind of map has.
    fn has_own_entries(&self) -> bool;

    /// Whether it holds anything but spots.
    fn has_entries(&self) -> bool {
        let keys = self.keys();
        keys.props.has_items()
            || keys.warps.has_items()
            || keys.entities.has_items()
            || keys.zones.has_items()
            || self.groups().has_items()
            || self.has_own_entries()
    }
}
