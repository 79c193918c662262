//! Resolving an artist's own walking sheet, in whatever order its frames are.

use reader::Field;
use runtime::Side::{self, East, North, South, West};
use runtime::{Point, Rect, Size};
use source::{Code, Reported, Span, Spanned, limit};

use crate::art::walking_sheet::{WALK_MS, WalkingSheet};
use crate::catalog::look::Dyes;
use crate::load::checks::pixels::warn_of_texture_pixels;
use crate::load::pictures::{self, frames::frame_index, request::Usage};
use crate::load::pieces::people::paint::resolve_paint;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::person::WALK;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::sprite::Sprite;
use crate::spec::people::{LookSpec, WalkingLayout, WalkingSheetSpec};

/// The most frames of a side, and of a walk.
const MAX_COLUMNS: i32 = 128;

/// The frames of each side, as they were drawn.
struct Drawn {
    /// By [`Side`]. Empty for a side that was not drawn.
    rows: [Vec<Sprite>; 4],
    /// The tile size that they were drawn for.
    tile: i32,
    /// What the layout or the file says of `stand`, `walk` and `ms`.
    stand: usize,
    walk: Vec<usize>,
    ms: u32,
}

pub(super) fn resolve_sheet<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a LookSpec>,
    _: &PieceSpecs,
) -> Result<(Dyes, Option<WalkingSheet>), Reported> {
    let entry = match &entry.value.sheet {
        Field::Unset => return Ok((Dyes::default(), None)),
        Field::Bad => return Err(Reported),
        Field::Set(sheet) => sheet.with(&sheet.value),
    };
    let spec = entry.value;
    let sides = [&spec.north, &spec.east, &spec.south, &spec.west];
    let drawn = if sides.iter().all(|side| side.is_unset()) {
        cut_sheet(resolver, entry)?
    } else {
        read_sides(resolver, entry)?
    };
    let rows = scaled_rows(resolver, &drawn, entry.span)?;
    let frames: Vec<&Sprite> = rows.iter().flatten().collect();
    let paint = resolve_paint(resolver, &spec.paint, &frames);
    let tile = resolver.chain.tile();
    let reporter = &mut resolver.reporter;
    warn_of_texture_pixels(frames, entry.span, reporter);

    let columns = rows[0].len();
    let stand = match spec.stand.spanned() {
        Some(stand) => frame_index(stand.value, columns, stand.span, reporter)?,
        None => drawn.stand,
    };
    let walk = match spec.walk.spanned() {
        Some(walk) => resolve_walk(walk, columns, reporter)?,
        None => drawn.walk,
    };
    let feet = if spec.feet.is_unset() {
        usual_feet(&rows, stand, tile)
    } else {
        let height = rows[0][0].height() * drawn.tile / tile;
        let most = height + drawn.tile;
        reporter.within(&spec.feet, "feet", [1, most], height)? * tile / drawn.tile
    };
    let sheet = WalkingSheet {
        feet,
        rows,
        stand,
        walk,
        ms: drawn.ms,
        needs_shadow: spec.shadow.unwrap_or(true),
    };
    Ok((paint, Some(sheet)))
}

/// A layout's rows, its number of columns, the column for standing, and those of its walk.
fn order_of(layout: WalkingLayout) -> ([Side; 4], i32, usize, &'static [usize]) {
    match layout {
        WalkingLayout::Walker => (Side::ALL, 3, 0, &WALK),
        WalkingLayout::Rpgmaker => ([South, West, East, North], 3, 1, &[0, 1, 2, 1]),
        WalkingLayout::RpgmakerXp => ([South, West, East, North], 4, 0, &[1, 2, 3, 0]),
        WalkingLayout::Rpgmaker2000 => (Side::ALL, 3, 1, &[0, 1, 2, 1]),
        WalkingLayout::Lpc => ([North, West, South, East], 9, 0, &[1, 2, 3, 4, 5, 6, 7, 8]),
    }
}

