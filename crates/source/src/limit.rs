//! Upper limits on forge's input. Each constant is the most that is allowed of what its comment names.
//!
//! An *area* is an entry of a town's `areas`: a shape that is painted with terrain or a height. A
//! `when` is the condition under which an entry is present.

/// Cells along one side of a map.
pub const MAP_SIDE: i32 = 4096;
/// Warp cells in one map.
pub const WARP_CELLS: u64 = 1 << 20;
/// Cells under all the shapes of one map.
pub const PAINTED_CELLS: u64 = 1 << 28;
/// Buildings and props in one map.
pub const OBJECTS: u64 = 1 << 24;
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
/// Tokens in one condition: names, numbers, operators and parentheses.
pub const CONDITION_WORDS: usize = 512;
/// The nesting depth of parentheses in one condition. The condition's tree then stays within the 128
/// levels that readers of JSON commonly allow.
pub const CONDITION_DEPTH: usize = 16;
/// The nesting depth of the `groups` of entries in a map's spec.
pub const GROUP_DEPTH: usize = 4;
/// Groups in one `groups` list.
pub const GROUPS: usize = u16::MAX as usize;
/// The number that a condition may compare a key's count with.
pub const KEY_COUNT: u32 = 1_000_000;
/// Warps, or objects, that share one cell under conditions that never hold together.
pub const STACKED_ENTRIES: usize = 256;
/// Names in one `takes`, `gives`, `sets`, `clears` or `toggles`.
pub const STORY_LIST: usize = 1024;
/// Different `when`s among the areas on or near one cell.
pub const NEARBY_CONDITIONS: usize = 64;
/// Stages of one town's ground. Each is a recomputation of the whole ground, with a different selection
/// of the areas that have a `when`.
pub const GROUND_STAGES: usize = 1024;
/// Cells painted over all the stages of one town's ground. Each stage counts the town's cells plus the
/// cells of its areas.
pub const STAGE_CELLS: u64 = 1 << 29;
/// Distinct combinations of areas with a `when` that occur on or near the cells of one town.
pub const GROUND_CASES: usize = 1 << 18;
/// Cells of one town on or near areas with a `when`, each counted once for each extra guise that the
/// story can give it.
pub const CHANGING_CELLS: u64 = 1 << 24;
/// Nodes of decision diagrams that the search over the story may make.
pub const SEARCH_NODES: usize = 1 << 24;
