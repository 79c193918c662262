//! A kit's files as they are read. A field's doc comment is its description in the schema.

pub(crate) mod building;
pub(crate) mod field;
pub(crate) mod foliage;
pub(crate) mod interior;
pub(crate) mod kit;
pub(crate) mod palette_file;
pub(crate) mod people;
pub(crate) mod picture;
pub(crate) mod prop;
pub(crate) mod seasonal;
pub(crate) mod snow;
pub(crate) mod terrain;
pub(crate) mod tower;