/// Cuts the frames from one picture.
fn cut_sheet<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WalkingSheetSpec>,
) -> Result<Drawn, Reported> {
    let spec = entry.value;
    let (animation, tile) =
        pictures::as_drawn(resolver, entry.with(&spec.art), None, Usage::Still)?;
    let picture = animation.first_frame();
    let ms = resolve_pace(resolver, spec)?;
    let reporter = &mut resolver.reporter;
    if spec.layout.is_bad() || spec.rows.is_bad() || spec.transposed.is_bad() {
        return Err(Reported);
    }
    let (usual_sides, usual_columns, mut stand, usual_walk) =
        order_of(spec.layout.unwrap_or(WalkingLayout::Walker));
    let sides = match spec.rows.spanned() {
        Some(sides) => checked_sides(sides, reporter)?,
        None => &usual_sides,
    };
    let columns = reporter.within(&spec.columns, "columns", [1, MAX_COLUMNS], usual_columns)?;
    let mut walk = usual_walk.to_vec();
    if columns != usual_columns {
        stand = 0;
        walk = (0..columns as usize).collect();
    }

    let is_transposed = spec.transposed.unwrap_or(false);
    let place = |column: i32, row: i32| {
        if is_transposed {
            Point::new(row, column)
        } else {
            Point::new(column, row)
        }
    };
    let (size, counts) = (picture.size(), place(columns, sides.len() as i32));
    if size.x % counts.x != 0 || size.y % counts.y != 0 {
        let message = format!(
            "a picture of {} by {} pixels cannot be {} by {} frames",
            size.x, size.y, counts.x, counts.y
        );
        return Err(reporter
            .diagnostics
            .error(Code::BadSpec, entry.span, message)
            .help("give its `layout`, or its `rows` and `columns`; `rect` takes one person of several")
            .reported());
    }
    let frame = Size::new(size.x / counts.x, size.y / counts.y);
    let mut rows: [Vec<Sprite>; 4] = Default::default();
    for (row, side) in (0..).zip(sides) {
        for column in 0..columns {
            let at = place(column, row);
            let corner = Point::new(at.x * frame.x, at.y * frame.y);
            rows[*side as usize].push(picture.crop(Rect::at(corner, frame)));
        }
    }
    Ok(Drawn {
        rows,
        tile,
        stand,
        walk,
        ms,
    })
}

/// Takes each side's frames from its own picture keys.
fn read_sides<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WalkingSheetSpec>,
) -> Result<Drawn, Reported> {
    let spec = entry.value;
    resolver.used.watch(&spec.art);
    let unread = [
        ("layout", spec.layout.span()),
        ("rows", spec.rows.span()),
        ("columns", spec.columns.span()),
        ("transposed", spec.transposed.span()),
    ];
    let why = "each side has a picture of its own";
    resolver.reporter.no_effect_all(&unread, why);

    let mut rows: [Vec<Sprite>; 4] = Default::default();
    let mut first = None;
    for (row, keys) in rows
        .iter_mut()
        .zip([&spec.north, &spec.east, &spec.south, &spec.west])
    {
        let Some(keys) = keys.spanned() else {
            continue;
        };
        let keys = keys.with(&keys.value);
        let (animation, tile) = pictures::as_drawn(resolver, keys, Some(&spec.art), Usage::Walk)?;
        let form = (animation.frames.len(), animation.first_frame().size(), tile);
        let ms = animation.durations.first().copied();
        let (first_form, first_ms) = *first.get_or_insert((form, ms));
        if form != first_form {
            let message = "every side must have as many frames as the others, of the same size";
            return Err(resolver.reporter.bad_spec(keys.span, message));
        }
        if animation.durations.iter().any(|ms| Some(*ms) != first_ms) {
            let message = "a walk has one pace, so these frames all last as long as the first";
            resolver.reporter.warn(keys.span, message);
        }
        *row = animation.frames;
    }
    let ((columns, _, tile), ms) = first.ok_or(Reported)?;
    Ok(Drawn {
        rows,
        tile,
        stand: 0,
        walk: (0..columns).collect(),
        ms: ms.unwrap_or(WALK_MS),
    })
}

