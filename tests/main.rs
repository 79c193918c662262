//! Tests of forge from outside: the real binary, or the library, on projects in fresh folders.

mod art;
mod atlas_command;
mod cli;
mod gate;
mod import;
mod input;
mod manual;
mod maps;
mod oracle;
mod people;
mod shipping;
mod stages;
mod support;
