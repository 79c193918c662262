//! Prints random walks by the runtime's rule for a step, for `play.test.js` to hold the page's rule
//! against. Each step is where it starts, its direction, and where it ends or `null`.

use anyhow::{Context, Result};
use runtime::{Action, Input, Place, Side, StartPlace, Walker, World};
use serde_json::{Value, json};

const STEPS_PER_WALK: u64 = 24;

fn main() -> Result<()> {
    let world = World::load("out".as_ref())?;
    let mut steps = Vec::new();
    for name in &world.manifest.maps {
        let map = world.map(name).context("a listed map is loaded")?;
        for start in map.collision.bounds().cells() {
            let place = Place {
                map: name.clone(),
                instance: None,
                land: start,
            };
            let start_place = StartPlace { place, leave: None };
            let mut walker =
                Walker::new(&world, &start_place, &Default::default()).context("it is a cell")?;
            for step in 0..STEPS_PER_WALK {
                let direction = Side::ALL[world::noise(step / 2, start) as usize % 4];
                let before = describe(&walker);
                walker.act(&Input::new(Action::Step(direction)));
                steps.push(json!([before, direction, describe(&walker)]));
            }
        }
    }
    println!("{}", json!(steps));
    Ok(())
}

fn describe(walker: &Walker) -> Value {
    json!({
        "map": walker.map().data.name,
        "x": walker.position().cell.x,
        "y": walker.position().cell.y,
        "height": walker.position().height.letter(),
    })
}
