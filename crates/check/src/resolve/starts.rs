//! Resolving the start and the entries.

use runtime::MapKind;
use source::{Diagnostics, Spanned};
use typed_index_collections::TiVec;
use world::{MapId, Policy, Start};

use super::landings::Lander;
use super::links::{ByWarp, ResolvedStart, StartId, Target};
use super::ways_in::WaysIn;
use crate::names::Unresolved;

/// Every place where a walker may begin.
#[derive(Default)]
pub(super) struct Starts {
    pub all: TiVec<StartId, Result<ResolvedStart, Unresolved>>,
    /// The towns in which `leave`, from a start that is indoors, would lead onto a blocked cell.
    pub blocked_doorsteps: Vec<MapId>,
}

pub(super) fn resolve_starts(
    lander: &mut Lander,
    targets: &ByWarp<Target>,
    diagnostics: &mut Diagnostics,
) -> Starts {
    let survey = lander.survey;
    let rules = lander.names.rules;
    let mut starts = Starts::default();
    let mut ways_in = None;
    for link in rules.starts() {
        let landing = match link {
            Some(link) => lander
                .land_on_place(link, Policy::NATIVE, diagnostics)
                .map(|landing| (landing, link.span)),
            None => Err(Unresolved::UNKNOWN_MAP),
        };
        let (landing, span) = match landing {
            Ok(found) => found,
            Err(unresolved) => {
                starts.all.push(Err(unresolved));
                continue;
            }
        };

        let mut resolved = ResolvedStart {
            start: Start {
                landing,
                outside: None,
            },
            is_any_instance: false,
            span,
        };
        if survey.maps[resolved.start.landing.map].kind == MapKind::Interior {
            let ways_in = ways_in.get_or_insert_with(|| WaysIn::new(survey, targets));
            if let Err(Unresolved {
                likely_map: Some(town),
            }) = add_way_out(lander, ways_in, &mut resolved, diagnostics)
            {
                starts.blocked_doorsteps.push(town);
            }
        }
        starts.all.push(Ok(resolved));
    }
    starts
}

/// Gives a start that is indoors its *doorstep*: the town cell that `leave` leads to. It does nothing
/// if no way leads in from a town, and fails if the doorstep is blocked.
fn add_way_out(
    lander: &mut Lander,
    ways_in: &WaysIn,
    resolved: &mut ResolvedStart,
    diagnostics: &mut Diagnostics,
) -> Result<(), Unresolved> {
    let landing = &resolved.start.landing;
    let same_instance = ways_in.to_same_instance(landing);
    let Some(doorstep) = same_instance.or(ways_in.to_any_instance(landing.map)) else {
        return Ok(());
    };
    resolved.is_any_instance = landing.instance.is_none() && same_instance.is_none();
    let cell = Spanned::new(doorstep.value.cell, doorstep.span);
    let outside = lander.land(
        doorstep.value.map,
        cell,
        "the first doorstep",
        None,
        diagnostics,
    )?;
    resolved.start.outside = Some(outside);
    Ok(())
}
