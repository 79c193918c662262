//! The tags with which an artist names runs of frames.

use std::ops::RangeInclusive;

/// A named run of frames, counted from 0.
#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    /// Whether the direction reverses after each pass through the frames.
    pub is_ping_pong: bool,
    /// How many times it plays, each way of a ping-pong counting as one; 0 if the artist did not say.
    pub repeat: usize,
}

impl Tag {
    /// The tag's frames, each once, in the direction of its first pass.
    pub fn frames(&self) -> Vec<usize> {
        if self.is_reversed {
            self.range().rev().collect()
        } else {
            self.range().collect()
        }
    }

    pub(super) fn range(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// How many times it runs through its frames.
    pub(super) fn passes(&self) -> usize {
        if self.repeat > 0 {
            self.repeat
        } else if self.is_ping_pong {
            2
        } else {
            1
        }
    }
}
