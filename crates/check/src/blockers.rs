//! Why a warp cannot be reached: the fewest things that would have to move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use world::{Cell, Code, Faults, Grid, Height, Join, Map, Role, Side, Warp, Way, listed};

use crate::World;
use crate::edges::{Seam, crossings};
use crate::names::KeyPlace;
use crate::regions::Regions;
use crate::words::{excerpt, title};

/// What keeps a walker off a cell. Touching cells with equal obstacles count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Obstacle {
    Thing(usize),
    Terrain(u8),
    Warp,
    /// Nothing is on the cell, but it is at another height than the one before.
    Rise,
}

/// Obstacles first, then how awkward they are to move, then steps.
type Cost = (u32, u32, u32);

struct Detours<'a> {
    map: &'a Map,
    regions: &'a Regions,
    /// One more than the position of the thing that blocks each cell.
    owners: Grid<u32>,
    /// The side from which the cheapest way came to each cell.
    came_from: Grid<Option<Side>>,
}

/// Reports the `missed` warps of a map, of whose regions those marked in `reached` can be walked to.
pub(crate) fn explain(world: &World, at: usize, reached: &[bool], missed: &[usize], faults: &mut Faults) {
    let (map, regions) = (world.maps[at], &world.regions[at]);
    let mut owners = Grid::new(map.letters.size(), 0);
    (1..).zip(&map.things).for_each(|(number, thing)| owners.fill(thing.blocked(), number));
    let mut detours = Detours { map, regions, owners, came_from: Grid::new(map.letters.size(), None) };
    let is_reached = |cell: Cell| regions.is_reached(map, cell, reached);
    let ends = detours.search(&is_reached, missed);

    for (warp, end) in missed.iter().map(|warp| &map.warps[*warp]).zip(ends) {
        let found = end.map(|end| detours.trace(end, warp, &is_reached)).unwrap_or_default();
        let must_move = |(obstacle, _): &(Obstacle, Cell)| matches!(obstacle, Obstacle::Thing(thing) if world.misfits[at].has(&map.things[*thing]));
        if !found.is_empty() && found.iter().all(must_move) {
            continue;
        }
        let mut names: Vec<String> =
            found.iter().take(6).map(|(obstacle, cell)| detours.name(*obstacle, *cell)).collect();
        names.extend((found.len() > 6).then(|| format!("{} more", found.len() - 6)));
        let why = match found.len() {
            _ if !reached.contains(&true) => format!("no walker ever comes to `{}`", map.name),
            0 if end.is_none() => "it opens off the edge of the map".to_owned(),
            0 => "the way to it is at another height".to_owned(),
            1 => format!("{} is in the way", names[0]),
            _ => format!("{} are in the way", listed(&names)),
        };
        let cells: Vec<Cell> = found.iter().map(|(_, cell)| *cell).collect();
        let fault = faults.error(code(warp), warp.span, format!("no route reaches {}: {why}", title(map, warp)));
        fault.note(excerpt(map, cells.first().copied().unwrap_or(warp.cells[0]), &cells));
        for (obstacle, _) in found.iter().take(6) {
            if let Obstacle::Thing(thing) = obstacle {
                fault.also(map.things[*thing].span, "in the way");
            }
        }
        fault.on(&map.name, warp.cells.iter().copied().chain(cells));
    }
}

pub(crate) fn explain_lock(world: &World, at: usize, warp: usize, key: usize, faults: &mut Faults) {
    let (map, warp) = (world.maps[at], &world.maps[at].warps[warp]);
    let message = format!("no route reaches {} with its key `{}`", title(map, warp), world.keys.name(key));
    let fault = faults.error(code(warp), warp.span, message).on(&map.name, warp.cells.iter().copied());
    if let KeyPlace::Lies(place) = &world.keys[key] {
        let (owner, cell) = (world.maps[place.value.map], place.value.cell);
        fault.also(place.span, "a walker cannot pick it up here and then come to the lock").note(excerpt(
            owner,
            cell,
            &[cell],
        ));
    }
}

pub(crate) fn explain_seam(world: &World, seam: &Seam, join: Join, faults: &mut Faults) {
    let (here, there) = (world.maps[seam.from], world.maps[join.map]);
    let cells: Vec<(Cell, Cell)> = crossings(world.maps, seam.from, join).collect();
    let why = match cells.iter().find(|(ours, theirs)| here.walks(*ours) && there.walks(*theirs)) {
        _ if cells.is_empty() => "at this `offset` the two do not touch".to_owned(),
        None => "no open cell of one meets an open cell of the other".to_owned(),
        Some((cell, _)) => {
            format!("no walker comes to {cell}, or to any other cell where both sides are open and level")
        }
    };
    let message = format!("no route crosses the {} edge of `{}` into `{}`: {why}", join.side, here.name, there.name);
    faults.error(Code::UnreachableWarp, seam.span, message).on(&here.name, cells.iter().map(|(cell, _)| *cell));
}

