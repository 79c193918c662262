//! Refusing a map that exceeds a limit, before any time or memory is spent on laying it out.

use kit::Catalog;
use runtime::Rect;
use source::{Code, Diagnostics, Reported, Span, Spanned, limit};
use world::Map;

use crate::layout::entries::{Entry, SharedEntries};
use crate::spec::shape::ShapeKeys;

/// Reports shapes that cover too many cells or place too many props. `areas` has the number of cells of
/// each shape that is not in `entries`, such as those of a town's `scatter`.
pub fn check_shape_limits(
    map: &Map,
    entries: &SharedEntries,
    mut areas: Vec<Spanned<u64>>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let bounds = map.bounds();
    let mut prop_count = 0;
    for entry in &entries.props.list {
        let spec = entry.spec;
        let Some(area) = shape_area(entry, &spec.value.shape, bounds) else {
            continue;
        };
        if let Some(kind) = spec.value.kind.get()
            && let Some(prop) = catalog.props.get(kind)
        {
            prop_count += area / (prop.footprint.x * prop.footprint.y) as u64;
        }
        check_object_limit(map, spec.with(prop_count), diagnostics)?;
        areas.push(spec.with(area));
    }
    for entry in &entries.zones.list {
        let zone = entry.spec;
        let area = shape_area(entry, &zone.value.shape, bounds).unwrap_or(bounds.area());
        areas.push(zone.with(area));
    }
    if let Some(span) = first_past_limit(areas, limit::PAINTED_CELLS) {
        let message = format!(
            "the shapes of one map may cover {} cells in all",
            limit::PAINTED_CELLS
        );
        return Err(diagnostics.error(Code::Limit, span, message).reported());
    }
    Ok(())
}

/// Reports an entry that would add more objects than the map may hold.
pub fn check_object_limit(
    map: &Map,
    added: Spanned<u64>,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    if map.objects.len() as u64 + added.value > limit::OBJECTS {
        let message = format!("a map may hold {} buildings and props", limit::OBJECTS);
        return Err(diagnostics
            .error(Code::Limit, added.span, message)
            .reported());
    }
    Ok(())
}

/// The span of the first count that takes the running total of `counts` past `limit`.
pub(crate) fn first_past_limit(
    counts: impl IntoIterator<Item = Spanned<u64>>,
    limit: u64,
) -> Option<Span> {
    let mut sum = 0;
    for count in counts {
        sum += count.value;
        if sum > limit {
            return Some(count.span);
        }
    }
    None
}

/// How many cells of the map an entry's shape covers. `None` if the shape is missing or has an error.
pub fn shape_area<T>(entry: &Entry<T>, keys: &ShapeKeys, bounds: Rect) -> Option<u64> {
    if keys.is_unset() {
        return None;
    }
    // What is wrong with a shape is reported when it is used.
    let shape = keys
        .shape(Span::default(), &mut Diagnostics::default())
        .ok()?;
    let shape = shape.value.moved(entry.grouping.offset);
    Some(shape.rects(bounds).into_iter().map(Rect::area).sum())
}
