//! A kit, with all that has been drawn from it.
//!
//! The cache is made while compiling, since the check for hidden doors already draws some sprites.

use std::sync::Arc;

use atlas::Scene;
use composer::Renderer;
use interiors::InteriorCache;
use kit::Kit;
use world::TooManyCases;

use super::kits::Kits;
use super::laid_out_map::LaidOutMap;

/// Draws each distinct sprite once for all maps.
#[derive(Debug)]
pub(crate) struct RenderCache {
    pub renderer: Renderer,
    interiors: InteriorCache,
}

impl RenderCache {
    pub(crate) fn new(kit: &Arc<Kit>) -> Self {
        Self {
            renderer: Renderer::new(kit),
            interiors: InteriorCache::default(),
        }
    }

    /// Draws only the first frame of each animation, which is all that a preview shows.
    pub(crate) fn still(kit: &Arc<Kit>) -> Self {
        Self {
            renderer: Renderer::still(kit),
            interiors: InteriorCache::default(),
        }
    }

    pub(crate) fn kit(&self) -> &Kit {
        &self.renderer.kit
    }

    pub(crate) fn render(&self, map: &LaidOutMap) -> Result<Scene, TooManyCases> {
        match map {
            LaidOutMap::Town(town, _) => town::render(&town.render_input, &self.renderer),
            LaidOutMap::Interior(interior, _) => {
                interiors::render(&interior.render_input, &self.renderer, &self.interiors)
            }
            LaidOutMap::Unreadable(map) => Ok(Scene::new(map.size(), self.kit().art.tile)),
        }
    }
}

/// A cache for each kit and season of a project.
pub(crate) type RenderCaches = Kits<RenderCache>;

impl RenderCaches {
    /// That of the kit which a map's people are of. No season changes them, not even a town's own.
    pub(crate) fn of_people(&self, map: &LaidOutMap) -> &RenderCache {
        let own = map.kit_choice().and_then(|choice| self.get(&choice.kit));
        own.unwrap_or(self.main())
    }

    /// The cache that draws a map when the world is in `season`, or with `None` in no season.
    pub(crate) fn of(&self, map: &LaidOutMap, season: Option<&str>) -> &RenderCache {
        match map.kit_choice() {
            Some(choice) => self.choose(choice, season),
            None => self.main(),
        }
    }
}
