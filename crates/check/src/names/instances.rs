//! Finding the instance that a link names.

use indexmap::IndexSet;
use source::{Code, Diagnostics, Name, Span};
use world::MapId;

use super::table::{HouseInstances, Names, floors_of};
use super::unresolved::Unresolved;

/// The instance `name` of an interior, spelled as its definition spells it.
pub(super) fn find_instance(
    names: &Names,
    map: MapId,
    name: &str,
    span: Span,
    diagnostics: &mut Diagnostics,
) -> Result<Name, Unresolved> {
    let own = &names.maps[map].instances;
    if let Some(index) = own.position(name) {
        return Ok(own.name(index).clone());
    }
    let house = names.house_instances[map].get_or_init(|| house_instances(names, map));
    if let Some(index) = house.names.position(name) {
        return Ok(house.names.name(index).clone());
    }
    if !house.is_partial {
        let message = format!("`{}` has no instance named `{name}`", names.maps[map].name);
        diagnostics
            .error(Code::UnknownDestination, span, message)
            .suggest(name, house.names.similar(name));
    }
    Err(Unresolved::on(map))
}

/// The instances of `first_floor` and of every floor that its stairs and lifts lead to. A walker keeps
/// their instance on the stairs, so each floor has the instances of the others.
fn house_instances(names: &Names, first_floor: MapId) -> HouseInstances {
    let mut house = HouseInstances::default();
    let mut floors = IndexSet::from([first_floor]);
    let mut next = 0;
    while let Some(&floor) = floors.get_index(next) {
        next += 1;
        let map = names.maps[floor];
        for instance in map.instances.names() {
            if !house.names.contains(instance) {
                house.names.insert(instance, ());
            }
        }
        house.is_partial |= map.source.unknowns.names;
        for name in map.warps.iter().flat_map(floors_of) {
            match names.map_id(name) {
                Some(other) => {
                    floors.insert(other);
                }
                None => house.is_partial |= names.is_missing_floor(name),
            }
        }
    }
    house
}
