//! What a game needs of forge: the types of the shipped JSON, and the rules of walking and of
//! the story.
//!
//! forge writes its output through these types and proves a world by these rules, so a game that
//! uses them plays what was proved.
//!
//! ```no_run
//! use townforge_runtime::{Action, Input, Outcome, Side, Walker, World};
//!
//! let world = World::load("out".as_ref())?;
//! let mut walker = Walker::at_start(&world).expect("the game starts on one of forge's maps");
//! let input = Input::new(Action::Step(Side::South));
//! if let Outcome::Locked { key } = walker.act(&input) {
//!     println!("you need the {key} key");
//! }
//! println!("{} in {}", walker.position().cell, walker.map().data.name);
//! # Ok::<(), townforge_runtime::LoadError>(())
//! ```
//!
//! # Testing a port of the rules
//!
//! A [`Trace`] is a play with the outcome of each input and the state after it, and serde writes it
//! as JSON. [`Trace::of`] makes one from a [`Playthrough`], and an [`Explorer`] makes random ones. A
//! port of the rules replays the inputs, and must come to the same outcomes and states.

mod format;
mod geometry;
mod grid;
mod name;
mod play;
mod story;
mod walking;

pub use format::{
    AnimationData, AtlasData, CellChange, Counter, DoorSheet, EdgeData, Entity, FORMAT_VERSION,
    FlagStart, KeyPlace, Light, LitCell, LookSheet, Manifest, MapData, ObjectCell, ObjectData,
    Patch, Place, Properties, PropertyTable, SeasonAtlas, StartPlace, ThingData, ThingRules,
    WarpData, Zone,
};
pub use geometry::{Cell, Point, Rect, Side, Size};
pub use grid::Grid;
pub use name::Name;
pub use play::{
    Action, Explorer, Input, LoadError, LoadedMap, Location, Outcome, Playthrough, Snapshot, Stage,
    Trace, TraceOutcome, TraceStep, Walker, World,
};
pub use story::{Condition, FlagChanges, Scope, StoryState, StoryView, When};
pub use walking::{
    Collision, Crossing, Edge, Footing, Height, Legend, LegendEntry, MapKind, Passage, Position,
    Standpoint, Visit, WarpTarget, enter, standpoints,
};
