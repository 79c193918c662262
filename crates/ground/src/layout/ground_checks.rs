//! The checks on a map's bare ground, which must hold in every stage: that is, whichever of its
//! areas with a `when` are present.

use kit::Catalog;
use runtime::{Cell, Grid, Height};
use source::{Diagnostics, Reported, Span};
use world::{Map, condition_text};

use super::areas::{Area, Areas};
use super::bridges::{warn_of_flat_bridges, warn_of_uneven_banks};
use super::decks::check_bridges;
use super::room_checks::RoomCheck;
use super::stages::{ChangeRecorder, StagePacking};
use super::terrain_lints::{KeysInUse, span_in_plan, warn_of_missing_art, warn_of_short_stairs};
use crate::placed::ground::Ground;
use crate::placed::overlays::OverlayLetters;
use crate::placed::stages::Stages;
use crate::spec::GroundKeys;

/// What the checks of all stages share.
pub(super) struct GroundChecks<'a> {
    pub keys: GroundKeys<'a>,
    pub areas: &'a Areas,
    pub catalog: &'a Catalog,
    pub keys_in_use: KeysInUse,
}

/// The ground to check: that of one stage, or the ground with no area that has a `when`.
pub(super) struct CheckedGround<'a> {
    /// A map with this ground and no objects.
    pub map: &'a Map,
    pub ground: &'a Ground,
    /// The sorted indices of the areas' conditions that hold.
    pub true_conditions: &'a [usize],
    /// Whether some state of the story gives a cell this ground. Other cells are not checked.
    pub can_occur: &'a dyn Fn(Cell) -> bool,
}

impl GroundChecks<'_> {
    /// Checks one ground. It fails if an error leaves the heights unclear.
    pub(super) fn check(
        &mut self,
        checked: &CheckedGround,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let CheckedGround {
            map,
            ground,
            true_conditions,
            can_occur,
        } = *checked;
        let elevation = &ground.elevation;
        let sources = self.areas.sources(true_conditions, self.catalog);
        let span_at = |cell: Cell| {
            let lays_it = |area: &&Area| {
                area.placed.terrain.is_some() && area.placed.rects.iter().any(|rect| rect.has(cell))
            };
            match self.areas.present(true_conditions).filter(lays_it).last() {
                Some(area) => area.shape_span,
                None => span_in_plan(self.keys, map, cell),
            }
        };
        if elevation.has_bridge_levels() {
            let bridges = &sources.raised_bridges;
            check_bridges(
                map,
                elevation,
                bridges,
                can_occur,
                &span_at,
                self.catalog,
                diagnostics,
            )?;
        }
        if let Some(room) = ground.room() {
            let check = RoomCheck {
                map,
                room,
                elevation,
                overlays: OverlayLetters::new(self.catalog),
            };
            let height_span = |cell| self.height_span(cell, checked);
            check.run(can_occur, &height_span, &span_at, diagnostics)?;
        }
        self.keys_in_use.add(self.keys, ground);
        warn_of_short_stairs(
            self.keys,
            map,
            elevation,
            &sources.stairs,
            can_occur,
            diagnostics,
        );
        warn_of_missing_art(
            self.keys,
            self.areas,
            map,
            ground,
            self.catalog,
            diagnostics,
        );
        warn_of_uneven_banks(map, ground, can_occur, &span_at, self.catalog, diagnostics);
        warn_of_flat_bridges(map, ground, can_occur, &span_at, self.catalog, diagnostics);
        Ok(())
    }

    /// Where a cell was given its height.
    fn height_span(&self, cell: Cell, checked: &CheckedGround) -> Span {
        let raises_it = |area: &&Area| {
            area.placed.level.is_some() && area.placed.rects.iter().any(|rect| rect.has(cell))
        };
        let areas = self.areas.present(checked.true_conditions);
        let in_area = areas.filter(raises_it).last().map(|area| area.shape_span);
        let in_plan = self.keys.heights.get().map(|plan| plan.span_of(cell, 1));
        in_area.or(in_plan).unwrap_or(checked.map.source.top())
    }

    /// Paints each stage and checks it, and gives `map` the changes of ground that the stages make.
    /// After an error the map's ground is marked as unknown.
    pub(super) fn check_stages(
        &mut self,
        packing: &mut StagePacking,
        stages: &Stages,
        map: &mut Map,
        ground: &Ground,
        diagnostics: &mut Diagnostics,
    ) {
        let mut recorder = ChangeRecorder::new(self.areas, map, ground);
        let mut staged_map = map.clone();
        let mut result = Ok(());
        for stage in &packing.stages {
            let true_conditions = stage.true_conditions();
            let painted = stages.paint(&true_conditions, self.catalog);
            result = result.and(recorder.record(packing, stage, &painted, diagnostics));
            if result.is_err() || map.source.unknowns.ground {
                continue;
            }
            set_ground(&mut staged_map, painted.letters, painted.heights);
            let checked = CheckedGround {
                map: &staged_map,
                ground: &painted.ground,
                true_conditions: &true_conditions,
                can_occur: &|cell| packing.condition_at(stage, cell).is_some(),
            };
            let mut found = Diagnostics::default();
            result = self.check(&checked, &mut found);
            for diagnostic in found.iter_mut() {
                if let Some(&cell) = diagnostic.cells.first()
                    && let Some(when) = packing.condition_at(stage, cell)
                    && !when.conjuncts().is_empty()
                {
                    diagnostic.note(format!(
                        "the ground is like that when `{}`",
                        condition_text(when)
                    ));
                }
            }
            diagnostics.append(found);
        }
        map.story.ground = recorder.finish(packing);
        map.source.unknowns.ground |= result.is_err();
    }
}

fn set_ground(map: &mut Map, letters: Grid<u8>, heights: Option<Grid<Height>>) {
    map.terrain = letters;
    map.collision.heights = heights;
    map.derive_collision();
}
