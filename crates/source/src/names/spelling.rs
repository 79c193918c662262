//! Guessing which name was meant, and offering the choices.

use super::folding::fold;

/// A guess differs from what was typed by at most this many edits, and by fewer for a short name.
const MOST_EDITS: usize = 4;
/// More choices than this are not listed.
const MOST_CHOICES: usize = 24;
/// How many names before and after a typed name are candidates, in each sorted list of a [`SpellingIndex`].
const NEIGHBOURS: usize = 16;

/// The known name that `typed` is most likely a typo of.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let allowed_edits = (length / 3).clamp(1, MOST_EDITS);
    let mut best = None;
    // With as many edits as letters, nothing is left of what was typed.
    let mut edits_to_beat = length.min(allowed_edits + 1);
    for name in known {
        if name.chars().count().abs_diff(length) > allowed_edits {
            continue;
        }
        let edits = strsim::osa_distance(&typed, &fold(name));
        if edits < edits_to_beat {
            best = Some(name);
            edits_to_beat = edits;
        }
    }
    best
}

/// Offers the known name nearest to `typed`, or else lists the known names if they are few.
pub(crate) fn suggestion<'a>(
    typed: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Option<String> {
    if let Some(meant) = nearest(typed, known.clone()) {
        return Some(format!("did you mean `{meant}`?"));
    }
    let choices: Vec<String> = known
        .take(MOST_CHOICES + 1)
        .map(|name| format!("`{name}`"))
        .collect();
    if choices.is_empty() || choices.len() > MOST_CHOICES {
        return None;
    }
    Some(format!("the choices are {}", listed(&choices)))
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// Narrows many names down to a few candidates for a typo, so that each typo need not be compared with
/// every name.
///
/// A typo leaves the start of a name or its end as it was. So the intended name sorts near the typed
/// name, either in normal order or with all names spelled backwards.
#[derive(Clone, Debug)]
pub(super) struct SpellingIndex {
    /// Each folded name with its index.
    forwards: Vec<(String, usize)>,
    backwards: Vec<(String, usize)>,
}

impl SpellingIndex {
    /// With up to this many names, comparing a typo with all of them is as quick as using an index.
    pub(super) const MOST_NAMES_WITHOUT_INDEX: usize = 256;

    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut forwards = Vec::new();
        let mut backwards = Vec::new();
        for (index, name) in names.enumerate() {
            forwards.push((fold(name).into_owned(), index));
            backwards.push((folded_backwards(name), index));
        }
        forwards.sort_unstable();
        backwards.sort_unstable();
        Self {
            forwards,
            backwards,
        }
    }

    /// The indices of the names that start or end most like `typed`, in order.
    pub(super) fn near(&self, typed: &str) -> Vec<usize> {
        let mut indices = neighbours(&self.forwards, &fold(typed));
        indices.extend(neighbours(&self.backwards, &folded_backwards(typed)));
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

fn folded_backwards(name: &str) -> String {
    fold(name).chars().rev().collect()
}

/// The indices of the names round the place where `typed` would go among the `sorted`.
fn neighbours(sorted: &[(String, usize)], typed: &str) -> Vec<usize> {
    let place = sorted.partition_point(|(name, _)| name.as_str() < typed);
    // Near either end the window moves in, so that it is always full.
    let last_start = sorted.len().saturating_sub(2 * NEIGHBOURS);
    let start = place.saturating_sub(NEIGHBOURS).min(last_start);
    sorted[start..]
        .iter()
        .take(2 * NEIGHBOURS)
        .map(|(_, index)| *index)
        .collect()
}
