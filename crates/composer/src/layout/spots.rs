//! Spots: the named cells that warps land on.

use std::cell::LazyCell;

use reader::{Field, Table};
use runtime::{Cell, Collision, Rect, Side};
use rustc_hash::FxHashSet;
use source::{Diagnostics, FileId, Named, Spanned};
use world::{EntryId, Map, Section, Spot};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Grouping, SharedEntries};
use crate::placed::piece::Piece;
use crate::spec::shared::SharedKeys;

/// Adds the spots that the spec writes: `arrival` and `spots`.
pub fn add_spots(
    builder: &mut MapBuilder,
    keys: &SharedKeys,
    entries: &SharedEntries,
    diagnostics: &mut Diagnostics,
) {
    add_own_spots(builder, keys, diagnostics);
    for (spots, grouping) in &entries.group_spots {
        builder.map.source.unknowns.names |= spots.is_bad();
        for (index, (name, cell)) in spots.pairs().enumerate() {
            let mut entry = EntryId::item(name.span.file, Section::Spots, index);
            entry.group = grouping.path;
            add_written_spot(builder, name, cell, entry, grouping, diagnostics);
        }
    }
}

fn add_own_spots(builder: &mut MapBuilder, keys: &SharedKeys, diagnostics: &mut Diagnostics) {
    let ungrouped = &Grouping::default();
    builder.map.source.unknowns.names |= keys.spots.is_bad();
    if !keys.arrival.is_unset() {
        let span = keys.arrival.span().unwrap_or(builder.map.source.top());
        let name = Spanned::new(Spot::ARRIVAL.to_owned(), span);
        let entry = EntryId::whole(span.file, Section::Arrival);
        add_written_spot(builder, &name, &keys.arrival, entry, ungrouped, diagnostics);
    }
    let Some(Table(spots)) = keys.spots.get() else {
        return;
    };
    // An interior inherits spots from the files that its `layout` key leads to. The table lists the
    // spots file by file, the inherited ones first, and a later file overrides an earlier one.
    let files: Vec<_> = spots
        .chunk_by(|(a, _), (b, _)| a.span.file == b.span.file)
        .collect();
    let mut overriding_files: Named<FileId> = Named::new();
    for (name, _) in files.iter().skip(1).copied().flatten() {
        overriding_files.insert(&name.value, name.span.file);
    }
    for spots_of_file in files {
        for (index, (name, cell)) in spots_of_file.iter().enumerate() {
            let file = name.span.file;
            if overriding_files
                .get(&name.value)
                .is_none_or(|last| *last == file)
            {
                let entry = EntryId::item(file, Section::Spots, index);
                add_written_spot(builder, name, cell, entry, ungrouped, diagnostics);
            }
        }
    }
}

fn add_written_spot(
    builder: &mut MapBuilder,
    name: &Spanned<String>,
    key: &Field<Cell>,
    entry: EntryId,
    grouping: &Grouping,
    diagnostics: &mut Diagnostics,
) {
    let span = key.span().unwrap_or(name.span);
    let Ok(name) = builder.claim_name(name, diagnostics) else {
        return;
    };
    let mut spot = Spot {
        cell: None,
        is_written: true,
        warp: None,
        entry: builder.map.source.record(entry, span),
    };
    if let Some(cell) = key.spanned()
        && let Ok(placed) = builder.place(
            cell.with(Rect::of(cell.value)),
            grouping,
            format_args!("the spot `{name}`"),
            diagnostics,
        )
    {
        spot.cell = Some(placed.corner());
    }
    builder.map.spots.insert(&name, spot);
}

/// Adds a spot that forge derives from something on the map, such as a door or a prop, unless the spec
/// has written a spot of that name. `cell` is `None` if an error has kept the door or prop off the map.
pub fn add_derived_spot(map: &mut Map, name: &str, cell: Option<Cell>, entry: EntryId) {
    if !map.spots.contains(name) {
        let spot = Spot {
            cell,
            is_written: false,
            warp: None,
            entry,
        };
        map.spots.insert(name, spot);
    }
}

/// Moves a prop's spot to another side of the prop if nobody can stand south of it. Call it when
/// every object and warp is placed.
pub fn move_blocked_prop_spots(builder: &mut MapBuilder) {
    move_spots_to_open_cells(builder);
    // Prefer a cell that is open in every state of the story, if there is one.
    let map = &mut builder.map;
    if map.has_changes() {
        map.block_what_changes();
        move_spots_to_open_cells(builder);
        builder.map.derive_collision();
    }
}

fn move_spots_to_open_cells(builder: &mut MapBuilder) {
    let map = &builder.map;
    let warp_cells: LazyCell<FxHashSet<&Cell>, _> =
        LazyCell::new(|| map.warps.iter().flat_map(|warp| &warp.cells).collect());
    let is_open = |cell: Cell| map.collision.stand(cell).is_some() && !warp_cells.contains(&cell);
    let mut moves = Vec::new();
    for (object, placed) in map.objects.iter().zip(builder.pieces()) {
        if let Some(id) = &object.id
            && matches!(placed.piece, Piece::Prop { .. })
            && !is_open(cell_south_of(object.footprint))
            && let Some(spot) = map.spots.position(id)
            && let Some(cell) = open_cell_beside(object.footprint, &map.collision, is_open)
        {
            moves.push((spot, cell));
        }
    }
    for (spot, cell) in moves {
        builder.map.spots[spot].cell = Some(cell);
    }
}

/// Where a prop's spot is unless it has to move.
pub(crate) fn cell_south_of(footprint: Rect) -> Cell {
    Cell::new(footprint.x, footprint.bottom())
}

/// The first open cell that touches a footprint and is level with it.
fn open_cell_beside(
    footprint: Rect,
    collision: &Collision,
    is_open: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let height = collision.height(footprint.corner());
    [Side::South, Side::West, Side::East, Side::North]
        .into_iter()
        .flat_map(|side| footprint.rim(side, 1).moved(side.offset()).cells())
        .find(|cell| is_open(*cell) && collision.height(*cell) == height)
}
