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

impl Animation {
    pub fn first_frame(&self) -> &Sprite {
        &self.frames[0]
    }

    /// The index of the frame that shows. The frames start again when they run out.
    pub fn index_at(&self, playhead: Playhead) -> usize {
        match playhead {
            Playhead::Step(step) => step % self.frames.len(),
            Playhead::Millis(_) if !self.moves() => 0,
            Playhead::Millis(ms) => {
                let ms = ms % self.total_ms();
                self.frame_ends().take_while(|end| *end <= ms).count()
            }
        }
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

    /// Makes one animation from several `parts`, by calling `draw` for each moment at which any
    /// part changes. If that would take too many frames, the parts all advance together instead,
    /// with the durations of the part that has the most frames.
    pub fn combine<'a>(
        parts: impl Iterator<Item = &'a Animation>,
        mut draw: impl FnMut(Playhead) -> Sprite,
    ) -> Self {
        let moving: Vec<&Animation> = parts.filter(|part| part.moves()).collect();
        let longest = moving
            .iter()
            .max_by_key(|part| (part.frames.len(), &part.durations));
        let Some(longest) = longest else {
            return draw(Playhead::Step(0)).into();
        };
        let Some(changes) = change_times(&moving) else {
            let steps = 0..longest.frames.len();
            return Self {
                frames: steps.map(|step| draw(Playhead::Step(step))).collect(),
                durations: longest.durations.clone(),
            };
        };
        let mut frames = Vec::new();
        let mut durations = Vec::new();
        let mut start = 0;
        for end in changes {
            frames.push(draw(Playhead::Millis(start)));
            durations.push((end - start) as u32);
            start = end;
        }
        Self { frames, durations }
    }

    fn moves(&self) -> bool {
        !self.durations.is_empty()
    }

    /// The time at which each frame ends, in milliseconds.
    fn frame_ends(&self) -> impl Iterator<Item = u64> {
        self.durations.iter().scan(0, |elapsed, ms| {
            *elapsed += u64::from(*ms);
            Some(*elapsed)
        })
    }

    fn total_ms(&self) -> u64 {
        self.durations.iter().copied().map(u64::from).sum()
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

/// Each time, in milliseconds, at which any of the animations changes frame, until all start again
/// together. `None` if there are more than [`MAX_COMBINED_FRAMES`] such times.
fn change_times(moving: &[&Animation]) -> Option<BTreeSet<u64>> {
    // The least common multiple of their lengths.
    let mut period: u64 = 1;
    for animation in moving {
        let length = animation.total_ms();
        period = period.checked_mul(length / gcd(period, length))?;
    }
    let mut changes = BTreeSet::new();
    for animation in moving {
        let length = animation.total_ms();
        for repeat in 0..period / length {
            changes.extend(animation.frame_ends().map(|end| repeat * length + end));
            if changes.len() > MAX_COMBINED_FRAMES {
                return None;
            }
        }
    }
    Some(changes)
}
