//! The text of one trap's diagnostic, in a world with a story or without one.

use runtime::Cell;
use source::{Code, Diagnostics, Severity, Span};
use world::MapId;

use crate::survey::Survey;
use crate::why::Chain;
use crate::wording::excerpt;

/// How many of a route's last steps a note shows.
pub(super) const SHOWN_STEPS: usize = 10;

/// The parts of a trap's diagnostic.
pub(super) struct TrapText {
    pub message: String,
    /// A description of the *fatal* step, which is the step that cannot be undone.
    pub fatal_step: String,
    /// Where the fatal step is written.
    pub span: Span,
    /// The map and the cell of the fatal step.
    pub map: MapId,
    pub cell: Cell,
    /// The note that lists the last steps of the play.
    pub route: String,
    /// Why the goal or home is out of reach afterwards.
    pub chain: Option<Chain>,
    /// If the walker is stuck, where the object or area that blocks their cell is written.
    pub blocker: Option<Span>,
    pub help: Option<&'static str>,
}

impl TrapText {
    pub(super) fn report(self, survey: &Survey, severity: Severity, diagnostics: &mut Diagnostics) {
        let map = survey.maps[self.map];
        let diagnostic = diagnostics.add(severity, Code::Trap, self.span, self.message);
        diagnostic.note(self.route).on(&map.name, [self.cell]);
        diagnostic.help = self.help.map(str::to_owned);
        if let Some(chain) = self.chain {
            chain.add_to(diagnostic);
        }
        if let Some(blocker) = self.blocker
            && blocker != self.span
        {
            diagnostic.also(blocker, "this blocks the walker's cell");
        }
        // An excerpt of the map's letters would mislead in a world with a story, since it does not show
        // what the story changes.
        if !survey.has_story {
            diagnostic.note(excerpt(map, self.cell, &[self.cell]));
        }
    }
}

/// Joins the last [`SHOWN_STEPS`] lines, after a placeholder for any earlier ones.
pub(super) fn last_lines(mut lines: Vec<String>) -> String {
    if lines.len() > SHOWN_STEPS {
        lines.splice(..lines.len() - SHOWN_STEPS, ["(earlier steps)".to_owned()]);
    }
    lines.join("\n")
}
