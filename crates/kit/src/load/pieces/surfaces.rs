//! Resolving the pieces that are little more than a picture: textures, floors and windows.

use source::{Reported, Spanned};

use crate::load::checks::pixels::{warn_of_glow, warn_of_texture_pixels};
use crate::load::checks::size::check_size;
use crate::load::pictures;
use crate::load::pictures::request::{Scale, Usage};
use crate::load::resolver::KitResolver;
use crate::pixels::animation::{Animation, all_frames};
use crate::pixels::sprite::Sprite;
use crate::spec::picture::ArtKeys;

/// The main picture of a piece that neither moves nor varies.
pub(super) fn resolve_still<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
) -> Result<Sprite, Reported> {
    let sprite = pictures::sprite(resolver, keys, Scale::Kit)?;
    warn_of_texture_pixels([&sprite], keys.span, &mut resolver.reporter);
    Ok(sprite)
}

/// The variants of a picture that repeats. They are all of one size.
pub(super) fn resolve_texture<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
) -> Result<Vec<Animation>, Reported> {
    let variants = pictures::variants(resolver, keys, Usage::Looping)?;
    let reporter = &mut resolver.reporter;
    let size = variants[0].first_frame().size();
    for variant in &variants[1..] {
        check_size(
            variant.first_frame(),
            size,
            "its first variant",
            keys,
            reporter,
        )?;
    }
    warn_of_texture_pixels(all_frames(&variants), keys.span, reporter);
    Ok(variants)
}

pub(super) fn resolve_floor<'a>(
    resolver: &mut KitResolver<'a>,
    keys: Spanned<&'a ArtKeys>,
) -> Result<Vec<Animation>, Reported> {
    let variants = resolve_texture(resolver, keys)?;
    let why = "a floor does not glow";
    warn_of_glow(
        all_frames(&variants),
        keys.span,
        why,
        &mut resolver.reporter,
    );
    Ok(variants)
}
