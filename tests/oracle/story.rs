//! What a game remembers of its story, and the conditions that ask about it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Story {
    /// A bit for each flag.
    pub flags: u64,
    /// How many of each key are held.
    pub keys: [u8; 16],
    /// A bit for each thing used, lock opened and key picked up.
    marks: [u128; 2],
}

/// Which of the houses that share an interior a walker is in, counted from 1.
pub(crate) type Instance = u8;

pub(crate) const NO_INSTANCE: Instance = 0;

/// Something that is done for good, in each instance apart. It is the first of a run of bits.
#[derive(Clone, Copy)]
pub(crate) struct Mark(pub u8);

impl Story {
    pub(crate) fn has(&self, mark: Mark, instance: Instance) -> bool {
        let bit = mark.0 + instance;
        self.marks[usize::from(bit / 128)] & (1 << (bit % 128)) != 0
    }

    pub(crate) fn add(&mut self, mark: Mark, instance: Instance) {
        let bit = mark.0 + instance;
        self.marks[usize::from(bit / 128)] |= 1 << (bit % 128);
    }

    pub(crate) fn change(&mut self, changes: FlagChanges) {
        self.flags = ((self.flags | changes.sets) & !changes.clears) ^ changes.toggles;
    }
}

/// Each is a set of bits of [`Story::flags`].
#[derive(Clone, Copy)]
pub(crate) struct FlagChanges {
    pub sets: u64,
    pub clears: u64,
    pub toggles: u64,
}

pub(crate) enum Condition {
    Always,
    /// A bit of [`Story::flags`].
    Flag(u64),
    AtLeast {
        key: usize,
        count: i32,
    },
    Used(Mark),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    pub(crate) fn holds(&self, story: &Story, instance: Instance) -> bool {
        match self {
            Self::Always => true,
            Self::Flag(bit) => story.flags & bit != 0,
            Self::AtLeast { key, count } => i32::from(story.keys[*key]) >= *count,
            Self::Used(mark) => story.has(*mark, instance),
            Self::Not(inner) => !inner.holds(story, instance),
            Self::All(parts) => parts.iter().all(|part| part.holds(story, instance)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(story, instance)),
        }
    }
}
