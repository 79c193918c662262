//! What every map of a project is laid out with.

use kit::Catalog;
use world::Story;

use crate::layout::building::styles::Styles;

/// The kit's catalog, and the project's story and styles of building.
#[derive(Clone, Copy)]
pub struct LayoutContext<'a> {
    pub catalog: &'a Catalog,
    pub story: &'a Story,
    pub styles: &'a Styles<'a>,
}
