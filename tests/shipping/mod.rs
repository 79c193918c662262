//! What a ship writes, and what it leaves alone.

mod cache;
mod depfiles;
mod escaping;
mod exports;
mod failures;
mod from_memory;
mod links_and_permissions;
mod other_projects;
mod output_folder;
mod previews;
mod projects;
mod redrawing;
mod rescues;
mod roofs;
mod runtime_crate;
mod seasons;
