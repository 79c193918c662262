//! Telling forge's previews from other pictures. Each preview carries a *signature*: a PNG text chunk with
//! a hash of the file's name and of the rest of its bytes.

use export::sha256;
use source::fold;

const PNG_MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The chunk that ends every PNG.
const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
const TEXT_CHUNK_TYPE: &str = "tEXt";
const KEYWORD: &str = "forge\0";
/// The zlib header that forge's encoder writes, and image editors do not.
const OUR_ZLIB_HEADER: &[u8] = &[0x78, 0x5e];

const LENGTH_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 4;
const HASH_DIGITS: usize = 64;
const SIGNATURE_BYTES: usize =
    LENGTH_BYTES + TEXT_CHUNK_TYPE.len() + KEYWORD.len() + HASH_DIGITS + CHECKSUM_BYTES;
/// The width and the height, with which a PNG's header begins.
const SIZE_BYTES: usize = 8;

/// Puts the signature before a PNG's last chunk.
pub(super) fn sign(name: &str, png: &mut Vec<u8>) {
    png.truncate(png.len() - END_CHUNK.len());
    png.extend(signature_chunk(name, png));
    png.extend(END_CHUNK);
}

/// Whether forge drew just these bytes under this name.
pub(super) fn is_signed(name: &str, png: &[u8]) -> bool {
    let Some(body_length) = png.len().checked_sub(SIGNATURE_BYTES + END_CHUNK.len()) else {
        return false;
    };
    let (body, rest) = png.split_at(body_length);
    rest == [&signature_chunk(name, body), END_CHUNK].concat()
}

/// The text chunk that follows `body`, which is a PNG without its last chunk.
fn signature_chunk(name: &str, body: &[u8]) -> Vec<u8> {
    let hash = sha256(format!("{} {}", fold(name), sha256(body)).as_bytes());
    let data_length = (KEYWORD.len() + hash.len()) as u32;
    let type_and_data = format!("{TEXT_CHUNK_TYPE}{KEYWORD}{hash}").into_bytes();

    let mut chunk = data_length.to_be_bytes().to_vec();
    chunk.extend(&type_and_data);
    chunk.extend(crc32fast::hash(&type_and_data).to_be_bytes());
    chunk
}

/// The header bytes that hold the width and height of a PNG, if the PNG has no signature but has exactly
/// the chunks and the zlib header that forge's encoder writes. `None` for any other file.
pub(super) fn unsigned_preview_size(png: &[u8]) -> Option<&[u8]> {
    let mut rest = png.strip_prefix(PNG_MAGIC)?;
    let header = take_chunk(&mut rest, b"IHDR")?;
    take_chunk(&mut rest, b"PLTE");
    take_chunk(&mut rest, b"tRNS");
    let pixels = take_chunk(&mut rest, b"IDAT")?;
    if pixels.starts_with(OUR_ZLIB_HEADER) && rest == END_CHUNK {
        header.get(..SIZE_BYTES)
    } else {
        None
    }
}

/// Takes the next chunk off `rest` if it is of this type, and gives its data.
fn take_chunk<'a>(rest: &mut &'a [u8], chunk_type: &[u8; 4]) -> Option<&'a [u8]> {
    let (length, after_length) = rest.split_first_chunk::<LENGTH_BYTES>()?;
    let length = u32::from_be_bytes(*length) as usize;
    let after_type = after_length.strip_prefix(chunk_type)?;
    let (data, after_data) = after_type.split_at_checked(length)?;
    *rest = after_data.get(CHECKSUM_BYTES..)?;
    Some(data)
}
