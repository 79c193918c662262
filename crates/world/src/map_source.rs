//! The side table that ties a map to its file. Only messages need it.

use runtime::{Cell, Rect};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{FileId, Name, Span, Spanned};

use crate::entry::EntryId;

/// What errors in a map's spec have left unknown. The gate holds back the messages that may only
/// follow from those errors.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unknowns {
    /// Cells that are blocked on this map may be meant to be walkable.
    pub ground: bool,
    /// There may be more warps, to anywhere.
    pub warps: bool,
    /// There may be more spots or instances.
    pub names: bool,
}

impl Unknowns {
    /// For a map that could not be read at all.
    pub const ALL: Self = Self {
        ground: true,
        warps: true,
        names: true,
    };
}

/// Where the parts of a map were written, and what could not be read.
#[derive(Clone, Debug)]
pub struct MapSource {
    pub file: FileId,
    /// Other names by which a destination may give the map, such as its path without the ending.
    pub aliases: Vec<Name>,
    /// The coordinates of the top left cell in the map's file. They need not be `[0, 0]` in an infinite
    /// Tiled map.
    pub origin: Cell,
    pub unknowns: Unknowns,
    /// Each cell that the rail of a bridge takes, with the letter of the terrain under it.
    pub under_rails: FxHashSet<(Cell, u8)>,
    spans: FxHashMap<EntryId, Span>,
    /// Where each rectangle of ledges was written. A ledge is ground that a walker jumps down in one
    /// direction. Where rectangles overlap, the last one wins.
    ledges: Vec<Spanned<Rect>>,
}

impl MapSource {
    pub(crate) fn new(file: FileId) -> Self {
        Self {
            file,
            aliases: Vec::new(),
            origin: Cell::default(),
            unknowns: Unknowns::default(),
            under_rails: FxHashSet::default(),
            spans: FxHashMap::default(),
            ledges: Vec::new(),
        }
    }

    /// The top of the file, where a message about the whole map points.
    pub fn top(&self) -> Span {
        Span::top(self.file)
    }

    /// Records the span for messages about `entry`, and returns `entry`.
    pub fn record(&mut self, entry: EntryId, span: Span) -> EntryId {
        self.spans.insert(entry, span);
        entry
    }

    /// The span for messages about `entry`, or the top of the file if none was recorded.
    pub fn span(&self, entry: EntryId) -> Span {
        self.spans.get(&entry).copied().unwrap_or(self.top())
    }

    /// Records where the ledges in a rectangle were written.
    pub fn record_ledges(&mut self, cells: Spanned<Rect>) {
        self.ledges.push(cells);
    }

    /// Where the ledge on a cell was written.
    pub fn ledge_span(&self, cell: Cell) -> Span {
        match self.ledges.iter().rfind(|ledges| ledges.value.has(cell)) {
            Some(ledges) => ledges.span,
            None => self.top(),
        }
    }

    /// Converts a cell of the map to the coordinates that its file uses.
    pub fn cell_in_file(&self, cell: Cell) -> Cell {
        cell + self.origin
    }
}
