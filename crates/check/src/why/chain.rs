//! A chain of reasons why something never happens. Each reason is a *barrier*, which is whatever in the
//! story bars a move, with the *cause* that keeps it shut. A cause may be due to a further barrier,
//! which is then the next reason.

use source::Diagnostic;

use super::barrier::StoryBarrier;
use super::causes::Cause;
use crate::search::MoveId;

/// A barrier, and why it stays shut.
pub(crate) struct Reason {
    pub barrier: StoryBarrier,
    pub cause: Cause,
}

/// Why something never happens.
#[derive(Default)]
pub(crate) struct Chain {
    /// If the chain explains a condition and not a path, why that condition never holds.
    pub first_cause: Option<Cause>,
    /// The barrier of each reason explains the cause before it.
    pub reasons: Vec<Reason>,
    /// The first move through a warp or over an edge on the path to an actor that a cause names.
    pub first_way_out: Option<MoveId>,
}

impl Chain {
    /// The last barrier and its cause with `separator` between them, or else the only cause.
    pub(crate) fn root_cause(&self, separator: &str) -> Option<String> {
        match self.reasons.last() {
            Some(Reason { barrier, cause }) => {
                Some(format!("{}{separator}{}", barrier.text(), cause.text))
            }
            None => Some(self.first_cause.as_ref()?.text.clone()),
        }
    }

    /// Adds labels to a diagnostic that point at the last barrier and at its cause. If the chain has
    /// more than two lines, a note also lists them all.
    pub(crate) fn add_to(&self, diagnostic: &mut Diagnostic) {
        let mut lines = Vec::new();
        if let Some(cause) = &self.first_cause {
            lines.push(cause.text.clone());
        }
        for reason in &self.reasons {
            lines.push(reason.barrier.text());
            lines.push(reason.cause.text.clone());
        }
        if lines.len() > 2 {
            diagnostic.note(format!("the reasons, in turn:\n{}", lines.join("\n")));
        }

        let mut labels = Vec::new();
        let mut last_cause = self.first_cause.as_ref();
        if let Some(reason) = self.reasons.last() {
            labels.push((reason.barrier.subject.span, "this bars the way"));
            last_cause = Some(&reason.cause);
        }
        if let Some(span) = last_cause.and_then(|cause| cause.span) {
            labels.push((span, "this is out of reach"));
        }
        labels.dedup_by_key(|(span, _)| *span);
        for (span, label) in labels {
            if span != diagnostic.span {
                diagnostic.also(span, label);
            }
        }
    }
}
