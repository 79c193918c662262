//! Entities with a look.

mod drawing;
mod looks;
mod parts;
mod projects;
mod sheets;
mod shipping;
