//! A *detour* is the way to an unreachable cell that passes the fewest obstacles. Those obstacles are
//! what a message tells the designer to move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use runtime::{Cell, Grid, Legend, Side};
use rustc_hash::FxHashMap;
use world::{Map, MapId, ObjectId, ObjectRole, Thing, WarpId, WarpKind};

use crate::proof::Reach;
use crate::survey::{Blockers, Survey};

/// How many obstacles of one detour a message names.
const MOST_NAMED: usize = 6;

/// What keeps a walker off a cell. Touching cells with equal obstacles count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    Object(ObjectId),
    /// Terrain that cannot be walked on, identified by its letter.
    Terrain(u8),
    Warp(WarpId),
    /// Nothing is on the cell, but it is at another height than the one before.
    HeightChange,
}

/// What a detour costs. Costs are compared field by field, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    obstacles: u32,
    /// How hard the obstacles are to move, summed over all of them.
    effort: u32,
    steps: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Detour {
    /// The cell of the goal that it ends on.
    pub end: Cell,
    pub cost: Cost,
    /// The last few obstacles, nearest to the end first, each with one of its cells.
    pub obstacles: Vec<(Obstacle, Cell)>,
    /// How many further obstacles the detour has, which are not listed in `obstacles`.
    pub unnamed_count: usize,
    /// Whether there are obstacles, and every one has had an error for being misplaced.
    pub is_all_misplaced: bool,
}

/// Where a detour is to end. Any one of the cells will do.
pub(crate) struct Goal {
    pub cells: Vec<Cell>,
    /// Whether the cells are a warp. If so, that warp does not count as an obstacle on the way to
    /// itself.
    pub is_warp: bool,
}

impl Goal {
    pub(crate) fn ground(cells: Vec<Cell>) -> Self {
        Self {
            cells,
            is_warp: false,
        }
    }
}

/// The cells directly beside a thing, from which it can be used. Cells from which it is used across a
/// counter, two cells away, are left out.
pub(crate) fn cells_beside(thing: &Thing) -> Vec<Cell> {
    let mut cells = Vec::new();
    for cell in &thing.cells {
        cells.extend(Side::ALL.map(|side| cell.toward(side)));
    }
    cells
}

/// For each goal, the cheapest way there from all that is reached on a map. It is `None` if nothing
/// is reached, or if the goal is off the map.
pub(crate) fn find_detours(
    survey: &Survey,
    reach: &Reach,
    map: MapId,
    goals: &[Goal],
) -> Vec<Option<Detour>> {
    let mut detours = vec![None; goals.len()];
    if goals.is_empty() {
        return detours;
    }
    let mut search = DetourSearch::new(survey, reach, map);
    let mut goals_by_cell = FxHashMap::<Cell, Vec<usize>>::default();
    let mut goals_left = 0;
    for (index, goal) in goals.iter().enumerate() {
        if let Some(&cell) = goal
            .cells
            .iter()
            .find(|cell| search.is_settled.get(**cell) == Some(true))
        {
            detours[index] = Some(search.detour(Way::reached(cell), goal));
            continue;
        }
        goals_left += 1;
        for &cell in &goal.cells {
            goals_by_cell.entry(cell).or_default().push(index);
        }
    }

    while goals_left > 0
        && let Some(way) = search.settle_next()
    {
        for index in goals_by_cell.remove(&way.end).unwrap_or_default() {
            if detours[index].is_none() {
                detours[index] = Some(search.detour(way, &goals[index]));
                goals_left -= 1;
            }
        }
    }
    detours
}

/// The cheapest way to one cell.
#[derive(Clone, Copy)]
struct Way {
    end: Cell,
    cost: Cost,
    /// An index into [`DetourSearch::encounters`].
    last_encounter: Option<usize>,
}

impl Way {
    /// The way to a cell that a walker can already stand on.
    fn reached(end: Cell) -> Self {
        Self {
            end,
            cost: Cost::default(),
            last_encounter: None,
        }
    }
}

/// An obstacle on a way. Ways share their earlier encounters, as a linked list.
#[derive(Clone, Copy)]
struct Encounter {
    obstacle: Obstacle,
    cell: Cell,
    previous: Option<usize>,
    /// Whether this obstacle and all before it have already had an error for being misplaced.
    is_all_misplaced: bool,
}

/// A step that may be taken next. The fields after `cost` only break ties.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    cost: Cost,
    x: i32,
    y: i32,
    comes_from: Side,
    last_encounter: Option<usize>,
}

/// Dijkstra's search over all the cells of a map, blocked or not.
struct DetourSearch<'a> {
    survey: &'a Survey<'a>,
    map_id: MapId,
    map: &'a Map,
    blockers: Blockers,
    /// Whether the cheapest way to each cell is known.
    is_settled: Grid<bool>,
    encounters: Vec<Encounter>,
    queue: BinaryHeap<Reverse<Step>>,
}

impl<'a> DetourSearch<'a> {
    fn new(survey: &'a Survey<'a>, reach: &Reach, map_id: MapId) -> Self {
        let map = survey.maps[map_id];
        let mut search = Self {
            survey,
            map_id,
            map,
            blockers: Blockers::of(map),
            is_settled: Grid::from_fn(map.size(), |cell| reach.has_cell(survey, map_id, cell)),
            encounters: Vec::new(),
            queue: BinaryHeap::new(),
        };
        for cell in map.bounds().cells() {
            if search.is_settled[cell] {
                search.queue_steps(Way::reached(cell));
            }
        }
        search
    }

