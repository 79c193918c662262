//! Reading the types that an Aseprite file is made of, all little-endian. `byte`, `word`, `short` and `dword`
//! are the names that its specification gives them.

use runtime::{Point, Size};

use crate::picture::error::BadPicture;

pub(super) fn damaged() -> BadPicture {
    BadPicture::new("it is cut short or damaged")
}

/// The error for a field with an unknown value, which may come from a newer version of Aseprite.
pub(super) fn unknown(field: &str, number: u16) -> BadPicture {
    BadPicture::new(format!(
        "it has the unknown {field} {number}; export it as a PNG"
    ))
}

/// The bytes that are still to be read. Each method takes one field off their front.
pub(super) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// All that is left.
    pub(super) fn rest(self) -> &'a [u8] {
        self.0
    }

    pub(super) fn bytes(&mut self, count: usize) -> Result<&'a [u8], BadPicture> {
        self.0.split_off(..count).ok_or_else(damaged)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], BadPicture> {
        self.bytes(N)?.try_into().map_err(|_| damaged())
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<(), BadPicture> {
        self.bytes(count)?;
        Ok(())
    }

    pub(super) fn byte(&mut self) -> Result<u8, BadPicture> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Result<u16, BadPicture> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn short(&mut self) -> Result<i16, BadPicture> {
        self.array().map(i16::from_le_bytes)
    }

    pub(super) fn dword(&mut self) -> Result<u32, BadPicture> {
        self.array().map(u32::from_le_bytes)
    }

    /// Two shorts.
    pub(super) fn point(&mut self) -> Result<Point, BadPicture> {
        Ok(Point::new(self.short()?.into(), self.short()?.into()))
    }

    /// Two words.
    pub(super) fn size(&mut self) -> Result<Size, BadPicture> {
        Ok(Size::new(self.word()?.into(), self.word()?.into()))
    }

    /// Two words, which must be the size of a picture that is within the limit.
    pub(super) fn picture_size(&mut self) -> Result<Size, BadPicture> {
        BadPicture::check_size(self.word()?.into(), self.word()?.into())
    }

    pub(super) fn string(&mut self) -> Result<String, BadPicture> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }

    /// Takes the bytes of one frame or chunk. Each starts with its size as a dword, which includes the
    /// dword's own four bytes.
    pub(super) fn block(&mut self) -> Result<Self, BadPicture> {
        let size = self.dword()?.checked_sub(4).ok_or_else(damaged)?;
        self.bytes(size as usize).map(Self)
    }
}
