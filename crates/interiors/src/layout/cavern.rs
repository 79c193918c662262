//! The faces of a cavern, which its plan need not spell out: what hangs on them, and the warps that lie in them.

use ground::open_mouths;
use runtime::{Cell, Grid, Rect, Side};
use rustc_hash::FxHashSet;
use world::{GroundChange, Map, ObjectRole, Warp, WarpKind};

use crate::placed::cavern::{Opening, is_open, is_rock};
use crate::placed::letters::{FACE, VOID, WALL, is_wall, letter_at};

/// Gives the faces that are used their letters, on the map and in `plan`. Returns the openings in them.
pub(super) fn use_faces(map: &mut Map, plan: &mut Grid<u8>) -> Vec<Opening> {
    mark_faces_under_hung_props(map);
    let openings = open_faces(map);
    for (planned, letter) in plan.values_mut().iter_mut().zip(map.terrain.values()) {
        if is_rock(*planned) {
            *planned = *letter;
        }
    }
    openings
}

/// Gives the letter of a face to the rock that something hangs on, if open ground lies south of it.
fn mark_faces_under_hung_props(map: &mut Map) {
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
    if faces.is_empty() {
        return;
    }
    // The story may change the height of the rock, along with that of the floor before it.
    let mut of_faces = Vec::new();
    for change in &mut map.story.ground {
        let is_face = |cell: &mut Cell| change.letter == WALL && map.terrain[*cell] == FACE;
        of_faces.push(GroundChange {
            when: change.when.clone(),
            letter: FACE,
            cells: change.cells.extract_if(.., is_face).collect(),
            ..*change
        });
    }
    map.story.ground.extend(of_faces);
    map.story.ground.retain(|change| !change.cells.is_empty());
    map.derive_collision();
}

/// Finds the warps that lie in a face, and lets walkers into those that are written on the rock.
fn open_faces(map: &mut Map) -> Vec<Opening> {
    let loose = map
        .objects
        .iter()
        .filter(|object| object.role == ObjectRole::Loose);
    let furnished: FxHashSet<Cell> = loose.flat_map(|object| object.footprint.cells()).collect();
    let mut openings = Vec::new();
    let mut carved = Vec::new();
    for (id, warp) in map.warps.iter_enumerated() {
        let Some(mouth) = mouth_of(warp, map) else {
            continue;
        };
        let mut when = None;
        if !is_open(&map.terrain, mouth.corner()) {
            when = warp.when.clone();
            carved.push((id, mouth));
        }
        // A ladder or a hole shows the way itself, and stands in a niche.
        if when.is_some() || !mouth.cells().any(|cell| furnished.contains(&cell)) {
            openings.push(Opening { mouth, when });
        }
    }
    open_mouths(map, &carved);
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
