//! What is checked of a sheet of joining tiles: its order, and that nothing which blocks the way is
//! drawn with a clear tile.

use std::collections::BTreeSet;

use atlas::Rgba;
use runtime::Grid;
use source::{Code, Span, Spanned};

use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::Animation;
use crate::pixels::palette::Palette;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;
use crate::sheet::guess::{SheetKind, better_layout, layout_by_size};
use crate::sheet::layout::SheetLayout;

/// The help for a sheet of the wrong size, if some other layout has that size.
pub(crate) fn layout_help(
    sheet: &Sprite,
    kind: SheetKind,
    tile: i32,
    palette: &Palette,
) -> Option<String> {
    let layout = layout_by_size(&day_colors(sheet, None, palette), tile, kind)?;
    Some(format!("this sheet fits `layout = \"{layout}\"`"))
}

/// Warns of each variant whose tiles seem to be in another order than `layout` says. `texture` is
/// given for a terrain, and is `None` for a prop.
pub(crate) fn check_order(
    variants: &[Animation],
    layout: Spanned<SheetLayout>,
    texture: Option<&Sprite>,
    piece: Span,
    palette: &Palette,
    reporter: &mut Reporter,
) {
    if reporter.chain.is_built_in(layout.span.file) {
        return;
    }
    let kind = match texture {
        Some(_) => SheetKind::Terrain,
        None => SheetKind::Prop,
    };
    for (index, sheet) in variants.iter().enumerate() {
        let colors = day_colors(sheet.first_frame(), texture, palette);
        let Some(better) = better_layout(&colors, layout.value, reporter.chain.tile(), kind) else {
            continue;
        };
        let which = if index == 0 {
            "this sheet".to_owned()
        } else {
            format!("variant {index} of this sheet")
        };
        let message = format!(
            "{which} looks to be in the order `{better}`, not `{}`",
            layout.value
        );
        reporter
            .diagnostics
            .warning(Code::SheetOrder, layout.span, message)
            .help(format!("set `layout = \"{better}\"`"));
        reporter.misordered.insert(piece);
    }
}

/// Warns of the tiles of a sheet that are wholly clear. A plain picture is one tile. `why` says why
/// the piece should be seen.
pub(crate) fn check_visible(
    variants: &[Animation],
    layout: SheetLayout,
    piece: Span,
    why: &str,
    reporter: &mut Reporter,
) {
    check_visible_except(variants, layout, &BTreeSet::new(), piece, why, reporter);
}

/// [`check_visible`], where the tiles `exempt` may be clear.
pub(crate) fn check_visible_except(
    variants: &[Animation],
    layout: SheetLayout,
    exempt: &BTreeSet<i32>,
    piece: Span,
    why: &str,
    reporter: &mut Reporter,
) {
    // If the sheet is in the wrong order, its unused slot would be mistaken for a clear tile.
    if reporter.chain.is_built_in(piece.file) || reporter.misordered.contains(&piece) {
        return;
    }
    let mut clear = Vec::new();
    for tile in layout.tile_numbers().difference(exempt) {
        if variants
            .iter()
            .any(|sheet| is_tile_clear(sheet, layout, *tile))
        {
            clear.push(tile.to_string());
        }
    }
    if clear.is_empty() {
        return;
    }
    let subject = if layout == SheetLayout::Plain {
        "its picture is".to_owned()
    } else if let [tile] = &clear[..] {
        format!("tile {tile} of its `{layout}` sheet is")
    } else {
        format!(
            "tiles {} of its `{layout}` sheet are",
            source::listed(&clear)
        )
    };
    let message = format!("{why}, but {subject} wholly clear");
    reporter
        .diagnostics
        .warning(Code::Invisible, piece, message);
}

fn is_tile_clear(sheet: &Animation, layout: SheetLayout, tile: i32) -> bool {
    let rect = layout.tile_rect(tile, sheet.first_frame().size());
    let is_clear = |frame: &Sprite| rect.cells().all(|point| frame[point].is_clear());
    sheet.frames.iter().all(is_clear)
}

/// A sheet's colours by day, with the terrain's `texture` where the sheet asks for that.
fn day_colors(sheet: &Sprite, texture: Option<&Sprite>, palette: &Palette) -> Grid<Rgba> {
    let clear = Pixel::default();
    Grid::from_fn(sheet.size(), |point| {
        let texture = texture.map_or(clear, |texture| texture.wrapped(point));
        palette
            .pixel_color(sheet[point].over_with_texture(texture, clear))
            .day
    })
}
