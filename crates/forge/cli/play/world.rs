//! A checked world as the page sees it. Only the maps that the page asks for are rendered.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;
use export::path::{self, MANIFEST};
use serde_json::{Value, json};
use townforge::{CheckedWorld, Code, Compilation, MapId, Route, render_manifest, render_map};

use super::places::places;

/// The plays that the page can replay, or why there is none.
type Replays = Result<Vec<Route>, String>;

pub(super) struct PlayedWorld {
    /// Its `world` is always `Ok`.
    compilation: Arc<Compilation>,
    /// The files rendered so far, by path. A map's files are rendered together, and the page asks for them
    /// one by one.
    rendered: Mutex<BTreeMap<String, Vec<u8>>>,
    /// The first file that the page asked for, which tells what map it is on.
    first_request: OnceLock<String>,
    /// The route and the traps each cost a new search, so they are found only when the page asks.
    route: OnceLock<Replays>,
    traps: OnceLock<Replays>,
}

impl PlayedWorld {
    /// `None` if errors have left the compilation with no world.
    pub(super) fn new(compilation: Arc<Compilation>) -> Option<Self> {
        if compilation.world.is_err() {
            return None;
        }
        Some(Self {
            compilation,
            rendered: Mutex::default(),
            first_request: OnceLock::new(),
            route: OnceLock::new(),
            traps: OnceLock::new(),
        })
    }

    pub(super) fn world(&self) -> &CheckedWorld {
        self.compilation
            .world
            .as_ref()
            .expect("`new` takes only a compilation that has a world")
    }

    pub(super) fn has_traps(&self) -> bool {
        self.compilation
            .report
            .diagnostics()
            .iter()
            .any(|diagnostic| diagnostic.code == Code::Trap)
    }

    /// A file as it would ship, by its path in the output folder. `None` if there is no such file.
    pub(super) fn shipped_file(&self, path: &str) -> Result<Option<Vec<u8>>> {
        if path == MANIFEST {
            return Ok(Some(render_manifest(self.world())?.into_bytes()));
        }
        self.first_request.get_or_init(|| path.to_owned());
        self.rendered_file(path)
    }

    /// Renders the map that a page will begin on: the one that is named, or else the start's.
    pub(super) fn render_first_map(&self, name: Option<&str>) {
        let world = self.world();
        let maps = world.maps();
        let name = name.unwrap_or(&maps[world.start_map()].name);
        // An error is ignored here, since it occurs again when the page asks for the file.
        let _ = self.rendered_file(&path::atlas(Some(name)).day);
    }

    /// Renders the map that the page was on in an earlier world, since the page is about to ask for that
    /// map again.
    pub(super) fn render_ahead(&self, earlier: &Self) {
        if let Some(path) = earlier.first_request.get() {
            // An error is ignored here, since it occurs again when the page asks for the file.
            let _ = self.rendered_file(path);
        }
    }

    /// For an interior, the place in a town from which a walker takes the first warp that leads there. For
    /// any other map, `null`.
    pub(super) fn doorstep(&self, map_name: &str) -> Option<Value> {
        let map = self.world().map_id(map_name)?;
        Some(json!(self.world().doorstep(map)))
    }

    /// The file and line that declare each part of a map.
    pub(super) fn places(&self, map_name: &str) -> Option<Value> {
        let map = self.world().map_id(map_name)?;
        Some(places(
            self.world().maps()[map],
            self.compilation.report.sources(),
        ))
    }

    /// The route to the goal.
    pub(super) fn route(&self) -> Value {
        let find = || Ok(vec![self.compilation.route(None)?]);
        replays_json(self.route.get_or_init(find))
    }

    /// A play into each of the first few traps.
    pub(super) fn traps(&self) -> Value {
        replays_json(self.traps.get_or_init(|| {
            let routes = self.compilation.traps();
            if routes.is_empty() {
                return Err("the search has found no play that ends in a trap".to_owned());
            }
            Ok(routes)
        }))
    }

    fn rendered_file(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let mut rendered = self.rendered.lock().unwrap_or_else(PoisonError::into_inner);
        if !rendered.contains_key(path)
            && let Some(map) = self.map_of_file(path)
        {
            for file in render_map(self.world(), map)? {
                rendered.insert(file.path().to_owned(), file.into_bytes());
            }
        }
        Ok(rendered.get(path).cloned())
    }

    /// The map that a file such as `maps/NAME.night.png` belongs to.
    fn map_of_file(&self, path: &str) -> Option<MapId> {
        let (name, _) = path.strip_prefix("maps/")?.split_once('.')?;
        self.world().map_id(name)
    }
}

fn replays_json(replays: &Replays) -> Value {
    match replays {
        Ok(routes) => json!({ "routes": routes }),
        Err(reason) => json!({ "reason": reason }),
    }
}
