//! The limit on how many pixels a kit may make.

use runtime::{Point, Rect, Size};
use source::{Code, Reported, Span, limit};

use crate::load::resolver::reporter::Reporter;

/// Counts pixels before the memory for them is taken.
#[derive(Default)]
pub(crate) struct PixelBudget {
    spent: u64,
}

impl PixelBudget {
    /// Counts `frames` more frames of `size`, and fails if the total passes the limit. Only the
    /// first failure is reported.
    pub(crate) fn spend(
        &mut self,
        size: Size,
        frames: usize,
        span: Span,
        reporter: &mut Reporter,
    ) -> Result<(), Reported> {
        let was_within = self.spent <= limit::KIT_PIXELS;
        self.spent += Rect::at(Point::default(), size).area() * frames as u64;
        if self.spent <= limit::KIT_PIXELS {
            return Ok(());
        }
        if was_within {
            let message = format!(
                "the pieces of a kit may have {} pixels in all",
                limit::KIT_PIXELS
            );
            reporter.error(Code::Limit, span, message);
        }
        Err(Reported)
    }
}
