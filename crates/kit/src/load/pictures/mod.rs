//! Turning picture keys into sprites. Those are the keys that any piece has for its art, such as
//! `image`, `rect` and `frames`.
//!
//! A picture comes from `pixels` or from an `image`. It is split into frames and timed, then
//! recoloured, and last scaled to the kit's tile size.

mod cutting;
pub(crate) mod frames;
mod image;
mod letters;
mod recolor;
pub(crate) mod request;

use reader::Field;
use runtime::Size;
use source::{Code, FileId, Reported, Spanned, limit};

use crate::load::checks::pixels::warn_of_lost_frames;
use crate::load::pictures::request::{Request, Scale, Usage};
use crate::load::resolver::KitResolver;
use crate::load::resolver::fallbacks::Fallbacks;
use crate::pixels::animation::Animation;
use crate::pixels::sprite::Sprite;
use crate::spec::picture::ArtKeys;

/// Every variant of a piece's picture, at the kit's tile size.
pub(crate) fn variants<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
    usage: Usage,
) -> Result<Vec<Animation>, Reported> {
    let first = Request {
        keys: resolver.fallbacks(keys.value, &Fallbacks::default())?,
        span: keys.span,
        usage,
    };
    make_variants(resolver, &first)
}

/// Every variant of a secondary picture of a piece, such as a chest's `open` picture. Empty if that
/// picture is unset or has an error.
pub(crate) fn part_variants<'a>(
    resolver: &mut KitResolver<'a>,
    part: Option<Spanned<&'a ArtKeys>>,
    piece: &'a ArtKeys,
) -> Vec<Animation> {
    let Some(part) = part else {
        return Vec::new();
    };
    let Ok(keys) = part_fallbacks(resolver, part.value, piece) else {
        return Vec::new();
    };
    let first = Request {
        keys,
        span: part.span,
        usage: Usage::Looping,
    };
    make_variants(resolver, &first).unwrap_or_default()
}

fn make_variants<'a>(
    resolver: &mut KitResolver<'a>,
    first: &Request<'a>,
) -> Result<Vec<Animation>, Reported> {
    let mut variants = vec![make(resolver, first, Scale::Kit)?];
    let Some(others) = resolver
        .used
        .read(first.keys.get_for_picture(|keys| &keys.variants))
    else {
        return Ok(variants);
    };
    for variant in others.value.iter().filter_map(Field::spanned) {
        let request = Request {
            keys: resolver.fallbacks(&variant.value, &first.keys)?,
            span: variant.span,
            usage: first.usage,
        };
        variants.push(make(resolver, &request, Scale::Kit)?);
    }
    Ok(variants)
}

/// The picture of a piece that has no variants.
pub(crate) fn animation<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
    usage: Usage,
    scale: Scale,
) -> Result<Animation, Reported> {
    let request = Request {
        keys: resolver.fallbacks(keys.value, &Fallbacks::default())?,
        span: keys.span,
        usage,
    };
    make(resolver, &request, scale)
}

/// The picture of a piece that neither varies nor moves.
pub(crate) fn sprite<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
    scale: Scale,
) -> Result<Sprite, Reported> {
    let mut animation = animation(resolver, keys, Usage::Still, scale)?;
    Ok(animation.frames.swap_remove(0))
}

/// A secondary picture of a piece, such as a wall's corner. It inherits the keys that it omits from
/// `piece`.
///
/// A picture with an error is reported and counts as unset, so that the rest of the piece is still
/// checked.
pub(crate) fn part_animation<'a>(
    resolver: &mut KitResolver<'a>,
    part: &'a Field<ArtKeys>,
    piece: &'a ArtKeys,
    usage: Usage,
    scale: Scale,
) -> Option<Animation> {
    let part = part.spanned()?;
    let request = Request {
        keys: part_fallbacks(resolver, &part.value, piece).ok()?,
        span: part.span,
        usage,
    };
    make(resolver, &request, scale).ok()
}

/// [`part_animation`] for a part that cannot move.
pub(crate) fn part_sprite<'a>(
    resolver: &mut KitResolver<'a>,
    part: &'a Field<ArtKeys>,
    piece: &'a ArtKeys,
    scale: Scale,
) -> Option<Sprite> {
    let mut animation = part_animation(resolver, part, piece, Usage::Still, scale)?;
    Some(animation.frames.swap_remove(0))
}

