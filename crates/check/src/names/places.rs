//! Finding the cell that `MAP:INSTANCE#SPOT` names.

use runtime::{Cell, MapKind};
use source::{Code, Diagnostics, Name, Span, Spanned, fold};
use world::{LandingSpot, Link, Map, MapId, Spot, WarpId};

use super::instances::find_instance;
use super::table::Names;
use super::unresolved::Unresolved;

/// The cell that a link names, whether or not anyone can stand on it.
pub(crate) struct NamedCell {
    pub map: MapId,
    pub instance: Option<Name>,
    /// `None` if the link gives the cell by its coordinates.
    pub spot: Option<Name>,
    /// The cell, with the span of the spot, or of the link if there is no spot.
    pub cell: Spanned<Cell>,
    /// The warp of an imported map that the spot stands for.
    pub warp: Option<WarpId>,
}

/// Looks up a link that must name a place.
pub(crate) fn find_place(
    names: &Names,
    link: &Link,
    diagnostics: &mut Diagnostics,
) -> Result<NamedCell, Unresolved> {
    let Some(place) = link.place() else {
        let message = format!("`{}` names no place", link.text.trim());
        diagnostics.error(Code::UnknownDestination, link.span, message);
        return Err(Unresolved::UNKNOWN_MAP);
    };
    let map_id = names.find_map(&place.map, &link.text, link.span, diagnostics)?;
    let map = names.maps[map_id];
    // A failure here is returned only after the spot has been looked up too, so that a bad instance and
    // a bad spot are both reported.
    let instance = match &place.instance {
        Some(name) => find_instance(names, map_id, name, link.span, diagnostics).map(Some),
        None => Ok(None),
    };

    let spot_name = match &place.spot {
        LandingSpot::Default => Spot::ARRIVAL,
        LandingSpot::Named(name) => name,
        LandingSpot::Cell(cell) => {
            let cell = Spanned::new(*cell - map.source.origin, link.span);
            return Ok(NamedCell {
                map: map_id,
                instance: instance?,
                spot: None,
                cell,
                warp: None,
            });
        }
    };
    let Some(index) = map.spots.position(spot_name) else {
        // If some of the map's names could not be read, the spot may be among them.
        if !map.source.unknowns.names {
            report_missing_spot(map, spot_name, link.span, diagnostics);
        }
        return Err(Unresolved::on(map_id));
    };
    let spot = &map.spots[index];
    let cell = spot.cell.ok_or(Unresolved::on(map_id))?;
    Ok(NamedCell {
        map: map_id,
        instance: instance?,
        spot: Some(map.spots.name(index).clone()),
        cell: Spanned::new(cell, map.source.span(spot.entry)),
        warp: spot.warp,
    })
}

fn report_missing_spot(map: &Map, name: &str, span: Span, diagnostics: &mut Diagnostics) {
    if fold(name) != Spot::ARRIVAL {
        let message = format!("`{}` has no spot named `{name}`", map.name);
        diagnostics
            .error(Code::UnknownDestination, span, message)
            .suggest(name, map.spots.similar(name));
        return;
    }
    let help = if !map.policy.spots_are_landings {
        "name an object or a cell after `#`, as in `MAP#3,4`"
    } else if map.kind == MapKind::Interior {
        "give its plan an exit mat `D`, or give it `arrival = [x, y]`"
    } else {
        "give it `arrival = [x, y]`, or name a spot after `#`"
    };
    let message = format!("`{}` has no `arrival` to land on", map.name);
    diagnostics
        .error(Code::BadLanding, span, message)
        .help(help);
}