fn resolve_pace(resolver: &mut KitResolver, spec: &WalkingSheetSpec) -> Result<u32, Reported> {
    let Some(ms) = resolver.used.read(spec.art.ms.spanned()) else {
        return Ok(WALK_MS);
    };
    match ms.value.as_slice() {
        &[pace] if pace >= 1 => Ok(pace as u32),
        _ => {
            let message = "a walk has one pace: `ms` must be one number, of 1 or more";
            Err(resolver.reporter.bad_spec(ms.span, message))
        }
    }
}

fn checked_sides<'s>(
    sides: &'s Spanned<Vec<Side>>,
    reporter: &mut Reporter,
) -> Result<&'s [Side], Reported> {
    let listed = &sides.value;
    let distinct = Side::ALL
        .iter()
        .filter(|side| listed.contains(side))
        .count();
    if listed.is_empty() || distinct < listed.len() {
        let message = "`rows` lists from one to four sides, each once";
        return Err(reporter.bad_spec(sides.span, message));
    }
    Ok(listed)
}

/// All four sides, at the kit's tile size. A missing west or east is the other mirrored. Any other missing side
/// is the south, or else the first that there is.
fn scaled_rows(
    resolver: &mut KitResolver,
    drawn: &Drawn,
    span: Span,
) -> Result<[Vec<Sprite>; 4], Reported> {
    let tile = resolver.chain.tile();
    let row_of = |side: Side| Some(&drawn.rows[side as usize]).filter(|row| !row.is_empty());
    let mut fallbacks = [South, East, West, North].into_iter();
    let fallback = fallbacks.find_map(row_of).expect("some side is drawn");
    let frame = fallback[0].size();
    let whole = Size::new(
        frame.x * tile / drawn.tile * fallback.len() as i32,
        frame.y * tile / drawn.tile * 4,
    );
    let reporter = &mut resolver.reporter;
    if whole.x.max(whole.y) > limit::PICTURE_SIDE {
        let message = format!("this sheet passes {} pixels a side", limit::PICTURE_SIDE);
        return Err(reporter.error(Code::Limit, span, message));
    }
    resolver.budget.spend(whole, 1, span, reporter)?;
    Ok(Side::ALL.map(|side| {
        let frames = match (row_of(side), side, row_of(side.opposite())) {
            (Some(own), _, _) => own.clone(),
            (None, East | West, Some(other)) => other.iter().map(Sprite::mirrored).collect(),
            _ => fallback.clone(),
        };
        let scaled = |frame: Sprite| frame.scaled(drawn.tile, tile);
        frames.into_iter().map(scaled).collect()
    }))
}

fn resolve_walk(
    walk: &Spanned<Vec<i32>>,
    columns: usize,
    reporter: &mut Reporter,
) -> Result<Vec<usize>, Reported> {
    if !(1..=MAX_COLUMNS as usize).contains(&walk.value.len()) {
        let message = format!("`walk` lists from 1 to {MAX_COLUMNS} frames");
        return Err(reporter.bad_spec(walk.span, message));
    }
    let numbers = walk.value.iter();
    numbers
        .map(|number| frame_index(*number, columns, walk.span, reporter))
        .collect()
}

/// Just under the lowest pixel of the standing frames, which leaves a shadow room to show.
fn usual_feet(rows: &[Vec<Sprite>; 4], stand: usize, tile: i32) -> i32 {
    let height = rows[0][stand].height();
    let pixels = rows
        .iter()
        .flat_map(|row| row[stand].find(|pixel| pixel.is_opaque()));
    let lowest = pixels.map(|point| point.y).max().unwrap_or(height);
    (lowest + 1 + (tile / PATTERN_TILE).max(1)).min(height)
}