fn code(warp: &Warp) -> Code {
    if matches!(warp.way, Way::Door { .. }) { Code::UnreachableDoor } else { Code::UnreachableWarp }
}

/// The cells from which a warp is as good as reached. A door is entered from its doorstep.
fn goals(warp: &Warp) -> impl Iterator<Item = Cell> {
    warp.cells.iter().map(|cell| if matches!(warp.way, Way::Door { .. }) { cell.toward(Side::South) } else { *cell })
}

impl Detours<'_> {
    fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        match self.owners[cell] {
            0 if !self.map.walks(cell) || self.map.jump(cell).is_some() => {
                Some(Obstacle::Terrain(self.map.letters[cell]))
            }
            0 => self.regions.warp_at(cell).map(|_| Obstacle::Warp),
            owner => Some(Obstacle::Thing(owner as usize - 1)),
        }
    }

    /// What a step meets that it has not met on the cell before.
    fn met(&self, from: Cell, to: Cell) -> Option<Obstacle> {
        let (before, heights) = (self.obstacle(from), [from, to].map(|cell| self.map.height(cell)));
        // A cliff face or a ledge already stands for the change of height beside it.
        let rises = heights[0] != heights[1]
            && heights.iter().all(|height| height.0 < Height::STAIRS.0)
            && !matches!(before, Some(Obstacle::Terrain(_)));
        self.obstacle(to).filter(|there| Some(*there) != before).or(rises.then_some(Obstacle::Rise))
    }

    /// Spreads out from all that is reached, cheapest first. Gives the goal at which each warp was met.
    fn search(&mut self, is_reached: &impl Fn(Cell) -> bool, missed: &[usize]) -> Vec<Option<Cell>> {
        let mut wanted = FxHashMap::<Cell, Vec<usize>>::default();
        for (at, warp) in missed.iter().enumerate() {
            goals(&self.map.warps[*warp]).for_each(|goal| wanted.entry(goal).or_default().push(at));
        }
        // A doorstep that is reached is at another height than its door.
        let mut ends: Vec<Option<Cell>> =
            missed.iter().map(|warp| goals(&self.map.warps[*warp]).find(|goal| is_reached(*goal))).collect();
        let mut left = ends.iter().filter(|end| end.is_none()).count();
        let mut open = BinaryHeap::new();
        for cell in self.map.bounds().cells().filter(|cell| is_reached(*cell)) {
            self.push_steps(cell, (0, 0, 0), is_reached, &mut open);
        }
        while let Some(Reverse((cost, place, from))) = open.pop().filter(|_| left > 0) {
            let cell = Cell::from(place);
            if self.came_from[cell].is_some() {
                continue;
            }
            self.came_from[cell] = Some(from);
            for at in wanted.get(&cell).into_iter().flatten() {
                left -= usize::from(ends[*at].is_none());
                ends[*at].get_or_insert(cell);
            }
            self.push_steps(cell, cost, is_reached, &mut open);
        }
        ends
    }

    fn push_steps(
        &self,
        cell: Cell,
        cost: Cost,
        is_reached: &impl Fn(Cell) -> bool,
        open: &mut BinaryHeap<Reverse<(Cost, [i32; 2], Side)>>,
    ) {
        for side in Side::ALL {
            let next = cell.toward(side);
            if self.came_from.get(next) != Some(None) || is_reached(next) {
                continue;
            }
            let awkward = match self.met(cell, next) {
                None => 0,
                Some(Obstacle::Thing(thing)) if matches!(self.map.things[thing].role, Role::Building | Role::Wing) => 3,
                Some(Obstacle::Thing(_)) => 1,
                Some(_) => 2,
            };
            open.push(Reverse(((cost.0 + awkward.min(1), cost.1 + awkward, cost.2 + 1), next.into(), side.opposite())));
        }
    }

    /// The obstacles on the way to `end`, nearest to it first, each with a cell of its own.
    fn trace(&self, end: Cell, warp: &Warp, is_reached: &impl Fn(Cell) -> bool) -> Vec<(Obstacle, Cell)> {
        let before = |cell: Cell| self.came_from[cell].map(|side| cell.toward(side));
        let way = std::iter::successors(Some(end), |cell| before(*cell)).take_while(|cell| !is_reached(*cell));
        let met = way.filter_map(|cell| Some((self.met(before(cell)?, cell)?, cell)));
        met.filter(|(obstacle, cell)| *obstacle != Obstacle::Warp || !warp.cells.contains(cell)).collect()
    }

    fn name(&self, obstacle: Obstacle, cell: Cell) -> String {
        match obstacle {
            Obstacle::Thing(thing) => self.map.things[thing].title(),
            Obstacle::Terrain(letter) => {
                format!("the {} at {cell}", self.map.legend.get(letter).map_or("ground", |meaning| &meaning.is))
            }
            Obstacle::Warp => format!("the warp at {cell}"),
            Obstacle::Rise => format!("the change of height at {cell}"),
        }
    }
}
