//! Entities: people, and the chests and triggers that only the game knows how to draw.

use kit::Catalog;
use runtime::{Cell, Name, Rect};
use source::{Code, Diagnostics, Reported, Spanned};
use world::{Entity, Object, ObjectRole};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entry, SharedEntries};
use crate::layout::story::resolve_when;
use crate::layout::things::{PendingThing, resolve_thing};
use crate::placed::person::Person;
use crate::placed::piece::Piece;
use crate::spec::shared::{EntitySpec, shared_properties};

/// Adds the entries of `entities`, and gives those that have a look. A solid entity is also added as an object.
pub fn add_entities(
    builder: &mut MapBuilder,
    entries: &SharedEntries,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Vec<Person> {
    let mut people = Vec::new();
    for entry in &entries.entities.list {
        let entity = builder.map.entities.len();
        add_entity(builder, entry, diagnostics);
        if let Some(key) = entry.spec.value.look.spanned()
            && let Ok(look) = catalog.people.choose(key, &catalog.ramps, diagnostics)
            && entity < builder.map.entities.len()
        {
            people.push(Person { entity, look });
        }
    }
    people
}

fn add_entity(builder: &mut MapBuilder, entry: &Entry<EntitySpec>, diagnostics: &mut Diagnostics) {
    let spec = entry.spec;
    let keys = &spec.value;
    let id = builder
        .claim_required_id(&keys.id, spec.span, diagnostics)
        .ok();
    let kind = keys.kind.required("kind", spec.span, diagnostics);
    let cell = resolve_cell(builder, entry, diagnostics);
    let when = resolve_when(builder, &keys.when, &entry.grouping, diagnostics);
    let thing = resolve_thing(builder, &keys.thing_keys(), id.as_ref(), &when, diagnostics);
    warn_of_ineffective_lock(keys, diagnostics);

    let first_object = builder.map.objects.next_key();
    let mut cells = Vec::new();
    if let (Some(id), Some(kind), Ok(cell)) = (id, kind, cell) {
        let entity = Entity {
            id,
            kind: kind.value.as_str().into(),
            at: cell.value,
            facing: keys.facing.get().copied(),
            solid: keys.solid.unwrap_or(false),
            when,
            properties: shared_properties(&keys.properties),
            entry: builder.map.source.record(entry.id, cell.span),
        };
        if entity.solid {
            let opens_with = thing.as_ref().and_then(PendingThing::opens_with);
            builder.add_object(object_of(&entity, opens_with), Piece::Entity);
        }
        cells.push(entity.at);
        builder.map.entities.push(entity);
    }
    if let Some(thing) = thing {
        thing.add(builder, cells, first_object, entry.id);
    }
}

fn resolve_cell(
    builder: &MapBuilder,
    entry: &Entry<EntitySpec>,
    diagnostics: &mut Diagnostics,
) -> Result<Spanned<Cell>, Reported> {
    let spec = entry.spec;
    let cell = spec
        .value
        .at
        .required("at", spec.span, diagnostics)
        .ok_or(Reported)?;
    let rect = builder.place(
        cell.with(Rect::of(cell.value)),
        &entry.grouping,
        "this entity",
        diagnostics,
    )?;
    Ok(cell.with(rect.corner()))
}

fn object_of(entity: &Entity, opens_with: Option<Name>) -> Object {
    let footprint = Rect::of(entity.at);
    Object {
        id: Some(entity.id.clone()),
        when: entity.when.clone(),
        opens_with,
        ..Object::new(
            ObjectRole::Entity,
            entity.kind.clone(),
            footprint,
            entity.entry,
        )
    }
}

/// Warns of a `lock` on an entity that is not solid and has no other effect for the lock to guard.
fn warn_of_ineffective_lock(keys: &EntitySpec, diagnostics: &mut Diagnostics) {
    let thing = keys.thing_keys();
    if let Some(span) = keys.lock.span()
        && keys.solid.is_unset()
        && thing.effect_spans().count() == 1
        && !thing.has_bad_effect()
    {
        diagnostics
            .warning(
                Code::NoEffect,
                span,
                "this entity is not solid, so its lock keeps nobody out",
            )
            .help("add `solid = true`");
    }
}
