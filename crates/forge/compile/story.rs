//! The story as `forge.toml` declares it.

use kit::Catalog;
use reader::{Field, TextOr, Texts};
use runtime::FlagStart;
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Code, Diagnostics, Name, Named, Spanned, fold};
use world::{Key, KeyOrigin, Link, Story};

/// The word that marks a flag or a key as one that the game's own scripts supply.
const GAME: &str = "game";

const GOAL_HELP: &str = "the game's `goal` must stand above every `[table]` line";

/// A value of `[flags]`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "should be `true`, `false` or \"game\"")]
pub(crate) enum FlagSpec {
    Value(bool),
    Word(#[schemars(extend("const" = "game"))] String),
}

/// The long form of a value of `[keys]`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct KeySpec {
    /// Where one lies, or "game". Without it, only things give the key.
    at: Field<String>,
    /// Whether a lock uses one up.
    spent: Field<bool>,
    /// The terrains that can be walked on while it is held.
    opens: Field<Texts>,
}

/// The parts of `forge.toml` that declare the story.
pub(super) struct StorySpec<'a> {
    pub flags: &'a Field<reader::Table<FlagSpec>>,
    pub keys: &'a Field<reader::Table<TextOr<KeySpec>>>,
    pub goal: &'a Field<String>,
}

/// A flag or a key whose value has an error is still declared, so that its uses get no further errors.
pub(super) fn resolve(
    written: &StorySpec,
    catalogs: &[&Catalog],
    diagnostics: &mut Diagnostics,
) -> Story {
    let mut story = Story {
        is_incomplete: written.flags.is_bad() || written.keys.is_bad(),
        ..Story::default()
    };
    let keys = written.keys.named("key", diagnostics);
    for (name, spec) in keys.values() {
        let key = resolve_key(name, spec, catalogs, diagnostics);
        story.keys.insert(&name.value, key);
    }
    for (name, spec) in written.flags.named("flag", diagnostics).values() {
        if let Some((key, _)) = keys.get(&name.value) {
            if key.span.start < name.span.start {
                diagnostics.duplicate("name", name, key.span);
            } else {
                diagnostics.duplicate("name", key, name.span);
            }
            story.is_incomplete = true;
            continue;
        }
        check_flag_name(name, diagnostics);
        story
            .flags
            .insert(&name.value, resolve_flag(name, spec, diagnostics));
    }
    check_misplaced_goal(&mut story, diagnostics);
    if let Some(text) = written.goal.spanned()
        && let Ok(goal) = story.condition(text, diagnostics)
    {
        story.goal = Some(text.with(goal));
    }
    story
}

/// Reports a key named `goal` whose location is the name of a flag. Such a key comes from a `goal` line
/// which was added at the end of the file, and so fell under `[keys]`.
fn check_misplaced_goal(story: &mut Story, diagnostics: &mut Diagnostics) {
    if let Some(key) = story.keys.get("goal")
        && let Some(place) = key.place()
        && story.flags.contains(&place.text)
    {
        let span = key.span;
        diagnostics
            .error(
                Code::BadSpec,
                span,
                "this `goal` is under `[keys]`, and so declares a key",
            )
            .help(GOAL_HELP);
        // It is made a key that the game grants, so that its place gets no further error.
        let held = Key {
            origin: KeyOrigin::Game,
            ..key.clone()
        };
        story.keys.insert("goal", held);
    }
}

fn check_flag_name(name: &Spanned<String>, diagnostics: &mut Diagnostics) {
    if !Story::can_name(name.value.trim()) {
        let message = format!("no condition could name a flag called `{}`", name.value);
        diagnostics
            .error(Code::BadSpec, name.span, message)
            .help("use one word of letters, digits, `-` and `_`, other than `and`, `or` and `not`");
    }
}

fn resolve_flag(
    name: &Spanned<String>,
    spec: &Field<FlagSpec>,
    diagnostics: &mut Diagnostics,
) -> FlagStart {
    let Some(spec) = spec.spanned() else {
        return FlagStart::Value(false);
    };
    match &spec.value {
        FlagSpec::Value(value) => FlagStart::Value(*value),
        FlagSpec::Word(word) if fold(word) == GAME => FlagStart::Game,
        FlagSpec::Word(_) => {
            let message = "a flag is `true` or `false`, with no quotes, or \"game\"";
            let diagnostic = diagnostics.error(Code::BadSpec, spec.span, message);
            if fold(&name.value) == "goal" {
                diagnostic.help(GOAL_HELP);
            }
            FlagStart::Value(false)
        }
    }
}

fn resolve_key(
    name: &Spanned<String>,
    spec: &Field<TextOr<KeySpec>>,
    catalogs: &[&Catalog],
    diagnostics: &mut Diagnostics,
) -> Key {
    // If an error hides where the key lies, the key counts as granted by the game, so that its locks get no
    // further errors.
    let mut key = Key {
        origin: KeyOrigin::Game,
        is_spent: false,
        opens: Vec::new(),
        span: name.span,
    };
    let Some(spec) = spec.spanned() else {
        return key;
    };
    match &spec.value {
        TextOr::Text(place) => key.origin = origin_at(&spec.with(place.clone())),
        TextOr::Table(table) => {
            match &table.at {
                Field::Unset => key.origin = KeyOrigin::Given,
                Field::Set(place) => key.origin = origin_at(place),
                Field::Bad => {}
            }
            key.is_spent = table.spent.unwrap_or(false);
            if let Some(Texts(terrains)) = table.opens.get() {
                key.opens = resolve_terrains(terrains, catalogs, diagnostics);
            }
        }
    }
    key
}

fn origin_at(place: &Spanned<String>) -> KeyOrigin {
    if fold(&place.value) == GAME {
        KeyOrigin::Game
    } else {
        KeyOrigin::Lies(Link::parse(place))
    }
}

/// The terrains that a key `opens`, as the legends name them, in every kit that has them.
fn resolve_terrains(
    names: &[Spanned<String>],
    catalogs: &[&Catalog],
    diagnostics: &mut Diagnostics,
) -> Vec<Name> {
    let all_terrains = catalogs.iter().flat_map(|catalog| catalog.terrain.names());
    let known: Named<()> = all_terrains.map(|name| (name, ())).collect();
    let mut opened = Vec::new();
    for name in names {
        let Some(index) = known.find(name, "terrain", diagnostics) else {
            continue;
        };
        let mut is_blocked = false;
        for catalog in catalogs {
            if let Some(terrain) = catalog.terrain.get(&name.value)
                && let Some(entry) = catalog.legend.get(terrain.letter)
                && !entry.walk
            {
                is_blocked = true;
                if has_own_letter(name, &entry.is, catalog, diagnostics)
                    && !opened.contains(&entry.is)
                {
                    opened.push(entry.is.clone());
                }
            }
        }
        if !is_blocked {
            let message = format!("{} can be walked on with no key", known.name(index));
            diagnostics.warning(Code::NoEffect, name.span, message);
        }
    }
    opened
}

/// Terrains that share a letter have one name in the legend, and can only be opened together, by that name.
fn has_own_letter(
    name: &Spanned<String>,
    legend_name: &str,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> bool {
    if fold(legend_name) == fold(&name.value) || !catalog.terrain.contains(legend_name) {
        return true;
    }
    let message = format!(
        "{} has the letter of {legend_name}, so no key can open one without the other",
        name.value.trim()
    );
    let help = format!(
        "name `{legend_name}`, which opens both, or give it a `letter` of its own in your kit"
    );
    diagnostics
        .error(Code::BadSpec, name.span, message)
        .help(help);
    false
}
