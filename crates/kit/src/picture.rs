//! Reading an artist's picture file.

use std::io;

use atlas::{BadPicture, Rgba};
use world::{Code, Files, Grid, limit};

/// The outer error is the system's, the inner the picture's own.
pub fn read_picture(files: &dyn Files, path: &str) -> io::Result<Result<Grid<Rgba>, BadPicture>> {
    let too_large = || BadPicture {
        code: Code::Limit,
        why: format!("this file is larger than the limit of {} MiB", limit::PICTURE_BYTES >> 20),
    };
    Ok(files.read(path, limit::PICTURE_BYTES)?.ok_or_else(too_large).and_then(|bytes| atlas::decode_png(&bytes)))
}
