//! Drawing cliffs. A *plateau* is all the ground at or above one height. It ends in a rock *face* to
//! the south, in a *side* to the west and the east, and in a *back* to the north. The *lip* is the top
//! edge of a face, and a *fall* is a waterfall.
//!
//! A cliff is either built of single rocks, which are *crags*, or cut from *strips* of texture. For
//! crags, `key` reads the ground, `corner` and `plateau` give the outline, `ranks` and `flanks` stand
//! the crags of the `sheet` along it, and `crags` draws them into a `drawing`.

mod canvas;
pub(crate) mod cave;
mod cheek;
mod corner;
pub(crate) mod crags;
mod drawing;
pub(crate) mod fall;
mod flanks;
pub(crate) mod key;
mod plateau;
mod ranks;
pub(crate) mod sheet;
pub(crate) mod strips;
