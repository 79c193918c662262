//! Resolving doors, trims (decorations such as chimneys) and stamps (whole buildings in one
//! picture), and the nine-slice `slice` of a wall or a roof.

use runtime::{Point, Rect, Size};
use source::{Reported, Span, Spanned};

use crate::art::building::{DoorArt, Tint, TrimArt};
use crate::catalog::building::{Door, Stamp, Trim};
use crate::load::checks::building_keys::check_trim_keys;
use crate::load::checks::pixels::{warn_of_texture_pixels, warn_of_unused_paint};
use crate::load::checks::sheets::check_visible;
use crate::load::checks::size::check_size;
use crate::load::pictures;
use crate::load::pictures::request::{Scale, Usage};
use crate::load::pieces::snow::resolve_depth;
use crate::load::pieces::solid::resolve_solid;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::Animation;
use crate::pixels::slice::NineSlice;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::spec::building::{DoorSpec, StampSpec, TrimSpec};

/// Closed, half open and open.
const DOOR_FRAMES: usize = 3;

/// The fewest and the most bays that a door may span.
const DOOR_BAYS: [i32; 2] = [1, 4];

/// The fewest and the most bays that a trim may span.
const TRIM_BAYS: [i32; 2] = [1, 32];

/// How far a trim's shadow falls unless it has a `drop`.
const DEFAULT_DROP: Point = Point::new(1, 1);

/// A `slice` at the kit's tile size, if it leaves each picture a middle to repeat.
pub(super) fn resolve_slice(
    written: &Spanned<[i32; 4]>,
    sprites: &[&Sprite],
    reporter: &mut Reporter,
) -> Result<NineSlice, Reported> {
    let scale = |pixels: i32| reporter.chain.scale_length(pixels, written.span);
    let [left, top, right, bottom] = written.value.map(scale);
    let slice = NineSlice {
        left,
        top,
        right,
        bottom,
    };
    if sprites.iter().all(|sprite| slice.fits(sprite.size())) {
        return Ok(slice);
    }
    let message = "`slice` is the pixels kept on the [left, top, right, bottom], and must leave a middle to repeat";
    Err(reporter.bad_spec(written.span, message))
}

/// A door's picture may be less than two tiles tall. It may have fewer than three frames, or all
/// three side by side in one picture.
pub(super) fn resolve_door<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a DoorSpec>,
) -> Result<(Door, DoorArt), Reported> {
    let keys = entry.with(&entry.value.art);
    let animation = pictures::animation(resolver, keys, Usage::Door, Scale::Kit)?;
    let reporter = &mut resolver.reporter;
    let tile = resolver.chain.tile();
    let bays = reporter.within(&entry.value.bays, "bays", DOOR_BAYS, 1)?;
    let width = bays * tile;
    let first = animation.first_frame();
    let height = first.height().min(2 * tile);
    // A low door stands at the foot of its two tiles.
    let frame = Rect::new(0, height - 2 * tile, width, 2 * tile);

    let frames = if animation.frames.len() == 1 && first.width() > width {
        let size = Size::new(DOOR_FRAMES as i32 * width, height);
        check_size(
            first,
            size,
            "a door's three frames side by side",
            keys,
            reporter,
        )?;
        (0..DOOR_FRAMES as i32)
            .map(|index| first.crop(frame.moved(Point::new(index * width, 0))))
            .collect()
    } else {
        check_size(
            first,
            Size::new(width, height),
            "a door's frame",
            keys,
            reporter,
        )?;
        let count = animation.frames.len();
        let shown: [usize; DOOR_FRAMES] = [0, count / 2, count - 1];
        shown
            .map(|index| animation.frames[index].crop(frame))
            .into()
    };
    // The half-open frame's duration is used for all, since only that frame shows just while the
    // door swings.
    let frame_ms = animation.durations[animation.frames.len() / 2];
    check_door_frames(&animation, frame_ms, entry.span, reporter);
    let art = DoorArt {
        frames,
        frame_ms,
        accent: resolver.colors.optional_ramp(&entry.value.accent, reporter),
    };
    Ok((Door { bays }, art))
}

