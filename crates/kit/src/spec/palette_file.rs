//! Palette files: GIMP's `.gpl`, JASC `.pal` and `.hex`.
//!
//! A colour's *material* is its name up to the first `-`, as `soil` in `soil-dark`. The `seam` lint
//! compares materials.

use atlas::Rgba;
use source::{Code, Diagnostics, FileId, Reported, Sources, Span, Spanned, fold};

use crate::pixels::hex::{hex_of, parse_hex};

const FORMATS: &str = "a palette is a .gpl file that starts `GIMP Palette`, a .pal file that starts `JASC-PAL`, or a .hex file";

/// The words that paint programs put before a number in automatic colour names, as in `Index 3`.
const NUMBERING_WORDS: [&str; 4] = ["index", "color", "colour", "untitled"];

/// The colours that some art must keep to.
#[derive(Clone, Debug)]
pub struct PaletteFile {
    /// Never empty.
    swatches: Vec<Swatch>,
}

/// One colour of a palette file.
#[derive(Clone, Debug)]
struct Swatch {
    rgb: [u8; 3],
    name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Gimp,
    Jasc,
    Hex,
}

impl PaletteFile {
    /// The format is told by the file's first line, since `.pal` is used for several.
    pub fn read(
        sources: &Sources,
        file: FileId,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let Some(text) = sources.text(file, diagnostics) else {
            if let Some(not_text) = diagnostics.iter_mut().last() {
                not_text.note(FORMATS);
            }
            return Err(Reported);
        };
        let mut lines = lines_of(text, file).peekable();
        let format = match lines.peek().map(|line| fold(line.value)).as_deref() {
            Some("gimp palette") => Format::Gimp,
            Some("jasc-pal") => Format::Jasc,
            _ => Format::Hex,
        };
        if format != Format::Hex {
            lines.next();
        }
        // A JASC file goes on with its version, and then its number of colours.
        let promised = if format == Format::Jasc {
            lines.nth(1)
        } else {
            None
        };
        let swatches = parse_swatches(lines, format, diagnostics)?;

        if let Some(count) = promised
            && count.value.parse() != Ok(swatches.len())
        {
            let message = format!(
                "this should be the number of colours, and {} follow",
                swatches.len()
            );
            return Err(diagnostics
                .error(Code::BadSpec, count.span, message)
                .reported());
        }
        if swatches.is_empty() {
            let message = "this palette has no colours";
            return Err(diagnostics
                .error(Code::BadSpec, Span::top(file), message)
                .reported());
        }
        Ok(Self { swatches })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.swatches
            .iter()
            .filter_map(|swatch| swatch.name.as_deref())
    }

    /// The first colour of this name.
    pub(crate) fn color(&self, name: &str) -> Option<Rgba> {
        let name = fold(name);
        let has_name = |swatch: &&Swatch| swatch.name.as_ref().is_some_and(|own| fold(own) == name);
        self.swatches.iter().find(has_name).map(Swatch::color)
    }

    /// Whether any colour's name tells its material.
    pub(crate) fn has_materials(&self) -> bool {
        self.swatches
            .iter()
            .any(|swatch| swatch.material_name().is_some())
    }

    /// The names of `color` that give a material, which leaves out automatically generated names.
    pub(crate) fn material_names(&self, color: Rgba) -> Vec<String> {
        self.swatches
            .iter()
            .filter(|swatch| swatch.rgb == color[..3])
            .filter_map(Swatch::material_name)
            .map(str::to_owned)
            .collect()
    }

    pub(crate) fn has(&self, rgb: [u8; 3]) -> bool {
        self.swatches.iter().any(|swatch| swatch.rgb == rgb)
    }

