//! The search on graphs that are small enough to follow by eye. Node 0 is the root, and home.

use super::*;

const LIMIT: usize = 1 << 16;

struct Sketch(Graph);

impl Sketch {
    fn new(node_count: usize) -> Self {
        let mut graph = Graph::default();
        graph.nodes.extend((0..node_count).map(|_| Node::plain()));
        graph.roots.push(NodeId::from(0));
        Self(graph)
    }

    fn variable(&mut self) -> VariableId {
        self.0.formulas.belongs_to_game.push_and_get_key(false)
    }

    fn is(&mut self, variable: VariableId, value: bool) -> FormulaId {
        let is_true = self.0.formulas.add(Formula::Variable(variable));
        if value {
            is_true
        } else {
            self.0.formulas.add(Formula::Not(is_true))
        }
    }

    fn add(&mut self, from: usize, to: usize, guard: FormulaId) -> MoveId {
        self.0.add_move(Move {
            from: from.into(),
            end: MoveEnd::Node(to.into()),
            kind: MoveKind::Step,
            guard,
            writes: Writes::default(),
            uses_thing: false,
            action: None,
        })
    }

    fn one_way(&mut self, from: usize, to: usize) -> MoveId {
        self.add(from, to, FormulaId::always())
    }

    fn both_ways(&mut self, first: usize, second: usize) {
        self.one_way(first, second);
        self.one_way(second, first);
    }

    fn locked(&mut self, from: usize, to: usize, key: VariableId) -> MoveId {
        let guard = self.is(key, true);
        self.add(from, to, guard)
    }

    fn key_on(&mut self, node: usize) -> VariableId {
        let key = self.variable();
        let pickups = &mut self.0.nodes[NodeId::from(node)].pickups;
        pickups.push(key, Write::To(true));
        key
    }

    fn thing(
        &mut self,
        node: usize,
        guard: FormulaId,
        variable: VariableId,
        write: Write,
    ) -> MoveId {
        let id = self.add(node, node, guard);
        self.0.moves[id].kind = MoveKind::Use(None);
        self.0.moves[id].writes.push(variable, write);
        id
    }

    fn search(&self) -> Search<'_> {
        Search::new(&self.0, LIMIT).unwrap()
    }

    fn reached(&self) -> Vec<bool> {
        self.search().coverage().unwrap().is_reached.raw
    }

    /// The moves of each trap's plan.
    fn traps(&self) -> Vec<Vec<MoveId>> {
        let mut query = TrapQuery::default();
        if self.0.goal.is_none() {
            query.homes.push(Aim::Node(NodeId::from(0)));
        }
        let plans = find_traps(&self.search(), &query, |_| ()).unwrap();
        plans.iter().map(moves_of).collect()
    }
}

fn moves_of(plan: &Plan) -> Vec<MoveId> {
    plan.moves.iter().map(|step| step.id).collect()
}

#[test]
fn a_lock_opens_once_its_key_is_fetched() {
    let mut sketch = Sketch::new(3);
    sketch.both_ways(0, 1);
    let key = sketch.key_on(1);
    sketch.locked(0, 2, key);
    assert_eq!(sketch.reached(), [true, true, true]);
}

#[test]
fn a_key_behind_its_own_lock_is_never_found() {
    let mut sketch = Sketch::new(2);
    let key = sketch.key_on(1);
    sketch.locked(0, 1, key);
    sketch.one_way(1, 0);
    assert_eq!(sketch.reached(), [true, false]);
}

#[test]
fn keys_from_plays_that_exclude_each_other_do_not_add_up() {
    // The walker drops past one key or the other, and then meets both locks.
    let mut sketch = Sketch::new(6);
    for (node, lock) in [(1, 3), (2, 4)] {
        sketch.one_way(0, node);
        sketch.one_way(node, 3);
        let key = sketch.key_on(node);
        sketch.locked(lock, lock + 1, key);
    }
    assert_eq!(sketch.reached(), [true, true, true, true, true, false]);
}

