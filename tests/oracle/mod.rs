//! Makers of random projects, and a player who tries everything. They share no code with forge, on
//! purpose.

pub(crate) mod caves;
pub(crate) mod cellars;
pub(crate) mod dice;
pub(crate) mod findings;
pub(crate) mod game;
pub(crate) mod gatehouses;
pub(crate) mod ground;
pub(crate) mod homes;
pub(crate) mod map;
pub(crate) mod names;
pub(crate) mod parts;
pub(crate) mod player;
pub(crate) mod random_ground;
pub(crate) mod random_world;
pub(crate) mod replay;
pub(crate) mod rooftops;
pub(crate) mod shipped;
pub(crate) mod side;
pub(crate) mod states;
pub(crate) mod story;
pub(crate) mod story_world;
pub(crate) mod town_model;
pub(crate) mod verdict;
pub(crate) mod walker;
pub(crate) mod ways_in;
pub(crate) mod wild_projects;
pub(crate) mod world;
