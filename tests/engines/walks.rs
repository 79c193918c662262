//! Prints seeded traces of play in a shipped world, one JSON object a line, to hold another runtime
//! to the rules. Its argument is the output folder.

use std::env;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use runtime::{Cell, Explorer, Place, StartPlace, World};

/// How many long traces begin at the start, and at each entry.
const GAMES: usize = 16;
const GAME_LENGTH: usize = 4000;
/// A short trace begins on every cell, since a game may never come to some.
const WALK_LENGTH: usize = 6;

fn main() -> Result<()> {
    let folder = env::args_os().nth(1).context("usage: walks OUT")?;
    let world = World::load(folder.as_ref())?;
    let mut draws = 0;
    let mut explorer = Explorer::new(&world, || {
        draws += 1;
        world::noise(draws, Cell::default())
    });

    let mut output = BufWriter::new(io::stdout().lock());
    for (start, length) in starts_and_lengths(&world) {
        if let Some(trace) = explorer.trace(&start, length) {
            writeln!(output, "{}", serde_json::to_string(&trace)?)?;
        }
    }
    Ok(output.flush()?)
}

fn starts_and_lengths(world: &World) -> Vec<(StartPlace, usize)> {
    let manifest = &world.manifest;
    let mut all = Vec::new();
    for start in [&manifest.start].into_iter().chain(&manifest.entries) {
        all.extend(vec![(start.clone(), GAME_LENGTH); GAMES]);
    }
    for map in manifest.maps.iter().filter_map(|name| world.map(name)) {
        for land in map.collision.bounds().cells() {
            let place = Place {
                map: map.data.name.clone(),
                instance: None,
                land,
            };
            all.push((StartPlace { place, leave: None }, WALK_LENGTH));
        }
    }
    all
}
