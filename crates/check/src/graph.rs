//! Everywhere that a walker can be, as a graph of regions.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use world::{Kind, Landing, Leads, Name};

use crate::regions::Exit;
use crate::resolve::Routes;
use crate::{Start, World};

/// A region of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub map: usize,
    pub region: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub area: Area,
    pub instance: Option<Name>,
    /// Indoors, where the visit began. A region is enough, so a thousand doors on one street share their visits.
    pub origin: Option<Area>,
}

pub struct Graph<'a> {
    world: &'a World<'a>,
    routes: &'a Routes,
    pub nodes: IndexSet<Node, FxBuildHasher>,
    /// How many of the nodes have had their exits followed.
    followed: usize,
}

impl<'a> Graph<'a> {
    pub fn new(world: &'a World<'a>, routes: &'a Routes) -> Self {
        Self { world, routes, nodes: IndexSet::default(), followed: 0 }
    }

    fn area(&self, landing: &Landing) -> Option<Area> {
        Some(Area { map: landing.map, region: self.world.regions[landing.map].at(landing.cell)? })
    }

    /// Puts a walker down.
    pub fn add(&mut self, landing: &Landing, origin: Option<Area>) -> Option<usize> {
        let origin = origin.filter(|_| self.world.maps[landing.map].kind == Kind::Interior);
        Some(self.nodes.insert_full(Node { area: self.area(landing)?, instance: landing.instance.clone(), origin }).0)
    }

    pub fn add_start(&mut self, start: &Start) -> Option<usize> {
        self.add(&start.landing, start.outside.as_ref().and_then(|outside| self.area(outside)))
    }

    /// Follows the exits of the next node that is still open, and gives that node.
    pub fn advance(&mut self) -> Option<Node> {
        let node = self.nodes.get_index(self.followed)?.clone();
        self.followed += 1;
        let Area { map, region } = node.area;
        let origin = if self.world.maps[map].kind == Kind::Town { Some(node.area) } else { node.origin };
        for (Exit::Warp(warp), _) in &self.world.regions[map].exits[region as usize] {
            match &self.routes.leads[map][*warp] {
                Ok(Leads::To(landing)) => self.add(landing, origin),
                Ok(Leads::Floor(landing)) => {
                    self.add(&Landing { instance: node.instance.clone(), ..landing.clone() }, origin)
                }
                Ok(Leads::Leave) => {
                    origin.map(|area| self.nodes.insert_full(Node { area, instance: None, origin: None }).0)
                }
                Ok(Leads::External) | Err(_) => None,
            };
        }
        Some(node)
    }
}
