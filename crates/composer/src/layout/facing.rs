//! The way that a prop faces: as its entry says, or as the doorway that it stands in suggests.

use kit::{Catalog, PropId, SideView, Stand};
use runtime::{Cell, Rect, Side};
use source::{Code, Diagnostics, Reported, Span, Spanned};
use world::{Map, WallPart};

/// A side, and how a prop looks when it faces that.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub side: Side,
    pub view: SideView,
}

/// The turn that an entry's `facing` asks for. `color` is the span of its `color`.
pub(crate) fn resolve_facing(
    prop: PropId,
    facing: &Spanned<Side>,
    color: Option<Span>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Turn, Reported> {
    let side = facing.value;
    let kind = catalog.props.name(prop);
    let Some(view) = catalog.side_view(prop, side) else {
        let message = format!("the kit has no picture of a {kind} facing {side}");
        let help = if catalog.props[prop].joins {
            "it joins its neighbours, which decide the way that it runs".to_owned()
        } else {
            let sides = Side::ALL.into_iter();
            let drawn: Vec<String> = sides
                .filter(|side| catalog.side_view(prop, *side).is_some())
                .map(|side| side.to_string())
                .collect();
            let drawn = drawn.join(" or ");
            format!("it can face {drawn}; or draw `[props.{kind}-{side}]` in your kit")
        };
        return Err(diagnostics
            .error(Code::BadSpec, facing.span, message)
            .help(help)
            .reported());
    };
    if let Some(span) = color
        && catalog.props[prop].takes_color
        && !catalog.props[view.picture].takes_color
    {
        let message = format!("facing {side}, a {kind} comes in one colour only");
        let picture = catalog.props.name(view.picture);
        diagnostics
            .error(Code::BadSpec, span, message)
            .help(format!("give `[props.{picture}]` a `paint` in your kit"));
    }
    Ok(Turn { side, view })
}

/// The turn that sets a door across the doorway at `corner`. `None` if it is no door, if that is no
/// doorway, or if the door can stand there unturned and would then block other cells.
pub(crate) fn turn_in_doorway(
    prop: PropId,
    corner: Cell,
    map: &Map,
    catalog: &Catalog,
) -> Option<Turn> {
    let door = &catalog.props[prop];
    if !door.fills_doorway || catalog.unturned(prop) != prop {
        return None;
    }
    let has_wall = |cells: Rect| cells.cells().any(|cell| map.wall_at(cell).is_some());
    let may_move = has_wall(Rect::at(corner, door.footprint));
    for side in [Side::North, Side::South, Side::East] {
        let Some(view) = catalog.side_view(prop, side) else {
            continue;
        };
        let cells = Rect::at(corner, view.footprint);
        let keeps_cells = view.footprint == door.footprint && view.solid == door.solid;
        if (keeps_cells || may_move) && !has_wall(cells) && is_doorway(cells, side, map) {
            return Some(Turn { side, view });
        }
    }
    None
}

/// Whether a door that faces `side` would have wall at both its ends. Only a door that faces north is
/// low enough to need wall tops there, with no front of a wall to stand in.
fn is_doorway(cells: Rect, side: Side, map: &Map) -> bool {
    let ends = match side {
        Side::North | Side::South => [Side::West, Side::East],
        Side::East | Side::West => [Side::North, Side::South],
    };
    let beyond = |end: Side| cells.rim(end, 1).moved(end.offset()).cells();
    let is_passable = |way: Side| beyond(way).all(|cell| map.wall_at(cell).is_none());
    let is_jamb = |cell: Cell| match map.wall_at(cell) {
        Some(WallPart::Top) => true,
        Some(WallPart::Front) => side != Side::North,
        None => false,
    };
    ends.into_iter().flat_map(beyond).all(is_jamb)
        && is_passable(side)
        && is_passable(side.opposite())
}

/// A thing is used from any cell beside it, so one that hangs on a thin wall is used through the wall.
pub(crate) fn warn_of_use_from_behind(
    prop: PropId,
    cells: &[Cell],
    facing: &Spanned<Side>,
    map: &Map,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if catalog.props[prop].stand != Stand::Hung {
        return;
    }
    for cell in cells {
        let behind = cell.toward(facing.value.opposite());
        let is_open = |letter| map.collision.legend.walks(letter);
        if map.wall_at(*cell).is_some() && map.terrain.get(behind).is_some_and(is_open) {
            let message = format!("this can also be used from {behind}, behind its wall");
            diagnostics
                .warning(Code::NoEffect, facing.span, message)
                .help("a thing is used from any side, so make the wall two cells thick here");
            return;
        }
    }
}
