//! Laying out every town and interior, in parallel.
//!
//! An interior's *parent* is the interior that its `layout` key names, and whose keys it inherits. A
//! *draft* is a map with `draft = true`, which is previewed but neither checked nor shipped.

use std::sync::Arc;

use composer::{LayoutContext, Styles};
use interiors::{InteriorSpec, InteriorsByName};
use kit::Kit;
use rayon::prelude::*;
use reader::Field;
use runtime::{MapKind, Side};
use source::{Code, Diagnostics, Name, Named, Reported, Spanned, fold};
use world::{Map, MapId, Story};

use super::kits::{KitChoice, Kits, SeasonChoice};
use super::laid_out_map::LaidOutMap;
use super::map_specs::{MapSpec, SpecBody, parents};
use super::project_maps::{Draft, ProjectMaps};
use crate::report::Report;

/// What `forge.toml` and the kits give to every map.
#[derive(Clone, Copy)]
pub(super) struct ProjectContext<'a> {
    pub kits: &'a Kits<Arc<Kit>>,
    pub story: &'a Story,
    pub styles: &'a Styles<'a>,
}

/// What laying out one map needs to know of the others.
struct OtherMaps<'a> {
    interiors: Named<&'a MapSpec>,
    /// The bodies of `interiors`, in the same order.
    interior_specs: InteriorsByName<'a>,
    /// For each town, the sides that are edges, whichever town declares them.
    edge_sides: Named<Vec<Side>>,
}

/// What came of laying out one map.
struct Outcome {
    laid_out: LaidOutMap,
    diagnostics: Diagnostics,
}

/// Without a `context`, every map becomes [`LaidOutMap::Unreadable`], and only the errors from parsing are
/// reported.
pub(super) fn lay_out_all(
    specs: &[MapSpec],
    context: Option<ProjectContext>,
    report: &mut Report,
) -> ProjectMaps {
    let others = OtherMaps::new(specs);
    let outcomes: Vec<Outcome> = specs
        .par_iter()
        .map(|spec| lay_out(spec, &others, context))
        .collect();

    let mut maps = ProjectMaps {
        parents: parents(specs),
        styles_used: styles_used(specs),
        ..ProjectMaps::default()
    };
    maps.native.reserve_exact(specs.len());
    let mut ids = Named::<(), MapId>::default();
    for (spec, outcome) in specs.iter().zip(outcomes) {
        let Outcome {
            laid_out,
            mut diagnostics,
        } = outcome;
        // A key that has no effect in a parent may have one in the interiors that inherit the key.
        if maps.parents.contains(&spec.name) {
            diagnostics.retain(|diagnostic| diagnostic.code != Code::NoEffect);
        }
        if let Some(span) = spec.draft {
            maps.drafts.push(Draft {
                laid_out,
                span,
                diagnostics,
            });
            continue;
        }

        report.diagnostics.append(diagnostics);
        if let Some(first) = ids.position(&spec.name) {
            let first = &mut maps.native[first];
            *first = report_duplicate(first.map(), laid_out.map(), &mut report.diagnostics);
        } else {
            ids.insert(&spec.name, ());
            maps.native.push(laid_out);
        }
    }
    maps
}

fn styles_used(specs: &[MapSpec]) -> Named<()> {
    let towns = specs.iter().filter_map(MapSpec::town);
    let names = towns.flat_map(|town| town.styles_used());
    names.map(|name| (name, ())).collect()
}

/// Reports two maps with one name. Gives an unreadable map to replace both, since there is no telling which
/// of them a warp means.
fn report_duplicate(first: &Map, second: &Map, diagnostics: &mut Diagnostics) -> LaidOutMap {
    let name = Spanned::new(second.name.to_string(), second.source.top());
    diagnostics.duplicate("map", &name, first.source.top());
    let kind = match second.kind {
        MapKind::Town => MapKind::Town,
        MapKind::Interior => first.kind,
    };
    LaidOutMap::Unreadable(Map::unreadable(first.name.clone(), kind, first.source.file))
}

