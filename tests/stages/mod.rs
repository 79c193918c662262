//! The pictures of a story: its stages in previews, in the shipped JSON and in the exports.

mod bridges;
mod exports;
mod growth;
mod kits;
mod previews;
mod random_project;
mod random_seasons;
mod random_stages;
mod ruins;
