//! The keys of an interior's TOML file.

use composer::SharedKeys;
use serde::Deserialize;
use world::{Key, List, Plan};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct InteriorSpec {
    #[serde(rename = "...")]
    pub shared: SharedKeys,
    pub(crate) plan: Key<Plan>,
    pub(crate) layout: Key<String>,
    pub(crate) wall: Key<String>,
    pub(crate) floor: Key<String>,
    pub(crate) rug: Key<String>,
    pub(crate) instances: List<String>,
    pub(crate) up: Key<String>,
    pub(crate) down: Key<String>,
    pub(crate) lift: List<String>,
}
