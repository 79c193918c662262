//! A world that has passed the gate.

use std::sync::Arc;

use check::Checked;
use export::ShippedWorld;
use kit::{Kit, Look};
use runtime::Place;
use source::{Name, Span};
use typed_index_collections::TiVec;
use world::{Map, MapId, Maps};

use super::options::OutputOptions;
use super::project_maps::ProjectMaps;
use super::render_cache::RenderCaches;
use super::setup::Setup;

/// A world with no error, and all that is needed to render it. Only [`compile`](crate::compile())
/// makes one.
#[derive(Debug)]
pub struct CheckedWorld {
    pub(crate) maps: Arc<ProjectMaps>,
    checked: Checked,
    pub(crate) render_caches: Arc<RenderCaches>,
    pub(crate) output: OutputOptions,
    walker: Option<Look>,
    /// As in [`Setup`].
    pub(crate) seasons: Vec<Name>,
    /// A hash of forge's own version, the settings and the kits: [`Setup::key`].
    pub(crate) setup_key: String,
    /// The top of `forge.toml`.
    pub(crate) settings_span: Span,
}

impl CheckedWorld {
    pub(super) fn new(
        maps: Arc<ProjectMaps>,
        checked: Checked,
        render_caches: RenderCaches,
        setup: &Setup,
    ) -> Self {
        Self {
            maps,
            checked,
            render_caches: Arc::new(render_caches),
            output: setup.output.clone(),
            walker: setup.walker,
            seasons: setup.seasons.clone(),
            setup_key: setup.key.clone(),
            settings_span: setup.span,
        }
    }

    /// Every map: forge's own in order of name, then the imported ones.
    pub fn maps(&self) -> TiVec<MapId, &Map> {
        self.maps.all()
    }

    /// The map whose name is spelled exactly so.
    pub fn map_id(&self, name: &str) -> Option<MapId> {
        self.maps().position(|map| *map.name == *name)
    }

    /// The map on which a new game begins.
    pub fn start_map(&self) -> MapId {
        self.checked.start().landing.map
    }

    /// Whether a map was made in another tool. Such a map is checked, but never rendered.
    pub fn is_imported(&self, map: MapId) -> bool {
        self.maps.native.get(map).is_none()
    }

    /// For an interior, the place in a town from which a walker takes the first warp that leads there.
    pub fn doorstep(&self, map: MapId) -> Option<Place> {
        let landing = self.checked.map(map).doorstep.as_ref()?;
        Some(self.shipped(&self.maps()).place(landing))
    }

    /// The world as exporters see it. The argument must be the result of [`maps`](Self::maps).
    pub(crate) fn shipped<'a>(&'a self, maps: &'a Maps<'a>) -> ShippedWorld<'a> {
        ShippedWorld {
            maps,
            shipped_count: self.maps.native.len(),
            checked: &self.checked,
        }
    }

    /// The kit of `forge.toml`. A map may name another, which has the same tile size.
    pub fn kit(&self) -> &Kit {
        self.render_caches.main().kit()
    }

    /// The look of that kit which `forge.toml` gives the walker, if any.
    pub fn walker_look(&self) -> Option<&Look> {
        self.walker.as_ref()
    }

    /// Whether two worlds have the same kits and the same settings.
    pub fn has_same_setup(&self, other: &Self) -> bool {
        self.setup_key == other.setup_key
    }

    /// Takes over the sprites that were drawn for an earlier world, if it has the same setup.
    pub fn reuse_sprites(&mut self, earlier: &Self) {
        if self.has_same_setup(earlier) {
            self.render_caches = Arc::clone(&earlier.render_caches);
        }
    }
}
