//! Reading the files of a season, from every kit of a chain that has some.

use std::io;
use std::sync::Arc;

use reader::Field;
use source::{Code, Diagnostics, Files, Named, Reported, Sources, Span, Spanned};

use crate::load::chain::layer::Layer;
use crate::load::chain::merged::{Chain, SeasonLayer};
use crate::spec::kit::KitSpec;

impl Chain {
    /// Where the files of the kits themselves give a key that only a season's file should.
    pub(crate) fn spans_outside_seasons(&self, key: fn(&KitSpec) -> Option<Span>) -> Vec<Span> {
        let specs = self.kit_layers().flat_map(|layer| &layer.specs);
        specs.filter_map(key).collect()
    }
}

/// The chain in the season `name`, which has the files of that season and of those that it extends. The outer
/// error is an I/O failure.
pub(crate) fn read_season(
    chain: &Chain,
    name: &Spanned<String>,
    project: &dyn Files,
    built_in: &dyn Files,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> io::Result<Result<Chain, Reported>> {
    let errors_before = diagnostics.gate_errors();
    let known = chain.season_names();
    let mut seen = Named::<()>::new();
    let mut layers = Vec::new();
    let mut next = Some(name.clone());
    while let Some(name) = next.take() {
        if known.find(&name, "season", diagnostics).is_none() {
            break;
        }
        if seen.insert(&name.value, ()).is_some() {
            let message = format!(
                "the season `{}` ends up extending itself",
                name.value.trim()
            );
            diagnostics.error(Code::BadSpec, name.span, message);
            break;
        }
        for (depth, kit) in chain.kit_layers().enumerate().rev() {
            let Some(paths) = kit.folder.seasons.get(&name.value) else {
                continue;
            };
            let files = if kit.folder.is_built_in {
                built_in
            } else {
                project
            };
            let layer = Layer::read(kit.folder.clone(), files, paths, sources, diagnostics)?;
            refuse_settings(&layer, diagnostics);
            if let Field::Set(parent) = layer.setting("extends", |spec| &spec.extends, diagnostics)
            {
                next.get_or_insert(*parent);
            }
            let layer = Arc::new(layer);
            layers.push(SeasonLayer { depth, layer });
        }
    }
    if diagnostics.gate_errors() > errors_before {
        return Ok(Err(Reported));
    }
    layers.reverse();
    Ok(Ok(chain.in_season(layers)))
}

fn refuse_settings(season: &Layer, diagnostics: &mut Diagnostics) {
    for spec in &season.specs {
        for (key, span) in [("tile", spec.tile.span()), ("palette", spec.palette.span())] {
            if let Some(span) = span {
                let message = format!("a season has the `{key}` of its kit");
                diagnostics.error(Code::BadSpec, span, message);
            }
        }
    }
}
