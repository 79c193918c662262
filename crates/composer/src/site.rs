//! A map being laid out: its spots, props and warps, and which kit piece each thing is.

use std::sync::Arc;

use kit::{Kit, Ramp, Stand};
use rustc_hash::{FxHashMap, FxHashSet};
use world::{
    At, Cell, Code, Faults, Key, Map, Name, Named, Rect, Role, Shape, ShapeKeys, Side, Span, Spot, Thing, Warp, Way,
    limit,
};

use crate::building::Design;
use crate::spec::{PassageKeys, PropSpec, SharedKeys, WarpSpec, properties};
use crate::{PropLook, Styles};

/// What every map of a project is laid out with.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub kit: &'a Arc<Kit>,
    pub styles: &'a Styles<'a>,
}

/// What a thing is drawn with.
#[derive(Clone, Debug)]
pub enum Piece {
    Prop {
        prop: usize,
        color: Option<Ramp>,
    },
    Fitting(PropLook),
    /// The game draws it.
    Unseen,
    /// Block 0 is the main one, the others its wings. `origin` is the top left of the whole picture.
    Building {
        design: Arc<Design>,
        block: u8,
        origin: Cell,
    },
}

#[derive(Debug)]
pub struct Site {
    pub kit: Arc<Kit>,
    pub map: Map,
    /// One for each of the map's things.
    pub pieces: Vec<Piece>,
    /// Every id and spot so far.
    names: Named<Span>,
    painted: u64,
}

/// A map's `size`, if it is within the limit and agrees with the size of its plan.
pub fn map_size(size: &Key<Cell>, plan: Option<Cell>, table: Span, faults: &mut Faults) -> Option<Cell> {
    let size = match plan {
        Some(plan) if size.at().is_none() => return Some(plan),
        _ => size.required("size", table, faults)?,
    };
    let (code, message) = match size.value {
        Cell { x, y } if x.max(y) > limit::MAP_SIDE => {
            (Code::Limit, format!("a map may be {} cells a side", limit::MAP_SIDE))
        }
        Cell { x, y } if x.min(y) < 1 => (Code::BadSpec, "a map is at least 1 by 1".to_owned()),
        given => match plan.filter(|plan| *plan != given) {
            Some(plan) => (Code::BadPlan, format!("`size` is {given}, but the plan is {plan}")),
            None => return Some(given),
        },
    };
    faults.error(code, size.span, message);
    None
}

impl Site {
    pub fn new(kit: &Arc<Kit>, map: Map) -> Self {
        Self { kit: kit.clone(), map, pieces: Vec::new(), names: Named::default(), painted: 0 }
    }

    /// Whether `rect` is wholly inside the map. If not, `what` is reported.
    pub fn holds(&self, rect: Rect, what: impl FnOnce() -> String, span: Span, faults: &mut Faults) -> bool {
        let bounds = self.map.bounds();
        if bounds.holds(rect) {
            return true;
        }
        let (first, last) = (rect.corner(), rect.corner() + rect.size().by(-1, -1));
        let extent = if first == last { format!("is at {first}") } else { format!("runs from {first} to {last}") };
        faults
            .error(Code::OutOfBounds, span, format!("{} is not wholly inside the map", what()))
            .note(format!("it {extent}, and the map ends at {}", bounds.size().by(-1, -1)))
            .on(&self.map.name, Shape::Ring(rect.clipped(bounds)).cells(bounds));
        false
    }

    /// The shape that a table must have. One that leaves the map is reported, and still used as far as it is inside.
    pub fn shape(&mut self, keys: &ShapeKeys, table: Span, faults: &mut Faults) -> Option<At<Shape>> {
        let shape = keys.shape(table, faults)?;
        self.holds(shape.value.bounds(), || "this shape".to_owned(), shape.span, faults);
        let cells = shape.value.rects(self.map.bounds()).iter().map(|rect| rect.area()).sum();
        self.charge(cells, shape.span, faults).then_some(shape)
    }

    /// Counts cells towards the limit on what a map's shapes cover, and tells whether they are within it.
    pub(crate) fn charge(&mut self, cells: u64, span: Span, faults: &mut Faults) -> bool {
        let was_within = self.painted <= limit::PAINTED_CELLS;
        self.painted += cells;
        if was_within && self.painted > limit::PAINTED_CELLS {
            faults.error(
                Code::Limit,
                span,
                format!("the shapes of one map may cover {} cells in all", limit::PAINTED_CELLS),
            );
        }
        self.painted <= limit::PAINTED_CELLS
    }

    /// Takes an id or the name of a spot, which no other may have.
    pub fn name(&mut self, name: &At<String>, faults: &mut Faults) -> Option<Name> {
        if name.value.trim().is_empty() {
            faults.error(Code::BadSpec, name.span, "a name cannot be empty");
        } else if let Some(first) = self.names.get(&name.value) {
            faults.duplicate("name", name, *first);
        } else {
            self.names.insert(&name.value, name.span);
            return Some(name.value.trim().into());
        }
        None
    }

