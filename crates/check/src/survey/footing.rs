//! Whether an object has something to stand on, or to hang from, whenever it is there.

use runtime::{Cell, Condition, Height, Legend, Side, When};
use world::{ChangingGround, Map, Object, ObjectRole, PossibleGround, can_both_hold};

/// What is wrong with the ground under an object.
pub(super) struct BadFooting {
    /// The end of a message that begins with the object's title.
    pub complaint: String,
    /// The cells whose ground is wrong. There is at least one.
    pub cells: Vec<Cell>,
    /// The letter of the first of those cells.
    pub letter: u8,
    /// The condition under which the ground is like that. `None` if it always is.
    pub when: When,
}

/// What is wrong with the ground under an object. `None` if nothing is.
pub(super) fn bad_footing(
    map: &Map,
    ground: &mut ChangingGround,
    object: &Object,
) -> Option<BadFooting> {
    if object.role == ObjectRole::Hung {
        return match object.facing {
            None | Some(Side::South) => off_the_wall(map, ground, object),
            Some(side) => off_the_side_wall(map, object, side),
        };
    }
    if is_plainly_sound(map, object) {
        return None;
    }
    on_blocked_ground(map, ground, object).or_else(|| on_uneven_ground(map, ground, object))
}

/// The usual case, which is quick to see: the map is flat, its ground never changes, and all the
/// ground under the object can be walked on.
fn is_plainly_sound(map: &Map, object: &Object) -> bool {
    if map.collision.heights.is_some() || !map.story.ground.is_empty() {
        return false;
    }
    let legend = &map.collision.legend;
    let mut cells = object.blocked_cells();
    cells.all(|cell| legend.walks(map.terrain[cell]))
}

fn off_the_wall(map: &Map, ground: &mut ChangingGround, object: &Object) -> Option<BadFooting> {
    let is_off_wall = |_, under: &PossibleGround| map.letter_name(under.letter) != Legend::FACE;
    let mut footing = find_bad_cells(ground, object.footprint.cells(), &object.when, is_off_wall)?;
    footing.complaint = format!(
        "must hang on a wall face `A`, and {} is {}",
        footing.cells[0],
        map.letter_name(footing.letter)
    );
    Some(footing)
}

/// A wall shows a face only to the south. On its other sides a prop hangs from the wall's edge.
fn off_the_side_wall(map: &Map, object: &Object, side: Side) -> Option<BadFooting> {
    let is_edge =
        |cell: &Cell| map.wall_at(*cell).is_some() && map.wall_at(cell.toward(side)).is_none();
    let cells = object.footprint.cells();
    let cells: Vec<Cell> = cells.filter(|cell| !is_edge(cell)).collect();
    let first = *cells.first()?;
    Some(BadFooting {
        complaint: format!(
            "faces {side}, so it must hang on a wall that has the room to its {side}, and {first} is none"
        ),
        letter: map.terrain[first],
        cells,
        when: None,
    })
}

fn on_blocked_ground(
    map: &Map,
    ground: &mut ChangingGround,
    object: &Object,
) -> Option<BadFooting> {
    let is_blocked = |under: &PossibleGround| {
        !map.collision.legend.walks(under.letter) && object.stands_on != Some(under.letter)
    };
    // A rail keeps swimmers off a bridge, and a boat may still lie there.
    let is_blocked_at = |cell: Cell, under: &PossibleGround| {
        let is_under_rail = |letter| map.source.under_rails.contains(&(cell, letter));
        is_blocked(under)
            && !(map.is_rail(under.letter) && object.stands_on.is_some_and(is_under_rail))
    };
    let mut footing = find_bad_cells(ground, object.blocked_cells(), &object.when, is_blocked_at)?;
    let terrain = if map.is_rail(footing.letter) {
        "the rail of a bridge"
    } else {
        map.letter_name(footing.letter)
    };
    footing.complaint = format!("stands on {terrain} at {}", footing.cells[0]);
    Some(footing)
}

fn on_uneven_ground(map: &Map, ground: &mut ChangingGround, object: &Object) -> Option<BadFooting> {
    // A wing must be level with its building.
    let whole = object
        .part_of
        .map_or(object, |building| &map.objects[building]);
    for corner in ground.all(whole.blocked_cells().next()?, &object.when) {
        let is_uneven = |_, under: &PossibleGround| {
            under.height != corner.height || corner.height == Height::DECK
        };
        let when = Condition::both(&object.when, &corner.when);
        if let Some(mut footing) = find_bad_cells(ground, object.blocked_cells(), &when, is_uneven)
        {
            footing.complaint = format!("stands on more than one height, at {}", footing.cells[0]);
            footing.when = Condition::both(&corner.when, &footing.when);
            return Some(footing);
        }
    }
    None
}

/// The cells whose ground can be bad while `when` holds. The caller fills in the result's `complaint`.
fn find_bad_cells(
    ground: &mut ChangingGround,
    cells: impl Iterator<Item = Cell>,
    when: &When,
    is_bad: impl Fn(Cell, &PossibleGround) -> bool,
) -> Option<BadFooting> {
    let mut found = None;
    for cell in cells {
        if let Some(under) = ground.find(cell, when, |under| is_bad(cell, under)) {
            let footing = found.get_or_insert(BadFooting {
                complaint: String::new(),
                cells: Vec::new(),
                letter: under.letter,
                when: under.when,
            });
            footing.cells.push(cell);
        }
    }
    found
}

/// The help for a prop or an entity that is out of place on `cell`, if that is in a cutaway. The cover
/// hides the room in a preview, so the user cannot see where its walls are.
pub(super) fn room_help(map: &Map, object: &Object, cell: Cell) -> Option<String> {
    if matches!(object.role, ObjectRole::Building | ObjectRole::Wing) {
        return None;
    }
    let (building, floor) = map.floors.iter().find_map(|floor| {
        let building = &map.objects[floor.building];
        let is_there = building.footprint.has(cell) && can_both_hold(&building.when, &object.when);
        if !is_there {
            return None;
        }
        Some((building, floor.room()?.cells))
    })?;
    let (part, cells) = match object.role {
        ObjectRole::Hung => (
            "wall face",
            floor.rim(Side::North, 1).moved(Side::North.offset()),
        ),
        _ => ("floor", floor),
    };
    Some(format!(
        "the {part} of {} is from {} to {}; `forge town --inside` shows the room",
        building.title(),
        cells.corner(),
        Cell::new(cells.right() - 1, cells.bottom() - 1)
    ))
}