    /// Finds the way to the next cheapest cell.
    fn settle_next(&mut self) -> Option<Way> {
        loop {
            let Reverse(step) = self.queue.pop()?;
            let cell = Cell::new(step.x, step.y);
            if self.is_settled[cell] {
                continue;
            }
            self.is_settled[cell] = true;
            let mut way = Way {
                end: cell,
                cost: step.cost,
                last_encounter: step.last_encounter,
            };
            if let Some(obstacle) = self.new_obstacle(cell.toward(step.comes_from), cell) {
                way.last_encounter = Some(self.add_encounter(obstacle, cell, step.last_encounter));
            }
            self.queue_steps(way);
            return Some(way);
        }
    }

    fn add_encounter(&mut self, obstacle: Obstacle, cell: Cell, previous: Option<usize>) -> usize {
        let misplaced = &self.survey.misplaced[self.map_id].entries;
        let is_misplaced = match obstacle {
            Obstacle::Object(id) => misplaced.contains(&self.map.objects[id].entry),
            _ => false,
        };
        let is_all_misplaced =
            is_misplaced && previous.is_none_or(|index| self.encounters[index].is_all_misplaced);
        self.encounters.push(Encounter {
            obstacle,
            cell,
            previous,
            is_all_misplaced,
        });
        self.encounters.len() - 1
    }

    fn queue_steps(&mut self, way: Way) {
        for side in Side::ALL {
            let next = way.end.toward(side);
            if self.is_settled.get(next) != Some(false) {
                continue;
            }
            if side != Side::North && self.opens_only_southward(next) {
                continue;
            }
            let mut cost = way.cost;
            cost.steps += 1;
            if let Some(obstacle) = self.new_obstacle(way.end, next) {
                cost.obstacles += 1;
                cost.effort += self.effort_to_move(obstacle);
            }
            self.queue.push(Reverse(Step {
                cost,
                x: next.x,
                y: next.y,
                comes_from: side.opposite(),
                last_encounter: way.last_encounter,
            }));
        }
    }

    /// Whether a cell is a warp in a cliff, with more of the map in front of it. The rock round a cave is
    /// not what a designer should move.
    fn opens_only_southward(&self, cell: Cell) -> bool {
        let is_written = |warp: WarpId| self.map.warps[warp].kind == WarpKind::Plain;
        matches!(self.map.terrain[cell], Legend::DOOR | Legend::CLIFF)
            && self.survey.regions[self.map_id]
                .warp_at(cell)
                .is_some_and(is_written)
            && self.map.bounds().has(cell.toward(Side::South))
    }

    /// A prop is the easiest to move, terrain is harder, and a building is the hardest.
    fn effort_to_move(&self, obstacle: Obstacle) -> u32 {
        match obstacle {
            Obstacle::Object(id) => match self.map.objects[id].role {
                ObjectRole::Building | ObjectRole::Wing => 3,
                _ => 1,
            },
            _ => 2,
        }
    }

    fn obstacle_on(&self, cell: Cell) -> Option<Obstacle> {
        let collision = &self.map.collision;
        let warp = self.survey.regions[self.map_id]
            .warp_at(cell)
            .map(Obstacle::Warp);
        // A door is a warp, though it lies in its building.
        if warp.is_some() && collision.stand(cell).is_some() {
            return warp;
        }
        if let Some(object) = self.blockers.at(cell) {
            return Some(Obstacle::Object(object));
        }
        if !collision.walks(cell) || collision.jump(cell).is_some() {
            return Some(Obstacle::Terrain(collision.letters[cell]));
        }
        warp
    }

    /// The obstacle that a step meets on `to`, unless the same obstacle was already met on `from`.
    fn new_obstacle(&self, from: Cell, to: Cell) -> Option<Obstacle> {
        let before = self.obstacle_on(from);
        let from_height = self.map.collision.height(from);
        let to_height = self.map.collision.height(to);
        // A cliff face or a ledge already stands for the change of height beside it.
        let changes_height = from_height != to_height
            && from_height.is_level()
            && to_height.is_level()
            && !matches!(before, Some(Obstacle::Terrain(_)));

        let there = self.obstacle_on(to);
        let is_new = there.is_some() && there != before;
        if changes_height && (!is_new || matches!(there, Some(Obstacle::Warp(_)))) {
            Some(Obstacle::HeightChange)
        } else if is_new {
            there
        } else {
            None
        }
    }

    fn detour(&self, way: Way, goal: &Goal) -> Detour {
        let mut count = way.cost.obstacles as usize;
        let mut next = way.last_encounter.map(|index| self.encounters[index]);
        if let Some(last) = next
            && goal.is_warp
            && matches!(last.obstacle, Obstacle::Warp(_))
            && last.cell == way.end
        {
            next = last.previous.map(|index| self.encounters[index]);
            count -= 1;
        }
        let is_all_misplaced = next.is_some_and(|last| last.is_all_misplaced);

        let mut obstacles = Vec::new();
        while let Some(encounter) = next
            && obstacles.len() < MOST_NAMED
        {
            obstacles.push((encounter.obstacle, encounter.cell));
            next = encounter.previous.map(|index| self.encounters[index]);
        }
        Detour {
            end: way.end,
            cost: way.cost,
            unnamed_count: count - obstacles.len(),
            obstacles,
            is_all_misplaced,
        }
    }
}
