//! All the maps of a project, laid out or imported.

use composer::{warn_of_hidden_doors, warn_of_hidden_props};
use rayon::prelude::*;
use runtime::Cell;
use source::{Diagnostics, Named, Span};
use typed_index_collections::TiVec;
use world::{LandingSpot, Link, Map, MapId};

use super::laid_out_map::LaidOutMap;
use super::render_cache::RenderCaches;

#[derive(Debug, Default)]
pub(crate) struct ProjectMaps {
    /// The maps that ship, in order of name.
    pub native: TiVec<MapId, LaidOutMap>,
    /// These are checked, but not shipped. Their ids follow those of `native`.
    pub imported: Vec<Map>,
    pub drafts: Vec<Draft>,
    /// The interiors that other interiors inherit from, by naming them in `layout`.
    pub parents: Named<()>,
    /// The styles that buildings name.
    pub styles_used: Named<()>,
}

/// A map that is previewed, but neither checked nor shipped.
#[derive(Debug)]
pub(crate) struct Draft {
    pub laid_out: LaidOutMap,
    /// The span of its `draft` key.
    pub span: Span,
    pub diagnostics: Diagnostics,
}

impl ProjectMaps {
    /// What the gate sees: the native maps, then the imported ones.
    pub(crate) fn all(&self) -> TiVec<MapId, &Map> {
        let native = self.native.iter().map(LaidOutMap::map);
        native.chain(&self.imported).collect()
    }

    /// Takes scattered props off each cell that a warp, or one of `other_links`, gives as `MAP#X,Y`.
    pub(super) fn clear_landings<'a>(&mut self, other_links: impl Iterator<Item = &'a Link>) {
        let mut landings = Named::new();
        for map in self.all() {
            for warp in &map.warps {
                add_landing(&mut landings, &warp.to);
            }
        }
        for link in other_links {
            add_landing(&mut landings, link);
        }

        for native in &mut self.native {
            let Some(cells) = landings.get(&native.map().name) else {
                continue;
            };
            match native {
                LaidOutMap::Town(town, _) => town.clear_scatter(cells),
                LaidOutMap::Interior(interior, _) => interior.clear_scatter(cells),
                LaidOutMap::Unreadable(_) => {}
            }
        }
    }

    pub(super) fn warn_of_hidden_art(
        &self,
        render_caches: &RenderCaches,
        diagnostics: &mut Diagnostics,
    ) {
        let warnings_by_map: Vec<Diagnostics> = self
            .native
            .raw
            .par_iter()
            .map(|native| hidden_art_warnings(native, render_caches))
            .collect();
        for warnings in warnings_by_map {
            diagnostics.append(warnings);
        }
    }
}

/// If `link` names a cell, adds the cell to the list for the map that the link leads to.
fn add_landing(landings: &mut Named<Vec<Cell>>, link: &Link) {
    let Some(place) = link.place() else {
        return;
    };
    let LandingSpot::Cell(cell) = place.spot else {
        return;
    };
    match landings.position(&place.map) {
        Some(index) => landings[index].push(cell),
        None => {
            landings.insert(&place.map, vec![cell]);
        }
    }
}

fn hidden_art_warnings(map: &LaidOutMap, render_caches: &RenderCaches) -> Diagnostics {
    let mut warnings = Diagnostics::default();
    let pieces = match map {
        LaidOutMap::Town(town, _) => town.render_input.pieces(),
        // Indoors, only the mouth of a cave can be hidden.
        LaidOutMap::Interior(interior, _) if interior.has_ground() => {
            interior.render_input.pieces()
        }
        _ => return warnings,
    };
    let renderer = &render_caches.of(map, None).renderer;
    warn_of_hidden_doors(map.map(), pieces, renderer, &mut warnings);
    warn_of_hidden_props(map.map(), pieces, renderer, &mut warnings);
    warnings
}
