//! The stage of the story that previews show.

use anyhow::{Error, Result, bail};
use runtime::{Scope, StoryState};
use source::{Name, Named, limit};
use world::{Map, Story};

/// The state of a new game after each of `settings`, which are the values of `--set`. The things of
/// `maps` whose ids are in `used` count as used.
pub(super) fn story_state(
    story: &Story,
    settings: &[String],
    used: &[String],
    maps: &[&Map],
) -> Result<StoryState> {
    let mut state = story.new_game();
    for setting in settings {
        apply_setting(story, setting, maps, &mut state)
            .map_err(|error| Error::msg(format!("`--set {setting}`: {error}")))?;
    }
    for id in used {
        mark_as_used(id, maps, &mut state)
            .map_err(|error| Error::msg(format!("`--used {id}`: {error}")))?;
    }
    Ok(state)
}

/// Applies `NAME`, `NAME=true`, `NAME=false` or `KEY=N`.
fn apply_setting(
    story: &Story,
    setting: &str,
    maps: &[&Map],
    state: &mut StoryState,
) -> Result<()> {
    let (name, value) = setting.split_once('=').unwrap_or((setting, "true"));
    let (name, value) = (name.trim(), value.trim());
    let truth = value.to_lowercase().parse::<bool>();
    if let Some(flag) = story.flags.position(name) {
        let Ok(truth) = truth else {
            bail!("`{name}` is a flag, so it is `true` or `false`");
        };
        state.set_flag(story.flags.name(flag), truth);
    } else if let Some(key) = story.keys.position(name) {
        match truth.map(u32::from).or(value.parse()) {
            Ok(count @ ..=limit::KEY_COUNT) => state.set_count(story.keys.name(key), count),
            _ => bail!(
                "`{name}` is a key, so it takes a count from 0 to {}",
                limit::KEY_COUNT
            ),
        }
    } else if thing_ids(maps).contains(name) {
        bail!("`{name}` is a thing, not a flag or a key; show it as used with `--used {name}`");
    } else if !story.is_incomplete {
        let names = story.flags.names().chain(story.keys.names());
        let declared: Named<()> = names.map(|name| (name, ())).collect();
        declared.look_up(name, "flag or key").map_err(Error::msg)?;
    }
    Ok(())
}

fn mark_as_used(id: &str, maps: &[&Map], state: &mut StoryState) -> Result<()> {
    thing_ids(maps)
        .look_up(id, "thing")
        .map_err(|error| Error::msg(format!("in the maps that are drawn, {error}")))?;
    for map in maps {
        let ids = thing_ids(&[map]);
        if let Some(declared) = ids.get(id) {
            let scope = Scope::new(&map.name, None);
            state.used.insert((scope, (*declared).clone()));
        }
    }
    Ok(())
}

/// The ids of the things on some maps. Looking one up gives its spelling in the spec.
fn thing_ids<'a>(maps: &[&'a Map]) -> Named<&'a Name> {
    let things = maps.iter().flat_map(|map| &map.story.things);
    things.map(|thing| (&thing.id, &thing.id)).collect()
}
