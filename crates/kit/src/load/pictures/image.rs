//! Turning the colours of an `image` into inks: `key` and `lit_image`.

use std::sync::Arc;

use atlas::{Picture, Rgba};
use runtime::{Grid, Point};
use rustc_hash::FxHashMap;
use source::{Code, Reported, Spanned};

use crate::load::pictures::cutting::Cutter;
use crate::load::pictures::request::Request;
use crate::load::resolver::KitResolver;
use crate::load::resolver::fallbacks::Fallbacks;
use crate::pixels::hex::parse_hex;
use crate::pixels::ink::Ink;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;
use crate::spec::palette_file::PaletteFile;

/// Cuts the piece's part out of each frame of `picture` that is in `indices`, and converts its
/// colours to inks. `image` names the file.
pub(super) fn cut_frames(
    resolver: &mut KitResolver,
    image: &Spanned<String>,
    picture: &Picture,
    indices: &[usize],
    request: &Request,
) -> Result<Vec<Sprite>, Reported> {
    let cutter = Cutter {
        image,
        size: picture.frames[0].size(),
        request,
        used: &mut resolver.used,
        reporter: &mut resolver.reporter,
    };
    let cutting = cutter.cutting()?;
    let reporter = &mut resolver.reporter;
    resolver
        .budget
        .spend(cutting.size(), indices.len(), image.span, reporter)?;

    let lit_image = match resolver
        .used
        .read(request.keys.get_for_picture(|keys| &keys.lit_image))
    {
        Some(name) => Some(open_lit_image(resolver, name, image, picture)?),
        None => None,
    };
    let lit_frames = match &lit_image {
        Some(lit_image) => Some(&lit_image.frames),
        None => picture.lit.as_ref(),
    };

    let converter = Converter {
        key: read_key(resolver, &request.keys),
        palette_file: resolver.chain.palette_file_of(image.span.file),
        path: image.with(resolver.chain.path(image)),
    };
    let mut frames = Vec::new();
    for &index in indices {
        let lit_frame = lit_frames.map(|frames| &frames[index % frames.len()]);
        frames.push(cutting.cut(|point| {
            let lit = match lit_frame {
                Some(lit_frame) => converter.ink(resolver, lit_frame, point),
                None => Ink::CLEAR,
            };
            let ink = converter.ink(resolver, &picture.frames[index], point);
            Pixel { lit, ..ink.into() }
        }));
    }
    if resolver.colors.palette.is_full() {
        let path = &converter.path.value;
        let message = format!("with {path} the kit passes the limit of a million colours");
        return Err(resolver.reporter.error(Code::Limit, image.span, message));
    }
    Ok(frames)
}

/// Finds the ink for each pixel of one image.
struct Converter<'a> {
    /// The inks that the `key` gives to colours, each with the span of its entry.
    key: FxHashMap<Rgba, Spanned<Ink>>,
    palette_file: Option<&'a PaletteFile>,
    path: Spanned<String>,
}

impl Converter<'_> {
    fn ink(&self, resolver: &mut KitResolver, frame: &Grid<Rgba>, point: Point) -> Ink {
        let color = frame[point];
        if let [.., 0] = color {
            return Ink::CLEAR;
        }
        if let Some(entry) = self.key.get(&color) {
            resolver.used.mark(entry.span);
            return entry.value;
        }
        if let Some(file) = self.palette_file {
            let path = &self.path;
            let locate = || path.with(format!(", first at pixel {point} of {},", path.value));
            resolver
                .colors
                .check_palette(file, color, locate, &mut resolver.reporter);
        }
        resolver.colors.intern(color, &mut resolver.reporter)
    }
}

/// The entries of a `key` that name a colour as `#rrggbb`.
fn read_key(resolver: &mut KitResolver, keys: &Fallbacks) -> FxHashMap<Rgba, Spanned<Ink>> {
    let mut key = FxHashMap::default();
    let Some(table) = resolver.used.read(keys.get(|keys| &keys.key)) else {
        return key;
    };
    for (name, meaning) in &table.value.0 {
        // The ink is resolved first, so that a bad ink is reported even if the entry's name is no colour.
        if let Some(meaning) = meaning.spanned()
            && let Ok(ink) = resolver.colors.ink(meaning, &mut resolver.reporter)
            && let Some(color) = parse_hex(&name.value)
        {
            key.insert(color, name.with(ink));
        }
    }
    key
}

/// Opens the picture that a `lit_image` key names, which shows what glows at night. It must have
/// the size of `picture`.
fn open_lit_image(
    resolver: &mut KitResolver,
    name: &Spanned<String>,
    image: &Spanned<String>,
    picture: &Picture,
) -> Result<Arc<Picture>, Reported> {
    let reporter = &mut resolver.reporter;
    let lit = resolver.files.open(name, reporter)?;
    let size = picture.frames[0].size();
    if lit.frames[0].size() != size {
        let message = format!(
            "{} is not the size of {}, {} by {} pixels",
            name.value, image.value, size.x, size.y
        );
        return Err(reporter.error(Code::BadPicture, name.span, message));
    }
    if lit.frames.len() > picture.frames.len() {
        let message = format!(
            "{} has more frames than {}, and they do not show",
            name.value, image.value
        );
        reporter.warn(name.span, message);
    }
    Ok(lit)
}
