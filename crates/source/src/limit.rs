//! What forge refuses to go past.

/// Cells along one side of a map.
pub const MAP_SIDE: i32 = 4096;
/// Warp cells in one map.
pub const WARP_CELLS: u64 = 1 << 20;
/// Cells under all the shapes of one map.
pub const PAINTED_CELLS: u64 = 1 << 28;
/// Buildings and props in one map.
pub const THINGS: u64 = 1 << 24;
/// Cells in all the zones of one map.
pub const ZONE_CELLS: u64 = 1 << 25;
/// Pixels in all the pieces of a kit.
pub const KIT_PIXELS: u64 = 1 << 26;
/// Bytes in one spec file.
pub const SPEC_BYTES: u64 = 64 << 20;
/// Bytes in one picture file.
pub const PICTURE_BYTES: u64 = 1 << 30;
/// Pixels along one side of a picture.
pub const PICTURE_SIDE: i32 = 16_384;
/// The ways in which the story can change the picture of one cell.
pub const CELL_CASES: usize = 4096;
/// Words and signs in one condition.
pub const CONDITION_WORDS: usize = 512;
/// Parentheses within parentheses in one condition. Its tree then stays within the 128 levels that
/// readers of JSON commonly allow.
pub const CONDITION_DEPTH: usize = 16;
/// Groups within groups in a map.
pub const GROUP_DEPTH: usize = 4;
/// Groups in one list.
pub const GROUPS: usize = u16::MAX as usize;
/// The number that a condition may compare a key's count with.
pub const KEY_COUNT: u32 = 1_000_000;
/// Warps, or objects, that take turns on one cell.
pub const STACKED_ENTRIES: usize = 256;
/// Names in one `takes`, `gives`, `sets`, `clears` or `toggles`.
pub const STORY_LIST: usize = 1024;
/// Different `when`s among the areas that bear on one cell.
pub const NEARBY_CONDITIONS: usize = 64;
/// Times that a town's ground is worked out again for its areas with a `when`.
pub const GROUND_STAGES: usize = 1024;
/// Cells that are painted in all of those stages: each has those of the town, and of its areas.
pub const STAGE_CELLS: u64 = 1 << 29;
/// Ways in which the areas with a `when` of one town lie on or near each other.
pub const GROUND_CASES: usize = 1 << 18;
/// Cells of one town on or near areas with a `when`, each counted once for each look that it gains.
pub const CHANGING_CELLS: u64 = 1 << 24;
/// Nodes of decision diagrams that the search over the story may make.
pub const SEARCH_NODES: usize = 1 << 24;
