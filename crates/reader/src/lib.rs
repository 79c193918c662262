//! Reads TOML into specs: plain structs of [`Field`]s, each of which knows where it was written.
//!
//! `toml` parses the text, and this crate hands its tree to serde. So one run finds every error of a
//! file, each with its span and worded for people who are not programmers.
//!
//! A spec follows two conventions. A field that is renamed to `"..."` takes the keys that its struct
//! does not know; serde's `flatten` would lose their spans. An `Option` is `None` where the file says
//! `false`.

mod cells;
mod deserializer;
mod error;
mod field;
mod list;
mod node;
mod plan;
mod read;
mod schema;
mod syntax;
mod table;
mod texts;

pub use cells::Cells;
pub use field::Field;
pub use list::{Items, List};
pub use node::MisplacedKeys;
pub use plan::Plan;
pub use read::{read, read_part, read_with_help, salvage_bool};
pub use table::Table;
pub use texts::{TextOr, Texts};