fn check_door_frames(animation: &Animation, frame_ms: u32, door: Span, reporter: &mut Reporter) {
    let count = animation.frames.len();
    if count > DOOR_FRAMES {
        let message = format!(
            "a door shows {DOOR_FRAMES} frames, and this has {count}; choose them with `frame`"
        );
        reporter.warn(door, message);
    }
    if animation.durations.iter().any(|ms| *ms != frame_ms) {
        let message = format!(
            "a door has one pace, so each of its frames lasts {frame_ms} ms; choose with one `ms`"
        );
        reporter.warn(door, message);
    }
    warn_of_texture_pixels(&animation.frames, door, reporter);
}

pub(super) fn resolve_trim<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a TrimSpec>,
) -> Result<(Trim, TrimArt), Reported> {
    let spec = entry.value;
    let reporter = &mut resolver.reporter;
    let tint = match spec.tint.get() {
        Some(&source) => Some(Tint {
            paint: resolver
                .colors
                .required_ramp(&spec.paint, "paint", entry.span, reporter)?,
            source,
        }),
        None => None,
    };
    let place = reporter.required(&spec.place, "place", entry.span)?.value;
    let sprite = resolve_still(resolver, entry.with(&spec.art))?;
    let on_gable = pictures::part_sprite(resolver, &spec.on_gable, &spec.art, Scale::Kit);

    let reporter = &mut resolver.reporter;
    let bays = reporter.within(&spec.bays, "bays", TRIM_BAYS, 1)?;
    check_trim_keys(spec, place, reporter);
    if let Some(tint) = tint {
        let sprites = std::iter::once(&sprite).chain(&on_gable);
        warn_of_unused_paint(sprites, &spec.paint, tint.paint, reporter);
    }
    let scale = |pixels: i32| resolver.chain.scale_length(pixels, entry.span);
    let drop = spec.drop.unwrap_or(DEFAULT_DROP);
    let art = TrimArt {
        sprite,
        on_gable,
        y: scale(spec.y.unwrap_or(0)),
        shadow_offset: Point::new(scale(drop.x.max(0)), scale(drop.y.max(0))),
        tint,
        snow_depth: resolve_depth(&spec.snow, reporter)?,
    };
    Ok((Trim { place, bays }, art))
}

pub(super) fn resolve_stamp<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a StampSpec>,
) -> Result<(Stamp, Animation), Reported> {
    let spec = entry.value;
    let keys = entry.with(&spec.art);
    let animation = pictures::animation(resolver, keys, Usage::Looping, Scale::Kit)?;
    let reporter = &mut resolver.reporter;
    let tile = resolver.chain.tile();
    let first = animation.first_frame();
    let cells = |pixels: i32| (pixels + tile - 1) / tile;
    let size = Size::new(cells(first.width()), cells(first.height()));
    check_size(
        first,
        size * tile,
        "the nearest size in whole tiles",
        keys,
        reporter,
    )?;

    if let Some(door) = spec.door.spanned()
        && let Some(bay) = door.value
        && !(0..size.x).contains(&bay)
    {
        let message = format!("this stamp has bays 0 to {}", size.x - 1);
        return Err(reporter.bad_spec(door.span, message));
    }
    warn_of_texture_pixels(&animation.frames, entry.span, reporter);
    let variants = std::slice::from_ref(&animation);
    let why = "this building blocks the way";
    check_visible(variants, SheetLayout::Plain, entry.span, why, reporter);
    let door = spec.door.unwrap_or(Some(size.x / 2));
    let solid = resolve_solid(&spec.solid, reporter)?;
    if let Some(solid) = &solid
        && (solid.value.size().x != size.x || solid.value.size().y > size.y)
    {
        let message = format!(
            "this stamp is {} by {} cells, so `solid` needs rows of {0}, and at most {1} of them",
            size.x, size.y
        );
        return Err(reporter.bad_spec(solid.span, message));
    }
    let solid = solid.map(|solid| solid.value);
    let stamp = Stamp {
        size,
        door,
        solid,
        snow_depth: resolve_depth(&spec.snow, reporter)?,
    };
    Ok((stamp, animation))
}
