//! What is said of one trap, in a world with a story or without one.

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
    /// The *fatal* step, which is the one that cannot be undone, in words.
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
        // An excerpt would mislead in a story, since it does not show what the story changes.
        if !survey.has_story {
            diagnostic.note(excerpt(map, self.cell, &[self.cell]));
        }
    }
}

/// The last few of some lines, as one text.
pub(super) fn last_lines(mut lines: Vec<String>) -> String {
    if lines.len() > SHOWN_STEPS {
        lines.splice(..lines.len() - SHOWN_STEPS, ["(earlier steps)".to_owned()]);
    }
    lines.join("\n")
}
