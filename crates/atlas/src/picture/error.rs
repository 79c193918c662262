//! Why a picture is refused.

use std::fmt::Display;

use runtime::Size;
use source::{Code, limit};

/// The code and the message of a diagnostic, to which the caller adds a source location.
#[derive(Debug)]
pub struct BadPicture {
    pub code: Code,
    pub why: String,
}

impl BadPicture {
    /// The file cannot be read, for this reason.
    pub fn new(why: impl Display) -> Self {
        Self {
            code: Code::BadPicture,
            why: format!("this picture cannot be read: {why}"),
        }
    }

    /// The file may be valid, but it exceeds one of forge's limits.
    pub(crate) fn past_limit(why: String) -> Self {
        Self {
            code: Code::Limit,
            why,
        }
    }

    /// The file has too many bytes.
    pub fn too_large() -> Self {
        Self::past_limit(format!(
            "this file is larger than the limit of {} MiB",
            limit::PICTURE_BYTES >> 20
        ))
    }

    /// Refuses a size that is empty or past the limit, before any memory is taken for it.
    pub fn check_size(width: u32, height: u32) -> Result<Size, Self> {
        if width.max(height) > limit::PICTURE_SIDE as u32 {
            return Err(Self::past_limit(format!(
                "this picture is {width} by {height} pixels, past the limit of {} a side",
                limit::PICTURE_SIDE
            )));
        }
        if width == 0 || height == 0 {
            return Err(Self::new("it is empty"));
        }
        Ok(Size::new(width as i32, height as i32))
    }
}
