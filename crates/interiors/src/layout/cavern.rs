//! The faces of a cavern, which its plan need not spell out: what hangs on them, and the warps that lie in them.

use runtime::{Cell, Legend, Rect, Side};
use rustc_hash::FxHashSet;
use world::{GroundChange, Map, ObjectRole, Warp, WarpKind};

use crate::placed::cavern::{Opening, is_open};
use crate::placed::letters::{FACE, VOID, WALL, is_wall, letter_at};

/// Gives the letter of a face to the rock that something hangs on, if open ground lies south of it.
pub(super) fn mark_faces_under_hung_props(map: &mut Map) {
    let mut faces = Vec::new();
    for object in &map.objects {
        if object.role == ObjectRole::Hung {
            faces.extend(object.footprint.cells().filter(|cell| {
                map.terrain[*cell] == WALL && is_open(&map.terrain, cell.toward(Side::South))
            }));
        }
    }
    for &cell in &faces {
        map.terrain[cell] = FACE;
    }
    if !faces.is_empty() {
        map.derive_collision();
    }
}

/// Finds the warps that lie in a face, and lets walkers into those that are written on the rock.
pub(super) fn open_faces(map: &mut Map) -> Vec<Opening> {
    let loose = map
        .objects
        .iter()
        .filter(|object| object.role == ObjectRole::Loose);
    let furnished: FxHashSet<Cell> = loose.flat_map(|object| object.footprint.cells()).collect();
    let mut openings = Vec::new();
    let mut carved = Vec::new();
    for warp in &map.warps {
        let Some(mouth) = mouth_of(warp, map) else {
            continue;
        };
        let mut when = None;
        if !is_open(&map.terrain, mouth.corner()) {
            when = warp.when.clone();
            carved.extend(mouth.cells().map(|cell| GroundChange {
                when: when.clone(),
                letter: Legend::DOOR,
                height: map.collision.height(cell),
                cells: vec![cell],
                entry: warp.entry,
            }));
        }
        // A ladder or a hole shows the way itself, and stands in a niche.
        if when.is_some() || !mouth.cells().any(|cell| furnished.contains(&cell)) {
            openings.push(Opening { mouth, when });
        }
    }
    if carved.is_empty() {
        return openings;
    }
    for change in carved {
        if change.when.is_none() {
            map.terrain[change.cells[0]] = change.letter;
        } else {
            map.story.ground.push(change);
        }
    }
    map.derive_collision();
    openings
}

/// The bottom row of a warp that can be entered only from the south. It is all rock, or all a niche in the rock.
fn mouth_of(warp: &Warp, map: &Map) -> Option<Rect> {
    if warp.kind != WarpKind::Plain || warp.cells.is_empty() {
        return None;
    }
    let rect = Rect::around(&warp.cells);
    let mouth = rect.rim(Side::South, 1);
    let letters = &map.terrain;
    let beside = |side: Side| mouth.rim(side, 1).moved(side.offset()).cells();
    let is_solid =
        |cell: Cell| is_wall(letter_at(letters, cell)) || letters.get(cell) == Some(VOID);
    let is_ground =
        |cell: Cell| is_open(letters, cell) && map.collision.legend.walks(letters[cell]);

    let is_whole = rect.area() == warp.cells.len() as u64;
    let is_enclosed = [Side::West, Side::North, Side::East]
        .into_iter()
        .flat_map(beside)
        .all(is_solid);
    let has_way_in = beside(Side::South).all(|cell| is_open(letters, cell));
    let is_of_one_kind = mouth.cells().all(is_solid) || mouth.cells().all(is_ground);
    (is_whole && is_enclosed && has_way_in && is_of_one_kind).then_some(mouth)
}
