//! Towns joined along their sides. A join is declared once and works both ways.

use rustc_hash::FxHashSet;
use world::{Cell, Code, Faults, Join, Kind, Map, Side, Span};

use crate::World;
use crate::names::{Lost, Names};
use crate::regions::Exit;

/// A join, as the map `from` declared it.
#[derive(Debug)]
pub(crate) struct Seam {
    pub from: usize,
    /// Nothing where the other town is unknown, which has been reported.
    pub join: Result<Join, Lost>,
    pub span: Span,
}

impl Seam {
    /// The join as each of its two maps has it.
    pub(crate) fn sides(&self) -> impl Iterator<Item = (usize, Join)> + use<> {
        let both = |join: Join| {
            [(self.from, join), (join.map, Join { side: join.side.opposite(), map: self.from, offset: -join.offset })]
        };
        self.join.ok().map(both).into_iter().flatten()
    }
}

/// Each cell along a side that has the other town beyond it, with the cell there.
pub(crate) fn crossings(maps: &[&Map], from: usize, join: Join) -> impl Iterator<Item = (Cell, Cell)> + use<> {
    let (here, there) = (maps[from].letters.size().by(-1, -1), maps[join.map].letters.size().by(-1, -1));
    let (ours, theirs) =
        if matches!(join.side, Side::North | Side::South) { (here.x, there.x) } else { (here.y, there.y) };
    (join.offset.max(0)..=ours.min(theirs + join.offset)).map(move |along| match (join.side, along - join.offset) {
        (Side::North, other) => (Cell::new(along, 0), Cell::new(other, there.y)),
        (Side::South, other) => (Cell::new(along, here.y), Cell::new(other, 0)),
        (Side::West, other) => (Cell::new(0, along), Cell::new(there.x, other)),
        (Side::East, other) => (Cell::new(here.x, along), Cell::new(0, other)),
    })
}

/// Resolves every map's `edges`, and gives the regions along them their exits.
pub(crate) fn join(world: &mut World, names: &Names, faults: &mut Faults) {
    let maps = world.maps;
    let mut taken: Vec<Vec<(Join, Span)>> = vec![Vec::new(); maps.len()];
    for (from, edge) in maps.iter().enumerate().flat_map(|(from, map)| map.edges.iter().map(move |edge| (from, edge))) {
        let other = names.map(&edge.to, &edge.to.value, faults).and_then(|other| match maps[other].kind {
            Kind::Town => Ok(other),
            Kind::Interior => crate::names::unknown(
                &edge.to,
                format!("`{}` is an interior, and only towns join", maps[other].name),
                Lost(Some(other)),
                faults,
            ),
        });
        let mut seam = Seam {
            from,
            join: other.map(|map| Join { side: edge.side, map, offset: edge.offset }),
            span: edge.to.span,
        };
        if seam.sides().any(|(map, join)| taken[map].iter().any(|(known, _)| *known == join)) {
            continue;
        }
        for (map, join) in seam.sides() {
            let cells: FxHashSet<Cell> = crossings(maps, map, join).map(|(cell, _)| cell).collect();
            let shares = |(known, _): &&(Join, Span)| {
                known.side == join.side && crossings(maps, map, *known).any(|(cell, _)| cells.contains(&cell))
            };
            if let Some((_, first)) = taken[map].iter().find(shares).filter(|_| seam.join.is_ok()) {
                let message = format!("two edges share the {} side of `{}`", join.side, maps[map].name);
                faults.error(Code::Overlap, seam.span, message).also(*first, "the other").on(&maps[map].name, []);
                seam.join = Err(Lost(other.ok()));
            }
        }
        for (map, join) in seam.sides() {
            taken[map].push((join, seam.span));
            add_exits(world, map, join);
        }
        world.seams.push(seam);
    }
}

/// Crossing is an ordinary step.
fn add_exits(world: &mut World, from: usize, join: Join) {
    let (here, there, seam) = (world.maps[from], world.maps[join.map], Some(world.seams.len()));
    let mut seen = FxHashSet::default();
    for (cell, beyond) in crossings(world.maps, from, join) {
        for (height, region) in world.regions[from].on(here, cell).collect::<Vec<_>>() {
            let Some(to) = world.regions[join.map].enter(there, beyond, join.side, height) else { continue };
            if seen.insert((region, world.regions[join.map].end(to))) {
                let ledge = (to.cell != beyond).then_some(beyond);
                world.regions[from].exits[region as usize].push(Exit { from: cell, map: join.map, to, ledge, seam });
            }
        }
    }
}

pub(crate) fn by_map(world: &World) -> Vec<Vec<Join>> {
    let mut joins = vec![Vec::new(); world.maps.len()];
    world.seams.iter().flat_map(Seam::sides).for_each(|(map, join)| joins[map].push(join));
    joins.iter_mut().for_each(|joins: &mut Vec<Join>| joins.sort_by_key(|join| (join.side, join.offset)));
    joins
}
