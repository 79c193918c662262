//! Resolving the parts that people are put together from.

use reader::Field;
use runtime::{Point, Rect, Size};
use source::{Reported, Span, Spanned};

use crate::art::people::{BodyArt, HatArt, OutfitArt, POSES, VIEWS, Views};
use crate::catalog::look::Dyes;
use crate::load::checks::pixels::warn_of_texture_pixels;
use crate::load::pictures::{self, request::Usage};
use crate::load::pieces::people::paint::resolve_paint;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::sprite::Sprite;
use crate::spec::people::{BodySpec, HatSpec, OutfitSpec, PartSpec, ViewsSpec};
use crate::spec::picture::ArtKeys;

/// The most tiles that a frame may be wide or tall.
const MAX_FRAME_TILES: i32 = 8;

pub(super) fn resolve_part<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a PartSpec>,
    _: &PieceSpecs,
) -> Result<(Dyes, Views), Reported> {
    let spec = entry.value;
    let views = resolve_views(resolver, entry.with(&spec.art), None, &spec.y)?;
    let paint = resolve_paint(resolver, &spec.paint, &sprites([Some(&views)]));
    Ok((paint, views))
}

pub(super) fn resolve_hat<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a HatSpec>,
    _: &PieceSpecs,
) -> Result<(Dyes, HatArt), Reported> {
    let spec = entry.value;
    let views = resolve_views(resolver, entry.with(&spec.art), None, &spec.y)?;
    let paint = resolve_paint(resolver, &spec.paint, &sprites([Some(&views)]));
    let brim = length(&mut resolver.reporter, &spec.brim, "brim", entry.span, 0)?;
    Ok((paint, HatArt { views, brim }))
}

pub(super) fn resolve_outfit<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a OutfitSpec>,
    _: &PieceSpecs,
) -> Result<(Dyes, OutfitArt), Reported> {
    let spec = entry.value;
    let trunk = resolve_views(resolver, entry.with(&spec.art), None, &spec.y)?;
    let over = resolve_further(resolver, &spec.over, &spec.art)?;
    let legs = resolve_further(resolver, &spec.legs, &spec.art)?;
    let sprites = sprites([Some(&trunk), over.as_ref(), legs.as_ref()]);
    let paint = resolve_paint(resolver, &spec.paint, &sprites);
    let reporter = &mut resolver.reporter;
    let sleeves = resolver.colors.optional_ramp(&spec.sleeves, reporter);
    let art = OutfitArt {
        trunk,
        over,
        legs,
        sleeves,
    };
    Ok((paint, art))
}

pub(super) fn resolve_body<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a BodySpec>,
    _: &PieceSpecs,
) -> Result<(Dyes, BodyArt), Reported> {
    let spec = entry.value;
    let head = resolve_views(resolver, entry.with(&spec.art), None, &spec.y)?;
    let arms = resolve_further(resolver, &spec.arms, &spec.art)?;
    let legs = resolve_further(resolver, &spec.legs, &spec.art)?;
    let sprites = sprites([Some(&head), arms.as_ref(), legs.as_ref()]);
    let paint = resolve_paint(resolver, &spec.paint, &sprites);

    let reporter = &mut resolver.reporter;
    let size = frame_size(reporter, &spec.size)?;
    let outline = resolver.colors.optional_ramp(&spec.outline, reporter);
    let outline_width = length(
        reporter,
        &spec.outline_width,
        "outline_width",
        entry.span,
        1,
    )?;
    let art = BodyArt {
        head,
        arms,
        legs,
        size,
        bob: length(reporter, &spec.bob, "bob", entry.span, 1)?,
        omit: omitted_rows(reporter, &spec.omit, size)?,
        outline,
        outline_width: outline_width.max(1),
    };
    Ok((paint, art))
}

fn sprites<const N: usize>(pictures: [Option<&Views>; N]) -> Vec<&Sprite> {
    let pictures = pictures.into_iter().flatten();
    pictures
        .flat_map(|views| views.poses.as_flattened())
        .collect()
}

/// A length within a frame, at the kit's tile size. `piece` is where the part is defined.
fn length(
    reporter: &mut Reporter,
    field: &Field<i32>,
    key: &str,
    piece: Span,
    default: i32,
) -> Result<i32, Reported> {
    let most = MAX_FRAME_TILES * reporter.chain.tile_of(piece.file);
    let pixels = reporter.within(field, key, [0, most], default)?;
    Ok(reporter.chain.scale_length(pixels, piece))
}

