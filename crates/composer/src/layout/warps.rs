//! The entries of `warps`, and the keys that they share with doors.

use std::sync::Arc;

use reader::Field;
use runtime::{Cell, Condition, Rect, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Name, Reported, Span, Spanned, limit};
use world::{Claims, EntryId, Link, Story, Warp, WarpKind};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entry, SharedEntries};
use crate::layout::limits::first_past_limit;
use crate::layout::story::{resolve_flag_changes, resolve_needs, resolve_when};
use crate::spec::shared::{PassageKeys, WarpSpec, shared_properties};

/// The cells that the entries of `warps` take, each with its entry's span.
#[derive(Debug)]
pub struct WrittenWarps {
    always: FxHashMap<Cell, Span>,
    sometimes: Claims<Span>,
}

impl WrittenWarps {
    /// The condition under which no entry of `warps` is on `cell`. `None`, which always holds, if no
    /// entry is ever there.
    pub fn when_vacant(&self, cell: Cell) -> When {
        if self.always.contains_key(&cell) {
            return Some(Arc::new(Condition::NEVER));
        }
        self.sometimes.when_vacant(cell)
    }

    /// Gives a warp the cells of `rect` that no other warp can occupy at the same time, and reports the
    /// rest as an overlap.
    fn claim(
        &mut self,
        rect: Spanned<Rect>,
        when: &When,
        map: &Name,
        diagnostics: &mut Diagnostics,
    ) -> Vec<Cell> {
        let span = rect.span;
        let condition = self.sometimes.intern(when);
        if !self.sometimes.is_possible(condition) {
            return rect.value.cells().collect();
        }
        let mut cells = Vec::new();
        let mut shared = Vec::new();
        let mut first_rival = None;
        for cell in rect.value.cells() {
            let rival = self.always.get(&cell).copied();
            if let Some(rival) = rival.or_else(|| self.sometimes.rival(cell, condition)) {
                first_rival.get_or_insert(rival);
                shared.push(cell);
                continue;
            }
            if when.is_none() {
                self.always.insert(cell, span);
            } else if self
                .sometimes
                .claim(cell, span, condition, span, diagnostics)
                .is_err()
            {
                return Vec::new();
            }
            cells.push(cell);
        }
        if let Some(rival) = first_rival {
            let message = format!("two warps share the cell {}", shared[0]);
            diagnostics
                .error(Code::Overlap, span, message)
                .also(rival, "the other")
                .on(map, shared);
        }
        cells
    }
}

/// Adds the entries of `warps`.
pub fn add_warps(
    builder: &mut MapBuilder,
    entries: &SharedEntries,
    diagnostics: &mut Diagnostics,
) -> WrittenWarps {
    let rects = resolve_rects(builder, &entries.warps.list, diagnostics);
    builder.map.source.unknowns.warps |= entries.warps.has_gaps;
    let mut written = WrittenWarps {
        always: FxHashMap::default(),
        sometimes: Claims::new(),
    };
    for (entry, rect) in entries.warps.list.iter().zip(rects) {
        let spec = entry.spec;
        builder.map.source.record(entry.id, spec.span);
        let when = resolve_when(builder, &spec.value.when, &entry.grouping, diagnostics);
        let cells = written.claim(spec.with(rect), &when, &builder.map.name, diagnostics);
        let layers = [&spec.value.passage];
        match resolve_warp(
            builder.story,
            WarpKind::Plain,
            cells,
            &layers,
            spec.with(entry.id),
            diagnostics,
        ) {
            Ok(mut warp) => {
                warp.when = when;
                warp.properties = shared_properties(&spec.value.properties);
                builder.map.warps.push(warp);
            }
            Err(Reported) => builder.map.source.unknowns.warps = true,
        }
    }
    written
}

/// Makes the `Warp` of an entry of `warps` or of a door. `layers` are the entry's own keys, and then
/// those that it inherits from styles.
pub(crate) fn resolve_warp(
    story: &Story,
    kind: WarpKind,
    cells: Vec<Cell>,
    layers: &[&PassageKeys],
    entry: Spanned<EntryId>,
    diagnostics: &mut Diagnostics,
) -> Result<Warp, Reported> {
    let needs = resolve_needs(story, Field::first(layers, |keys| &keys.needs), diagnostics);
    let sets = Field::first(layers, |keys| &keys.sets);
    let clears = Field::first(layers, |keys| &keys.clears);
    let flags = resolve_flag_changes(story, [sets, clears, &Field::Unset], diagnostics);
    let to = Field::first(layers, |keys| &keys.to)
        .required("to", entry.span, diagnostics)
        .ok_or(Reported)?;
    let mut warp = Warp::new(kind, cells, Link::parse(to), entry.value);
    warp.needs = needs;
    warp.flags = flags;
    if let Some(keys) = layers.iter().find(|keys| !keys.hours.is_unset()) {
        keys.check_hours(diagnostics);
        warp.hours = keys.hours.get().copied();
    }
    warp.facing = Field::first(layers, |keys| &keys.facing).get().copied();
    warp.lock = Field::first(layers, |keys| &keys.lock).spanned().cloned();
    // A bad `one_way` counts as true, so that a missing way back is not reported as well.
    let one_way = Field::first(layers, |keys| &keys.one_way);
    warp.one_way = one_way.unwrap_or(one_way.is_bad());
    Ok(warp)
}

/// The cells of each entry. An entry that an error keeps off the map has an empty rectangle.
fn resolve_rects(
    builder: &MapBuilder,
    entries: &[Entry<WarpSpec>],
    diagnostics: &mut Diagnostics,
) -> Vec<Rect> {
    let mut rects = Vec::new();
    let mut areas = Vec::new();
    for entry in entries {
        let rect = resolve_rect(builder, entry, diagnostics).unwrap_or_default();
        rects.push(rect);
        areas.push(entry.spec.with(rect.area()));
    }
    if let Some(span) = first_past_limit(areas, limit::WARP_CELLS) {
        let message = format!("a map may have {} warp cells", limit::WARP_CELLS);
        diagnostics.error(Code::Limit, span, message);
        rects.fill(Rect::default());
    }
    rects
}

fn resolve_rect(
    builder: &MapBuilder,
    entry: &Entry<WarpSpec>,
    diagnostics: &mut Diagnostics,
) -> Result<Rect, Reported> {
    let spec = entry.spec;
    let rect = match (&spec.value.at, &spec.value.rect) {
        (at, Field::Unset) => {
            let cell = at.required("at", spec.span, diagnostics).ok_or(Reported)?;
            cell.with(Rect::of(cell.value))
        }
        (Field::Unset, rect) => *rect.spanned().ok_or(Reported)?,
        (_, rect) => {
            let span = rect.span().unwrap_or(spec.span);
            let message = "give `at` or `rect`, not both";
            return Err(diagnostics.error(Code::BadSpec, span, message).reported());
        }
    };
    builder.place(rect, &entry.grouping, "this warp", diagnostics)
}
