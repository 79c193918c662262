//! `unreachable-door` and `unreachable-warp`, for a warp, an edge or a doorway that something stands in
//! the way of.
//!
//! A *detour* is the way to an unreachable cell that passes the fewest obstacles, and a [`Goal`] is the
//! cells on which a detour may end.

use runtime::{Cell, Crossing, Edge, Height, Side};
use source::{Code, Diagnostics};
use world::{Map, MapId, Object, Warp};

use crate::proof::Reach;
use crate::survey::{
    BuildingDoorway, DeclaredEdge, EdgeId, MapDoorway, MapWarp, Survey, crossings,
};
use crate::why::detours::{Cost, Detour, Goal, Obstacle, cells_beside, find_detours};
use crate::why::obstacles::{
    in_the_way, obstacle_title, obstacle_titles, show_obstacles, unreachable_code,
};
use crate::wording::{Mention, warp_title};

/// A way out of a map, or out of its streets and into a cutaway or onto a roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum WayOut {
    Warp(MapWarp),
    Edge(EdgeId),
    Doorway(MapDoorway),
}

impl WayOut {
    pub(super) fn is_taken(self, reach: &Reach) -> bool {
        match self {
            Self::Warp(warp) => reach.has_warp(warp),
            Self::Edge(edge) => reach.is_crossed[edge],
            Self::Doorway(doorway) => reach.doorways.contains(&doorway),
        }
    }
}

/// A way out that no walker has taken, as seen from one map.
pub(super) struct Blocked {
    pub way_out: WayOut,
    map: MapId,
    /// Whether any cell of that map has been stood on.
    is_map_visited: bool,
    detour: Option<Detour>,
}

/// Finds what is in the way of some ways out of one map.
pub(super) fn find_obstacles(
    survey: &Survey,
    reach: &Reach,
    map: MapId,
    ways_out: Vec<WayOut>,
) -> Vec<Blocked> {
    let mut goals = Vec::new();
    for &way_out in &ways_out {
        goals.push(match way_out {
            WayOut::Warp(warp) => match survey.thing_of(warp) {
                Some(thing) => Goal::ground(cells_beside(thing)),
                None => warp_goal(survey.warp(warp)),
            },
            WayOut::Edge(edge) => edge_goal(survey, map, &survey.edges[edge]),
            WayOut::Doorway(doorway) => doorway_goal(survey, reach, doorway),
        });
    }
    let is_map_visited = reach.has_stood_on(map);
    let mut blocked = Vec::new();
    for (way_out, detour) in ways_out
        .into_iter()
        .zip(find_detours(survey, reach, map, &goals))
    {
        blocked.push(Blocked {
            way_out,
            map,
            is_map_visited,
            detour,
        });
    }
    blocked
}

/// The cells that a walker must reach in order to take a warp. For a door, those are the cells just
/// south of it.
fn warp_goal(warp: &Warp) -> Goal {
    if warp.is_door() {
        Goal::ground(
            warp.cells
                .iter()
                .map(|cell| cell.toward(Side::South))
                .collect(),
        )
    } else if warp.cells.is_empty() {
        Goal::ground(warp.beside().to_vec())
    } else {
        Goal {
            cells: warp.cells.clone(),
            is_warp: true,
        }
    }
}

/// The doorstep or, if walkers come that far, the doorway itself.
fn doorway_goal(survey: &Survey, reach: &Reach, doorway: MapDoorway) -> Goal {
    let door = survey.doorway(doorway);
    let (cells, doorstep) = (door.cells, door.doorstep());
    let is_reached = |cell| reach.has_cell(survey, doorway.map, cell);
    let goal = if doorstep.cells().any(is_reached) {
        cells
    } else {
        doorstep
    };
    Goal::ground(goal.cells().collect())
}

/// The cells along an edge that have open ground beyond them, or else all the cells along it.
fn edge_goal(survey: &Survey, town: MapId, declared: &DeclaredEdge) -> Goal {
    let mut all = Vec::new();
    let mut open = Vec::new();
    if let Some(edge) = declared.seen_from(town) {
        for crossing in crossings(survey.maps, town, edge) {
            all.push(crossing.from);
            if is_open_beyond(survey, town, edge, crossing) {
                open.push(crossing.from);
            }
        }
    }
    Goal::ground(if open.is_empty() { all } else { open })
}

/// Whether a walker could step across an edge at `crossing`, if nothing blocked the cell on this side.
fn is_open_beyond(survey: &Survey, town: MapId, edge: Edge<MapId>, crossing: Crossing) -> bool {
    let height = match survey.maps[town].collision.height(crossing.from) {
        // On a deck the walker may have either height, and stairs join any.
        Height::DECK => Height::STAIRS,
        height => height,
    };
    survey.regions[edge.map]
        .enter(crossing.to, edge.side, height)
        .is_some()
}