fn frame_size(reporter: &mut Reporter, key: &Field<Size>) -> Result<Size, Reported> {
    let chain = reporter.chain;
    let Some(size) = key.spanned() else {
        return Ok(Size::new(1, 2) * chain.tile());
    };
    let sides = [size.value.x, size.value.y];
    let most = MAX_FRAME_TILES * chain.tile_of(size.span.file);
    if !sides.iter().all(|side| (1..=most).contains(side)) {
        let message = format!("each side of `size` must be from 1 to {most}");
        return Err(reporter.bad_spec(size.span, message));
    }
    let [width, height] = sides.map(|side| chain.scale_length(side, size.span).max(1));
    Ok(Size::new(width, height))
}

/// At the kit's tile size, a row that is written may be several rows, or none.
fn omitted_rows(
    reporter: &mut Reporter,
    key: &Field<Vec<i32>>,
    frame: Size,
) -> Result<Vec<i32>, Reported> {
    let Some(written) = key.spanned() else {
        return Ok(Vec::new());
    };
    let chain = reporter.chain;
    let mut rows = Vec::new();
    for &row in &written.value {
        let [top, bottom] = [row, row + 1].map(|y| chain.scale_length(y, written.span));
        if row < 0 || bottom > frame.y {
            let message = format!("a frame has no row {row}");
            return Err(reporter.bad_spec(written.span, message));
        }
        rows.extend(top..bottom);
    }
    rows.sort_unstable();
    rows.dedup();
    Ok(rows)
}

fn resolve_further<'a>(
    resolver: &mut KitResolver<'a>,
    key: &'a Field<ViewsSpec>,
    piece: &'a ArtKeys,
) -> Result<Option<Views>, Reported> {
    let Some(spec) = key.spanned() else {
        return Ok(None);
    };
    let keys = spec.with(&spec.value.art);
    resolve_views(resolver, keys, Some(piece), &spec.value.y).map(Some)
}

/// `piece` is the part that this is a further picture of, if it is one.
fn resolve_views<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
    piece: Option<&'a ArtKeys>,
    y: &Field<i32>,
) -> Result<Views, Reported> {
    let (animation, own_tile) = pictures::as_drawn(resolver, keys, piece, Usage::Looping)?;
    let tile = resolver.chain.tile();
    let reporter = &mut resolver.reporter;
    warn_of_texture_pixels(&animation.frames, keys.span, reporter);
    let (count, size) = (animation.frames.len(), animation.first_frame().size());
    if count > 1 {
        let why = "every part walks at one pace";
        reporter.no_effect("ms", keys.value.ms.span(), why);
    }
    if count != 1 && count != POSES {
        let message = format!(
            "a part has one frame, or {POSES} for standing and the two steps, and this has {count}"
        );
        return Err(reporter.bad_spec(keys.span, message));
    }
    if size.x % VIEWS as i32 != 0 {
        let message = format!(
            "a part has {VIEWS} views side by side, which a frame {} pixels wide cannot be",
            size.x
        );
        return Err(reporter.bad_spec(keys.span, message));
    }
    let y = reporter.within(y, "y", [0, MAX_FRAME_TILES * own_tile], 0)?;

    // Each view is scaled from the top of the frame, so that parts still meet at any tile size.
    let width = size.x / VIEWS as i32;
    let scaled = Size::new(size.x * tile / own_tile, (y + size.y) * tile / own_tile);
    resolver.budget.spend(scaled, count, keys.span, reporter)?;
    let view = |frame: &Sprite, view: usize| {
        let rect = Rect::new(view as i32 * width, -y, width, y + size.y);
        frame.crop(rect).scaled(own_tile, tile)
    };
    let frames = animation.frames.iter();
    let poses = frames.map(|frame| std::array::from_fn(|index| view(frame, index)));
    Ok(without_clear_top(poses.collect()))
}

fn without_clear_top(mut poses: Vec<[Sprite; VIEWS]>) -> Views {
    let sprites = poses.as_flattened_mut();
    let tops = sprites
        .iter()
        .filter_map(|sprite| sprite.find(|pixel| !pixel.is_clear()).next());
    let y = tops.map(|top| top.y).min().unwrap_or(0);
    for sprite in sprites {
        *sprite = sprite.crop(Rect::at(Point::new(0, y), sprite.size().by(0, -y)));
    }
    Views { poses, y }
}