#[test]
fn a_trap_is_blamed_on_the_move_that_cannot_be_undone() {
    let mut sketch = Sketch::new(5);
    sketch.both_ways(0, 1);
    let drop = sketch.one_way(1, 2);
    sketch.both_ways(2, 3);
    sketch.one_way(3, 4);
    assert_eq!(sketch.traps(), [[drop]]);

    sketch.one_way(4, 0);
    assert!(sketch.traps().is_empty());
}

#[test]
fn a_key_that_can_be_skipped_makes_a_trap() {
    let mut sketch = Sketch::new(3);
    sketch.both_ways(0, 1);
    let key = sketch.key_on(1);
    let drop = sketch.one_way(0, 2);
    sketch.locked(2, 0, key);
    assert_eq!(sketch.traps(), [[drop]]);
}

#[test]
fn a_key_on_the_only_way_in_makes_no_trap() {
    let mut sketch = Sketch::new(3);
    sketch.both_ways(0, 1);
    let key = sketch.key_on(1);
    sketch.one_way(1, 2);
    sketch.locked(2, 0, key);
    assert!(sketch.traps().is_empty());
}

#[test]
fn a_key_that_closes_a_way_makes_a_trap() {
    let mut sketch = Sketch::new(2);
    let [curse, won] = [sketch.variable(), sketch.variable()];
    let take = sketch.thing(0, FormulaId::always(), curse, Write::To(true));
    let is_uncursed = sketch.is(curse, false);
    sketch.add(0, 1, is_uncursed);
    sketch.thing(1, FormulaId::always(), won, Write::To(true));
    sketch.0.goal = Some(sketch.is(won, true));
    assert_eq!(sketch.traps(), [[take]]);
}

#[test]
fn harmless_errands_are_not_explored_and_a_route_has_only_those_that_it_needs() {
    let mut sketch = Sketch::new(1);
    let mut guard = FormulaId::always();
    let mut needed = Vec::new();
    for _ in 0..40 {
        let [errand, aside] = [sketch.variable(), sketch.variable()];
        needed.push(sketch.thing(0, guard, errand, Write::To(true)));
        sketch.thing(0, guard, aside, Write::To(true));
        let watched = sketch.is(aside, true);
        sketch.0.watched.push(watched);
        guard = sketch.is(errand, true);
    }
    sketch.0.goal = Some(guard);
    let search = sketch.search();
    assert_eq!(search.system.rules.len(), 1);
    assert_eq!(search.coverage().unwrap().has_held, [true; 40]);
    assert_eq!(moves_of(&plan_to_goal(&search).unwrap().unwrap()), needed);
}

#[test]
fn forks_that_force_a_choice_of_keys_stay_small() {
    let forks = 40;
    let end = 3 * forks;
    let mut sketch = Sketch::new(end + 2);
    for fork in 0..forks {
        for branch in [3 * fork + 1, 3 * fork + 2] {
            sketch.one_way(3 * fork, branch);
            sketch.one_way(branch, 3 * fork + 3);
            let key = sketch.key_on(branch);
            sketch.locked(end, end + 1, key);
        }
    }
    assert!(!sketch.reached().contains(&false));
}

#[test]
fn past_its_limit_the_search_gives_no_answer() {
    // Each lever flips three lamps, in a pattern that no order of the variables makes simple.
    let lamps = 101;
    let mut sketch = Sketch::new(1);
    let variables: Vec<VariableId> = (0..2 * lamps).map(|_| sketch.variable()).collect();
    for lever in 0..lamps {
        let id = sketch.thing(0, FormulaId::always(), variables[lever], Write::Flip);
        for stride in [7, 31, 59] {
            let lamp = variables[lamps + (lever * stride + stride) % lamps];
            sketch.0.moves[id].writes.push(lamp, Write::Flip);
        }
    }
    let all_on = variables
        .iter()
        .map(|lamp| sketch.is(*lamp, true))
        .collect();
    sketch.0.goal = Some(sketch.0.formulas.all_of(all_on));
    assert_eq!(Search::new(&sketch.0, LIMIT).err(), Some(TooManyStates));
}