/// The words for what blocks a cell of the neighbouring town, and the blocking object if there is one.
fn obstacle_beyond(town: &Map, cell: Cell) -> (String, Option<&Object>) {
    let object = town.objects.iter().find(|object| object.blocks(cell));
    let title = match object {
        Some(object) => object.title(),
        None if town.collision.stand(cell).is_some() => format!("the change of height at {cell}"),
        None => obstacle_title(town, Obstacle::Terrain(town.collision.letters[cell]), cell),
    };
    (format!("{title} in `{}`", town.name), object)
}

impl Blocked {
    pub(super) fn cost(&self) -> Cost {
        self.detour
            .as_ref()
            .map_or(Cost::default(), |detour| detour.cost)
    }

    /// Reports the way out as unreachable, unless every obstacle in its way already has an error for
    /// being misplaced.
    pub(super) fn report(&self, survey: &Survey, diagnostics: &mut Diagnostics) {
        if self
            .detour
            .as_ref()
            .is_some_and(|detour| detour.is_all_misplaced)
        {
            return;
        }
        match self.way_out {
            WayOut::Warp(warp) => {
                self.report_warp(survey.maps[self.map], survey.warp(warp), diagnostics)
            }
            WayOut::Edge(edge) => self.report_edge(survey, &survey.edges[edge], diagnostics),
            WayOut::Doorway(doorway) => {
                self.report_doorway(survey.maps[self.map], survey.doorway(doorway), diagnostics)
            }
        }
    }

    fn report_doorway(&self, map: &Map, door: BuildingDoorway, diagnostics: &mut Diagnostics) {
        let Mention { title, span } = Mention::doorway(map, door);
        let cells = door.cells;
        let message = format!("no route reaches {title}: {}", self.why_no_route(map));
        let diagnostic = diagnostics
            .error(door.code(), span, message)
            .on(&map.name, cells.cells());
        show_obstacles(diagnostic, map, self.detour.as_ref(), Some(cells.corner()));
    }

    fn report_warp(&self, map: &Map, warp: &Warp, diagnostics: &mut Diagnostics) {
        let message = format!(
            "no route reaches {}: {}",
            warp_title(map, warp),
            self.why_no_route(map)
        );
        let diagnostic = diagnostics
            .error(unreachable_code(warp), map.source.span(warp.entry), message)
            .on(&map.name, warp.all_cells());
        show_obstacles(diagnostic, map, self.detour.as_ref(), warp.first_cell());
    }

    fn why_no_route(&self, map: &Map) -> String {
        if !self.is_map_visited {
            return format!("no walker ever comes to `{}`", map.name);
        }
        let Some(detour) = &self.detour else {
            return "it opens off the edge of the map".to_owned();
        };
        if let Some(obstacles) = in_the_way(&obstacle_titles(map, detour)) {
            obstacles
        } else if map.policy.lands_on_warps {
            "a walker who lands on it has no open cell to step back from".to_owned()
        } else {
            "the way to it is at another height".to_owned()
        }
    }

    fn report_edge(&self, survey: &Survey, declared: &DeclaredEdge, diagnostics: &mut Diagnostics) {
        let Some(edge) = declared.seen_from(self.map) else {
            return;
        };
        let here = survey.maps[self.map];
        let there = survey.maps[edge.map];
        let all: Vec<Crossing> = crossings(survey.maps, self.map, edge).collect();

        let mut object_beyond = None;
        let why = if all.is_empty() {
            "at this `offset` the two do not touch".to_owned()
        } else if let Some(detour) = &self.detour {
            let mut titles = obstacle_titles(here, detour);
            if let Some(&crossing) = all.iter().find(|crossing| crossing.from == detour.end)
                && !is_open_beyond(survey, self.map, edge, crossing)
            {
                let (title, object) = obstacle_beyond(there, crossing.to);
                titles.insert(0, title);
                object_beyond = object;
            }
            in_the_way(&titles)
                .unwrap_or_else(|| format!("{} cannot be walked on from", detour.end))
        } else {
            format!("no walker ever comes to `{}`", here.name)
        };

        let message = format!(
            "no route crosses the {} edge of `{}` into `{}`: {why}",
            edge.side, here.name, there.name
        );
        let diagnostic = diagnostics
            .error(Code::UnreachableWarp, declared.span, message)
            .on(&here.name, all.iter().map(|crossing| crossing.from));
        let detour = self.detour.as_ref();
        show_obstacles(diagnostic, here, detour, detour.map(|detour| detour.end));
        if let Some(object) = object_beyond {
            diagnostic.also(there.source.span(object.entry), "in the way");
        }
    }
}
