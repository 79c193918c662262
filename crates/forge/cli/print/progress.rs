//! A line that shows how far long work has come. It appears only on a terminal, and only once the
//! work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const SHOW_AFTER: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

static LINE: OnceLock<ProgressBar> = OnceLock::new();

pub(crate) fn start() {
    if !io::stderr().is_terminal() {
        return;
    }
    let style =
        ProgressStyle::with_template("{elapsed}  {wide_msg}").expect("the template is sound");
    let line = LINE.get_or_init(|| {
        ProgressBar::hidden()
            .with_style(style)
            .with_message("checking")
    });
    thread::spawn(|| {
        thread::sleep(SHOW_AFTER);
        line.set_draw_target(ProgressDrawTarget::stderr());
        // This keeps the elapsed time moving even while one large map is drawn, with no new message.
        line.enable_steady_tick(REDRAW_EVERY);
    });
}

/// Says what is being worked on, and what share of the work is finished.
pub(crate) fn show(what: &str, share: f32) {
    if let Some(line) = LINE.get() {
        line.set_message(format!("{:3.0}% {what}", share * 100.0));
    }
}

/// Takes the line away for good. Whatever prints calls this first.
pub(super) fn stop() {
    if let Some(line) = LINE.get()
        && !line.is_finished()
    {
        line.finish_and_clear();
    }
}
