//! The JSON of a game: what forge has shipped, or a test's model of that.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::json::{list, text};
use crate::support::sandbox::Sandbox;

pub(crate) struct Shipped {
    pub manifest: Value,
    pub maps: BTreeMap<String, Value>,
}

impl Shipped {
    /// Reads a project's output folder.
    pub(crate) fn read(project: &Sandbox) -> Self {
        Self::from_files(|path| project.json(&format!("out/{path}")))
    }

    /// `file` gives the JSON at a path in the output.
    pub(crate) fn from_files(file: impl Fn(&str) -> Value) -> Self {
        let manifest = file("manifest.json");
        let mut maps = BTreeMap::new();
        for name in list(&manifest["maps"]).iter().map(text) {
            maps.insert(name.to_owned(), file(&format!("maps/{name}.json")));
        }
        Self { manifest, maps }
    }
}

/// The items of a list that is left out when it is empty.
pub(crate) fn items(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { list(value) }
}

/// The fields of a table that is left out when it is empty.
pub(crate) fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Whether a map is a test's model of one from Tiled. Those do not ship.
pub(crate) fn is_imported(map: &Value) -> bool {
    map["imported"] == true
}
