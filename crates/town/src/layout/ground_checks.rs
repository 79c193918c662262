//! The checks on a town's bare ground, which must hold in every stage.

use kit::Catalog;
use runtime::{Cell, Grid, Height};
use source::{Diagnostics, Reported};
use world::{GroundChange, Map, condition_text};

use super::areas::Areas;
use super::decks::check_bridges;
use super::stages::{ChangeRecorder, StagePlan};
use super::terrain_lints::{KeysInUse, warn_of_missing_art, warn_of_short_stairs};
use crate::placed::ground::Ground;
use crate::placed::stages::Stages;
use crate::spec::TownSpec;

/// What the checks of all stages share.
pub(super) struct GroundChecks<'a> {
    pub spec: &'a TownSpec,
    pub areas: &'a Areas,
    pub catalog: &'a Catalog,
    pub keys_in_use: KeysInUse,
}

/// One stage, or the ground with no area that has a `when`.
pub(super) struct CheckedGround<'a> {
    /// It has that ground, and nothing on it.
    pub map: &'a Map,
    pub ground: &'a Ground,
    /// The switches that are on.
    pub on: &'a [usize],
    /// Whether the story can bring this ground about at a cell. Elsewhere it is not judged.
    pub can_occur: &'a dyn Fn(Cell) -> bool,
}

impl GroundChecks<'_> {
    /// It fails if an error leaves the heights unclear.
    pub(super) fn check(
        &mut self,
        checked: &CheckedGround,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let CheckedGround {
            map,
            ground,
            on,
            can_occur,
        } = *checked;
        let elevation = &ground.elevation;
        let sources = self.areas.sources(on, self.catalog);
        if elevation.has_bridge_levels() {
            let bridges = &sources.raised_bridges;
            check_bridges(
                map,
                elevation,
                bridges,
                can_occur,
                self.catalog,
                diagnostics,
            )?;
        }
        self.keys_in_use.add(self.spec, ground);
        warn_of_short_stairs(
            self.spec,
            map,
            elevation,
            &sources.stairs,
            can_occur,
            diagnostics,
        );
        warn_of_missing_art(
            self.spec,
            self.areas,
            map,
            elevation,
            self.catalog,
            diagnostics,
        );
        Ok(())
    }

    /// Works out each stage and checks it. Gives how they differ from the ground of `map`, and
    /// whether all passed.
    pub(super) fn check_stages(
        &mut self,
        plan: &mut StagePlan,
        stages: &Stages,
        (map, ground): (&Map, &Ground),
        diagnostics: &mut Diagnostics,
    ) -> (Vec<GroundChange>, Result<(), Reported>) {
        let mut recorder = ChangeRecorder::new(self.areas, map, ground);
        let mut staged_map = map.clone();
        let mut result = Ok(());
        for stage in &plan.stages {
            let on = stage.switches_on();
            let painted = stages.paint(&on, self.catalog);
            result = result.and(recorder.record(plan, stage, &painted, diagnostics));
            if result.is_err() || map.source.unknowns.ground {
                continue;
            }
            set_ground(&mut staged_map, painted.letters, painted.heights);
            let checked = CheckedGround {
                map: &staged_map,
                ground: &painted.ground,
                on: &on,
                can_occur: &|cell| plan.condition_at(stage, cell).is_some(),
            };
            let mut found = Diagnostics::default();
            result = self.check(&checked, &mut found);
            for diagnostic in found.iter_mut() {
                if let Some(&cell) = diagnostic.cells.first()
                    && let Some(when) = plan.condition_at(stage, cell)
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
        (recorder.finish(plan), result)
    }
}

fn set_ground(map: &mut Map, letters: Grid<u8>, heights: Option<Grid<Height>>) {
    map.terrain = letters;
    map.collision.heights = heights;
    map.derive_collision();
}
