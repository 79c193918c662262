//! A map that is being laid out.

use std::fmt::Display;
use std::sync::Arc;

use kit::{Catalog, Terrain};
use reader::Field;
use runtime::{Cell, MapKind, Rect};
use source::{Code, Diagnostics, Name, Named, Reported, Span, Spanned};
use world::{Map, Object, ObjectId, Shape, Story};

use crate::layout::entries::Grouping;
use crate::placed::piece::{Piece, Pieces, PlacedPiece, PlacedThing};
use crate::spec::shape::ShapeKeys;

/// Collects a map during layout. It keeps the map's names unique, and records for each object the piece
/// of the kit that draws it.
#[derive(Debug)]
pub struct MapBuilder<'a> {
    /// Add objects through [`Self::add_object`], so that each has its piece.
    pub map: Map,
    pub story: &'a Story,
    pieces: Pieces,
    /// Where each id and each spot's name was first written.
    names: Named<Span>,
}

impl<'a> MapBuilder<'a> {
    /// `map` has no objects yet.
    pub fn new(map: Map, story: &'a Story) -> Self {
        Self {
            map,
            story,
            pieces: Pieces::new(),
            names: Named::new(),
        }
    }

    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub(crate) fn pieces_mut(&mut self) -> &mut Pieces {
        &mut self.pieces
    }

    /// The letter that a terrain has on this map. An interior may have another for it than the kit, or none.
    pub fn terrain_letter(&self, terrain: &Terrain, catalog: &Catalog) -> Option<u8> {
        if self.map.kind == MapKind::Town {
            return Some(terrain.letter);
        }
        let wanted = catalog.legend.get(terrain.letter)?;
        let mut entries = self.map.collision.legend.iter();
        entries.find_map(|(letter, entry)| (entry == wanted).then_some(letter))
    }

    pub fn finish(mut self) -> (Map, Pieces) {
        // A warp is large, and most rooms have fewer than a list makes room for.
        self.map.warps.shrink_to_fit();
        (self.map, self.pieces)
    }

    /// Stands an object on the map, to be drawn with `piece`.
    pub fn add_object(&mut self, object: Object, piece: Piece) -> ObjectId {
        self.pieces.push(PlacedPiece::new(piece, &object));
        self.map.add_object(object)
    }

    /// Reserves room for `count` more objects, which avoids copying the lists as they grow.
    pub fn reserve_objects(&mut self, count: usize) {
        if self.pieces.len() + count <= self.pieces.capacity() {
            return;
        }
        // The lists are much of a world's memory, so they are not doubled. Growing by at least an
        // eighth still keeps the copying linear.
        let extra = count.max(self.pieces.len() / 8);
        self.map.objects.reserve_exact(extra);
        self.pieces.reserve_exact(extra);
    }

    /// Says that the objects from `first` on are the parts of one thing.
    pub(crate) fn mark_as_thing(&mut self, first: ObjectId, thing: &Arc<PlacedThing>) {
        for placed in &mut self.pieces[first..] {
            placed.thing = Some(thing.clone());
        }
    }

    /// Claims an id or the name of a spot. It is an error if the name is empty or the map already has it.
    pub fn claim_name(
        &mut self,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Name, Reported> {
        let trimmed = name.value.trim();
        if trimmed.is_empty() {
            return Err(diagnostics
                .error(Code::BadSpec, name.span, "a name cannot be empty")
                .reported());
        }
        if let Some(first) = self.names.get(trimmed) {
            diagnostics.duplicate("name", name, *first);
            return Err(Reported);
        }
        self.names.insert(trimmed, name.span);
        Ok(trimmed.into())
    }

    /// Claims an `id` that is required. `table` is the span of the TOML table, where a missing `id` is
    /// reported.
    pub(crate) fn claim_required_id(
        &mut self,
        id: &Field<String>,
        table: Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<Name, Reported> {
        let id = id.required("id", table, diagnostics).ok_or(Reported)?;
        self.claim_name(id, diagnostics)
    }

    /// Moves `rect` by the offset of the `groups` that its entry is in. It is an error if the result is
    /// not wholly inside the map. `what` names the rectangle in the message.
    pub(crate) fn place(
        &self,
        rect: Spanned<Rect>,
        grouping: &Grouping,
        what: impl Display,
        diagnostics: &mut Diagnostics,
    ) -> Result<Rect, Reported> {
        let span = rect.span;
        let rect = rect.value.moved(grouping.offset);
        let bounds = self.map.bounds();
        if bounds.holds(rect) {
            return Ok(rect);
        }
        let first = rect.corner();
        let last = first + rect.size().by(-1, -1);
        let extent = if first == last {
            format!("is at {first}")
        } else {
            format!("runs from {first} to {last}")
        };
        let last_of_map = bounds.size().by(-1, -1);
        let outline = Shape::Ring(rect.clipped(bounds)).cells(bounds);
        let message = format!("{what} is not wholly inside the map");
        let diagnostic = diagnostics.error(Code::OutOfBounds, span, message);
        diagnostic.note(format!("it {extent}, and the map ends at {last_of_map}"));
        if grouping.offset != Cell::default() {
            diagnostic.note(format!("its group moves it by {}", grouping.offset));
        }
        Err(diagnostic.on(&self.map.name, outline).reported())
    }

    /// The shape that `keys` must give, moved by the offset of the `groups` that its entry is in.
    /// `table` is the span of the TOML table, where a missing shape is reported.
    pub fn resolve_shape(
        &self,
        keys: &ShapeKeys,
        table: Span,
        grouping: &Grouping,
        diagnostics: &mut Diagnostics,
    ) -> Result<Spanned<Shape>, Reported> {
        let shape = keys.shape(table, diagnostics)?;
        let bounds = shape.with(shape.value.bounds());
        // A shape that leaves the map is an error, but is still used as far as it is inside.
        let _ = self.place(bounds, grouping, "this shape", diagnostics);
        Ok(Spanned::new(shape.value.moved(grouping.offset), shape.span))
    }
}
