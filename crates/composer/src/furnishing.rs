//! Standing props on a site.

use kit::{Ramp, Stand};
use rustc_hash::FxHashSet;
use world::{At, Cell, Code, Faults, Key, Rect, Role, Span, Thing};

use crate::spec::{PropSpec, SharedKeys, properties};
use crate::{Piece, Site};

impl Site {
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
}
