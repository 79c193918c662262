//! The TOML keys by which an entry takes part in the story: conditions, and lists of flags and of the
//! keys that open locks.

use std::sync::Arc;

use reader::{Field, Texts};
use runtime::{Condition, FlagChanges, Name, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, Span, Spanned, limit};
use world::{Story, can_both_hold};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::Grouping;

/// The condition under which an entry is there: its own, and those of its groups. An entry whose
/// `when` has an error is taken to be never there, so that it causes no further error.
pub fn resolve_when(
    builder: &mut MapBuilder,
    key: &Field<String>,
    grouping: &Grouping,
    diagnostics: &mut Diagnostics,
) -> When {
    let own = match resolve_condition(builder.story, key, diagnostics) {
        // A group whose `when` never holds has had its warning, and its entries need no other.
        Ok(Some(own)) if can_both_hold(&grouping.when, &None) => own,
        Ok(_) => return grouping.when.clone(),
        Err(Reported) => return Some(Arc::new(Condition::NEVER)),
    };
    let own_when = Some(own.value.clone());
    let when = Condition::both(&grouping.when, &own_when)?;
    if can_both_hold(&own_when, &grouping.when) {
        builder.map.story.written_whens.push(own.with(when.clone()));
    } else {
        let message = if can_both_hold(&own_when, &None) {
            "this `when` and that of its group are never both true"
        } else {
            "no values of the flags and keys make this `when` true"
        };
        diagnostics.warning(Code::NeverHappens, own.span, message);
    }
    Some(when)
}

/// The condition of a prop's `open`. One that has an error always holds, so that the places behind the
/// prop are not reported as unreachable too.
pub(crate) fn resolve_open(
    builder: &mut MapBuilder,
    key: &Field<String>,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<Condition>> {
    let Ok(open) = resolve_condition(builder.story, key, diagnostics) else {
        return Some(Arc::new(Condition::ALWAYS));
    };
    let open = open?;
    if can_both_hold(&Some(open.value.clone()), &None) {
        builder.map.story.written_whens.push(open.clone());
    } else {
        let message = "no values of the flags and keys make this `open` true";
        diagnostics.warning(Code::NeverHappens, open.span, message);
    }
    Some(open.value)
}

/// The condition of a `needs`. One that has an error counts as no condition, so that the places behind
/// it are not reported as unreachable too.
pub fn resolve_needs(story: &Story, key: &Field<String>, diagnostics: &mut Diagnostics) -> When {
    Some(resolve_condition(story, key, diagnostics).ok()??.value)
}

fn resolve_condition(
    story: &Story,
    key: &Field<String>,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Spanned<Arc<Condition>>>, Reported> {
    match key {
        Field::Unset => Ok(None),
        Field::Bad => Err(Reported),
        Field::Set(text) => Ok(Some(text.with(story.condition(text, diagnostics)?))),
    }
}

/// The flags that an entry changes. `keys` are its `sets`, `clears` and `toggles`, in that order.
pub(crate) fn resolve_flag_changes(
    story: &Story,
    keys: [&Field<Texts>; 3],
    diagnostics: &mut Diagnostics,
) -> FlagChanges {
    let mut first_spans: FxHashMap<Name, Span> = FxHashMap::default();
    let [sets, clears, toggles] = keys.map(|key| {
        let mut flags = Vec::new();
        for name in listed_names(key, diagnostics) {
            let Ok(flag) = story.changeable_flag(name, diagnostics) else {
                continue;
            };
            if let Some(first) = first_spans.get(&flag) {
                let message = format!("this entry changes the flag `{flag}` twice");
                diagnostics
                    .error(Code::BadSpec, name.span, message)
                    .also(*first, "first here");
            } else {
                first_spans.insert(flag.clone(), name.span);
                flags.push(flag);
            }
        }
        flags
    });
    FlagChanges {
        sets,
        clears,
        toggles,
    }
}

/// The keys to locks that a `takes` or a `gives` lists. A key that is listed twice counts twice.
pub(crate) fn resolve_keys(
    story: &Story,
    key: &Field<Texts>,
    diagnostics: &mut Diagnostics,
) -> Vec<Name> {
    let mut keys = Vec::new();
    for name in listed_names(key, diagnostics) {
        keys.extend(story.key(name, diagnostics));
    }
    keys
}

/// The names that a TOML key lists. If they exceed the limit, that is reported and the result is empty.
fn listed_names<'a>(key: &'a Field<Texts>, diagnostics: &mut Diagnostics) -> &'a [Spanned<String>] {
    let Some(list) = key.spanned() else {
        return &[];
    };
    let Texts(names) = &list.value;
    if names.is_empty() {
        diagnostics.warning(
            Code::NoEffect,
            list.span,
            "this list is empty, so it changes nothing",
        );
    }
    if let Some(extra) = names.get(limit::STORY_LIST) {
        let message = format!(
            "a list of flags or keys may have {} names",
            limit::STORY_LIST
        );
        diagnostics.error(Code::Limit, extra.span, message);
        return &[];
    }
    names
}
