//! Reading and writing PNGs, on top of the `png` crate.
//!
//! Two jobs bypass that crate, whose own deflate is too slow for them: compressing rows (`compress`), and
//! streaming the common kinds of picture (`fast_rows`). Both use the deflate crate `sirocco`.

mod animation;
pub(crate) mod compress;
pub(crate) mod decode;
pub(crate) mod encode;
mod fast_rows;
mod image_data;
pub(crate) mod indexed;
pub(crate) mod palette;
pub(crate) mod pixel_format;
mod rgba_reader;
pub(crate) mod stream;
mod unfilter;
