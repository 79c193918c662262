//! Things: the props and entities that do something when they are used.

use std::sync::Arc;

use reader::Field;
use runtime::{Cell, Condition, Name, Properties, ThingRules, When};
use source::{Code, Diagnostics};
use world::{EntryId, Link, ObjectId, Thing, Warp, WarpKind, Zone};

use crate::layout::builder::MapBuilder;
use crate::layout::story::{resolve_flag_changes, resolve_keys, resolve_needs};
use crate::placed::piece::PlacedThing;
use crate::spec::thing::ThingKeys;

/// A thing whose rules are resolved, but which is not on the map yet, since its cells are not known.
pub(crate) struct PendingThing {
    placed: Arc<PlacedThing>,
    to: Option<Link>,
}

/// The thing that an entry's keys describe. `None` if using it would do nothing, or if it has no `id`.
pub(crate) fn resolve_thing(
    builder: &mut MapBuilder,
    keys: &ThingKeys,
    id: Option<&Name>,
    when: &When,
    diagnostics: &mut Diagnostics,
) -> Option<PendingThing> {
    let flag_keys = [keys.sets, keys.clears, keys.toggles];
    let lock = keys.lock.spanned();
    let story = builder.story;
    let rules = ThingRules {
        when: when.clone(),
        needs: resolve_needs(story, keys.needs, diagnostics),
        lock: lock.and_then(|name| story.key(name, diagnostics).ok()),
        takes: resolve_keys(story, keys.takes, diagnostics),
        gives: resolve_keys(story, keys.gives, diagnostics),
        flags: resolve_flag_changes(story, flag_keys, diagnostics),
    };
    let to = resolve_destination(builder, keys.to, diagnostics);

    if keys.effect_spans().next().is_none() {
        if let Some(span) = keys.needs.span()
            && !keys.has_bad_effect()
        {
            diagnostics
                .warning(Code::NoEffect, span, "using this does nothing, so `needs` has no effect")
                .help("add what it does, such as `gives` or `sets`; or write `when`, for it to be there only then");
        }
        return None;
    }
    let Some(id) = id else {
        builder.map.source.unknowns.warps |= to.is_some();
        return None;
    };
    let does_nothing =
        rules.lock.is_none() && !rules.works_once() && rules.flags.is_empty() && to.is_none();
    if does_nothing {
        return None;
    }
    let id = id.clone();
    Some(PendingThing {
        placed: Arc::new(PlacedThing { id, rules }),
        to,
    })
}

/// Reports the keys that a zone does not have, and so neither has a switch, whose name is `kind`.
pub(crate) fn check_switch_keys(keys: &ThingKeys, kind: &str, diagnostics: &mut Diagnostics) {
    for (key, span) in [
        ("toggles", keys.toggles.span()),
        ("takes", keys.takes.span()),
        ("gives", keys.gives.span()),
        ("lock", keys.lock.span()),
        ("to", keys.to.span()),
    ] {
        if let Some(span) = span {
            let message = format!("a {kind} works by being stepped on, so it has no `{key}`");
            diagnostics
                .error(Code::BadSpec, span, message)
                .help("like a zone, it has `sets` and `clears`");
        }
    }
}

fn resolve_destination(
    builder: &mut MapBuilder,
    key: &Field<String>,
    diagnostics: &mut Diagnostics,
) -> Option<Link> {
    builder.map.source.unknowns.warps |= key.is_bad();
    let link = Link::parse(key.spanned()?);
    if link.says_lift() {
        let message = "`lift` works only on a lift `L` of the plan";
        diagnostics.error(Code::UnknownDestination, link.span, message);
        builder.map.source.unknowns.warps = true;
        return None;
    }
    Some(link)
}

impl PendingThing {
    /// The thing's id, if it has a lock. Its objects stop blocking once the thing with that id is used.
    pub(crate) fn opens_with(&self) -> Option<Name> {
        let PlacedThing { id, rules } = &*self.placed;
        rules.lock.as_ref().map(|_| id.clone())
    }

    /// The thing's id, if its first use is remembered, as it must be for the thing to stay broken.
    pub(crate) fn breaks_with(&self) -> Option<Name> {
        let PlacedThing { id, rules } = &*self.placed;
        (rules.lock.is_some() || rules.works_once()).then(|| id.clone())
    }

    /// The condition under which a switch with these rules lies pressed.
    pub(crate) fn pressed_while(&self) -> Option<Arc<Condition>> {
        let flags = &self.placed.rules.flags;
        let pressed = match flags.sets.first() {
            Some(flag) => Condition::Flag(flag.clone()),
            None => Condition::Flag(flags.clears.first()?.clone()).negated(),
        };
        Some(Arc::new(pressed))
    }

    /// Adds a switch to the map. Stepping on it is no choice, so it is a zone and no thing.
    pub(crate) fn add_as_switch(
        self,
        builder: &mut MapBuilder,
        mut cells: Vec<Cell>,
        kind: Name,
        properties: Properties,
        entry: EntryId,
    ) {
        let PlacedThing { id, rules } = &*self.placed;
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        builder.map.zones.push(Zone {
            id: id.clone(),
            kind,
            cells,
            when: Condition::both(&rules.when, &rules.needs),
            flags: rules.flags.clone(),
            properties,
            entry,
        });
    }

    /// Adds the thing to the map, on `cells`. The map's objects from `first_object` on are its parts.
    pub(crate) fn add(
        self,
        builder: &mut MapBuilder,
        cells: Vec<Cell>,
        first_object: ObjectId,
        entry: EntryId,
    ) {
        if cells.is_empty() {
            builder.map.source.unknowns.warps |= self.to.is_some();
            return;
        }
        builder.mark_as_thing(first_object, &self.placed);
        let PlacedThing { id, rules } = &*self.placed;
        let map = &mut builder.map;
        let warp = self.to.map(|to| {
            let warp = Warp::new(WarpKind::Thing(id.clone()), Vec::new(), to, entry);
            map.warps.push_and_get_key(warp)
        });
        map.story.things.push(Thing {
            id: id.clone(),
            cells,
            rules: rules.clone(),
            warp,
            entry,
        });
    }
}
