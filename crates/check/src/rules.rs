//! What the gate is told besides the maps.

use std::sync::Arc;

use source::{Code, Named, Severity, Span};
use world::{Link, Story};

/// What a project says about its world as a whole.
#[derive(Debug, Default)]
pub struct Rules {
    /// Where the game begins. `None` if an error leaves the start unknown.
    pub start: Option<Link>,
    /// Further places where a game may put the walker.
    pub entries: Vec<Link>,
    /// Destinations that the game resolves by itself.
    pub externals: Named<()>,
    pub story: Arc<Story>,
    /// The maps that are left out as drafts, each with the span of its `draft` key, so that the error
    /// for a warp to a draft can point at that key.
    pub drafts: Named<Span>,
    /// The interiors that others name as their `layout`. These need no door.
    pub layouts: Named<()>,
    /// Whether an error may hide an entry, an external or a key.
    pub is_incomplete: bool,
    /// The lints whose severity the project sets. `None` turns a lint off.
    pub levels: Vec<(Code, Option<Severity>)>,
}

impl Rules {
    /// The start, then the entries. The start is `None` if it is unknown.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Option<&Link>> {
        [self.start.as_ref()]
            .into_iter()
            .chain(self.entries.iter().map(Some))
    }

    /// Whether the project has turned a lint off.
    pub(crate) fn allows(&self, code: Code) -> bool {
        self.levels.contains(&(code, None))
    }
}
