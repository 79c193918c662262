//! Looking up the names in links: maps, instances, spots and keys. A name that is not found is the
//! error `unknown-destination`.

mod instances;
mod keys;
mod places;
mod table;
mod unresolved;

pub(crate) use keys::{KeyPlace, find_keys};
pub(crate) use places::find_place;
pub(crate) use table::{Names, floors_of};
pub(crate) use unresolved::Unresolved;
