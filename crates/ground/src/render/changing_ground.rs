//! The guises of the cells whose ground the story changes: by an area with a `when`, or by a prop that
//! comes and goes and has a `ground`, which is a terrain that is drawn under it.
//!
//! A *guise* is one picture that a cell's ground can have. The *unchanged* map is the one with no
//! area that has a `when`, and a stage is the map with some of those areas painted.

use std::sync::Arc;

use composer::{GroundGuises, Piece, Pieces, Renderer, seen_when};
use indexmap::{IndexMap, IndexSet};
use kit::{Kit, Quarter, TerrainId};
use rayon::prelude::*;
use runtime::{Cell, When};
use rustc_hash::FxBuildHasher;
use world::{Assumptions, Cases, TooManyCases};

use super::canvas::Canvas;
use super::levels::cells_round;
use super::surroundings::{CellGround, Surroundings, SurroundingsReader};
use super::terrain::may_stand_in;
use crate::placed::input::GroundRenderInput;

type ByCell<T> = IndexMap<Cell, T, FxBuildHasher>;

/// A terrain that a prop puts under itself, while the prop is seen.
struct PropGround {
    when: When,
    terrain: TerrainId,
}

/// The grounds of the props that come and go, by cell. The topmost is last.
type PropGrounds = ByCell<Vec<PropGround>>;

/// One cell in every stage.
struct StagedCell<'a> {
    /// The index of the stage that it shows, in each state of the story. `None` is the unchanged map.
    stages: &'a Cases<Option<usize>>,
    unchanged: Arc<Surroundings>,
    /// The stages in which it differs from `unchanged`, in rising order.
    others: Vec<(usize, Arc<Surroundings>)>,
}

/// Every cell whose ground does not always look as it does in `input` itself.
pub(super) fn changing_ground(
    input: &GroundRenderInput,
    pieces: &Pieces,
    renderer: &Renderer,
) -> Result<ByCell<GroundGuises>, TooManyCases> {
    let prop_grounds = prop_grounds(input, pieces, &renderer.kit);
    if input.stages.is_none() && prop_grounds.is_empty() {
        return Ok(ByCell::default());
    }
    let mut unchanged = SurroundingsReader::new(input, pieces, renderer);
    let mut cells = staged_cells(input, pieces, renderer, &mut unchanged);
    let near_props: IndexSet<Cell, FxBuildHasher> = prop_grounds
        .keys()
        .flat_map(|cell| cells_round(*cell, input.size()))
        .collect();
    cells.retain(|cell, staged| !staged.others.is_empty() || near_props.contains(cell));
    for cell in near_props {
        cells.entry(cell).or_insert_with(|| StagedCell {
            stages: &Cases::One(None),
            unchanged: unchanged.read(cell),
            others: Vec::new(),
        });
    }

    let cells: Vec<(Cell, StagedCell)> = cells.into_iter().collect();
    let canvas = Canvas::new(input, renderer);
    let guises_of = |(cell, staged): (Cell, StagedCell)| {
        let cases = Cases::explore(cell, &None, |story| {
            let mut surroundings = staged.in_stage(*staged.stages.decide(story)).clone();
            for (index, near) in canvas.cells_round(cell).iter().enumerate() {
                let grounds = prop_grounds.get(near).map_or(&[][..], Vec::as_slice);
                lay_prop_ground(
                    &mut surroundings.grounds[index],
                    grounds,
                    story,
                    &renderer.kit,
                );
            }
            surroundings
        })?;
        Ok((cell, ground_guises(cell, cases, canvas)))
    };
    // Collecting straight into a `Result` would report whichever error a thread met first.
    let guises: Vec<_> = cells.into_par_iter().map(guises_of).collect();
    guises.into_iter().collect()
}

impl StagedCell<'_> {
    fn in_stage(&self, stage: Option<usize>) -> &Surroundings {
        let found = self
            .others
            .binary_search_by_key(&stage, |(stage, _)| Some(*stage));
        match found {
            Ok(index) => &self.others[index].1,
            Err(_) => &self.unchanged,
        }
    }
}

