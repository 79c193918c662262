//! The looks of the cells whose ground the story changes: by an area, or by a prop with a `ground`.

use std::sync::Arc;

use composer::{GroundLooks, Piece, Renderer, seen_when};
use indexmap::{IndexMap, IndexSet};
use kit::{Kit, Quarter, TerrainId};
use rayon::prelude::*;
use runtime::{Cell, Rect, When};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Assumptions, Cases, TooManyCases};

use super::surroundings::{Surroundings, Survey, cells_round};
use super::terrain::may_stand_in;
use crate::placed::input::TownRenderInput;

type ByCell<T> = IndexMap<Cell, T, FxBuildHasher>;

/// The terrains that props which come and go put under themselves, by cell. The topmost is last.
type PropGrounds = ByCell<Vec<(When, TerrainId)>>;

/// One cell in every stage.
struct StagedCell<'a> {
    /// Which stage it shows. `None` is the town with no area that has a `when`.
    stages: &'a Cases<Option<usize>>,
    bare: Arc<Surroundings>,
    /// The stages in which it differs from `bare`, in rising order.
    others: Vec<(usize, Arc<Surroundings>)>,
}

/// Every cell whose ground does not always look as it does in `input` itself.
pub(super) fn changing_ground(
    input: &TownRenderInput,
    renderer: &Renderer,
) -> Result<ByCell<GroundLooks>, TooManyCases> {
    let prop_grounds = prop_grounds(input, &renderer.kit);
    if input.stages.is_none() && prop_grounds.is_empty() {
        return Ok(ByCell::default());
    }
    let mut bare = Survey::new(input, renderer);
    let mut cells = staged_cells(input, renderer, &mut bare);
    let near_props: IndexSet<Cell, FxBuildHasher> = prop_grounds
        .keys()
        .flat_map(|cell| cells_round(*cell, &input.letters))
        .collect();
    cells.retain(|cell, staged| !staged.others.is_empty() || near_props.contains(cell));
    for cell in near_props {
        cells.entry(cell).or_insert_with(|| StagedCell {
            stages: &Cases::One(None),
            bare: bare.of(cell),
            others: Vec::new(),
        });
    }

    let cells: Vec<(Cell, StagedCell)> = cells.into_iter().collect();
    let looks_of = |(cell, staged): (Cell, StagedCell)| {
        let cases = Cases::explore(cell, &None, |story| {
            let mut surroundings = staged.in_stage(*staged.stages.decide(story)).clone();
            for (index, near) in cells_round(cell, &input.letters).iter().enumerate() {
                let grounds = prop_grounds.get(near).map_or(&[][..], Vec::as_slice);
                lay_prop_ground(&mut surroundings, index, grounds, story, &renderer.kit);
            }
            surroundings
        })?;
        Ok((cell, ground_looks(cell, cases, renderer)))
    };
    // In two steps, so that it is always the first cell's error that is reported.
    let looks: Vec<_> = cells.into_par_iter().map(looks_of).collect();
    looks.into_iter().collect()
}

impl StagedCell<'_> {
    fn in_stage(&self, stage: Option<usize>) -> &Surroundings {
        let found = self
            .others
            .binary_search_by_key(&stage, |(stage, _)| Some(*stage));
        found.map_or(&self.bare, |index| &self.others[index].1)
    }
}

/// Every cell on which an area with a `when` may bear.
fn staged_cells<'a>(
    input: &'a TownRenderInput,
    renderer: &Renderer,
    bare: &mut Survey,
) -> ByCell<StagedCell<'a>> {
    let mut cells = ByCell::default();
    let Some(stages) = &input.stages else {
        return cells;
    };
    let mut cells_served: FxHashMap<usize, Vec<&[Cell]>> = FxHashMap::default();
    for class in &stages.classes {
        for stage in class.stages.outcomes().into_iter().flatten() {
            cells_served.entry(*stage).or_default().push(&class.cells);
        }
        for &cell in &class.cells {
            let staged = StagedCell {
                stages: &class.stages,
                bare: bare.of(cell),
                others: Vec::new(),
            };
            cells.insert(cell, staged);
        }
    }
    let differences_in = |stage: usize| {
        let input = input.in_stage(stages, stage, &renderer.kit.catalog);
        let mut survey = Survey::new(&input, renderer);
        let mut differences = Vec::new();
        for &cell in cells_served
            .get(&stage)
            .into_iter()
            .flatten()
            .copied()
            .flatten()
        {
            let surroundings = survey.of(cell);
            if surroundings != cells[&cell].bare {
                differences.push((cell, surroundings));
            }
        }
        differences
    };
    let by_stage = (0..stages.list.len()).into_par_iter().map(differences_in);
    for (stage, differences) in by_stage.collect::<Vec<_>>().into_iter().enumerate() {
        for (cell, surroundings) in differences {
            cells[&cell].others.push((stage, surroundings));
        }
    }
    cells
}

fn prop_grounds(input: &TownRenderInput, kit: &Kit) -> PropGrounds {
    let mut grounds = PropGrounds::default();
    for placed in &input.pieces {
        if let Piece::Prop { prop, .. } = placed.piece
            && let Some(terrain) = kit.art.props[prop].ground
            && let when @ Some(_) = seen_when(placed, &kit.art)
        {
            let inside: Rect = placed.footprint.clipped(input.letters.bounds());
            for cell in inside.cells() {
                let on_cell = grounds.entry(cell).or_default();
                on_cell.push((when.clone(), terrain));
            }
        }
    }
    grounds
}

/// Gives one of the plots the topmost of `grounds` that is there and suits it.
fn lay_prop_ground(
    surroundings: &mut Surroundings,
    plot: usize,
    grounds: &[(When, TerrainId)],
    story: &Assumptions,
    kit: &Kit,
) {
    let plot = &mut surroundings.plots[plot];
    for (when, terrain) in grounds.iter().rev() {
        if may_stand_in(*terrain, plot.actual, plot.letter, &kit.catalog) && story.holds(when) {
            plot.visible = *terrain;
            return;
        }
    }
}

fn ground_looks(cell: Cell, cases: Cases<Surroundings>, renderer: &Renderer) -> GroundLooks {
    let mut distinct = IndexSet::with_hasher(FxBuildHasher);
    let cases = cases.map(&mut |surroundings| distinct.insert_full(surroundings).0);
    let corners = Quarter::ALL.map(|quarter| {
        let mut numbers = IndexSet::with_hasher(FxBuildHasher);
        let corners = distinct.iter().map(|around| around.corner(quarter));
        corners.map(|plots| numbers.insert_full(plots).0).collect()
    });
    let looks = distinct.iter().map(|around| around.look(cell, renderer));
    GroundLooks {
        cases,
        looks: looks.collect(),
        corners,
    }
}