/// A picture that is cut up before it is scaled, with the tile size that it was drawn for. If it is a secondary
/// picture of a `piece`, it inherits from that.
pub(crate) fn as_drawn<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
    piece: Option<&'a ArtKeys>,
    usage: Usage,
) -> Result<(Animation, i32), Reported> {
    let request = Request {
        keys: match piece {
            Some(piece) => part_fallbacks(resolver, keys.value, piece)?,
            None => resolver.fallbacks(keys.value, &Fallbacks::default())?,
        },
        span: keys.span,
        usage,
    };
    let animation = make(resolver, &request, Scale::Unscaled)?;
    let mut tables = request.keys.tables();
    let picture = tables.find_map(|keys| keys.pixels.span().or(keys.image.span()));
    let tile = resolver.chain.tile_of(picture.ok_or(Reported)?.file);
    Ok((animation, tile))
}

/// The tables that a secondary picture, `part`, takes its keys from. The keys that `piece` borrows
/// with `from` describe the borrowed picture, so `part` inherits them only if it has no other
/// picture.
fn part_fallbacks<'a>(
    resolver: &mut KitResolver<'a>,
    part: &'a ArtKeys,
    piece: &'a ArtKeys,
) -> Result<Fallbacks<'a>, Reported> {
    let unborrowed = resolver.fallbacks(part, &Fallbacks::new(piece, []))?;
    if unborrowed.tables().any(ArtKeys::has_picture) {
        return Ok(unborrowed);
    }
    let with_borrowed = resolver.fallbacks(piece, &Fallbacks::default())?;
    resolver.fallbacks(part, &with_borrowed)
}

fn make(
    resolver: &mut KitResolver,
    request: &Request,
    scale: Scale,
) -> Result<Animation, Reported> {
    let (animation, file) = read_frames(resolver, request)?;
    let from_tile = resolver.chain.tile_of(file);
    let to_tile = match scale {
        Scale::Kit => resolver.chain.tile(),
        Scale::Unscaled => from_tile,
    };

    let size = animation.first_frame().size();
    let scaled = Size::new(size.x * to_tile / from_tile, size.y * to_tile / from_tile);
    let reporter = &mut resolver.reporter;
    if scaled.x.max(scaled.y) > limit::PICTURE_SIDE {
        let message = format!(
            "at the kit's tile size this passes {} pixels a side",
            limit::PICTURE_SIDE
        );
        return Err(reporter.error(Code::Limit, request.span, message));
    }
    if to_tile != from_tile {
        let count = animation.frames.len();
        resolver
            .budget
            .spend(scaled, count, request.span, reporter)?;
    }
    if request.usage == Usage::Still {
        warn_of_lost_frames(&animation, request.span, reporter);
    }

    let mut frames = Vec::with_capacity(animation.frames.len());
    for frame in animation.frames {
        let frame = recolor::recolored(resolver, frame, &request.keys);
        frames.push(frame.scaled(from_tile, to_tile));
    }
    Ok(Animation {
        frames,
        durations: animation.durations,
    })
}

/// The frames as they were drawn, and the spec file that gives the picture.
fn read_frames(
    resolver: &mut KitResolver,
    request: &Request,
) -> Result<(Animation, FileId), Reported> {
    let Some(owner) = request.keys.tables().find(|keys| keys.has_picture()) else {
        let message = "this needs a picture: `image`, `pixels` with a `key`, or `from`";
        return Err(resolver.reporter.bad_spec(request.span, message));
    };
    let pixels = resolver.used.read(owner.pixels.spanned());
    let image = resolver.used.read(owner.image.spanned());
    match (pixels, image) {
        (Some(pixels), None) => {
            let strip = letters::sprite_from_letters(resolver, &pixels.value, &request.keys)?;
            let animation = frames::from_strip(resolver, strip, None, request)?;
            Ok((animation, pixels.span.file))
        }
        (None, Some(image)) => {
            let animation = frames::from_file(resolver, image, request)?;
            Ok((animation, image.span.file))
        }
        (Some(_), Some(image)) => {
            let message = "give `image` or `pixels`, not both";
            Err(resolver.reporter.bad_spec(image.span, message))
        }
        // The key is there, but the reader has refused its value.
        (None, None) => Err(Reported),
    }
}
