//! How the types of specs look in a JSON Schema. Each schema is inlined wherever it is used, and not
//! referred to with `$ref`.

use std::borrow::Cow;

use runtime::Cell;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::cells::Cells;
use crate::field::Field;
use crate::list::Items;
use crate::plan::Plan;
use crate::table::Table;
use crate::texts::{TextOr, Texts};

/// The two methods of `JsonSchema` that are the same for every type in this file.
macro_rules! written_inline {
    () => {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            std::any::type_name::<Self>().into()
        }
    };
}

impl<T: JsonSchema> JsonSchema for Field<T> {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl<T: JsonSchema> JsonSchema for Items<T> {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<Vec<T>>()
    }
}

impl<T: JsonSchema> JsonSchema for Table<T> {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}

impl JsonSchema for Cells {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<Cell>();
        let many = generator.subschema_for::<Vec<Cell>>();
        json_schema!({ "anyOf": [one, many] })
    }
}

impl JsonSchema for Plan {
    written_inline!();

    fn json_schema(_generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

impl JsonSchema for Texts {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Vec<String>>()] })
    }
}

impl<T: JsonSchema> JsonSchema for TextOr<T> {
    written_inline!();

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<T>()] })
    }
}