    /// A spot that forge finds beside something, unless the spec has written one of that name.
    pub fn derive_spot(&mut self, name: &str, cell: Option<Cell>, span: Span) {
        if self.map.spots.get(name).is_none() {
            self.map.spots.insert(name, Spot { cell, span, written: false });
        }
    }

    /// `arrival` and `spots`, and the map's own `properties`.
    pub fn add_spots(&mut self, keys: &SharedKeys, faults: &mut Faults) {
        self.map.properties = properties(&keys.properties);
        self.map.doubts.names |= keys.spots.is_bad();
        let arrival = At::new("arrival".to_owned(), keys.arrival.span().unwrap_or(self.map.span));
        let arrival = (!keys.arrival.is_unset()).then_some((&arrival, &keys.arrival));
        for (name, cell) in arrival.into_iter().chain(keys.spots.pairs().map(|(name, cell)| (name, cell))) {
            let Some(title) = self.name(name, faults) else { continue };
            let inside =
                |at: &&At<Cell>| self.holds(Rect::of(at.value), || format!("the spot `{title}`"), at.span, faults);
            let spot = Spot {
                cell: cell.at().filter(inside).map(|at| at.value),
                span: cell.span().unwrap_or(name.span),
                written: true,
            };
            self.map.spots.insert(&title, spot);
        }
    }

    /// Stands a thing on the map, and blocks its cells with `letter`.
    pub fn place(&mut self, thing: Thing, piece: Piece, letter: u8) {
        self.map.letters.fill(thing.blocked(), letter);
        self.map.things.push(thing);
        self.pieces.push(piece);
    }

    /// Places a prop of the kit. A solid one takes the role `solid`.
    pub fn place_prop(&mut self, prop: usize, color: Option<Ramp>, at: At<Cell>, solid: Role) {
        let piece = &self.kit.props[prop];
        let role = match piece.stand {
            Stand::Solid => solid,
            Stand::Hung => Role::Hung,
            Stand::Loose | Stand::Flat | Stand::Top => Role::Loose,
        };
        let thing = Thing::new(role, self.kit.props.name(prop).clone(), Rect::at(at.value, piece.footprint), at.span);
        self.place(Thing { is_counter: piece.is_counter, ..thing }, Piece::Prop { prop, color }, piece.letter);
    }

    /// Whether so many more things are within the limit.
    pub fn has_room(&self, things: u64, span: Span, faults: &mut Faults) -> bool {
        let fits = self.map.things.len() as u64 + things <= limit::THINGS;
        if !fits {
            faults.error(Code::Limit, span, format!("a map may hold {} buildings and props", limit::THINGS));
        }
        fits
    }

    /// The prop that a table names, and its colour.
    pub fn prop_of(
        &self,
        kind: &Key<String>,
        color: &Key<String>,
        table: Span,
        faults: &mut Faults,
    ) -> Option<(usize, Option<Ramp>)> {
        let (props, ramps) = (&self.kit.props, &self.kit.palette.ramps);
        let prop = props.find(kind.required("kind", table, faults)?, "prop", faults)?;
        if let Some(span) = color.span().filter(|_| props[prop].paint.is_none()) {
            faults.error(Code::BadSpec, span, format!("a {} comes in one colour only", props.name(prop)));
        }
        Some((prop, color.at().and_then(|name| ramps.find(name, "colour", faults)).map(|ramp| ramps[ramp])))
    }

    pub fn add_props(&mut self, keys: &SharedKeys, faults: &mut Faults) {
        self.map.doubts.names |= keys.props.has_gaps();
        for At { value: spec, span } in keys.props.entries() {
            let first = self.map.things.len();
            if let Some((prop, color)) = self.prop_of(&spec.kind, &spec.color, *span, faults) {
                for at in self.prop_cells(spec, *span, prop, faults) {
                    self.place_prop(prop, color, at, Role::Solid);
                }
            }
            let shared = properties(&spec.properties);
            self.map.things[first..].iter_mut().for_each(|thing| thing.properties = shared.clone());
            self.map.doubts.names |= spec.id.is_bad();
            let Some(id) = spec.id.at().and_then(|id| self.name(id, faults)) else { continue };
            let south = self.map.things.get_mut(first).map(|thing| {
                thing.id = Some(id.clone());
                Cell::new(thing.footprint.x, thing.footprint.bottom())
            });
            self.derive_spot(&id, south, *span);
        }
    }

