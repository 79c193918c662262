//! The pictures in `preview/`: of `maps` in a `stage`, with `marks` over them, and of the `kit`, as a contact
//! `sheet` and a sample `street`.

mod canvas;
pub(crate) mod kit;
pub(crate) mod maps;
mod marks;
mod samples;
mod save;
mod sheet;
mod signature;
mod stage;
mod street;
