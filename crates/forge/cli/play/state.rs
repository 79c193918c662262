//! What the builds and the server share: the newest diagnostics, and the newest playable world. A *good*
//! build is one with no errors other than traps, and only its world is playable.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use townforge::{Compilation, Diagnostic, Report, Severity};

use super::world::PlayedWorld;
use crate::print::json::JsonDiagnostic;

/// The most diagnostics that the page is sent.
const MAX_DIAGNOSTICS: usize = 200;
/// The longest that a request for [`News`] blocks. It is short enough that no browser gives up first.
const NEWS_TIMEOUT: Duration = Duration::from_secs(20);

/// What the page is told after each build.
#[derive(Default, Serialize)]
struct News {
    /// Counts the builds.
    #[serde(rename = "build")]
    build_number: u64,
    /// The number of the last good build.
    #[serde(rename = "good")]
    good_build_number: u64,
    /// Goes up when the kit changes, so that the page reloads its sprites.
    #[serde(rename = "kit")]
    kit_version: u64,
    /// Whether the world of the last good build has a trap to replay.
    #[serde(rename = "traps")]
    has_traps: bool,
    #[serde(rename = "faults")]
    diagnostics: Value,
}

#[derive(Default)]
struct Latest {
    news: News,
    /// `None` until the first good build.
    world: Option<Arc<PlayedWorld>>,
}

#[derive(Default)]
pub(super) struct State {
    latest: Mutex<Latest>,
    has_news: Condvar,
}

impl State {
    /// Tells the page of a build, and gives that build back, now shared with the server.
    pub(super) fn publish(&self, mut compilation: Compilation) -> Arc<Compilation> {
        // The earlier world is kept until this function returns, so that the page is told of the new build
        // before any time is spent freeing a large world.
        let earlier = self.world();
        if let (Ok(world), Some(earlier)) = (&mut compilation.world, &earlier) {
            world.reuse_sprites(earlier.world());
        }
        let compilation = Arc::new(compilation);
        let played = PlayedWorld::new(Arc::clone(&compilation)).map(Arc::new);
        self.announce(diagnostics_json(&compilation.report), played.clone());
        if let (Some(played), Some(earlier)) = (&played, &earlier) {
            played.render_ahead(earlier);
        }
        compilation
    }

    /// Tells the page that the project could not be read at all.
    pub(super) fn publish_failure(&self, message: &str) {
        self.announce(json!([{ "severity": "error", "message": message }]), None);
    }

    /// The news, as soon as there is a build other than `seen_build`, or else after `NEWS_TIMEOUT`.
    pub(super) fn wait_for_news(&self, seen_build: u64) -> Value {
        let is_old = |latest: &mut Latest| latest.news.build_number == seen_build;
        let (latest, _) = self
            .has_news
            .wait_timeout_while(self.lock(), NEWS_TIMEOUT, is_old)
            .unwrap_or_else(PoisonError::into_inner);
        json!(latest.news)
    }

    /// The world of the last good build.
    pub(super) fn world(&self) -> Option<Arc<PlayedWorld>> {
        self.lock().world.clone()
    }

    /// Counts a build, and wakes the requests that wait for one.
    fn announce(&self, diagnostics: Value, new_world: Option<Arc<PlayedWorld>>) {
        let mut latest = self.lock();
        latest.news.build_number += 1;
        latest.news.diagnostics = diagnostics;
        if let Some(new) = new_world {
            let has_same_kit = match &latest.world {
                Some(old) => old.world().has_same_setup(new.world()),
                None => false,
            };
            if !has_same_kit {
                latest.news.kit_version += 1;
            }
            latest.news.good_build_number = latest.news.build_number;
            latest.news.has_traps = new.has_traps();
            latest.world = Some(new);
        }
        self.has_news.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Errors come first, so that warnings are dropped first when there are more than `MAX_DIAGNOSTICS`.
fn diagnostics_json(report: &Report) -> Value {
    let mut diagnostics: Vec<&Diagnostic> = report.diagnostics().iter().collect();
    diagnostics.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
    diagnostics
        .into_iter()
        .take(MAX_DIAGNOSTICS)
        .map(|diagnostic| json!(JsonDiagnostic::new(diagnostic, report.sources())))
        .collect()
}
