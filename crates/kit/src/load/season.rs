//! A kit as it is in a season: a second [`Kit`], in which every piece and ramp keeps its id.

use std::io;
use std::sync::Arc;

use rayon::prelude::*;
use source::{Code, Diagnostics, Files, Reported, Severity, Sources, Spanned};

use crate::art::indoors::keep_rooms;
use crate::art::snowy::lay_snow;
use crate::kit::Kit;
use crate::load::chain::merged::Chain;
use crate::load::chain::season::read_season;
use crate::load::pieces::resolve_kit;

/// Reads `kit` in each of the seasons `names`. The outer error is an I/O failure.
pub fn load_seasons(
    kit: &Arc<Kit>,
    names: &[Spanned<String>],
    project: &dyn Files,
    built_in: &dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Vec<Result<Kit, Reported>>> {
    let mut chains = Vec::new();
    for name in names {
        let chain = read_season(&kit.chain, name, project, built_in, sources, diagnostics)?;
        chains.push(chain);
    }
    let resolved: Vec<_> = (chains, names)
        .into_par_iter()
        .map(|(chain, name)| {
            let mut found = Diagnostics::default();
            let season = chain.and_then(|chain| resolve(kit, chain, name, project, &mut found));
            (season, found)
        })
        .collect();
    let mut seasons = Vec::new();
    for (season, found) in resolved {
        diagnostics.append(found);
        seasons.push(season);
    }
    Ok(seasons)
}

/// A season's ramps and pieces as its files give them, with no snow laid and no leaves turned.
pub(crate) fn load_without_rules(
    kit: &Kit,
    name: &Spanned<String>,
    project: &dyn Files,
    built_in: &dyn Files,
    sources: &mut Sources,
) -> io::Result<Result<Kit, Reported>> {
    let diagnostics = &mut Diagnostics::default();
    let chain = read_season(&kit.chain, name, project, built_in, sources, diagnostics)?;
    Ok(chain.and_then(|chain| resolve_kit(chain.without_rules(), project, None, diagnostics)))
}

fn resolve(
    kit: &Arc<Kit>,
    chain: Chain,
    name: &Spanned<String>,
    project: &dyn Files,
    diagnostics: &mut Diagnostics,
) -> Result<Kit, Reported> {
    let season = resolve_kit(chain.clone(), project, None, diagnostics);
    // The kit's own files have had their warnings.
    diagnostics
        .retain(|found| found.severity == Severity::Error || chain.is_season(found.span.file));
    for error in diagnostics.iter_mut() {
        if !chain.is_season(error.span.file) {
            error.note(format!("only in the season `{}`", name.value.trim()));
        }
    }
    let mut season = season?;
    check_stamps(kit, &season, name, diagnostics)?;
    lay_snow(&mut season.art, &season.catalog);
    keep_rooms(&mut season.art, kit);
    Ok(season)
}

/// A stamp's footprint follows from its picture, so a season must keep that picture's size.
fn check_stamps(
    kit: &Kit,
    season: &Kit,
    name: &Spanned<String>,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let mut result = Ok(());
    for id in kit.catalog.stamps.ids() {
        let [own, changed] = [kit, season].map(|kit| kit.catalog.stamps[id].size);
        if own != changed {
            let message = format!(
                "the stamp `{}` is {} by {} tiles, and must be so in the season `{}` too",
                kit.catalog.stamps.name(id),
                own.x,
                own.y,
                name.value.trim()
            );
            result = Err(diagnostics
                .error(Code::BadSpec, name.span, message)
                .reported());
        }
    }
    result
}
