//! The rule for a step, in every stage of the story at once.

use std::sync::Arc;

use runtime::{Cell, Collision, Condition, Footing, Height, Position, Side, When, enter};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use world::{Map, WarpId};

use super::classes::{Classes, Variant, Variants, add_variant};

type WarpIds = SmallVec<[WarpId; 1]>;

/// What a map has underfoot, and its warps by cell.
#[derive(Debug)]
pub(crate) struct Ground<'a> {
    pub map: &'a Map,
    pub classes: Classes,
    /// The warps on each cell. A cell has several only if those warps have a `when`, or if the map is
    /// imported.
    warps: FxHashMap<Cell, WarpIds>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(map: &'a Map, classes: Classes) -> Self {
        let mut warps = FxHashMap::<Cell, WarpIds>::default();
        for (id, warp) in map.warps.iter_enumerated() {
            for &cell in &warp.cells {
                warps.entry(cell).or_default().push(id);
            }
        }
        Self {
            map,
            classes,
            warps,
        }
    }

    pub(super) fn collision(&self) -> &'a Collision {
        &self.map.collision
    }

    pub(crate) fn warps_at(&self, cell: Cell) -> &[WarpId] {
        self.warps.get(&cell).map_or(&[], WarpIds::as_slice)
    }

    /// The condition under which a cell has no warp. `None` if it always has one.
    pub(super) fn without_warps(&self, cell: Cell) -> Option<When> {
        let mut absent = None;
        for &warp in self.warps_at(cell) {
            let present = self.map.warps[warp].when.as_ref()?;
            absent = Condition::both(&absent, &Some(Arc::new(present.negated())));
        }
        Some(absent)
    }

    /// Every footing that a cell can have, each with its condition. Empty outside the map.
    fn footings(&self, cell: Cell) -> Variants<Footing> {
        if let Some(class) = self.classes.at(cell) {
            return class.footings.clone();
        }
        match self.collision().footing(cell) {
            Some(footing) => smallvec![Variant::always(footing)],
            None => Variants::new(),
        }
    }

    /// Whether a walker can ever be put down on a cell.
    #[inline]
    pub(super) fn takes_a_landing(&self, cell: Cell) -> bool {
        let Some(class) = self.classes.at(cell) else {
            return self.collision().stand(cell).is_some();
        };
        class
            .footings
            .iter()
            .any(|footing| footing.value.takes_a_landing())
    }

    /// The heights that a cell can have.
    pub(super) fn heights(&self, cell: Cell) -> Variants<Height> {
        self.heights_of(cell, |footing| Some(footing.height))
    }

    /// The heights that a walker can have while their cell bears them.
    pub(super) fn walker_heights(&self, walker: Position) -> Variants<Height> {
        self.heights_of(walker.cell, |footing| {
            if footing.bears() {
                Some(footing.height_for(walker.height))
            } else {
                None
            }
        })
    }

    /// The heights that `height_on` gives for a cell's footings. If there is only one height, its
    /// condition is dropped.
    fn heights_of(
        &self,
        cell: Cell,
        height_on: impl Fn(Footing) -> Option<Height>,
    ) -> Variants<Height> {
        let mut heights = Variants::new();
        for Variant { when, value } in self.footings(cell) {
            if let Some(value) = height_on(value) {
                add_variant(&mut heights, Variant { when, value });
            }
        }
        if let [only] = &mut heights[..] {
            only.when = None;
        }
        heights
    }

    /// Where a walker at `height` can end up by stepping onto `cell`, heading in `direction`.
    pub(super) fn enter(&self, cell: Cell, direction: Side, height: Height) -> Variants<Position> {
        let beyond = cell.toward(direction);
        let mut ends = Variants::new();
        for near in self.footings(cell) {
            // Only a jump looks at the cell beyond. For a plain step, `near` is a placeholder for that
            // cell's footing.
            let mut landings: Variants<Footing> = smallvec![near.clone()];
            if near.value.jump.is_some() {
                let Some(no_warp) = self.without_warps(beyond) else {
                    continue;
                };
                landings = self.footings(beyond);
                for landing in &mut landings {
                    let is_free = Condition::both(&landing.when, &no_warp);
                    landing.when = Condition::both(&near.when, &is_free);
                }
            }
            for Variant { when, value: far } in landings {
                let footing = |at: Cell| Some(if at == cell { near.value } else { far });
                if let Some(value) = enter(cell, direction, height, footing, |_| false) {
                    add_variant(&mut ends, Variant { when, value });
                }
            }
        }
        ends
    }
}
