//! What the tests share: a project in a temporary folder, and ways to look at what forge made of
//! it.

pub(crate) mod aseprite;
pub(crate) mod codes;
pub(crate) mod corpus;
pub(crate) mod files;
pub(crate) mod json;
pub(crate) mod kits;
pub(crate) mod layout;
pub(crate) mod manual;
pub(crate) mod night;
pub(crate) mod people;
pub(crate) mod picture;
pub(crate) mod random;
pub(crate) mod redraw;
pub(crate) mod run;
pub(crate) mod sandbox;
pub(crate) mod seasons;
pub(crate) mod soundness;
pub(crate) mod stage;