fn lay_out(spec: &MapSpec, others: &OtherMaps, context: Option<ProjectContext>) -> Outcome {
    let mut diagnostics = spec.diagnostics.clone();
    let name = &spec.name;
    let laid_out = match (&spec.body, context) {
        (SpecBody::Town(town), Some(project)) => {
            let season = match town.value.season.get() {
                Some(season) => SeasonChoice::Only(Name::from(fold(season))),
                None => SeasonChoice::Each,
            };
            project
                .for_map(&town.value.shared.kit, season)
                .and_then(|(context, choice)| {
                    let town = town::lay_out(
                        name,
                        town,
                        others.edge_sides(name),
                        context,
                        &mut diagnostics,
                    )?;
                    Ok(LaidOutMap::Town(town, choice))
                })
        }
        (SpecBody::Interior(interior), Some(project)) => others
            .ancestors(&interior.value, &mut diagnostics)
            .and_then(|ancestors| {
                let inherited = ancestors.iter().map(|ancestor| &ancestor.shared.kit);
                let kit = inherited.fold(&interior.value.shared.kit, Field::or);
                let (context, choice) = project.for_map(kit, SeasonChoice::Never)?;
                let interior =
                    interiors::lay_out(name, interior, &ancestors, context, &mut diagnostics)?;
                Ok(LaidOutMap::Interior(interior, choice))
            }),
        (SpecBody::Unparsable, _) | (_, None) => Err(Reported),
    };

    for diagnostic in diagnostics.iter_mut() {
        if diagnostic.map.is_none() {
            diagnostic.map = Some(spec.name.clone());
        }
    }
    let laid_out = laid_out.unwrap_or_else(|Reported| {
        LaidOutMap::Unreadable(Map::unreadable(spec.name.clone(), spec.kind, spec.file))
    });
    Outcome {
        laid_out,
        diagnostics,
    }
}

impl<'a> ProjectContext<'a> {
    /// Fails if the kit that the map's key `kit` names has an error.
    fn for_map(
        self,
        kit: &Field<String>,
        season: SeasonChoice,
    ) -> Result<(LayoutContext<'a>, KitChoice), Reported> {
        let kit = match kit {
            Field::Unset => self.kits.main(),
            Field::Set(name) => self.kits.get(&name.value).ok_or(Reported)?,
            Field::Bad => return Err(Reported),
        };
        let context = LayoutContext {
            catalog: &kit.catalog,
            story: self.story,
            styles: self.styles,
        };
        let kit = kit.catalog.name.clone();
        Ok((context, KitChoice { kit, season }))
    }
}

impl<'a> OtherMaps<'a> {
    fn new(specs: &'a [MapSpec]) -> Self {
        let interiors: Named<&MapSpec> = specs
            .iter()
            .filter(|spec| spec.kind == MapKind::Interior)
            .map(|spec| (&spec.name, spec))
            .collect();
        Self {
            interior_specs: interiors.map(|spec| spec.interior()),
            interiors,
            edge_sides: edge_sides(specs),
        }
    }

    fn edge_sides(&self, town: &str) -> &[Side] {
        self.edge_sides.get(town).map_or(&[], Vec::as_slice)
    }

    /// An interior's parent, that one's parent and so on. It fails if an error breaks the chain.
    fn ancestors(
        &self,
        interior: &InteriorSpec,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<&'a InteriorSpec>, Reported> {
        let chain = interiors::ancestors(interior, &self.interior_specs, diagnostics);
        for &index in &chain.indices {
            let ancestor = self.interiors[index];
            // A draft's errors count once a map that ships inherits from the draft.
            if ancestor.draft.is_some() {
                diagnostics.append(ancestor.diagnostics.clone());
            }
        }
        if !chain.is_complete {
            return Err(Reported);
        }
        let specs = chain
            .indices
            .iter()
            .map(|&index| self.interior_specs[index]);
        specs.map(|spec| spec.ok_or(Reported)).collect()
    }
}

fn edge_sides(specs: &[MapSpec]) -> Named<Vec<Side>> {
    let mut sides: Named<Vec<Side>> = specs
        .iter()
        .filter(|spec| spec.kind == MapKind::Town)
        .map(|spec| (&spec.name, Vec::new()))
        .collect();
    for spec in specs {
        let Some(town) = spec.town() else {
            continue;
        };
        // An edge's errors are reported when its town is laid out.
        let edges = town.edges(&mut Diagnostics::default());
        for edge in edges.into_iter().flatten() {
            if let Some(own) = sides.position(&spec.name) {
                sides[own].push(edge.side);
            }
            // A draft must not change the towns that ship.
            if spec.draft.is_none()
                && let Some(other) = sides.position(&edge.map.value)
            {
                sides[other].push(edge.side.opposite());
            }
        }
    }
    sides
}
