//! The chunk that lists a file's tags, which are named runs of animation frames.

use super::fields::Fields;
use crate::picture::error::BadPicture;
use crate::picture::tag::Tag;

// The directions of a tag other than forwards.
const REVERSE: u8 = 1;
const PING_PONG: u8 = 2;
const PING_PONG_REVERSE: u8 = 3;

/// The tags of a chunk, each clamped to the frames that the file has. Deleting frames in Aseprite can leave a
/// tag that reaches past the last frame.
pub(super) fn read_tags(mut chunk: Fields, frame_count: usize) -> Result<Vec<Tag>, BadPicture> {
    let count = chunk.word()?;
    chunk.skip(8)?; // Reserved.
    let mut tags = Vec::new();
    for _ in 0..count {
        let first = usize::from(chunk.word()?);
        let last = usize::from(chunk.word()?).min(frame_count - 1);
        let direction = chunk.byte()?;
        let repeat = chunk.word()?.into();
        chunk.skip(10)?; // Reserved bytes, and the tag's colour.
        tags.push(Tag {
            name: chunk.string()?,
            first: first.min(last),
            last,
            is_reversed: matches!(direction, REVERSE | PING_PONG_REVERSE),
            is_ping_pong: matches!(direction, PING_PONG | PING_PONG_REVERSE),
            repeat,
        });
    }
    Ok(tags)
}
