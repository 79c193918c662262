//! A map's [barriers](Barrier), split into those that are always there and those that the story changes.
//!
//! A barrier is a collision tile: a solid cell, a ledge, or *rims*, which are thin walls along the
//! sides of a cell where the height changes.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use runtime::{Cell, Condition, Rect, When};
use world::{Cases, Change, Map, TooManyCases};

use super::barriers::Barrier;
use super::ground::Ground;
use super::rects::{covering_rects, in_pixels};
use super::story::{EngineStory, Owner};
use crate::shipped::ShippedMap;

/// One kind of barrier, on some cells, while a condition holds.
pub(crate) struct ChangingBarrier {
    pub when: When,
    /// The thing, building or prop that the barrier belongs to. `None` if it belongs to the ground.
    pub owner: Option<Owner>,
    /// A [`Barrier::Rims`] here always has exactly one side.
    pub barrier: Barrier,
    /// The collision rectangles, in pixels.
    pub shapes: Vec<Rect>,
}

/// The collision data that is exported for one map.
pub(crate) struct EngineCollision<'a> {
    /// Its collision leaves out the objects that have a [`ChangingBarrier`].
    map: Cow<'a, Map>,
    pub has_heights: bool,
    /// For each cell whose ground the story may change, the barriers that it has in every stage.
    permanent: HashMap<Cell, Vec<Barrier>>,
    pub changing: Vec<ChangingBarrier>,
}

impl<'a> EngineCollision<'a> {
    pub(crate) fn new(map: &'a ShippedMap, story: &EngineStory) -> io::Result<Self> {
        let laid_out = with_things_apart(map.laid_out, story);
        let collision = &laid_out.collision;
        let changes = world::changes(&laid_out);
        let ground = Ground::new(collision, map.story, &changes);
        let mut builder = Builder::default();
        for cell in ground.changing_cells() {
            builder
                .add_ground(&ground, cell)
                .map_err(|cases| io::Error::other(format!("in `{}`, {cases}", map.data.name)))?;
        }
        for change in &changes {
            let Some(object) = change.object else {
                continue;
            };
            let owner = story.owner_of(object);
            if collision.legend.walks(change.letter) {
                builder.cut_out_door(change, owner);
            } else {
                builder.add_object(&ground, change, owner);
            }
        }
        let mut changing = Vec::new();
        for (group, cells) in builder.changing {
            changing.push(ChangingBarrier {
                shapes: shapes(group.barrier, cells, map.data.tile),
                when: group.when,
                owner: group.owner,
                barrier: group.barrier,
            });
        }
        Ok(Self {
            has_heights: ground.has_heights,
            map: laid_out,
            permanent: builder.permanent,
            changing,
        })
    }

    /// The solid or ledge barrier that a cell has in every stage, if any.
    pub(crate) fn on(&self, cell: Cell) -> Option<Barrier> {
        match self.permanent.get(&cell) {
            Some(barriers) => barriers
                .iter()
                .copied()
                .find(|barrier| barrier.rims().is_empty()),
            None => Barrier::on(self.map.collision.footing(cell)),
        }
    }

    /// The rims that a cell has in every stage, if any.
    pub(crate) fn rims_of(&self, cell: Cell) -> Option<Barrier> {
        if !self.has_heights {
            return None;
        }
        match self.permanent.get(&cell) {
            Some(barriers) => Barrier::along(barriers.iter().flat_map(|barrier| barrier.rims())),
            None => Barrier::rims_of(|cell| self.map.collision.footing(cell), cell),
        }
    }
}

/// Gives a condition to each thing that always blocks. Its cells then leave the map's collision, and
/// get a barrier that the thing owns, so that a game can move or remove the thing whole.
fn with_things_apart<'a>(map: &'a Map, story: &EngineStory) -> Cow<'a, Map> {
    let mut apart = Cow::Borrowed(map);
    if map.story.things.is_empty() {
        return apart;
    }
    for (id, object) in map.objects.iter_enumerated() {
        if !object.has_story() && story.thing(object.entry).is_some() {
            apart.to_mut().objects[id].when = Some(Arc::new(Condition::ALWAYS));
        }
    }
    if let Cow::Owned(changed) = &mut apart {
        changed.derive_collision();
    }
    apart
}

/// What the cells of one [`ChangingBarrier`] have in common.
#[derive(PartialEq, Eq, Hash)]
struct Group {
    when: When,
    owner: Option<Owner>,
    barrier: Barrier,
}

/// Gathers the barriers of the cells that the story may change.
#[derive(Default)]
struct Builder {
    permanent: HashMap<Cell, Vec<Barrier>>,
    changing: IndexMap<Group, Vec<Cell>>,
}

impl Builder {
    /// Adds each barrier that the ground of a cell can have, with the condition under which it is
    /// there.
    fn add_ground(&mut self, ground: &Ground, cell: Cell) -> Result<(), TooManyCases> {
        let cases = Cases::explore(cell, &None, |story| ground.barriers(cell, story))?;
        let permanent = self.permanent.entry(cell).or_default();
        let possible: IndexSet<Barrier> = cases.outcomes().into_iter().flatten().copied().collect();
        for barrier in possible {
            for (when, present) in cases.grouped_by(|present| present.contains(&barrier)) {
                if !present.contains(&barrier) {
                    continue;
                }
                if when.is_none() {
                    permanent.push(barrier);
                } else {
                    let group = Group {
                        when,
                        owner: None,
                        barrier,
                    };
                    self.changing.entry(group).or_default().push(cell);
                }
            }
        }
        Ok(())
    }

    /// Adds the cells that an object blocks while it is there.
    fn add_object(&mut self, ground: &Ground, change: &Change, owner: Option<Owner>) {
        let group = Group {
            when: Condition::both(&change.when, &ground.shut_when(change.letter)),
            owner,
            barrier: Barrier::Solid,
        };
        self.changing
            .entry(group)
            .or_default()
            .extend(&change.cells);
    }

    /// Removes the cells of a door from the solid barrier of its building. The building must have been
    /// added already.
    fn cut_out_door(&mut self, door: &Change, owner: Option<Owner>) {
        let building = Group {
            when: door.when.clone(),
            owner,
            barrier: Barrier::Solid,
        };
        if let Some(cells) = self.changing.get_mut(&building) {
            cells.retain(|cell| !door.cells.contains(cell));
        }
    }
}

/// The rectangles, in pixels, of one kind of barrier on some cells. `tile` is a tile's side.
fn shapes(barrier: Barrier, mut cells: Vec<Cell>, tile: i32) -> Vec<Rect> {
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    let mut shapes = Vec::new();
    if let [side] = barrier.rims()[..] {
        for cell in cells {
            shapes.push(in_pixels(Rect::of(cell), tile).rim(side, 1));
        }
    } else {
        for rect in covering_rects(&cells) {
            shapes.push(in_pixels(rect, tile));
        }
    }
    shapes
}
