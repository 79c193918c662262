//! Values of a story, and reading shipped conditions against them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::json::{list, number, text};

#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    /// Each flag as 0 or 1, and each key's count. One that is missing is 0.
    pub values: BTreeMap<String, i32>,
    /// The ids of the things that have been used.
    pub used: BTreeSet<String>,
}

impl Stage {
    pub(crate) fn new_game(manifest: &Value) -> Self {
        let mut stage = Self::default();
        for (field, is_on) in [("flags", Value::from(true)), ("keys", Value::from("game"))] {
            for (name, start) in manifest[field].as_object().into_iter().flatten() {
                stage
                    .values
                    .insert(name.clone(), i32::from(*start == is_on));
            }
        }
        stage
    }

    pub(crate) fn value(&self, name: &str) -> i32 {
        self.values.get(name).copied().unwrap_or(0)
    }

    /// Whether a condition's tree holds, or is null.
    pub(crate) fn allows(&self, when: &Value) -> bool {
        let Some((operator, operand)) = when.as_object().and_then(|node| node.iter().next()) else {
            return true;
        };
        match operator.as_str() {
            "flag" => self.value(text(operand)) > 0,
            "at_least" => self.value(text(&operand[0])) >= number(&operand[1]),
            "used" => self.used.contains(text(operand)),
            "not" => !self.allows(operand),
            "all" => list(operand).iter().all(|part| self.allows(part)),
            "any" => list(operand).iter().any(|part| self.allows(part)),
            _ => panic!("{when} is no condition"),
        }
    }

    /// A shipped map with only what is there in this stage. Its objects keep their indices.
    pub(crate) fn of(&self, map: &Value) -> Value {
        let mut staged = map.clone();
        for field in ["patches", "lights", "changes", "entities"] {
            if let Some(Value::Array(items)) = staged.get_mut(field) {
                items.retain(|item| self.allows(&item["when"]));
            }
        }
        for object in staged["objects"].as_array_mut().unwrap() {
            if !self.allows(&object["when"]) {
                object["cells"] = Value::Array(Vec::new());
            }
        }
        let windows = staged["windows"].as_array_mut().unwrap();
        windows.retain(|cell| self.allows(&map["objects"][number(&cell[3]) as usize]["when"]));
        staged
    }
}
