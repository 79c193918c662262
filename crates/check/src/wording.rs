//! How messages name the parts of a map, and how they print an excerpt of a map.

use indexmap::IndexMap;
use runtime::{Cell, Rect, Size};
use source::{Name, Span, listed};
use world::{EntryId, Map, Object, Thing, Warp, WarpKind, Zone};

use crate::survey::{BuildingDoorway, DoorwayKind};

/// How many cells an excerpt shows.
const EXCERPT_SIZE: Size = Size::new(15, 7);

/// Something that a message speaks of.
#[derive(Clone)]
pub(crate) struct Mention {
    /// How the message names it.
    pub title: String,
    /// Where it is written.
    pub span: Span,
}

impl Mention {
    pub(crate) fn thing(map: &Map, thing: &Thing) -> Self {
        Self {
            title: format!("`{}`", thing.id),
            span: map.source.span(thing.entry),
        }
    }

    pub(crate) fn warp(map: &Map, warp: &Warp) -> Self {
        Self {
            title: warp_title(map, warp),
            span: map.source.span(warp.entry),
        }
    }

    pub(crate) fn doorway(map: &Map, door: BuildingDoorway) -> Self {
        let building = &map.objects[door.building];
        let title = match door.kind {
            DoorwayKind::Door => door_title(building, door.entry, Some(door.cells.corner())),
            DoorwayKind::FirstTread => format!("the stair of {}", building.title()),
            DoorwayKind::StairHead => format!("the top of the stair of {}", building.title()),
        };
        Self {
            title,
            span: map.source.span(door.entry),
        }
    }

    pub(crate) fn zone(map: &Map, zone: &Zone) -> Self {
        Self {
            title: format!("the zone `{}`", zone.id),
            span: map.source.span(zone.entry),
        }
    }
}

/// The door that `entry` makes. Any but a building's main door is told by its cell.
fn door_title(building: &Object, entry: EntryId, cell: Option<Cell>) -> String {
    match cell {
        Some(cell) if entry != building.entry => {
            format!("the door at {cell} of {}", building.title())
        }
        _ => format!("the door of {}", building.title()),
    }
}

/// How a message names a warp, such as "the door of the building `inn`".
pub(crate) fn warp_title(map: &Map, warp: &Warp) -> String {
    let kind = match &warp.kind {
        WarpKind::Imported { title, .. } => return title.clone(),
        WarpKind::Door {
            building: Some(building),
            ..
        } => {
            return door_title(
                &map.objects[*building],
                warp.entry,
                warp.cells.first().copied(),
            );
        }
        WarpKind::Door { building: None, .. } => "door",
        WarpKind::Thing(id) => return format!("`{id}`"),
        WarpKind::Stair => "stair",
        WarpKind::Lift => "lift",
        WarpKind::Mat => "mat",
        WarpKind::Plain => "warp",
    };
    match warp.cells.first() {
        Some(cell) => format!("the {kind} at {cell}"),
        None => format!("the {kind} to `{}`", warp.to.text.trim()),
    }
}

/// The map's letters round `centre`, with the `marked` cells in brackets.
pub(crate) fn excerpt(map: &Map, centre: Cell, marked: &[Cell]) -> String {
    let corner = centre.by(-EXCERPT_SIZE.x / 2, -EXCERPT_SIZE.y / 2);
    let view = Rect::at(corner, EXCERPT_SIZE).clipped(map.bounds());
    let in_file = view.moved(map.source.origin);
    let mut text = format!(
        "the letters of `{}`, columns {} to {}:",
        map.name,
        in_file.x,
        in_file.right() - 1
    );
    for y in view.y..view.bottom() {
        let mut line = format!("\n{:>4} ", y + map.source.origin.y);
        // One column more, for the bracket after the last letter.
        for x in view.x..=view.right() {
            let cell = Cell::new(x, y);
            let is_after_mark = marked.contains(&cell.by(-1, 0));
            let is_marked = marked.contains(&cell) && view.has(cell);
            line.push(match (is_after_mark, is_marked) {
                (true, true) => '|',
                (true, false) => ']',
                (false, true) => '[',
                (false, false) => ' ',
            });
            if view.has(cell) {
                line.push(char::from(map.collision.letters[cell]));
            }
        }
        text += line.trim_end();
    }
    text
}

/// Lists names as a sentence would, with a count before any name that repeats: "`a`, 2 `b` and `c`".
pub(crate) fn quoted_list(names: &[Name]) -> String {
    let mut counts = IndexMap::<&Name, usize>::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let mut quoted = Vec::new();
    for (name, count) in counts {
        quoted.push(match count {
            1 => format!("`{name}`"),
            _ => format!("{count} `{name}`"),
        });
    }
    listed(&quoted)
}
