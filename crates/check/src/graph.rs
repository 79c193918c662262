//! Everywhere that a walker could be if nothing were locked, as a graph of regions.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Kind, Landing, Leads, Name, fold};

use crate::World;
use crate::regions::Exit;
use crate::resolve::Routes;

/// A region of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub map: usize,
    pub region: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub area: Area,
    /// Folded.
    pub instance: Option<Name>,
    /// Indoors, where the visit began. A region is enough, so a thousand doors on one street share their visits.
    pub origin: Option<Area>,
}

/// One way out of a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub exit: Exit,
    /// The warp that it takes, on the exit's map.
    pub warp: Option<usize>,
    pub lock: Option<usize>,
    /// Nothing if it leaves the world that forge knows.
    pub to: Option<usize>,
}

pub(crate) struct Graph<'a> {
    pub world: &'a World<'a>,
    pub routes: &'a Routes,
    pub nodes: IndexSet<Node, FxBuildHasher>,
    /// By node.
    pub moves: Vec<Vec<Move>>,
    /// The nodes of the start and the entries.
    pub roots: Vec<usize>,
    /// For the nodes that the roots lead to, an order in which no move goes back, other than round a loop.
    pub ranks: Vec<u32>,
    /// The keys that lie in each region, and in which instance.
    keys: FxHashMap<Area, Vec<(usize, Option<Name>)>>,
}

pub(crate) fn folded(instance: &Option<Name>) -> Option<Name> {
    instance.as_ref().map(|name| fold(name).into())
}

impl<'a> Graph<'a> {
    pub(crate) fn new(world: &'a World<'a>, routes: &'a Routes) -> Self {
        let mut keys = FxHashMap::<Area, Vec<_>>::default();
        // A key that no lock wants changes nothing, and would only multiply the orders of play.
        let wanted: FixedBitSet = routes.locks.iter().flatten().flatten().copied().collect();
        let lying = world.keys.values().enumerate().filter_map(|(key, place)| Some((key, place.landing()?)));
        for (key, Landing { map, instance, cell }) in lying.filter(|(key, _)| wanted.contains(*key)) {
            for (_, region) in world.regions[*map].on(world.maps[*map], *cell) {
                keys.entry(Area { map: *map, region }).or_default().push((key, folded(instance)));
            }
        }
        let mut graph = Self {
            world,
            routes,
            nodes: IndexSet::default(),
            moves: Vec::new(),
            roots: Vec::new(),
            ranks: Vec::new(),
            keys,
        };
        for start in routes.starts.iter().flatten() {
            let root = graph.add(&start.landing, start.outside.as_ref().and_then(|outside| graph.area(outside)));
            graph.roots.extend(root);
        }
        graph.ranks = vec![0; graph.nodes.len()];
        for (rank, nodes) in (0..).zip(graph.loops(|_| true).into_iter().rev()) {
            nodes.into_iter().for_each(|node| graph.ranks[node] = rank);
        }
        graph
    }

    pub(crate) fn area(&self, landing: &Landing) -> Option<Area> {
        Some(Area { map: landing.map, region: self.world.regions[landing.map].landing(landing.cell)? })
    }

    /// Puts a walker down, and adds all that they could go on to.
    pub(crate) fn add(&mut self, landing: &Landing, origin: Option<Area>) -> Option<usize> {
        let added = self.node(self.area(landing)?, folded(&landing.instance), origin);
        while let Some(node) = self.nodes.get_index(self.moves.len()).cloned() {
            let exits = &self.world.regions[node.area.map].exits[node.area.region as usize];
            let moves = exits.iter().flat_map(|exit| self.follow(&node, *exit)).collect();
            self.moves.push(moves);
        }
        Some(added)
    }

    fn node(&mut self, area: Area, instance: Option<Name>, origin: Option<Area>) -> usize {
        let indoors = self.world.maps[area.map].kind == Kind::Interior;
        self.nodes
            .insert_full(Node { area, instance: instance.filter(|_| indoors), origin: origin.filter(|_| indoors) })
            .0
    }

    fn follow(&mut self, from: &Node, exit: Exit) -> Vec<Move> {
        let origin = if self.world.maps[from.area.map].kind == Kind::Town { Some(from.area) } else { from.origin };
        let (warp, region) = self.world.regions[exit.map].end(exit.to);
        let leads = warp.and_then(|warp| self.routes.leads[exit.map][warp].as_ref().ok());
        let places: Vec<(Option<Area>, Option<Name>)> = match leads {
            Some(Leads::To(landing)) => vec![(self.area(landing), folded(&landing.instance))],
            Some(Leads::Leave) => vec![(origin, None)],
            Some(floors) => {
                floors.landings().iter().map(|landing| (self.area(landing), from.instance.clone())).collect()
            }
            None => vec![(region.map(|region| Area { map: exit.map, region }), from.instance.clone())],
        };
        let step = Move { exit, warp, lock: warp.and_then(|warp| self.routes.locks[exit.map][warp]), to: None };
        let moves: Vec<Move> = places
            .into_iter()
            .map(|(area, instance)| Move { to: area.map(|area| self.node(area, instance, origin)), ..step })
            .collect();
        if moves.is_empty() { vec![step] } else { moves }
    }

    /// The keys that a walker picks up by being at a node.
    pub(crate) fn keys_at(&self, node: usize) -> impl Iterator<Item = usize> {
        let Node { area, instance, .. } = &self.nodes[node];
        let here = self.keys.get(area).into_iter().flatten();
        here.filter(move |(_, only)| only.is_none() || only == instance).map(|(key, _)| *key)
    }

    /// The keys that are held from the start.
    pub(crate) fn first_keys(&self) -> FixedBitSet {
        let mut held = FixedBitSet::with_capacity(self.world.keys.len());
        held.extend(
            self.world.keys.values().enumerate().filter(|(_, place)| place.landing().is_none()).map(|(key, _)| key),
        );
        held
    }

    /// The groups of nodes that lead to each other by `usable` moves. A group comes after all that it leads to.
    pub(crate) fn loops(&self, usable: impl Fn(&Move) -> bool) -> Vec<Vec<usize>> {
        let mut plain = DiGraph::<(), ()>::with_capacity(self.nodes.len(), 0);
        self.nodes.iter().for_each(|_| _ = plain.add_node(()));
        for (from, moves) in self.moves.iter().enumerate() {
            plain.extend_with_edges(
                moves
                    .iter()
                    .filter(|step| usable(step))
                    .filter_map(|step| Some((NodeIndex::new(from), NodeIndex::new(step.to?)))),
            );
        }
        petgraph::algo::kosaraju_scc(&plain)
            .into_iter()
            .map(|group| group.into_iter().map(NodeIndex::index).collect())
            .collect()
    }
}