    /// The top left cell of each prop that an entry places.
    fn prop_cells(&mut self, spec: &PropSpec, table: Span, prop: usize, faults: &mut Faults) -> Vec<At<Cell>> {
        let (size, kind) = (self.kit.props[prop].footprint, self.kit.props.name(prop).clone());
        if spec.shape.is_unset() {
            let cells = spec.at.required("at", table, faults).into_iter().flat_map(|cells| &cells.value.0);
            return cells
                .filter(|at| self.holds(Rect::at(at.value, size), || format!("this {kind}"), at.span, faults))
                .copied()
                .collect();
        }
        if let Some(at) = spec.at.span() {
            faults.error(Code::BadSpec, at, "give `at` or a shape, not both");
            return Vec::new();
        }
        let Some(shape) = self.shape(&spec.shape, table, faults) else { return Vec::new() };
        let area = shape.value.rects(self.map.bounds()).iter().map(|rect| rect.area()).sum();
        if !self.has_room(area, shape.span, faults) {
            return Vec::new();
        }
        let mut cells = shape.value.cells(self.map.bounds());
        if size != Cell::new(1, 1) && !cells.is_empty() {
            let mut free: FxHashSet<Cell> = cells.iter().copied().collect();
            cells.retain(|at| {
                let mut footprint = Rect::at(*at, size).cells();
                footprint.clone().all(|cell| free.contains(&cell)) && footprint.all(|cell| free.remove(&cell))
            });
            if cells.is_empty() {
                faults.error(
                    Code::BadSpec,
                    shape.span,
                    format!("a {kind} is {} by {} cells, and none fits this shape", size.x, size.y),
                );
            }
        }
        cells.into_iter().map(|cell| shape.with(cell)).collect()
    }

    /// Adds a door, stair or warp. `keys` are those that it was given, then those that it inherits.
    pub fn add_passage(
        &mut self,
        way: Way,
        cells: Vec<Cell>,
        keys: &[&PassageKeys],
        span: Span,
        faults: &mut Faults,
    ) -> Option<&mut Warp> {
        let to = Key::first(keys, |keys| &keys.to);
        let Some(to) = to.required("to", span, faults) else {
            self.map.doubts.warps = true;
            return None;
        };
        let hours = Key::first(keys, |keys| &keys.hours);
        if let Some(hours) = hours.at().filter(|hours| !hours.value.iter().all(|hour| (0..=24).contains(hour))) {
            faults.error(Code::BadSpec, hours.span, "`hours` are [opens, closes], each from 0 to 24");
        }
        let one_way = Key::first(keys, |keys| &keys.one_way);
        self.map.warps.push(Warp {
            facing: Key::first(keys, |keys| &keys.facing)
                .get()
                .copied()
                .or(matches!(way, Way::Door { .. }).then_some(Side::North)),
            lock: Key::first(keys, |keys| &keys.lock).at().cloned(),
            hours: hours.get().copied(),
            one_way: one_way.unwrap_or(one_way.is_bad()),
            ..Warp::new(way, cells, to.clone(), span)
        });
        self.map.warps.last_mut()
    }

    /// Adds `warps`, and tells which cells they take.
    pub fn add_warps(&mut self, keys: &SharedKeys, faults: &mut Faults) -> FxHashMap<Cell, Span> {
        self.map.doubts.warps |= keys.warps.has_gaps();
        let mut taken = FxHashMap::default();
        let mut count = 0;
        for At { value: spec, span } in keys.warps.entries() {
            let rect = self.warp_rect(spec, *span, faults).filter(|rect| {
                let was_within = count <= limit::WARP_CELLS;
                count += rect.area();
                if was_within && count > limit::WARP_CELLS {
                    faults.error(Code::Limit, *span, format!("a map may have {} warp cells", limit::WARP_CELLS));
                }
                count <= limit::WARP_CELLS
            });
            let (shared, cells): (Vec<Cell>, _) =
                rect.into_iter().flat_map(Rect::cells).partition(|cell| taken.contains_key(cell));
            if let Some(cell) = shared.first() {
                let fault = faults.error(Code::Overlap, *span, format!("two warps share the cell {cell}"));
                fault.also(taken[cell], "the other").on(&self.map.name, shared);
            }
            taken.extend(cells.iter().map(|cell| (*cell, *span)));
            if let Some(warp) = self.add_passage(Way::Plain, cells, &[&spec.passage], *span, faults) {
                warp.properties = properties(&spec.properties);
            }
        }
        taken
    }

    fn warp_rect(&self, spec: &WarpSpec, table: Span, faults: &mut Faults) -> Option<Rect> {
        let rect = match (&spec.at, &spec.rect) {
            (at, Key::Unset) => at.required("at", table, faults).map(|at| at.with(Rect::of(at.value)))?,
            (Key::Unset, rect) => *rect.at()?,
            (_, rect) => {
                faults.error(Code::BadSpec, rect.span().unwrap_or(table), "give `at` or `rect`, not both");
                return None;
            }
        };
        self.holds(rect.value, || "this warp".to_owned(), rect.span, faults).then_some(rect.value)
    }
}
