//! Placing props on a map. A *prop* is a piece of the kit such as a tree, a fence or a table.

use std::sync::Arc;

use kit::{Catalog, PropId, Ramp, Stand};
use reader::Field;
use runtime::{Cell, Condition, Rect, Size, When};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Name, Reported, Span};
use world::{EntryId, Object, ObjectRole};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entry, SharedEntries};
use crate::layout::facing::{Turn, resolve_facing, turn_in_doorway, warn_of_use_from_behind};
use crate::layout::ramparts::Plots;
use crate::layout::spots::{add_derived_spot, cell_south_of};
use crate::layout::story::{resolve_open, resolve_when};
use crate::layout::things::{PendingThing, check_switch_keys, resolve_thing};
use crate::placed::piece::{Piece, Pose};
use crate::spec::shared::{PropSpec, shared_properties};

/// A prop of the kit, in the colour that an entry asks for.
#[derive(Clone, Copy, Debug)]
pub struct ColoredProp {
    pub prop: PropId,
    pub color: Option<Ramp>,
}

impl ColoredProp {
    /// Adds this prop as a *filler*: a prop that forge places by rule, for `border` or
    /// `scatter`. `corner` is its top left cell.
    pub fn add_as_filler(
        self,
        builder: &mut MapBuilder,
        corner: Cell,
        entry: EntryId,
        catalog: &Catalog,
    ) {
        let mut object = self.object(Placement { corner, entry }, builder, catalog);
        if object.role == ObjectRole::Solid {
            object.role = ObjectRole::Filler;
        }
        builder.add_object(object, self.piece());
    }

    fn object(self, placement: Placement, builder: &MapBuilder, catalog: &Catalog) -> Object {
        let prop = &catalog.props[self.prop];
        let role = match prop.stand {
            Stand::Solid => ObjectRole::Solid,
            Stand::Hung => ObjectRole::Hung,
            Stand::Loose | Stand::Flat | Stand::Top => ObjectRole::Loose,
        };
        let kind = catalog.props.name(self.prop).clone();
        let footprint = Rect::at(placement.corner, prop.footprint);
        let mut object = Object::new(role, kind, footprint, placement.entry);
        object.solid = prop.solid.clone();
        object.letter = prop.letter;
        object.is_counter = prop.is_counter;
        object.stands_on = prop
            .stands_on
            .and_then(|id| builder.terrain_letter(&catalog.terrain[id], catalog));
        object
    }

    fn piece(self) -> Piece {
        Piece::Prop {
            prop: self.prop,
            color: self.color,
        }
    }
}

/// The top left cell of one prop, and the entry that gives it.
#[derive(Clone, Copy)]
struct Placement {
    corner: Cell,
    entry: EntryId,
}