    /// Reports `color` if it is not in the palette, ignoring its alpha. `place` follows the colour
    /// in the message, and says where in a picture the colour is.
    pub(crate) fn check(
        &self,
        color: Rgba,
        place: &str,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) {
        let nearest = self
            .swatches
            .iter()
            .min_by_key(|swatch| swatch.squared_distance(color));
        let Some(nearest) = nearest else {
            return;
        };
        if nearest.rgb == color[..3] {
            return;
        }
        let mut message = format!(
            "{}{place} is off the palette; the nearest entry is {}",
            hex_of(color),
            hex_of(nearest.color())
        );
        if let Some(name) = &nearest.name {
            message += &format!(" `{name}`");
        }
        diagnostics.error(Code::OffPalette, span, message);
    }
}

impl Swatch {
    fn color(&self) -> Rgba {
        let [r, g, b] = self.rgb;
        [r, g, b, u8::MAX]
    }

    fn squared_distance(&self, color: Rgba) -> u32 {
        let channels = self.rgb.iter().zip(color);
        channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }

    /// The swatch's name, unless the name is only its hex digits or its index, as in the names that
    /// palette sites and paint programs generate.
    fn material_name(&self) -> Option<&str> {
        let name = self.name.as_deref()?;
        let folded = fold(name);
        let bare = folded.trim_matches(['(', ')']);
        // With eight digits, the alpha may be first or last.
        if let Some(digits) = parse_hex(bare)
            && (digits[..3] == self.rgb || digits[1..] == self.rgb)
        {
            return None;
        }
        let number = NUMBERING_WORDS
            .iter()
            .find_map(|word| bare.strip_prefix(word));
        if number.unwrap_or(bare).chars().any(char::is_alphabetic) {
            Some(name)
        } else {
            None
        }
    }
}

/// The lines that are not blank, trimmed.
fn lines_of(text: &str, file: FileId) -> impl Iterator<Item = Spanned<&str>> {
    let lines = text.split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(move |line| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Spanned::new(line, Span::new(file, start..start + line.len()))
    })
}

/// Reads the lines after the header.
fn parse_swatches<'a>(
    lines: impl Iterator<Item = Spanned<&'a str>>,
    format: Format,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Swatch>, Reported> {
    let mut swatches = Vec::new();
    let mut channels = 3;
    for line in lines {
        if format == Format::Gimp {
            if line.value.starts_with('#') {
                continue;
            }
            match fold(line.value).split_once(':') {
                Some(("name" | "columns", _)) => continue,
                // Aseprite writes `Channels: RGBA`.
                Some(("channels", letters)) => {
                    channels = letters.trim().len().clamp(3, 4);
                    continue;
                }
                _ => {}
            }
        }
        match parse_swatch(line.value, format, channels) {
            Some(swatch) => swatches.push(swatch),
            None => return Err(report_bad_line(line.span, format, diagnostics)),
        }
    }
    Ok(swatches)
}

/// Hex digits, or else a number for each channel. Only GIMP's format has a name after them.
fn parse_swatch(line: &str, format: Format, channels: usize) -> Option<Swatch> {
    if format == Format::Hex {
        let [rgb @ .., _] = parse_hex(line)?;
        return Some(Swatch { rgb, name: None });
    }
    let mut words = line.split_whitespace();
    let mut values = Vec::new();
    for word in words.by_ref().take(channels) {
        values.push(word.parse().ok()?);
    }
    let mut swatch = Swatch {
        rgb: *values.first_chunk()?,
        name: None,
    };
    let name = words.collect::<Vec<_>>().join(" ");
    if format == Format::Gimp && !name.is_empty() && fold(&name) != "untitled" {
        swatch.name = Some(name);
    }
    Some(swatch)
}

fn report_bad_line(line: Span, format: Format, diagnostics: &mut Diagnostics) -> Reported {
    let wanted = match format {
        Format::Gimp | Format::Jasc => "red, green and blue, each from 0 to 255",
        Format::Hex => "six hex digits, as in 2d8a84",
    };
    let message = format!("this is not a colour: a line holds {wanted}");
    diagnostics
        .error(Code::BadSpec, line, message)
        .note(FORMATS)
        .reported()
}
