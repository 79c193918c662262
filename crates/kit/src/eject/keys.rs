//! A TOML table that is written key by key.

use serde::Serialize;
use toml::{Table, Value};

/// The keys of a kit or of one piece, in the order in which they were set.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Keys(Table);

impl Keys {
    /// Sets a key, unless `value` is `None`, which TOML cannot represent.
    pub(super) fn set(&mut self, key: &str, value: impl Serialize) {
        if let Ok(value) = Value::try_from(value) {
            self.0.insert(key.to_owned(), value);
        }
    }

    /// Sets a key that is `false` by default.
    pub(super) fn set_flag(&mut self, key: &str, is_on: bool) {
        if is_on {
            self.set(key, true);
        }
    }

    /// Sets a key to a table, unless that is empty.
    pub(super) fn set_table(&mut self, key: &str, table: Self) {
        if !table.is_empty() {
            self.set(key, table);
        }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.values()
    }

    /// The keys whose values are tables.
    pub(super) fn tables(&self) -> impl Iterator<Item = (&str, &Table)> {
        self.0
            .iter()
            .filter_map(|(key, value)| Some((&**key, value.as_table()?)))
    }

    pub(super) fn entry(&self, table: &str, name: &str) -> Option<&Value> {
        self.0.get(table)?.get(name)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn to_toml(&self) -> String {
        self.0.to_string()
    }
}