/// The prop that `kind` names, and its colour. `table` is the span of the TOML table, where a missing
/// `kind` is reported.
pub fn resolve_prop(
    kind: &Field<String>,
    color: &Field<String>,
    table: Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<ColoredProp, Reported> {
    let kind = kind.required("kind", table, diagnostics).ok_or(Reported)?;
    let prop = catalog
        .props
        .find(kind, "prop", diagnostics)
        .ok_or(Reported)?;
    let Some(color) = color.spanned() else {
        return Ok(ColoredProp { prop, color: None });
    };
    if !catalog.props[prop].takes_color {
        let message = format!("a {} comes in one colour only", catalog.props.name(prop));
        diagnostics.error(Code::BadSpec, color.span, message);
    }
    let ramp = catalog.ramps.find(color, "colour", diagnostics);
    let color = ramp.map(|ramp| catalog.ramps[ramp]);
    Ok(ColoredProp { prop, color })
}

/// Adds the entries of `props`, with a spot for each that has an id. Castle walls wait for [`add_ramparts`].
pub fn add_props(
    builder: &mut MapBuilder,
    entries: &SharedEntries,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    builder.map.source.unknowns.names |= entries.props.has_gaps;
    for entry in &entries.props.list {
        if !is_rampart(entry, catalog) {
            add_entry(builder, entry, None, catalog, diagnostics);
        }
    }
}

/// Adds the entries of `props` that are castle walls. They give way to the buildings that the map has by now.
pub fn add_ramparts(
    builder: &mut MapBuilder,
    entries: &SharedEntries,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let mut plots = None;
    for entry in &entries.props.list {
        if is_rampart(entry, catalog) {
            let plots = plots.get_or_insert_with(|| Plots::of(builder));
            add_entry(builder, entry, Some(plots), catalog, diagnostics);
        }
    }
}

fn is_rampart(entry: &Entry<PropSpec>, catalog: &Catalog) -> bool {
    let kind = entry.spec.value.kind.get();
    let prop = kind.and_then(|kind| catalog.props.position(kind));
    prop.is_some_and(|prop| catalog.props[prop].is_rampart)
}

/// `plots` is given for a castle wall.
fn add_entry(
    builder: &mut MapBuilder,
    entry: &Entry<PropSpec>,
    plots: Option<&mut Plots>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    let keys = &entry.spec.value;
    let id = claim_id(builder, keys, diagnostics);
    let when = resolve_when(builder, &keys.when, &entry.grouping, diagnostics);
    let thing = resolve_thing(builder, &keys.thing_keys(), id.as_ref(), &when, diagnostics);
    let kind = keys
        .kind
        .get()
        .and_then(|name| catalog.props.position(name));
    let switch = kind.filter(|kind| catalog.props[*kind].is_stepped);
    let mut fields = ObjectFields {
        id: id.clone(),
        when,
        opens_with: None,
        open_while: resolve_open(builder, &keys.open, diagnostics),
        on_while: None,
    };
    if let Some(switch) = switch {
        check_switch_keys(&keys.thing_keys(), catalog.props.name(switch), diagnostics);
        fields.on_while = thing.as_ref().and_then(PendingThing::pressed_while);
    } else if let Some((thing, kind)) = thing.as_ref().zip(kind) {
        fields.opens_with = opens_with(thing, kind, entry.spec.span, catalog, diagnostics);
    }
    let first_object = builder.map.objects.next_key();
    let outcome = add_objects(builder, entry, fields, plots, catalog, diagnostics);

    let has_empty_list = keys.at.get().is_some_and(|cells| cells.0.is_empty());
    if has_empty_list {
        return;
    }
    if let Some(id) = id {
        let cell = match (outcome, builder.map.objects.get(first_object)) {
            (Ok(()), Some(object)) => Some(cell_south_of(object.footprint)),
            _ => None,
        };
        builder.map.source.record(entry.id, entry.spec.span);
        add_derived_spot(&mut builder.map, &id, cell, entry.id);
    }
    if let Some(thing) = thing {
        let pieces = &builder.pieces()[first_object..];
        let objects = builder.map.objects[first_object..].iter().zip(pieces);
        let cells: Vec<Cell> = objects
            .filter(|(_, placed)| placed.backdrop.is_none())
            .flat_map(|(object, _)| object.own_cells())
            .collect();
        if let Some((kind, facing)) = kind.zip(keys.facing.spanned()) {
            warn_of_use_from_behind(kind, &cells, facing, &builder.map, catalog, diagnostics);
        }
        match switch {
            Some(switch) => {
                let kind = catalog.props.name(switch).clone();
                let properties = shared_properties(&keys.properties);
                thing.add_as_switch(builder, cells, kind, properties, entry.id);
            }
            None => thing.add(builder, cells, first_object, entry.id),
        }
    }
}

/// The id of `thing`, if using it stops the prop `kind` from blocking. `table` is the span of its entry.
fn opens_with(
    thing: &PendingThing,
    kind: PropId,
    table: Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Option<Name> {
    if !catalog.props[kind].is_fragile {
        return thing.opens_with();
    }
    let id = thing.breaks_with();
    if id.is_none() {
        let kind = catalog.props.name(kind);
        let message =
            format!("this {kind} breaks when it is used, but what it does works every time");
        diagnostics
            .error(Code::BadSpec, table, message)
            .help("give it a `lock`, which is the key that breaks it; or `gives` or `takes`");
    }
    id
}

/// A prop needs an `id` only if it does something.
fn claim_id(
    builder: &mut MapBuilder,
    keys: &PropSpec,
    diagnostics: &mut Diagnostics,
) -> Option<Name> {
    builder.map.source.unknowns.names |= keys.id.is_bad();
    if keys.id.is_unset()
        && let Some(span) = keys.thing_keys().effect_spans().min()
    {
        diagnostics
            .error(Code::BadSpec, span, "only a prop with an `id` can be used")
            .help("give it an `id`, by which a saved game remembers it");
    }
    builder.claim_name(keys.id.spanned()?, diagnostics).ok()
}

/// What an entry's objects are given besides their place.
struct ObjectFields {
    /// Only the entry's first object gets the id.
    id: Option<Name>,
    when: When,
    opens_with: Option<Name>,
    open_while: Option<Arc<Condition>>,
    /// For a switch, the condition under which it lies pressed.
    on_while: Option<Arc<Condition>>,
}

impl ObjectFields {
    /// `None` for a prop that is drawn as the kit has it.
    fn pose(&self, prop: PropId, turn: Option<&Turn>, object: &Object) -> Option<Arc<Pose>> {
        let shut_while = object.shut_while();
        if turn.is_none() && shut_while.is_none() && self.on_while.is_none() {
            return None;
        }
        Some(Arc::new(Pose {
            picture: turn.map_or(prop, |turn| turn.view.picture),
            is_mirrored: turn.is_some_and(|turn| turn.view.is_mirrored),
            open_while: self.open_while.clone(),
            shut_while,
            on_while: self.on_while.clone(),
        }))
    }
}

/// Adds the props of one entry.
fn add_objects(
    builder: &mut MapBuilder,
    entry: &Entry<PropSpec>,
    mut fields: ObjectFields,
    mut plots: Option<&mut Plots>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let spec = entry.spec;
    let keys = &spec.value;
    let mut prop = resolve_prop(&keys.kind, &keys.color, spec.span, catalog, diagnostics)?;
    let asked_turn = match &keys.facing {
        Field::Unset => None,
        Field::Bad => return Err(Reported),
        Field::Set(facing) => {
            prop.prop = catalog.unturned(prop.prop);
            let color = keys.color.span();
            Some(resolve_facing(
                prop.prop,
                facing,
                color,
                catalog,
                diagnostics,
            )?)
        }
    };
    let kind = catalog.props.name(prop.prop);
    let size = match &asked_turn {
        Some(turn) => turn.view.footprint,
        None => catalog.props[prop.prop].footprint,
    };
    let placements = if keys.shape.is_unset() {
        listed_placements(builder, entry, kind, size, diagnostics)?
    } else {
        placements_in_shape(builder, entry, kind, size, diagnostics)?
    };
    let properties = shared_properties(&keys.properties);

    let is_plain = fields.id.is_none()
        && fields.when.is_none()
        && fields.open_while.is_none()
        && properties.is_none();
    let has_cells = !placements.is_empty();
    let first_object = builder.map.objects.next_key();
    let mut built_on = Vec::new();
    for placement in placements {
        let mut object = prop.object(placement, builder, catalog);
        object.when = fields.when.clone();
        let turn = asked_turn
            .clone()
            .or_else(|| turn_in_doorway(prop.prop, placement.corner, &builder.map, catalog));
        if let Some(Turn { side, view }) = &turn {
            object.facing = Some(*side);
            object.footprint = Rect::at(placement.corner, view.footprint);
            object.solid = view.solid.clone();
        }
        if let Some(plots) = &mut plots {
            if is_plain && !plots.add_plain_wall(prop.prop, placement.corner) {
                continue;
            }
            if plots.is_built_on(placement.corner) {
                built_on.push(object.clone());
            }
            let Some(shown) = plots.wall_when(&builder.map, placement.corner, object.when) else {
                continue;
            };
            object.when = shown;
            plots.close_ridges(&mut builder.map, placement.corner);
        }
        object.id = fields.id.take();
        object.opens_with = fields.opens_with.clone();
        object.properties = properties.clone();
        object.open_while = fields.open_while.clone();
        let pose = fields.pose(prop.prop, turn.as_ref(), &object);
        let id = builder.add_object(object, prop.piece());
        builder.pieces_mut()[id].pose = pose;
    }
    if has_cells && builder.map.objects.next_key() == first_object {
        let message = format!("every cell of this {kind} is built on already, so none is placed");
        diagnostics.warning(Code::NoEffect, spec.span, message);
    } else if let Some(plots) = plots {
        for wall in &built_on {
            plots.add_backdrops(builder, wall, &prop.piece());
        }
    }
    Ok(())
}

/// The cells of `at` on which a prop of `size` is inside the map.
fn listed_placements(
    builder: &mut MapBuilder,
    entry: &Entry<PropSpec>,
    kind: &str,
    size: Size,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Placement>, Reported> {
    let spec = entry.spec;
    let cells = spec
        .value
        .at
        .required("at", spec.span, diagnostics)
        .ok_or(Reported)?;
    if cells.value.0.is_empty() {
        let message = format!("this list is empty, so no {kind} is placed");
        diagnostics.warning(Code::NoEffect, cells.span, message);
    }
    let mut placements = Vec::new();
    for (index, corner) in cells.value.0.iter().enumerate() {
        let footprint = corner.with(Rect::at(corner.value, size));
        if let Ok(placed) = builder.place(
            footprint,
            &entry.grouping,
            format_args!("this {kind}"),
            diagnostics,
        ) {
            placements.push(Placement {
                corner: placed.corner(),
                entry: builder.map.source.record(entry.id.cell(index), corner.span),
            });
        }
    }
    Ok(placements)
}

/// As many props of `size` as fit the entry's shape.
fn placements_in_shape(
    builder: &mut MapBuilder,
    entry: &Entry<PropSpec>,
    kind: &str,
    size: Size,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Placement>, Reported> {
    let spec = entry.spec;
    if let Some(span) = spec.value.at.span() {
        let message = "give `at` or a shape, not both";
        return Err(diagnostics.error(Code::BadSpec, span, message).reported());
    }
    let shape =
        builder.resolve_shape(&spec.value.shape, spec.span, &entry.grouping, diagnostics)?;
    let mut corners = shape.value.cells(builder.map.bounds());
    if size != Size::new(1, 1) && !corners.is_empty() {
        corners = pack_footprints(&corners, size);
        if corners.is_empty() {
            let message = format!(
                "a {kind} is {} by {} cells, and none fits this shape",
                size.x, size.y
            );
            return Err(diagnostics
                .error(Code::BadSpec, shape.span, message)
                .reported());
        }
    }
    let entry = builder
        .map
        .source
        .record(entry.id.shape(&shape.value), shape.span);
    Ok(corners
        .into_iter()
        .map(|corner| Placement { corner, entry })
        .collect())
}

/// The corners of footprints of `size` that lie on `cells` without overlapping, taken in order.
fn pack_footprints(cells: &[Cell], size: Size) -> Vec<Cell> {
    let mut free: FxHashSet<Cell> = cells.iter().copied().collect();
    let mut corners = Vec::new();
    for &corner in cells {
        let footprint = Rect::at(corner, size);
        if footprint.cells().all(|cell| free.contains(&cell)) {
            for cell in footprint.cells() {
                free.remove(&cell);
            }
            corners.push(corner);
        }
    }
    corners
}
