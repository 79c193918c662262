//! Resolving the sheet of a terrain that has a `layout`.

use std::collections::BTreeSet;

use source::{Reported, Spanned};

use crate::art::terrain::BorderSheet;
use crate::load::checks::pixels::warn_of_texture_pixels;
use crate::load::checks::sheets::{check_order, check_visible, check_visible_except, layout_help};
use crate::load::checks::size::report_wrong_size;
use crate::load::pictures;
use crate::load::pictures::request::Usage;
use crate::load::pieces::surfaces::resolve_texture;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::{Animation, all_frames};
use crate::sheet::guess::SheetKind;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;
use crate::sheet::quarter::QuarterNeighbors;
use crate::spec::picture::ArtKeys;
use crate::spec::terrain::TerrainSpec;

/// The variants of the terrain's texture, and its sheet. `model` is the terrain that this one's
/// `like` key names, or this terrain itself if it has no such key.
pub(super) fn resolve_sheet<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a TerrainSpec>,
    mut layout: Spanned<SheetLayout>,
    model: &TerrainSpec,
) -> Result<(Vec<Animation>, BorderSheet), Reported> {
    let spec = entry.value;
    let keys = entry.with(&spec.art);
    let usage = Usage::Sheet(layout.value.size_in_tiles());
    let mut variants = pictures::variants(resolver, keys, usage)?;
    // RPG Maker's two kinds of block are told apart by their height.
    let wall_height = SheetLayout::RpgmakerWall.size_in_tiles().y * resolver.chain.tile();
    if layout.value == SheetLayout::Rpgmaker && variants[0].first_frame().height() == wall_height {
        layout.value = SheetLayout::RpgmakerWall;
    }
    keep_whole_sheets(resolver, &mut variants, layout.value, keys)?;

    let texture = match spec.texture.spanned() {
        Some(texture) => resolve_texture(resolver, texture.with(&texture.value))?,
        None if layout.value == SheetLayout::Skirt => {
            let message = "a skirt is a mask, and needs a `texture`";
            return Err(resolver.reporter.bad_spec(entry.span, message));
        }
        None => {
            warn_of_texture_pixels(all_frames(&variants), entry.span, &mut resolver.reporter);
            enclosed_cells(&variants, layout.value)
        }
    };
    let is_mask = !spec.texture.is_unset();
    let sheet = BorderSheet {
        layout: layout.value,
        is_mask,
        has_gaps: !is_mask
            && layout.value.stays_in_own_cells()
            && has_gaps(&variants, layout.value),
        variants,
    };

    let reporter = &mut resolver.reporter;
    let palette = &resolver.colors.palette;
    let backing = Some(texture[0].first_frame());
    check_order(
        &sheet.variants,
        layout,
        backing,
        entry.span,
        palette,
        reporter,
    );
    if !model.is_walkable() {
        check_obstacle_is_visible(entry, &sheet, &texture, reporter);
    }
    Ok((texture, sheet))
}

/// Fails if the first variant has the wrong size for the layout, and drops any later variant of the
/// wrong size.
fn keep_whole_sheets(
    resolver: &mut KitResolver,
    variants: &mut Vec<Animation>,
    layout: SheetLayout,
    keys: Spanned<&ArtKeys>,
) -> Result<(), Reported> {
    let reporter = &mut resolver.reporter;
    let tile = resolver.chain.tile();
    let size = layout.size_in_tiles() * tile;
    let first = variants[0].first_frame();
    if first.size() != size {
        let diagnostic = report_wrong_size(first, size, "a sheet of this layout", keys, reporter);
        diagnostic.help = layout_help(first, SheetKind::Terrain, tile, &resolver.colors.palette);
        return Err(diagnostic.reported());
    }
    let count = variants.len();
    variants.retain(|sheet| sheet.first_frame().size() == size);
    if variants.len() < count {
        let message =
            "with a `layout`, each variant is a whole sheet; those of another size are not drawn";
        reporter.warn(keys.value.variants.span().unwrap_or(keys.span), message);
    }
    Ok(())
}

/// What each variant draws on a cell that has no border. That serves as the texture.
fn enclosed_cells(variants: &[Animation], layout: SheetLayout) -> Vec<Animation> {
    variants
        .iter()
        .map(|sheet| sheet.map(|frame| layout.draw_cell(frame, Neighborhood::ENCLOSED)))
        .collect()
}

/// Whether any tile that is ever drawn has a pixel that is not opaque.
fn has_gaps(variants: &[Animation], layout: SheetLayout) -> bool {
    for tile in layout.tile_numbers() {
        for frame in all_frames(variants) {
            let mut points = layout.tile_rect(tile, frame.size()).cells();
            if points.any(|point| !frame[point].is_opaque()) {
                return true;
            }
        }
    }
    false
}

fn check_obstacle_is_visible(
    entry: Spanned<&TerrainSpec>,
    sheet: &BorderSheet,
    texture: &[Animation],
    reporter: &mut Reporter,
) {
    let why = "this terrain blocks the way";
    let layout = sheet.layout;
    let mut exempt = BTreeSet::new();
    if let Some(span) = entry.value.texture.span() {
        check_visible(texture, SheetLayout::Plain, span, why, reporter);
        // The texture stands in for the tiles of an enclosed cell.
        exempt = QuarterNeighbors::of_cell(Neighborhood::ENCLOSED)
            .into_iter()
            .filter_map(|neighbors| layout.tile_number(neighbors))
            .collect();
    }
    // A `skirt` sheet draws only on neighbouring cells, so its tiles may be clear.
    if layout != SheetLayout::Skirt {
        check_visible_except(&sheet.variants, layout, &exempt, entry.span, why, reporter);
    }
}
