//! A picture that may move, and how several that move are drawn as one.

use std::collections::BTreeSet;

use num_integer::gcd;

use crate::pixels::sprite::Sprite;

/// The most frames that [`Animation::combine`] may make in order to keep each part at its own speed.
const MAX_COMBINED_FRAMES: usize = 64;

/// One frame, or several of one size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Animation {
    pub frames: Vec<Sprite>,
    /// How many milliseconds each frame lasts. Empty if there is only one frame.
    pub durations: Vec<u32>,
}

/// How far an animation has played.
#[derive(Clone, Copy, Debug)]
pub enum Playhead {
    /// The time since the start, in milliseconds.
    Millis(u64),
    /// The number of frames since the start, whatever their durations.
    Step(usize),
}

impl Playhead {
    /// The index of the frame that shows, of frames with these durations. A still picture has no durations.
    /// The frames start again when they run out.
    pub fn frame(self, durations: &[u32]) -> usize {
        if durations.is_empty() {
            return 0;
        }
        match self {
            Self::Step(step) => step % durations.len(),
            Self::Millis(ms) => {
                let ms = ms % total_ms(durations);
                frame_ends(durations).take_while(|end| *end <= ms).count()
            }
        }
    }

    /// The start and the duration of each frame of one animation that shows several, each of which is given
    /// by its durations. It is empty if none of them moves.
    ///
    /// There is a frame for each moment at which any part changes. If that would take too many frames, the
    /// parts all advance together instead, with the durations of the part that has the most frames.
    pub fn of_combined_frames<'a>(parts: impl Iterator<Item = &'a [u32]>) -> Vec<(Self, u32)> {
        let moving: Vec<&[u32]> = parts.filter(|part| !part.is_empty()).collect();
        let Some(longest) = moving.iter().max_by_key(|part| (part.len(), **part)) else {
            return Vec::new();
        };
        let Some(changes) = change_times(&moving) else {
            return (0..).map(Self::Step).zip(longest.iter().copied()).collect();
        };
        let mut frames = Vec::new();
        let mut start = 0;
        for end in changes {
            frames.push((Self::Millis(start), (end - start) as u32));
            start = end;
        }
        frames
    }
}

impl Animation {
    pub fn first_frame(&self) -> &Sprite {
        &self.frames[0]
    }

    /// The index of the frame that shows. The frames start again when they run out.
    pub fn index_at(&self, playhead: Playhead) -> usize {
        playhead.frame(&self.durations)
    }

    pub fn frame_at(&self, playhead: Playhead) -> &Sprite {
        &self.frames[self.index_at(playhead)]
    }

    /// A copy with `change` applied to every frame, and with the same durations.
    pub fn map(&self, change: impl Fn(&Sprite) -> Sprite) -> Self {
        Self {
            frames: self.frames.iter().map(change).collect(),
            durations: self.durations.clone(),
        }
    }

    /// Makes one animation from several `parts`, by calling `draw` for each of
    /// [their combined frames](Playhead::of_combined_frames).
    pub fn combine<'a>(
        parts: impl Iterator<Item = &'a Animation>,
        mut draw: impl FnMut(Playhead) -> Sprite,
    ) -> Self {
        let frames = Playhead::of_combined_frames(parts.map(|part| &part.durations[..]));
        if frames.is_empty() {
            return draw(Playhead::Step(0)).into();
        }
        Self {
            frames: frames.iter().map(|(playhead, _)| draw(*playhead)).collect(),
            durations: frames.iter().map(|(_, ms)| *ms).collect(),
        }
    }
}

impl From<Sprite> for Animation {
    fn from(sprite: Sprite) -> Self {
        Self {
            frames: vec![sprite],
            durations: Vec::new(),
        }
    }
}

/// Every frame of some animations.
pub(crate) fn all_frames(animations: &[Animation]) -> impl Iterator<Item = &Sprite> {
    animations.iter().flat_map(|animation| &animation.frames)
}

/// The time at which each frame ends, in milliseconds.
fn frame_ends(durations: &[u32]) -> impl Iterator<Item = u64> {
    durations.iter().scan(0, |elapsed, ms| {
        *elapsed += u64::from(*ms);
        Some(*elapsed)
    })
}

fn total_ms(durations: &[u32]) -> u64 {
    durations.iter().copied().map(u64::from).sum()
}

/// Each time, in milliseconds, at which any of the animations changes frame, until all start again
/// together. `None` if there are more than [`MAX_COMBINED_FRAMES`] such times.
fn change_times(moving: &[&[u32]]) -> Option<BTreeSet<u64>> {
    // The least common multiple of their lengths.
    let mut period: u64 = 1;
    for durations in moving {
        let length = total_ms(durations);
        period = period.checked_mul(length / gcd(period, length))?;
    }
    let mut changes = BTreeSet::new();
    for durations in moving {
        let length = total_ms(durations);
        for repeat in 0..period / length {
            changes.extend(frame_ends(durations).map(|end| repeat * length + end));
            if changes.len() > MAX_COMBINED_FRAMES {
                return None;
            }
        }
    }
    Some(changes)
}
