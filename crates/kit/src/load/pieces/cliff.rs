//! Resolving a kit's cliff.

use reader::Field;
use source::{Code, Reported, Span, Spanned};

use crate::art::cliff::{CliffArt, CliffRock};
use crate::load::checks::pixels::warn_of_glow;
use crate::load::pictures;
use crate::load::pictures::request::{Scale, Usage};
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::cliff::cave::largest_cave;
use crate::patterns::cliff::crags::CragCliff;
use crate::patterns::cliff::sheet::{CragKind, Crags, SheetError};
use crate::patterns::cliff::strips::StripCliff;
use crate::pixels::animation::all_frames;
use crate::pixels::sprite::Sprite;
use crate::spec::picture::ArtKeys;
use crate::spec::terrain::CliffSpec;

pub(super) fn resolve_cliff<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a CliffSpec>,
) -> Result<CliffArt, Reported> {
    let spec = entry.value;
    let scale = Scale::Unscaled;
    let face = pictures::sprite(resolver, entry.with(&spec.art), scale)?;
    let [tall, side, crags, cave, low_cave] = [
        &spec.tall,
        &spec.side,
        &spec.crags,
        &spec.cave,
        &spec.low_cave,
    ]
    .map(|part| pictures::part_sprite(resolver, part, &spec.art, scale));
    let fall = pictures::part_animation(resolver, &spec.fall, &spec.art, Usage::Looping, scale);

    let reporter = &mut resolver.reporter;
    let parts = [&tall, &side, &crags, &cave, &low_cave]
        .into_iter()
        .flatten();
    let sprites = parts.chain([&face]).chain(all_frames(fall.as_slice()));
    warn_of_glow(sprites, entry.span, "a cliff does not glow", reporter);
    check_cave(cave.as_ref(), &spec.cave, 2, reporter);
    check_cave(low_cave.as_ref(), &spec.low_cave, 1, reporter);
    let rim = resolver
        .colors
        .required_ramp(&spec.rim, "rim", entry.span, reporter)?;
    let rock = match crags.zip(spec.crags.span()) {
        Some((sheet, span)) => {
            let unused = [("tall", spec.tall.span()), ("side", spec.side.span())];
            reporter.no_effect_all(&unused, "this cliff is built of its `crags`");
            CliffRock::Crags(CragCliff {
                crags: cut_crags(sheet, span, reporter)?,
                wall: face,
                fall,
                rim,
            })
        }
        None => CliffRock::Strips(StripCliff {
            tall: tall.unwrap_or_else(|| face.clone()),
            side: side.unwrap_or_else(|| face.clone()),
            face,
            fall,
            rim,
        }),
    };
    Ok(CliffArt {
        rock,
        cave,
        low_cave,
    })
}

fn cut_crags(sheet: Sprite, span: Span, reporter: &mut Reporter) -> Result<Crags, Reported> {
    Crags::cut(sheet).map_err(|error| {
        let message = match error {
            SheetError::RowCount(count) => format!(
                "`crags` needs {} rows with a clear line between them, and has {count}: {}",
                CragKind::ALL.len(),
                CragKind::ALL.map(CragKind::plural).join(", ")
            ),
            SheetError::TooLarge(kind, rect) => format!(
                "{} may be {} by {} pixels, and the one at {} is {} by {}",
                kind.plural(),
                kind.largest().x,
                kind.largest().y,
                rect.corner(),
                rect.w,
                rect.h
            ),
        };
        reporter.error(Code::BadPicture, span, message)
    })
}

/// Reports a cave's picture that would not stay on a face of `rows` rows.
fn check_cave(picture: Option<&Sprite>, key: &Field<ArtKeys>, rows: i32, reporter: &mut Reporter) {
    let largest = largest_cave(rows);
    if let Some((picture, span)) = picture.zip(key.span())
        && (picture.width() > largest.x || picture.height() > largest.y)
    {
        let message = format!(
            "this cave mouth may be {} by {} pixels, and is {} by {}",
            largest.x,
            largest.y,
            picture.width(),
            picture.height()
        );
        reporter.error(Code::BadPicture, span, message);
    }
}
