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
mod lint;
mod messages;
mod pictures;
mod player;
mod random_towns;
mod random_worlds;
mod redraw;
mod sample;
mod shipping;
mod slicing;
mod support;
mod worlds;
