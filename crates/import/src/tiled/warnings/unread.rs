//! Warns of what Tiled's files hold and forge does not read.

use std::collections::BTreeMap;

use serde::Deserialize;
use source::{Code, Diagnostics, FileId, Sources, Span, listed};

use crate::tiled::read::{TiledMap, UnreadFeature};
use crate::tiled::rules::Rules;

/// Warns of each unread feature once for the whole project, since a game that uses a feature tends to use it
/// in most of its maps.
pub(crate) fn report_unread_features(maps: &[TiledMap], diagnostics: &mut Diagnostics) {
    let mut spans_by_feature = BTreeMap::<UnreadFeature, Vec<Span>>::new();
    for map in maps {
        for (&feature, &span) in &map.unread {
            spans_by_feature.entry(feature).or_default().push(span);
        }
    }
    for (feature, spans) in spans_by_feature {
        let note = match spans.len() {
            1 => "only the first is shown".to_owned(),
            count => format!("only the first is shown; {count} maps have such"),
        };
        diagnostics
            .warning(Code::Unread, spans[0], feature.message())
            .note(note);
    }
}

/// A `.tiled-project` file. It holds the default property values of Tiled's custom classes, which a map's
/// file leaves out.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Vec<Member>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Member {
    name: String,
}

/// Warns of the class defaults in a `.tiled-project` for properties that the `solid` or `warp` rules of the
/// `[tiled]` table look at.
pub(crate) fn report_class_defaults(
    file: FileId,
    rules: &Rules,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    let project: ProjectFile = serde_json::from_str(&sources[file].text).unwrap_or_default();
    let mut defaults = Vec::new();
    for class in &project.property_types {
        for Member { name } in &class.members {
            if rules.warp.reads_property(name) || rules.solid.reads_property(name) {
                defaults.push(format!("`{}.{name}`", class.name));
            }
        }
    }
    if defaults.is_empty() {
        return;
    }
    let message = format!(
        "the defaults of {} are not read, so only values that a map sets are checked",
        listed(&defaults)
    );
    let help =
        "in Tiled, export the maps with \"Resolve object types and properties\", and check those";
    diagnostics
        .warning(Code::Unread, Span::top(file), message)
        .help(help);
}
