//! Opening an artist's PNG and Aseprite files.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use atlas::{BadPicture, Glow, Picture};
use source::{Code, Files, Reported, Spanned, limit};

use crate::load::resolver::reporter::Reporter;

/// Reads and decodes a picture. The outer error is an I/O failure, and the inner one a fault in the
/// picture.
pub fn read_picture(files: &dyn Files, path: &str) -> io::Result<Result<Picture, BadPicture>> {
    read_with(files, path, Glow::Merged)
}

fn read_with(files: &dyn Files, path: &str, glow: Glow) -> io::Result<Result<Picture, BadPicture>> {
    Ok(match files.read(path, limit::PICTURE_BYTES)? {
        Some(bytes) => atlas::decode_with(&bytes, glow),
        None => Err(BadPicture::too_large()),
    })
}

/// The files that a kit's keys name, by path. Each is read once, and reported once.
#[derive(Default)]
pub(crate) struct PictureFiles<'a> {
    /// `None` for the built-in kit, whose pictures are all `pixels`.
    project: Option<&'a dyn Files>,
    opened: BTreeMap<String, Result<Arc<Picture>, Reported>>,
}

impl<'a> PictureFiles<'a> {
    pub(crate) fn new(project: &'a dyn Files) -> Self {
        Self {
            project: Some(project),
            opened: BTreeMap::new(),
        }
    }

    pub(crate) fn open(
        &mut self,
        image: &Spanned<String>,
        reporter: &mut Reporter,
    ) -> Result<Arc<Picture>, Reported> {
        let path = reporter.chain.path(image);
        if let Some(known) = self.opened.get(&path) {
            return known.clone();
        }
        let picture = match read_for_kit(self.project, &path) {
            Ok(picture) => Ok(Arc::new(picture)),
            Err(bad) => Err(report_bad_picture(image, &bad, reporter)),
        };
        self.opened.insert(path, picture.clone());
        picture
    }
}

/// In a kit, a file that cannot be read is an error in the spec that names it.
fn read_for_kit(files: Option<&dyn Files>, path: &str) -> Result<Picture, BadPicture> {
    let read = match files {
        Some(files) => read_with(files, path, Glow::Apart),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    match read {
        Ok(decoded) => decoded,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(BadPicture {
            code: Code::UnknownName,
            why: "there is no such file".to_owned(),
        }),
        Err(error) => Err(BadPicture::new(error)),
    }
}

pub(crate) fn report_bad_picture(
    image: &Spanned<String>,
    bad: &BadPicture,
    reporter: &mut Reporter,
) -> Reported {
    let message = format!("{}: {}", reporter.chain.path(image), bad.why);
    reporter.error(bad.code, image.span, message)
}
