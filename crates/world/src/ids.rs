//! The types of index into a world's lists.

use source::define_id;

define_id! {
    /// One of the maps that are checked together.
    pub struct MapId;
}

define_id! {
    /// An object of one map.
    pub struct ObjectId;
}

define_id! {
    /// A warp of one map.
    pub struct WarpId;
}

define_id! {
    /// One of the keys of the story.
    pub struct KeyId;
}

define_id! {
    /// One of the flags of the story.
    pub struct FlagId;
}

define_id! {
    /// A thing of one map.
    pub struct ThingId;
}
