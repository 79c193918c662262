//! Tests of forge from outside: the real binary, or the library, on projects in fresh folders.

mod cache;
mod cases;
mod commands;
mod drawing;
mod drawn;
mod exports;
mod helping;
mod kits;
mod layout;
mod limits;
mod lint;
mod manual;
mod messages;
mod pictures;
mod player;
mod random_towns;
mod random_worlds;
mod redraw;
mod sample;
mod saving;
mod shipping;
mod slicing;
mod support;
mod text;
mod worlds;
