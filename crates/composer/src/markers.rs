//! What a map holds for the game alone: entities and zones.

use world::{At, Cell, Code, Entity, Faults, Legend, Name, Rect, Role, Span, Thing, Zone, fold};

use crate::spec::{EntitySpec, SharedKeys, ZoneSpec, properties};
use crate::{Piece, Site};

impl Site {
    pub fn add_entities(&mut self, keys: &SharedKeys, faults: &mut Faults) {
        for spec in keys.entities.entries() {
            let Some(entity) = self.entity(spec, faults) else { continue };
            if entity.solid {
                let thing = Thing::new(Role::Solid, entity.kind.clone(), Rect::of(entity.at), entity.span);
                self.place(Thing { id: Some(entity.id.clone()), ..thing }, Piece::Unseen, Legend::SOLID);
            }
            self.map.entities.push(entity);
        }
    }

    fn entity(&mut self, At { value: spec, span }: &At<EntitySpec>, faults: &mut Faults) -> Option<Entity> {
        let id = spec.id.required("id", *span, faults).and_then(|id| self.name(id, faults));
        let kind: Option<Name> = spec.kind.required("kind", *span, faults).map(|kind| kind.value.as_str().into());
        let at = spec.at.required("at", *span, faults)?;
        self.holds(Rect::of(at.value), || "this entity".to_owned(), at.span, faults).then_some(())?;
        let (facing, solid) = (spec.facing.get().copied(), spec.solid.unwrap_or(false));
        Some(Entity {
            id: id?,
            kind: kind?,
            at: at.value,
            facing,
            solid,
            properties: properties(&spec.properties),
            span: at.span,
        })
    }

    /// Goes last, once the terrain is final.
    pub fn add_zones(&mut self, keys: &SharedKeys, faults: &mut Faults) {
        for At { value: spec, span } in keys.zones.entries() {
            let id = spec.id.required("id", *span, faults).and_then(|id| self.name(id, faults));
            let kind = spec.kind.required("kind", *span, faults);
            if let (Some(cells), Some(id), Some(kind)) = (self.zone_cells(spec, *span, faults), id, kind) {
                self.map.zones.push(Zone {
                    id,
                    kind: kind.value.as_str().into(),
                    cells,
                    properties: properties(&spec.properties),
                });
            }
        }
    }

    /// A shape's cells, a terrain's, or with both those of the terrain within the shape.
    fn zone_cells(&mut self, spec: &ZoneSpec, table: Span, faults: &mut Faults) -> Option<Vec<Cell>> {
        let bounds = self.map.bounds();
        let shape = if spec.shape.is_unset() && !spec.terrain.is_unset() {
            self.charge(bounds.area(), table, faults).then_some(world::Shape::Rect(bounds))?
        } else {
            self.shape(&spec.shape, table, faults)?.value
        };
        let letter = if spec.terrain.is_unset() { None } else { Some(self.letter_of(spec.terrain.at()?, faults)?) };
        let wanted = |cell: &Cell| letter.is_none_or(|letter| self.map.terrain[*cell] == letter);
        let count = shape.rects(bounds).into_iter().flat_map(Rect::cells).filter(wanted).count()
            + self.map.zones.iter().map(|zone| zone.cells.len()).sum::<usize>();
        if count as u64 > world::limit::ZONE_CELLS {
            faults.error(
                Code::Limit,
                table,
                format!("the zones of one map may hold {} cells in all", world::limit::ZONE_CELLS),
            );
            return None;
        }
        Some(shape.cells(bounds).into_iter().filter(wanted).collect())
    }

    fn letter_of(&self, name: &At<String>, faults: &mut Faults) -> Option<u8> {
        let meanings = (0..128).filter_map(|letter| Some((letter, &*self.map.legend.get(letter)?.is)));
        let found = meanings.clone().find(|(_, is)| fold(is) == fold(&name.value));
        if found.is_none() {
            let message = format!("no letter of this map is `{}`", name.value.trim());
            faults.error(Code::UnknownName, name.span, message).suggest(&name.value, meanings.map(|(_, is)| is));
        }
        found.map(|(letter, _)| letter)
    }
}
