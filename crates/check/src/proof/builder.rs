//! Building the search's graph, outwards from the start and the entries.

use std::sync::Arc;

use indexmap::IndexSet;
use runtime::{Condition, MapKind, Passage, Visit, WarpTarget, When};
use rustc_hash::{FxBuildHasher, FxHashMap};
use source::{Code, Name, fold};
use typed_index_collections::TiVec;
use world::{KeyId, Landing, MapId, Start, ThingId};

use super::origins::Origins;
use super::requirements::{Need, Terms};
use super::variables::{Event, MapInstance, Variables};
use super::world_graph::{RegionVisit, WatchedWhen, Whereabouts, WorldGraph};
use crate::resolve::{Links, StartId};
use crate::rules::Rules;
use crate::search::{
    ActionId, Formula, FormulaId, Graph, Move, MoveEnd, MoveKind, Node, NodeId, Trigger, Write,
};
use crate::survey::{Exit, MapRegion, MapWarp, StepEnd, Survey};

/// A key that lies in some region.
struct LyingKey {
    key: KeyId,
    /// The one instance in which the key lies, with its name normalized by [`fold`]. `None` if the key
    /// lies in every instance.
    instance: Option<Name>,
}

/// What the player does in a move.
#[derive(PartialEq, Eq, Hash)]
enum Action {
    Use(MapId, ThingId),
    /// Taking a warp that itself changes the story.
    Take(MapWarp),
    /// Any other way into a region.
    Enter(MapRegion),
}

struct Builder<'a> {
    world: WorldGraph<'a>,
    survey: &'a Survey<'a>,
    lying_keys: FxHashMap<MapRegion, Vec<LyingKey>>,
    /// The actions so far. The index of each is its [`ActionId`].
    actions: IndexSet<Action, FxBuildHasher>,
}

fn folded_instance(landing: &Landing) -> Option<Name> {
    landing.instance.as_ref().map(|name| fold(name).into())
}

pub(crate) fn build_graph<'a>(
    survey: &'a Survey<'a>,
    links: &'a Links,
    rules: &Rules,
) -> WorldGraph<'a> {
    let mut graph = Graph::default();
    let world = WorldGraph {
        survey,
        links,
        variables: Variables::new(survey, &mut graph.formulas),
        graph,
        origins: Origins::new(survey, links),
        exits: TiVec::new(),
        landing_indices: TiVec::new(),
        lying_keys: TiVec::new(),
        starts: TiVec::new(),
        watched: Vec::new(),
        whereabouts: IndexSet::default(),
    };
    let mut builder = Builder {
        world,
        survey,
        lying_keys: lying_keys(survey),
        actions: IndexSet::default(),
    };
    for (id, resolved) in links.starts.iter_enumerated() {
        if let Ok(resolved) = resolved {
            builder.add_root(id, &resolved.start);
        }
    }
    // Following a node's exits adds further nodes at the end.
    let mut next = 0;
    while let Some(from) = builder.world.whereabouts.get_index(next).cloned() {
        for exit in survey.exits(from.region) {
            builder.add_moves(NodeId::from(next), &from, exit);
        }
        next += 1;
    }
    builder.add_goal();
    if !rules.allows(Code::NeverHappens) {
        builder.watch_whens();
    }
    builder.world
}

fn lying_keys(survey: &Survey) -> FxHashMap<MapRegion, Vec<LyingKey>> {
    let mut by_region = FxHashMap::<MapRegion, Vec<LyingKey>>::default();
    for (key, landing) in survey.lying_keys() {
        for region in survey.regions_on(landing.map, landing.cell) {
            let instance = folded_instance(landing);
            let lying = LyingKey { key, instance };
            by_region.entry(region).or_default().push(lying);
        }
    }
    by_region
}

impl<'a> Builder<'a> {
    fn formula(&mut self, when: &When, scope: &MapInstance) -> FormulaId {
        let formulas = &mut self.world.graph.formulas;
        match when {
            Some(condition) => self.world.variables.formula(condition, scope, formulas),
            None => FormulaId::always(),
        }
    }

    /// The formula of a condition that is written in a spec, and so is the same on every map.
    fn written_formula(&mut self, condition: &Arc<Condition>) -> FormulaId {
        self.formula(&Some(condition.clone()), &MapInstance::anywhere())
    }

    fn add_goal(&mut self) {
        if let Some(goal) = &self.survey.story.goal {
            self.world.graph.goal = Some(self.written_formula(&goal.value));
        }
    }

    /// Asks the search to report, for each `when` in a spec, whether it ever holds.
    fn watch_whens(&mut self) {
        for (id, map) in self.survey.maps.iter_enumerated() {
            for when in &map.story.written_whens {
                let formula = self.written_formula(&when.value);
                self.world.graph.watched.push(formula);
                self.world.watched.push(WatchedWhen {
                    map: id,
                    condition: &when.value,
                    span: when.span,
                });
            }
        }
    }

    /// Adds the node on which a play from a start or an entry begins.
    fn add_root(&mut self, id: StartId, start: &Start) {
        let Some(region) = self.survey.landing_region(&start.landing) else {
            return;
        };
        let visit = match self.survey.maps[region.map].kind {
            MapKind::Town => Visit::OUTDOORS,
            MapKind::Interior => Visit {
                instance: folded_instance(&start.landing),
                origin: match &start.outside {
                    Some(outside) => self.survey.landing_region(outside),
                    None => None,
                },
            },
        };
        let node = self.node(region, visit);
        self.world.graph.roots.push(node);
        self.world.starts.push(id);
    }

