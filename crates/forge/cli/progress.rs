//! A line that shows how far long work has come. It appears only on a terminal, and only after half a second.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// When it may next be drawn, and whether it has been.
pub struct Progress(Mutex<(Option<Instant>, bool)>);

const ERASE: &str = "\r\x1b[K";

impl Progress {
    pub fn start(is_quiet: bool) -> Self {
        let is_wanted = !is_quiet && io::stderr().is_terminal();
        Self(Mutex::new((is_wanted.then(|| Instant::now() + Duration::from_millis(500)), false)))
    }

    pub fn show(&self, what: impl Display, share: f32) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if state.0.is_some_and(|next| Instant::now() >= next) {
            *state = (Some(Instant::now() + Duration::from_millis(100)), true);
            _ = write!(anstream::AutoStream::always(io::stderr()), "{ERASE}{:3.0}% {what}", share * 100.0);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.0.get_mut().is_ok_and(|(_, was_drawn)| *was_drawn) {
            _ = write!(anstream::AutoStream::always(io::stderr()), "{ERASE}");
        }
    }
}
