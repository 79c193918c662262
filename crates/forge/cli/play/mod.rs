//! `forge play`: the project in a browser, built again on every save.
//!
//! The main thread waits for saves (`watch`), builds, and publishes the result (`state`). A thread for each
//! request (`serve`) answers from the newest world that had no errors other than traps (`world`).

mod links;
mod places;
mod serve;
mod state;
mod walker;
mod watch;
mod world;

use std::thread;

use anyhow::Result;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use source::Named;
use townforge::{Build, Project};

use self::serve::Server;
use self::state::State;
use self::watch::Watcher;
use crate::args::PlayArgs;
use crate::print::printer::{Printer, Verdict, print_error};

/// Runs until the process is stopped.
pub(crate) fn play(project: &Project, args: &PlayArgs, printer: Printer) -> Result<Verdict> {
    let mut watcher = Watcher::new(project)?;
    let build = project.check_for_play()?;
    let first_map = match &args.name {
        Some(name) => Some(playable_map(name, &build)?),
        None => None,
    };
    let query = match &first_map {
        Some(name) => format!("?map={}", utf8_percent_encode(name, NON_ALPHANUMERIC)),
        None => String::new(),
    };
    let server = Server::listen(args.port)?;
    let address = format!("http://127.0.0.1:{}/{query}", server.port());

    let state = State::default();
    watcher.follow(build.inputs());
    printer.diagnostics(build.report())?;
    state.publish(build.into_compilation());
    printer.output(&format!(
        "playing at {address}\nsave any spec or picture to see it; Ctrl+C stops"
    ))?;
    if !args.no_open {
        // A failure to open a browser is ignored, since the address has been printed.
        let _ = open::that_detached(&address);
    }

    thread::scope(|scope| {
        scope.spawn(|| server.serve(&state));
        // The browser takes a while to load the page, and only then asks for a map.
        if let Some(played) = state.world() {
            played.render_first_map(first_map.as_deref());
        }
        loop {
            match watcher.next_build() {
                Ok(build) => {
                    let compilation = state.publish(build.into_compilation());
                    // The page goes on working if the terminal is gone.
                    let _ = printer.diagnostics(&compilation.report);
                }
                Err(message) => {
                    state.publish_failure(&message);
                    print_error(&message);
                }
            }
        }
    })
}

/// The exact name of the map that the user calls `name`. Imported maps cannot be played.
fn playable_map(name: &str, build: &Build) -> Result<String> {
    let playable: Named<()> = build
        .maps()
        .into_iter()
        .filter(|map| !map.policy.has_scripts)
        .map(|map| (&map.name, ()))
        .collect();
    let index = playable.look_up(name, "map").map_err(anyhow::Error::msg)?;
    Ok(playable.name(index).to_string())
}
