//! What the gate is told about the project as a whole.

use check::Rules;
use runtime::MapKind;
use source::{Code, Diagnostics, Reported, Span, Spanned};
use world::{Destination, Key, Link, Map, Maps};

use super::project_maps::ProjectMaps;
use super::setup::Setup;

/// The rules as `forge.toml` gives them. If it sets no start, see [`default_start`].
pub(super) fn from_setup(
    setup: &Setup,
    maps: &ProjectMaps,
    diagnostics: &mut Diagnostics,
) -> Rules {
    let settings = &setup.settings;
    let externals = settings.external.entries();
    let drafts = maps.drafts.iter();
    Rules {
        start: settings.start.spanned().map(Link::parse),
        entries: settings.entries.entries().map(Link::parse).collect(),
        externals: externals.map(|external| (&external.value, ())).collect(),
        story: setup.story.clone(),
        drafts: drafts
            .map(|draft| (&draft.laid_out.map().name, draft.span))
            .collect(),
        layouts: maps.parents.clone(),
        is_incomplete: settings.entries.has_gaps()
            || settings.external.has_gaps()
            || setup.story.is_incomplete,
        levels: settings.lint_levels(diagnostics),
    }
}

/// The start, if it is known, then the entries.
pub(super) fn starts(rules: &Rules) -> impl Iterator<Item = &Link> {
    rules.start.iter().chain(&rules.entries)
}

/// Every destination in the rules.
pub(super) fn links(rules: &Rules) -> impl Iterator<Item = &Link> {
    starts(rules).chain(rules.story.keys.values().filter_map(Key::place))
}

/// Where a game begins if `forge.toml` does not say: in the only town. Imported towns count only if there
/// is no native town.
pub(super) fn default_start(
    maps: &Maps,
    settings_span: Span,
    diagnostics: &mut Diagnostics,
) -> Result<Link, Reported> {
    let mut towns: Vec<&Map> = maps.iter().copied().collect();
    towns.retain(|map| map.kind == MapKind::Town);
    if towns.iter().any(|town| !town.policy.has_scripts) {
        towns.retain(|town| !town.policy.has_scripts);
    }

    match towns[..] {
        [] => Err(diagnostics
            .error(Code::BadSpec, settings_span, "there is no town to start in")
            .help("add one under towns/, or set `start`")
            .reported()),
        [town] => {
            if !town.policy.has_scripts && !Destination::can_name(&town.name) {
                // The bad name was reported when its file was read.
                return Err(Reported);
            }
            let name = Spanned::new(town.name.to_string(), town.source.top());
            Ok(Link::parse(&name))
        }
        [first, ..] => {
            let count = towns.len();
            let message = format!("with {count} towns, `start` must say where a new game begins");
            let spot = if first.policy.has_scripts { "#3,4" } else { "" };
            Err(diagnostics
                .error(Code::BadSpec, settings_span, message)
                .help(format!("for example: start = \"{}{spot}\"", first.name))
                .reported())
        }
    }
}
