//! The pictures in `preview/`. The module `maps` draws maps, in the state of the story that `stage` works
//! out, and `marks` draws over them. The module `kit` draws a kit's contact sheet (`sheet`) and its sample
//! street (`street`).

mod canvas;
mod castle_samples;
mod cliff_samples;
mod covers;
pub(crate) mod kit;
pub(crate) mod maps;
mod marks;
mod people;
mod samples;
mod save;
mod sheet;
mod shore_samples;
mod signature;
mod stage;
mod street;
