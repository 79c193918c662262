//! Decodes the tiles of a layer, from any of Tiled's encodings.

use std::error::Error;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::decoding::StreamingDecoder;
use sirocco::{Format, inflate};

use super::element::Element;
use super::error::ParseResult;

const BYTES_PER_TILE: usize = 4;

/// Tiled's global tile id: a tile's number among all of a map's tilesets. Its four high bits tell how
/// the tile is flipped and turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gid(pub u32);

impl Gid {
    const NUMBER: u32 = 0x0fff_ffff;
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;

    pub(crate) fn unflipped(self) -> Self {
        Self(self.0 & Self::NUMBER)
    }

    /// Whether it stands for no tile.
    pub(crate) fn is_empty(self) -> bool {
        self.0 & Self::NUMBER == 0
    }

    pub(crate) fn is_flipped_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    pub(crate) fn is_flipped_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }
}

/// The `count` tiles in `block`, which is `layer` itself or one of its chunks.
pub(crate) fn decode_tiles(
    layer: &Element,
    block: &Element,
    count: usize,
) -> ParseResult<Vec<Gid>> {
    let error = |complaint: String| {
        let name = layer.attribute("name").unwrap_or_default();
        block.error(format!("the layer `{name}` {complaint}"))
    };
    let tiles = match layer.attribute("encoding") {
        Some("base64") => decode_base64(&block.text, layer.attribute("compression"), count)
            .map_err(|reason| error(format!("is damaged: {reason}")))?,
        None if block.text.is_empty() => decode_elements(block)?,
        Some("csv") | None => decode_csv(&block.text).map_err(error)?,
        Some(other) => return Err(error(format!("has the unknown encoding `{other}`"))),
    };
    let found = tiles.len();
    if found > count {
        return Err(error(format!("holds more than its {count} tiles")));
    }
    if found < count {
        return Err(error(format!("holds {found} of its {count} tiles")));
    }
    Ok(tiles)
}

/// The oldest encoding, with a `<tile>` for each cell.
fn decode_elements(block: &Element) -> ParseResult<Vec<Gid>> {
    let mut tiles = Vec::new();
    for tile in block.children_tagged("tile") {
        tiles.push(Gid(tile.number("gid")?.unwrap_or(0)));
    }
    Ok(tiles)
}

/// The error text ends a message that begins "the layer NAME".
fn decode_csv(text: &str) -> Result<Vec<Gid>, String> {
    let text = text.trim_end().trim_end_matches(',');
    let mut tiles = Vec::new();
    for field in text.as_bytes().split(|byte| *byte == b',') {
        let digits = field.trim_ascii();
        let Some(number) = parse_digits(digits) else {
            let found = String::from_utf8_lossy(digits);
            return Err(format!(
                "holds `{found:.20}` where a tile's number should be"
            ));
        };
        tiles.push(Gid(number));
    }
    Ok(tiles)
}

/// Parses a decimal number. It works on bytes, since it runs for every cell, and splitting a `str` costs more
/// than the parsing does.
fn parse_digits(digits: &[u8]) -> Option<u32> {
    if digits.is_empty() {
        return None;
    }
    let mut number: u32 = 0;
    for &byte in digits {
        let digit = char::from(byte).to_digit(10)?;
        number = number.checked_mul(10)?.checked_add(digit)?;
    }
    Some(number)
}

fn decode_base64(
    text: &str,
    compression: Option<&str>,
    count: usize,
) -> Result<Vec<Gid>, Box<dyn Error>> {
    let packed = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>())?;
    let expected_length = count * BYTES_PER_TILE;
    let bytes = match compression {
        Some(compression) => decompress(&packed, compression, expected_length)?,
        None => packed,
    };
    let (whole, rest) = bytes.as_chunks::<BYTES_PER_TILE>();
    let mut tiles: Vec<Gid> = whole
        .iter()
        .map(|bytes| Gid(u32::from_le_bytes(*bytes)))
        .collect();
    if !rest.is_empty() {
        if bytes.len() < expected_length {
            return Err("its last tile is cut short".into());
        }
        // Bytes past the last tile count as one tile too many.
        tiles.push(Gid(0));
    }
    Ok(tiles)
}

/// Stops one byte past `expected_length`, so that a small file cannot fill the memory.
fn decompress(
    packed: &[u8],
    compression: &str,
    expected_length: usize,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let stream: Box<dyn Read> = match compression {
        "zlib" => Box::new(inflate::Reader::new(Format::Zlib, packed)),
        "gzip" => Box::new(inflate::Reader::new(Format::Gzip, packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed)?),
        other => return Err(format!("`{other}` is no compression that Tiled has").into()),
    };
    let limit = expected_length + 1;
    let mut bytes = Vec::with_capacity(limit);
    stream.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
