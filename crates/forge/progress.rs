//! Telling the caller how far long work has come.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A callback that gets the name of what is being worked on, and the fraction of the work that is finished.
/// It may be called from any thread.
pub type Progress = fn(&str, f32);

/// A [`Progress`] for when nobody is watching.
pub(crate) fn ignore_progress(_what: &str, _share: f32) {}

/// Reports progress on maps that are drawn in parallel.
pub(crate) struct MapCounter {
    progress: Progress,
    begun: AtomicUsize,
    total: usize,
}

impl MapCounter {
    pub(crate) fn new(progress: Progress, total: usize) -> Self {
        Self {
            progress,
            begun: AtomicUsize::new(0),
            total,
        }
    }

    pub(crate) fn begin(&self, map: &str) {
        let earlier = self.begun.fetch_add(1, Ordering::Relaxed);
        (self.progress)(map, earlier as f32 / self.total as f32);
    }
}
