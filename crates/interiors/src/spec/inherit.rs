//! Merging an interior's keys with those of its parents.

use std::borrow::Cow;

use composer::SharedKeys;
use reader::{Field, Table};
use runtime::{Cell, PropertyTable};

use crate::spec::interior::InteriorSpec;

/// An interior with all that it inherits. `ancestors` are nearest first.
pub(crate) fn with_inherited<'a>(
    spec: &'a InteriorSpec,
    ancestors: &[&InteriorSpec],
) -> Cow<'a, InteriorSpec> {
    let mut merged = Cow::Borrowed(spec);
    for ancestor in ancestors {
        merged = Cow::Owned(merge(&merged, ancestor));
    }
    merged
}

/// The parent's keys hold unless the child sets them, and lists are concatenated.
fn merge(child: &InteriorSpec, parent: &InteriorSpec) -> InteriorSpec {
    let own = &child.shared;
    let inherited = &parent.shared;
    // `plan` and `size` must agree, so they come from one file.
    let has_own_plan = !child.plan.is_unset() || !own.size.is_unset();
    let plan_owner = if has_own_plan { child } else { parent };
    // Either of `floor` and `ground` replaces the other.
    let has_own_floor = !child.floor.is_unset() || !child.ground.is_unset();
    let floor_owner = if has_own_floor { child } else { parent };
    InteriorSpec {
        shared: SharedKeys {
            kit: own.kit.or(&inherited.kit).clone(),
            size: plan_owner.shared.size.clone(),
            arrival: own.arrival.or(&inherited.arrival).clone(),
            spots: merge_spots(&own.spots, &inherited.spots),
            props: own.props.after(&inherited.props),
            warps: own.warps.after(&inherited.warps),
            entities: own.entities.after(&inherited.entities),
            zones: own.zones.after(&inherited.zones),
            properties: merge_properties(&own.properties, &inherited.properties),
            draft: own.draft.clone(),
        },
        plan: plan_owner.plan.clone(),
        layout: child.layout.clone(),
        wall: child.wall.or(&parent.wall).clone(),
        floor: floor_owner.floor.clone(),
        ground: floor_owner.ground.clone(),
        heights: child.heights.or(&parent.heights).clone(),
        cliff_rows: child.cliff_rows.or(&parent.cliff_rows).clone(),
        areas: child.areas.after(&parent.areas),
        scatter: child.scatter.after(&parent.scatter),
        rug: child.rug.or(&parent.rug).clone(),
        instances: child.instances.after(&parent.instances),
        up: child.up.or(&parent.up).clone(),
        down: child.down.or(&parent.down).clone(),
        lift: child.lift.after(&parent.lift),
        groups: child.groups.after(&parent.groups),
    }
}

/// The inherited spots, then the child's. An inherited spot that the child overrides stays in the
/// table, so that the other spots keep their indices; layout skips it.
fn merge_spots(own: &Field<Table<Cell>>, inherited: &Field<Table<Cell>>) -> Field<Table<Cell>> {
    let Field::Set(table) = own else {
        return own.or(inherited).clone();
    };
    let spots = inherited.pairs().chain(own.pairs()).cloned().collect();
    Field::new(table.with(Table(spots)))
}

fn merge_properties(
    own: &Field<PropertyTable>,
    inherited: &Field<PropertyTable>,
) -> Field<PropertyTable> {
    let (Field::Set(own_table), Some(inherited_table)) = (own, inherited.get()) else {
        return own.or(inherited).clone();
    };
    let mut merged = inherited_table.clone();
    merged.extend(own_table.value.clone());
    Field::new(own_table.with(merged))
}
