//! Why a warp cannot be reached: the fewest things that would have to move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use world::{Cell, Code, Faults, Grid, Map, Rect, Role, Side, Warp, Way, listed};

use crate::World;
use crate::regions::Regions;

/// What keeps a walker off a cell. Touching cells with equal obstacles count as one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Obstacle {
    Thing(usize),
    Terrain(u8),
    Warp,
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
pub fn explain(world: &World, at: usize, reached: &[bool], missed: &[usize], faults: &mut Faults) {
    let (map, regions) = (world.maps[at], &world.regions[at]);
    let mut owners = Grid::new(map.letters.size(), 0);
    (1..).zip(&map.things).for_each(|(number, thing)| owners.fill(thing.blocked(), number));
    let mut detours = Detours { map, regions, owners, came_from: Grid::new(map.letters.size(), None) };
    let is_reached = |cell: Cell| regions.at(cell).is_some_and(|region| reached[region as usize]);
    let ends = detours.search(&is_reached, missed);

    for (warp, end) in missed.iter().map(|warp| &map.warps[*warp]).zip(ends) {
        let found = end.map(|end| detours.trace(end, warp, &is_reached)).unwrap_or_default();
        let must_move = |(obstacle, _): &(Obstacle, Cell)| matches!(obstacle, Obstacle::Thing(thing) if world.misfits[at].has(&map.things[*thing]));
        if !found.is_empty() && found.iter().all(must_move) {
            continue;
        }
        let (code, what) = match warp.way {
            Way::Door { thing, .. } => (Code::UnreachableDoor, format!("the door of {}", map.things[thing].title())),
            Way::Stair => (Code::UnreachableWarp, format!("the stair at {}", warp.cells[0])),
            Way::Mat => (Code::UnreachableWarp, format!("the mat at {}", warp.cells[0])),
            Way::Plain => (Code::UnreachableWarp, format!("the warp at {}", warp.cells[0])),
        };
        let mut names: Vec<String> =
            found.iter().take(6).map(|(obstacle, cell)| detours.name(*obstacle, *cell)).collect();
        names.extend((found.len() > 6).then(|| format!("{} more", found.len() - 6)));
        let why = match found.len() {
            _ if !reached.contains(&true) => format!("no walker ever comes to `{}`", map.name),
            0 => "it opens off the edge of the map".to_owned(),
            1 => format!("{} is in the way", names[0]),
            _ => format!("{} are in the way", listed(&names)),
        };
        let cells: Vec<Cell> = found.iter().map(|(_, cell)| *cell).collect();
        let fault = faults.error(code, warp.span, format!("no route reaches {what}: {why}"));
        fault.note(excerpt(map, cells.first().copied().unwrap_or(warp.cells[0]), &cells));
        for (obstacle, _) in found.iter().take(6) {
            if let Obstacle::Thing(thing) = obstacle {
                fault.also(map.things[*thing].span, "in the way");
            }
        }
        fault.on(&map.name, warp.cells.iter().copied().chain(cells));
    }
}

/// The cells from which a warp is as good as reached. A door is entered from its doorstep.
fn goals(warp: &Warp) -> impl Iterator<Item = Cell> {
    warp.cells.iter().map(|cell| if matches!(warp.way, Way::Door { .. }) { cell.toward(Side::South) } else { *cell })
}

impl Detours<'_> {
    fn obstacle(&self, cell: Cell) -> Option<Obstacle> {
        match self.owners[cell] {
            0 if !self.map.walks(cell) => Some(Obstacle::Terrain(self.map.letters[cell])),
            0 => self.regions.is_warp(cell).then_some(Obstacle::Warp),
            owner => Some(Obstacle::Thing(owner as usize - 1)),
        }
    }

    /// Spreads out from all that is reached, cheapest first. Gives the goal at which each warp was met.
    fn search(&mut self, is_reached: &impl Fn(Cell) -> bool, missed: &[usize]) -> Vec<Option<Cell>> {
        let mut wanted = FxHashMap::<Cell, Vec<usize>>::default();
        for (at, warp) in missed.iter().enumerate() {
            goals(&self.map.warps[*warp]).for_each(|goal| wanted.entry(goal).or_default().push(at));
        }
        let (mut ends, mut left) = (vec![None; missed.len()], missed.len());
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
            let awkward = match self.obstacle(next).filter(|there| Some(*there) != self.obstacle(cell)) {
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
        let mut found: Vec<(Obstacle, Cell)> = Vec::new();
        let mut last = None;
        let way = std::iter::successors(Some(end), |cell| self.came_from[*cell].map(|side| cell.toward(side)));
        for cell in way.take_while(|cell| !is_reached(*cell)) {
            let obstacle =
                self.obstacle(cell).filter(|obstacle| *obstacle != Obstacle::Warp || !warp.cells.contains(&cell));
            found.extend(obstacle.filter(|_| obstacle != last).map(|obstacle| (obstacle, cell)));
            last = obstacle;
        }
        found
    }

    fn name(&self, obstacle: Obstacle, cell: Cell) -> String {
        match obstacle {
            Obstacle::Thing(thing) => self.map.things[thing].title(),
            Obstacle::Terrain(letter) => {
                format!("the {} at {cell}", self.map.legend.get(letter).map_or("ground", |meaning| &meaning.is))
            }
            Obstacle::Warp => format!("the warp at {cell}"),
        }
    }
}

/// The letters round a cell, with the `marked` ones in brackets.
pub fn excerpt(map: &Map, centre: Cell, marked: &[Cell]) -> String {
    let view = Rect::new(centre.x - 7, centre.y - 3, 15, 7).clipped(map.bounds());
    let mut text = format!("the letters of `{}`, columns {} to {}:", map.name, view.x, view.right() - 1);
    for y in view.y..view.bottom() {
        text += &format!("\n{y:>4} ");
        for cell in Rect::new(view.x, y, view.w + 1, 1).cells() {
            text.push(match (marked.contains(&cell.by(-1, 0)), marked.contains(&cell) && view.has(cell)) {
                (true, true) => '|',
                (true, false) => ']',
                (false, true) => '[',
                (false, false) => ' ',
            });
            text.extend(view.has(cell).then(|| char::from(map.letters[cell])));
        }
        text.truncate(text.trim_end().len());
    }
    text
}
