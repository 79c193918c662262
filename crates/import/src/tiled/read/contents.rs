//! What is gathered while a map's layers are read.

use runtime::Rect;
use source::{Span, Spanned};
use typed_index_collections::TiVec;
use world::{EntryId, Section};

use super::area::Area;
use super::markers::{SpotMarker, WarpMarker, WarpMarkerId};
use super::unread::{UnreadFeature, UnreadFeatures};

/// What is solid, what may be a warp, and what has a name. Cells have Tiled's own
/// coordinates, which in an infinite map do not start at its top left corner.
#[derive(Default)]
pub(super) struct MapContents {
    pub solids: Vec<Spanned<Area>>,
    /// Where tiles have collision shapes, but are not solid by the user's rules.
    pub open_collision_shapes: Vec<Spanned<Area>>,
    pub warp_markers: TiVec<WarpMarkerId, WarpMarker<Area>>,
    pub named_objects: Vec<SpotMarker>,
    pub named_layers: Vec<SpotMarker>,
    /// The bounds of all the tiles in chunks, which is how an infinite map holds them.
    pub chunk_bounds: Option<Rect>,
    /// Whether any object has custom properties.
    pub has_object_properties: bool,
    /// The features of Tiled that the map uses and forge ignores, each of which gets a warning.
    pub unread: UnreadFeatures,
    entry_count: usize,
}

impl MapContents {
    /// A new `EntryId` for the object or the layer at `span`. Ids are numbered in the order of reading.
    pub(super) fn next_entry(&mut self, span: Span) -> Spanned<EntryId> {
        let entry = EntryId::item(span.file, Section::Imported, self.entry_count);
        self.entry_count += 1;
        Spanned::new(entry, span)
    }

    /// Keeps the first place where a feature is met.
    pub(super) fn note_unread(&mut self, feature: UnreadFeature, span: Span) {
        self.unread.entry(feature).or_insert(span);
    }
}