    /// The node for a walker's whereabouts, which is added if it is new.
    fn node(&mut self, region: MapRegion, visit: RegionVisit) -> NodeId {
        let whereabouts = Whereabouts { region, visit };
        let (index, is_new) = self.world.whereabouts.insert_full(whereabouts);
        if is_new {
            self.add_node(region, &self.world.whereabouts[index].scope());
        }
        NodeId::from(index)
    }

    fn add_node(&mut self, region: MapRegion, scope: &MapInstance) {
        let mut node = Node::plain();
        let mut keys = Vec::new();
        for lying in self.lying_keys.get(&region).into_iter().flatten() {
            if lying.instance.is_none() || lying.instance == scope.instance {
                let event = Event::PickedUp(lying.key);
                let formulas = &mut self.world.graph.formulas;
                let gains = vec![(lying.key, 1)];
                let variable = self.world.variables.event(event, gains, formulas);
                node.pickups.push(variable, Write::To(true));
                keys.push(lying.key);
            }
        }
        if let Some(class) = self.survey.class_of(region) {
            node.bears = self.formula(&class.bears(), scope);
            for &index in &class.zones {
                let zone = &self.survey.maps[region.map].zones[index];
                node.triggers.push(Trigger {
                    when: self.formula(&zone.when, scope),
                    writes: self.world.variables.writes(&zone.flags),
                });
            }
        }
        self.world.graph.nodes.push(node);
        self.world.lying_keys.push(keys);
    }

    /// Adds the move that an exit makes, or for a lift one move to each floor.
    fn add_moves(&mut self, node: NodeId, from: &Whereabouts, exit: &'a Exit) {
        let step = self.move_by(node, from, exit);
        for (index, end) in self.ends(from, exit).into_iter().enumerate() {
            let mut step = Move {
                end,
                ..step.clone()
            };
            step.action = self.action_of(&step, exit);
            self.world.graph.add_move(step);
            self.world.exits.push(exit);
            self.world.landing_indices.push(index);
        }
    }

    /// The move that takes an exit, with placeholders for its `end` and its `action`.
    fn move_by(&mut self, node: NodeId, from: &Whereabouts, exit: &Exit) -> Move {
        let terms = Terms::of(self.survey, self.world.links, &from.scope(), exit);
        let flags = terms.flags.map(|flags| self.world.variables.writes(flags));
        let mut writes = flags.unwrap_or_default();
        let mut parts = Vec::new();
        let mut first_time = None;
        let mut has_happened = None;
        if let Some(first) = terms.first_time {
            let formulas = &mut self.world.graph.formulas;
            let variable = self
                .world
                .variables
                .event(first.event, first.gains, formulas);
            let formula = formulas.add(Formula::Variable(variable));
            if first.is_last {
                parts.push(formulas.add(Formula::Not(formula)));
            }
            writes.push(variable, Write::To(true));
            first_time = Some(variable);
            has_happened = Some(formula);
        }
        for requirement in terms.requirements {
            let mut part = self.formula(&Some(requirement.condition), &requirement.scope);
            if requirement.need == Need::Lock
                && let Some(is_open) = has_happened
            {
                let formulas = &mut self.world.graph.formulas;
                part = formulas.add(Formula::Any(vec![is_open, part]));
            }
            parts.push(part);
        }
        Move {
            from: node,
            end: MoveEnd::Unknown,
            kind: match (exit.end, exit.thing) {
                (StepEnd::Warp(_), _) => MoveKind::Warp,
                (StepEnd::Region(_), Some(_)) => MoveKind::Use(first_time),
                (StepEnd::Region(_), None) => MoveKind::Step,
            },
            guard: self.world.graph.formulas.all_of(parts),
            writes,
            uses_thing: exit.thing.is_some(),
            action: None,
        }
    }

    fn action_of(&mut self, step: &Move, exit: &Exit) -> Option<ActionId> {
        if !self.survey.has_story {
            return None;
        }
        let action = match (exit.thing, exit.warp()) {
            (Some(thing), _) => Action::Use(exit.map, thing),
            (None, Some(warp)) if !step.writes.is_empty() => Action::Take(warp),
            (None, _) => Action::Enter(self.world.whereabouts(step.next_node()?).region),
        };
        let (index, _) = self.actions.insert_full(action);
        Some(ActionId::from(index))
    }

    fn ends(&mut self, from: &Whereabouts, exit: &Exit) -> Vec<MoveEnd> {
        let map = exit.map;
        let warp = match exit.end {
            StepEnd::Warp(warp) => MapWarp { map, warp },
            StepEnd::Region(region) => {
                let to = self.node(MapRegion { map, region }, from.visit.clone());
                return vec![MoveEnd::Node(to)];
            }
        };
        match self.world.links.target(warp) {
            Err(_) => vec![MoveEnd::Unknown],
            Ok(WarpTarget::External) => vec![MoveEnd::External],
            Ok(WarpTarget::Leave) => match from.visit.origin {
                Some(origin) => vec![MoveEnd::Node(self.node(origin, Visit::OUTDOORS))],
                None => vec![MoveEnd::Nowhere],
            },
            Ok(target) => {
                let land = |landing| self.land(from, target, landing);
                target.landings().iter().map(land).collect()
            }
        }
    }

    fn land(
        &mut self,
        from: &Whereabouts,
        target: &WarpTarget<Landing>,
        landing: &Landing,
    ) -> MoveEnd {
        let Some(region) = self.survey.landing_region(landing) else {
            return MoveEnd::Unknown;
        };
        let passage = Passage {
            from: self.world.origins.of(from.region),
            from_kind: self.survey.maps[from.region.map].kind,
            to_kind: self.survey.maps[region.map].kind,
            named_instance: folded_instance(landing),
        };
        MoveEnd::Node(self.node(region, from.visit.after(target, passage)))
    }
}
