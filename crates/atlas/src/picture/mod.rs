//! What reading a picture file gives, whatever its format.

pub(crate) mod error;
mod playback;
pub(crate) mod tag;

use runtime::Grid;
use source::limit;

use self::error::BadPicture;
use self::tag::Tag;
use crate::color::Rgba;

/// How many pixels of one file may be held at once.
pub(crate) const MAX_PIXELS: u64 = (limit::PICTURE_SIDE as u64).pow(2);
/// The most tags for which [`Picture::tag_playbacks`] works. Its time is quadratic in the number of tags.
const MAX_TAGS: usize = 1024;

/// The frames of a PNG or an Aseprite file.
#[derive(Debug)]
pub struct Picture {
    /// At least one, all of one size.
    pub frames: Vec<Grid<Rgba>>,
    /// What glows at night, frame by frame.
    pub lit: Option<Vec<Grid<Rgba>>>,
    /// How many milliseconds each frame lasts; empty if the file does not say.
    pub durations: Vec<u32>,
    /// The named runs of frames, which only an Aseprite file has.
    pub tags: Vec<Tag>,
}

impl Picture {
    /// A picture with no glow and no tags.
    pub(crate) fn new(frames: Vec<Grid<Rgba>>, durations: Vec<u32>) -> Self {
        Self {
            frames,
            lit: None,
            durations,
            tags: Vec::new(),
        }
    }

    /// The frame indices of one cycle of the animation that loops `tag`, or the whole file if `tag` is
    /// `None`. Tags nested within the looped frames set the direction and the repeats of their own frames.
    pub fn playback(&self, tag: Option<&Tag>) -> Result<Vec<usize>, BadPicture> {
        playback::one_cycle(tag, &self.tags, self.frames.len())
    }

    /// Each tag's name, and its [`Picture::playback`].
    pub(crate) fn tag_playbacks(&self) -> Result<Vec<(String, Vec<usize>)>, BadPicture> {
        if self.tags.len() > MAX_TAGS {
            return Err(BadPicture::past_limit(format!(
                "this file passes the limit of {MAX_TAGS} tags"
            )));
        }
        self.tags
            .iter()
            .map(|tag| Ok((tag.name.clone(), self.playback(Some(tag))?)))
            .collect()
    }
}
