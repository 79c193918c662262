//! An animation as a map's JSON has it, where every frame lasts equally long.

use atlas::TileAnimation;
use num_integer::Integer;
use runtime::AnimationData;

/// Roughly the greatest length of a shipped `frames` list, each item of which lasts one *tick*. If
/// exact timing would need more ticks, the durations are rounded.
const MOST_TICKS: u64 = 1000;

/// Converts an animation to frames of equal length. A frame that lasts several ticks is repeated.
pub(super) fn animation_data(animation: &TileAnimation) -> AnimationData {
    let mut exact_tick = 0;
    let mut total_ms = 0;
    for &ms in &animation.durations {
        exact_tick = exact_tick.gcd(&u64::from(ms));
        total_ms += u64::from(ms);
    }
    let tick = exact_tick.max(total_ms.div_ceil(MOST_TICKS));

    let mut frames = Vec::new();
    let mut elapsed = 0;
    for (tile, ms) in animation.frames() {
        // Each frame's end is rounded, not its length, so that errors do not add up.
        elapsed += u64::from(ms);
        let end = ((elapsed + tick / 2) / tick) as usize;
        frames.resize(end.max(frames.len() + 1), tile);
    }
    AnimationData {
        tile: animation.tile,
        frames,
        ms: tick,
    }
}
