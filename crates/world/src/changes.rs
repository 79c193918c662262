//! What the story does to a map's collision.

use runtime::{Cell, Height, When};

use crate::entry::EntryId;
use crate::ids::ObjectId;
use crate::map::Map;

/// Cells that have another letter or height than in the map's collision, while a condition holds.
#[derive(Clone, Debug)]
pub struct Change {
    pub when: When,
    pub letter: u8,
    /// `None` if the cells keep the height that they have so far.
    pub height: Option<Height>,
    pub cells: Vec<Cell>,
    /// The object that causes the change. `None` for a change of the ground.
    pub object: Option<ObjectId>,
    pub entry: EntryId,
}

/// The changes of the ground, then those of the objects. Where several hold on one cell, the last one wins.
pub fn changes(map: &Map) -> Vec<Change> {
    let mut changes = Vec::new();
    add_ground_changes(map, &mut changes);
    for (id, object) in map.objects.iter_enumerated() {
        let Some(when) = object.blocks_when() else {
            continue;
        };
        let mut add = |letter: u8, cells: Vec<Cell>| {
            if !cells.is_empty() {
                changes.push(Change {
                    when: Some(when.clone()),
                    letter,
                    height: None,
                    cells,
                    object: Some(id),
                    entry: object.entry,
                });
            }
        };
        add(object.letter, object.blocked_cells().collect());
        for door in &object.doors {
            add(door.letter, vec![door.cell]);
        }
    }
    changes
}

fn add_ground_changes(map: &Map, changes: &mut Vec<Change>) {
    for ground in &map.story.ground {
        // An object that is always there keeps its letter, whatever the ground under it.
        let letter_on = |cell: Cell| {
            let letter = map.collision.letters[cell];
            if letter == map.terrain[cell] {
                ground.letter
            } else {
                letter
            }
        };
        let mut cells = ground.cells.clone();
        cells.sort_by_key(|cell| letter_on(*cell));
        for same_letter in cells.chunk_by(|a, b| letter_on(*a) == letter_on(*b)) {
            let keeps_height = same_letter
                .iter()
                .all(|cell| map.collision.height(*cell) == ground.height);
            changes.push(Change {
                when: ground.when.clone(),
                letter: letter_on(same_letter[0]),
                height: if keeps_height {
                    None
                } else {
                    Some(ground.height)
                },
                cells: same_letter.to_vec(),
                object: None,
                entry: ground.entry,
            });
        }
    }
}
