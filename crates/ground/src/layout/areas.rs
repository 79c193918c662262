//! A map's `areas`: shapes that paint terrain and height onto the ground, each over those before it.

use std::sync::Arc;

use composer::{Entries, Entry, MapBuilder, resolve_when};
use indexmap::IndexSet;
use kit::{Catalog, Overlay};
use reader::Field;
use runtime::{Condition, Rect};
use source::{Code, Diagnostics, Reported, Span, Spanned};
use world::EntryId;

use crate::placed::area::PlacedArea;
use crate::spec::AreaSpec;

/// The least and the most that an area's `height` may be.
const LEVELS: [i32; 2] = [0, 9];

/// A map's areas, in the order in which they are painted.
pub(super) struct Areas {
    pub list: Vec<Area>,
    /// The distinct `when`s of the areas. An area refers to its `when` by an index into this set.
    pub conditions: IndexSet<Arc<Condition>>,
}

/// An area, and where it was written.
pub(super) struct Area {
    pub placed: PlacedArea,
    pub entry: EntryId,
    pub shape_span: Span,
    pub terrain_span: Option<Span>,
    pub height_span: Option<Span>,
}

/// The areas that lay stairs or raised bridges, with spans for messages. Later ones lie on top.
#[derive(Default)]
pub(super) struct AreaSources {
    pub stairs: Vec<Spanned<Rect>>,
    pub raised_bridges: Vec<RaisedBridge>,
}

/// Cells of a bridge that an area gives a height.
pub(super) struct RaisedBridge {
    pub rect: Rect,
    pub entry: EntryId,
    /// The area's `height` key.
    pub height_span: Span,
}

pub(super) fn resolve_areas(
    builder: &mut MapBuilder,
    entries: &Entries<AreaSpec>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Areas {
    let mut areas = Areas {
        list: Vec::new(),
        conditions: IndexSet::new(),
    };
    builder.map.source.unknowns.ground |= entries.has_gaps;
    for entry in &entries.list {
        let when = resolve_when(
            builder,
            &entry.spec.value.when,
            &entry.grouping,
            diagnostics,
        );
        let area = resolve_area(builder, entry, catalog, diagnostics);
        let has_bad_when = when.as_deref() == Some(&Condition::NEVER);
        let mut area = match area {
            Ok(area) if !has_bad_when => area,
            _ => {
                builder.map.source.unknowns.ground = true;
                continue;
            }
        };
        if let Some(condition) = when {
            area.placed.condition = Some(areas.conditions.insert_full(condition).0);
            builder.map.source.record(entry.id, entry.spec.span);
        }
        areas.list.push(area);
    }
    areas
}

fn resolve_area(
    builder: &mut MapBuilder,
    entry: &Entry<AreaSpec>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Area, Reported> {
    let Spanned { value: spec, span } = entry.spec;
    let shape = builder.resolve_shape(&spec.shape, *span, &entry.grouping, diagnostics);
    if spec.terrain.is_unset() && spec.height.is_unset() {
        diagnostics.error(
            Code::BadSpec,
            *span,
            "an area needs a `terrain`, a `height` or both",
        );
    }
    let level = spec
        .height
        .within("height", LEVELS, 0, Code::BadHeight, diagnostics);
    let terrain = match &spec.terrain {
        Field::Unset => None,
        Field::Bad => return Err(Reported),
        Field::Set(name) => Some(
            catalog
                .terrain
                .find(name, "terrain", diagnostics)
                .ok_or(Reported)?,
        ),
    };
    let level = level.ok_or(Reported)? as u8;
    let shape = shape?;
    let placed = PlacedArea {
        rects: shape.value.rects(builder.map.bounds()),
        terrain,
        level: if spec.height.get().is_some() {
            Some(level)
        } else {
            None
        },
        condition: None,
    };
    if placed.overlay(catalog) == Some(Overlay::Ledge) {
        builder
            .map
            .source
            .record_ledges(shape.with(shape.value.bounds()));
    }
    Ok(Area {
        placed,
        entry: entry.id,
        shape_span: shape.span,
        terrain_span: spec.terrain.span(),
        height_span: spec.height.span(),
    })
}

impl Areas {
    /// The areas that have a `when`.
    pub(super) fn conditional(&self) -> impl DoubleEndedIterator<Item = &Area> {
        self.list
            .iter()
            .filter(|area| area.placed.condition.is_some())
    }

    /// The areas that are there while only the conditions with these sorted indices hold.
    pub(super) fn present(&self, true_conditions: &[usize]) -> impl Iterator<Item = &Area> {
        self.list
            .iter()
            .filter(|area| area.placed.is_present(true_conditions))
    }

    /// Where the stairs and raised bridges among the [`present`](Self::present) areas were written.
    pub(super) fn sources(&self, true_conditions: &[usize], catalog: &Catalog) -> AreaSources {
        let mut sources = AreaSources::default();
        for area in self.present(true_conditions) {
            for &rect in &area.placed.rects {
                match (area.placed.overlay(catalog), area.height_span) {
                    (Some(Overlay::Stairs), _) => {
                        sources.stairs.push(Spanned::new(rect, area.shape_span))
                    }
                    (Some(Overlay::Bridge), Some(height_span)) => {
                        sources.raised_bridges.push(RaisedBridge {
                            rect,
                            entry: area.entry,
                            height_span,
                        })
                    }
                    _ => {}
                }
            }
        }
        sources
    }
}
