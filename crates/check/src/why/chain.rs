//! A chain of reasons: a barrier, why it stays, the barrier behind that cause, and so on.

use source::Diagnostic;

use super::barrier::StoryBarrier;
use super::causes::Cause;
use crate::search::MoveId;

/// A barrier, and why it stays.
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

    /// Points at what the last barrier and its cause name. A longer chain is also told in a note.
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