/// Every cell that an area with a `when` may affect.
fn staged_cells<'a>(
    input: &'a GroundRenderInput,
    pieces: &Pieces,
    renderer: &Renderer,
    unchanged: &mut SurroundingsReader,
) -> ByCell<StagedCell<'a>> {
    let mut cells = ByCell::default();
    let Some(stages) = &input.stages else {
        return cells;
    };
    // For each stage, the cells that it shows, as one slice for each class.
    let mut cells_shown: Vec<Vec<&[Cell]>> = vec![Vec::new(); stages.true_conditions.len()];
    for class in &stages.classes {
        for stage in class.stages.outcomes().into_iter().flatten() {
            cells_shown[*stage].push(&class.cells);
        }
        for &cell in &class.cells {
            let staged = StagedCell {
                stages: &class.stages,
                unchanged: unchanged.read(cell),
                others: Vec::new(),
            };
            cells.insert(cell, staged);
        }
    }
    let differences_in = |stage: usize| {
        let input = input.in_stage(stages, stage, &renderer.kit.catalog);
        let mut reader = SurroundingsReader::new(&input, pieces, renderer);
        let mut differences = Vec::new();
        for &cell in cells_shown[stage].iter().copied().flatten() {
            let surroundings = reader.read(cell);
            if surroundings != cells[&cell].unchanged {
                differences.push((cell, surroundings));
            }
        }
        differences
    };
    let by_stage: Vec<_> = (0..cells_shown.len())
        .into_par_iter()
        .map(differences_in)
        .collect();
    for (stage, differences) in by_stage.into_iter().enumerate() {
        for (cell, surroundings) in differences {
            cells[&cell].others.push((stage, surroundings));
        }
    }
    cells
}

fn prop_grounds(input: &GroundRenderInput, pieces: &Pieces, kit: &Kit) -> PropGrounds {
    let mut grounds = PropGrounds::default();
    for placed in pieces {
        if let Piece::Prop { prop, .. } = placed.piece
            && let Some(terrain) = kit.art.props[prop].ground
            && let Some(condition) = seen_when(placed, &kit.art)
        {
            for cell in placed.footprint.clipped(input.letters.bounds()).cells() {
                grounds.entry(cell).or_default().push(PropGround {
                    when: Some(condition.clone()),
                    terrain,
                });
            }
        }
    }
    grounds
}

/// Shows on a cell the topmost of `grounds` that is there and may stand in for the cell's terrain.
fn lay_prop_ground(cell: &mut CellGround, grounds: &[PropGround], story: &Assumptions, kit: &Kit) {
    for PropGround { when, terrain } in grounds.iter().rev() {
        if may_stand_in(*terrain, cell.actual, cell.letter, &kit.catalog) && story.holds(when) {
            cell.visible = *terrain;
            return;
        }
    }
}

/// Draws one guise for each of a cell's distinct surroundings.
fn ground_guises(cell: Cell, cases: Cases<Surroundings>, canvas: Canvas) -> GroundGuises {
    let mut distinct = IndexSet::with_hasher(FxBuildHasher);
    let cases = cases.map(&mut |surroundings| distinct.insert_full(surroundings).0);
    GroundGuises {
        cases,
        guises: distinct
            .iter()
            .map(|surroundings| surroundings.guise(cell, canvas))
            .collect(),
        corners: Quarter::ALL.map(|quarter| number_corners(&distinct, quarter)),
    }
}

/// Gives each of `all` a number. Two surroundings get the same number if they have the same ground on
/// the four cells round the outer corner of `quarter`.
fn number_corners(all: &IndexSet<Surroundings, FxBuildHasher>, quarter: Quarter) -> Vec<usize> {
    let mut corners = IndexSet::with_hasher(FxBuildHasher);
    let mut numbers = Vec::with_capacity(all.len());
    for surroundings in all {
        let (number, _) = corners.insert_full(surroundings.corner(quarter));
        numbers.push(number);
    }
    numbers
}
