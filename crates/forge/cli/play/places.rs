//! The file and line that declare each part of a map, for the page to show under the pointer.

use runtime::{Rect, When};
use serde_json::{Value, json};
use townforge::{Map, Sources};
use world::{EntryId, Object, ObjectRole};

/// A list with the cells, a description, the condition and the `file:line` of each object, entity,
/// warp and spot.
pub(super) fn places(map: &Map, sources: &Sources) -> Value {
    let mut places = Vec::new();
    let mut add = |rect: Rect, what: String, when: &When, entry: EntryId| {
        let span = map.source.span(entry);
        let source = &sources[span.file];
        let (line, _) = source.place(span.start);
        places.push(json!({
            "at": rect.corner(),
            "size": rect.size(),
            "what": what,
            "when": when,
            "source": format!("{}:{line}", source.path),
        }));
    };

    // A parapet or a cover lies on the cells of its building, which is listed.
    let is_listed = |object: &&Object| object.part_of.is_none() || object.role == ObjectRole::Wing;
    for object in map.objects.iter().filter(is_listed) {
        add(object.footprint, object.title(), &object.when, object.entry);
    }
    for entity in &map.entities {
        let what = format!("the {} `{}`", entity.kind, entity.id);
        add(Rect::of(entity.at), what, &entity.when, entity.entry);
    }
    for warp in &map.warps {
        for &cell in &warp.cells {
            add(
                Rect::of(cell),
                format!("to `{}`", warp.to.text),
                &warp.when,
                warp.entry,
            );
        }
    }
    for (name, spot) in map.spots.iter() {
        if spot.is_written
            && let Some(cell) = spot.cell
        {
            add(
                Rect::of(cell),
                format!("the spot `{name}`"),
                &None,
                spot.entry,
            );
        }
    }
    Value::Array(places)
}
