//! Entities: the people, chests and triggers that the game draws.

use runtime::Rect;
use source::{Diagnostics, Reported, Spanned};
use world::{Entity, EntryId, Object, ObjectRole, Section};

use crate::layout::builder::MapBuilder;
use crate::placed::piece::Piece;
use crate::spec::shared::{EntitySpec, SharedKeys, shared_properties};

/// Adds the entries of `entities`. A solid one is an object too.
pub fn add_entities(builder: &mut MapBuilder, keys: &SharedKeys, diagnostics: &mut Diagnostics) {
    for (index, spec) in keys.entities.indexed_entries() {
        let entry = EntryId::item(spec.span.file, Section::Entities, index);
        let Ok(entity) = resolve_entity(builder, spec, entry, diagnostics) else {
            continue;
        };
        if entity.solid {
            let footprint = Rect::of(entity.at);
            let mut object = Object::new(ObjectRole::Entity, entity.kind.clone(), footprint, entry);
            object.id = Some(entity.id.clone());
            builder.add_object(object, Piece::Entity);
        }
        builder.map.entities.push(entity);
    }
}

fn resolve_entity(
    builder: &mut MapBuilder,
    spec: &Spanned<EntitySpec>,
    entry: EntryId,
    diagnostics: &mut Diagnostics,
) -> Result<Entity, Reported> {
    let Spanned { value: spec, span } = spec;
    let id = builder.claim_required_id(&spec.id, *span, diagnostics);
    let kind = spec
        .kind
        .required("kind", *span, diagnostics)
        .ok_or(Reported);
    let cell = spec.at.required("at", *span, diagnostics).ok_or(Reported)?;
    builder.check_inside(cell.with(Rect::of(cell.value)), "this entity", diagnostics)?;
    Ok(Entity {
        id: id?,
        kind: kind?.value.as_str().into(),
        at: cell.value,
        facing: spec.facing.get().copied(),
        solid: spec.solid.unwrap_or(false),
        when: None,
        properties: shared_properties(&spec.properties),
        entry: builder.map.source.record(entry, cell.span),
    })
}
