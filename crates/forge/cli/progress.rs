//! A line that shows how far long work has come. It appears only on a terminal, and only after half a second.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const ERASE: &str = "\r\x1b[K";

/// What the line says, while it is wanted.
static LINE: Mutex<Option<String>> = Mutex::new(None);

fn line() -> MutexGuard<'static, Option<String>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(text: &str) {
    _ = write!(anstream::AutoStream::always(io::stderr()), "{ERASE}{text}");
}

/// It is drawn by a thread of its own, so that its clock runs while one large map takes all the time.
pub fn start() {
    if io::stderr().is_terminal() {
        *line() = Some("checking".to_owned());
        let began = Instant::now();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(500));
            while line()
                .as_ref()
                .map(|text| write(&format!("{:.1} s  {text:.60}", began.elapsed().as_secs_f32())))
                .is_some()
            {
                std::thread::sleep(Duration::from_millis(100));
            }
        });
    }
}

pub fn show(what: &str, share: f32) {
    line().iter_mut().for_each(|text| *text = format!("{:3.0}% {what}", share * 100.0));
}

/// Takes the line away for good. Whatever prints calls this first.
pub fn stop() {
    line().take().iter().for_each(|_| write(""));
}
