//! The order in which the frames of a file play. A tag is a named run of frames with a direction and a repeat
//! count, and tags may nest. A ping-pong tag plays alternately forwards and backwards.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::error::BadPicture;
use super::tag::Tag;

/// The longest that repeats may make an animation, in frames.
const MAX_LENGTH: usize = 1 << 16;
/// How deep tags may lie within one another.
const MAX_DEPTH: usize = 64;

/// The frame indices of one cycle of the animation that loops the tag `looped`, or all the frames if `looped`
/// is `None`.
pub(super) fn one_cycle(
    looped: Option<&Tag>,
    tags: &[Tag],
    frame_count: usize,
) -> Result<Vec<usize>, BadPicture> {
    let mut inner: Vec<&Tag> = tags.iter().collect();
    inner.sort_by_key(|tag| (tag.first, Reverse(tag.last)));
    inner.dedup_by_key(|tag| tag.range());

    let mut played = match looped {
        Some(looped) => {
            inner.retain(|tag| tag.range() != looped.range());
            play_tag(looped, &mut inner.into(), 0)?
        }
        None => play_range(0..=frame_count - 1, &mut inner.into(), 0)?,
    };
    // A ping-pong ends on the frame that begins the next cycle, and that frame must not be shown twice.
    if played.len() > 1 && played.first() == played.last() {
        played.pop();
    }
    // The result is looped anyway, so a sequence that only repeats itself is cut to one period.
    played.truncate(shortest_period(&played));
    Ok(played)
}

/// Plays the frames of `range` forwards, except that a tag which starts among them plays with its own
/// direction and repeats. `upcoming` is sorted by first frame, with the longest tag first among equals. A tag
/// that reaches past the range is ignored.
fn play_range(
    range: RangeInclusive<usize>,
    upcoming: &mut VecDeque<&Tag>,
    depth: usize,
) -> Result<Vec<usize>, BadPicture> {
    let (mut frame, last) = range.into_inner();
    let mut played = Vec::new();
    while frame <= last {
        if let Some(&tag) = upcoming.front()
            && tag.first <= frame
        {
            upcoming.pop_front();
            if tag.first == frame && tag.last <= last {
                played.extend(play_tag(tag, upcoming, depth + 1)?);
                frame = tag.last + 1;
            }
        } else {
            played.push(frame);
            frame += 1;
        }
        if played.len() > MAX_LENGTH {
            return Err(past_limits());
        }
    }
    Ok(played)
}

/// Plays a tag's frames with the tag's direction and number of repeats.
fn play_tag(
    tag: &Tag,
    upcoming: &mut VecDeque<&Tag>,
    depth: usize,
) -> Result<Vec<usize>, BadPicture> {
    if depth > MAX_DEPTH {
        return Err(past_limits());
    }
    let mut pass = play_range(tag.range(), upcoming, depth)?;
    if pass.len().saturating_mul(tag.passes()) > MAX_LENGTH {
        return Err(past_limits());
    }
    if tag.is_reversed {
        pass.reverse();
    }
    let mut played = pass.clone();
    for _ in 1..tag.passes() {
        if tag.is_ping_pong {
            // The frame at which the direction reverses is shown only once.
            pass.reverse();
            played.extend(&pass[1..]);
        } else {
            played.extend(&pass);
        }
    }
    Ok(played)
}

/// The length of the shortest run of which `frames` is a whole number of copies.
fn shortest_period(frames: &[usize]) -> usize {
    let length = frames.len();
    (1..length)
        .find(|&period| {
            length.is_multiple_of(period) && frames[period..] == frames[..length - period]
        })
        .unwrap_or(length)
}

fn past_limits() -> BadPicture {
    BadPicture::past_limit(format!(
        "its tags pass the limit of {MAX_LENGTH} frames played, or of {MAX_DEPTH} deep"
    ))
}
