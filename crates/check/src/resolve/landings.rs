//! Putting a walker down on a cell, or saying why nobody can stand there.

use runtime::{Cell, Height};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Span, Spanned};
use typed_index_collections::{TiVec, ti_vec};
use world::{Landing, Link, MapId, Object, Policy};

use super::floors::Floor;
use crate::names::{Names, Unresolved, find_place};
use crate::survey::{Blockers, Survey};

/// Finds landings. It remembers what it works out about each map, so that many links to one map cost
/// no more than one.
pub(super) struct Lander<'a> {
    pub survey: &'a Survey<'a>,
    pub names: &'a Names<'a>,
    floors: TiVec<MapId, Option<Floor>>,
    blockers: TiVec<MapId, Option<Blockers>>,
    /// The bad landings that have already been reported.
    reported: FxHashSet<(MapId, Cell, Span)>,
}

impl<'a> Lander<'a> {
    pub(super) fn new(survey: &'a Survey<'a>, names: &'a Names<'a>) -> Self {
        Self {
            survey,
            names,
            floors: ti_vec![None; survey.maps.len()],
            blockers: ti_vec![None; survey.maps.len()],
            reported: FxHashSet::default(),
        }
    }

    /// The stairs and lifts of an interior.
    pub(super) fn floor(&mut self, map: MapId) -> &Floor {
        self.floors[map].get_or_insert_with(|| Floor::new(self.survey.maps[map], self.names))
    }

    /// Lands on the place that a link names. `policy` is that of the map where the link is written.
    pub(super) fn land_on_place(
        &mut self,
        link: &Link,
        policy: Policy,
        diagnostics: &mut Diagnostics,
    ) -> Result<Landing, Unresolved> {
        let found = find_place(self.names, link, diagnostics)?;
        // Only a link from an imported map may land anywhere along a warp. For a native map's link
        // forge ships a single cell, so that exact cell must be checked.
        if let Some(warp) = found.warp
            && policy.lands_on_warps
            && self.survey.regions[found.map].region_along(warp).is_some()
        {
            return Ok(Landing {
                map: found.map,
                instance: found.instance,
                cell: found.cell.value,
                along: Some(warp),
            });
        }

        let blames_spot =
            policy.spots_are_landings && self.survey.maps[found.map].policy.spots_are_landings;
        let cell = if blames_spot {
            found.cell
        } else {
            Spanned::new(found.cell.value, link.span)
        };
        let what = match found.spot {
            Some(spot) => format!("the spot `{spot}`"),
            None => "that cell".to_owned(),
        };
        let landing = self.land(found.map, cell, &what, Some(link.span), diagnostics)?;
        Ok(Landing {
            instance: found.instance,
            ..landing
        })
    }

    /// Lands on a cell, or reports why nobody can. The message uses the text `what` for the cell, and
    /// also points at the `link` that leads there.
    pub(super) fn land(
        &mut self,
        map_id: MapId,
        cell: Spanned<Cell>,
        what: &str,
        link: Option<Span>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Landing, Unresolved> {
        let map = self.survey.maps[map_id];
        let Spanned { value: cell, span } = cell;
        if self.survey.regions[map_id].landing_region(cell).is_some() {
            return Ok(Landing::new(map_id, cell));
        }
        if map.source.unknowns.ground || !self.reported.insert((map_id, cell, span)) {
            return Err(Unresolved::on(map_id));
        }

        let blockers = self.blockers[map_id].get_or_insert_with(|| Blockers::of(map));
        let blocker = blockers.at(cell).map(|object| &map.objects[object]);
        let why = self.why_not(map_id, cell, blocker);
        let message = format!(
            "nobody can land on {what} of `{}`: {} {why}",
            map.name,
            map.source.cell_in_file(cell)
        );
        let diagnostic = diagnostics
            .error(Code::BadLanding, span, message)
            .on(&map.name, []);
        if map.bounds().has(cell) {
            diagnostic.cells.push(cell);
        }
        if let Some(object) = blocker {
            diagnostic.also(map.source.span(object.entry), object.title());
        }
        if let Some(link) = link
            && link != Span::top(link.file)
            && link != span
        {
            diagnostic.also(link, "this lands there");
        }
        Err(Unresolved::on(map_id))
    }

    /// Why nobody can land on a cell, as the end of a sentence that begins with the cell.
    fn why_not(&self, map: MapId, cell: Cell, blocker: Option<&Object>) -> String {
        let landed_on = self.survey.maps[map];
        let collision = &landed_on.collision;
        let Some(letter) = collision.letters.get(cell) else {
            return "is outside the map".to_owned();
        };
        if self.survey.regions[map].warp_at(cell).is_some() {
            "is itself a warp".to_owned()
        } else if let Some(object) = blocker {
            format!("is blocked by {}", object.title())
        } else if collision.height(cell) == Height::DECK {
            "has a deck over it, and so two heights".to_owned()
        } else {
            format!("is on {}", landed_on.letter_name(letter))
        }
    }
}
