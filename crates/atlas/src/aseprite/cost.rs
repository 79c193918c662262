//! Refusing a file whose layers would take too much memory or time to flatten, before that work starts. A cel
//! is what one layer holds in one frame.

use runtime::{Point, Rect};

use super::cel::CelContent;
use super::document::Document;
use super::layer::{Layer, LayerKind};
use crate::picture::MAX_PIXELS;
use crate::picture::error::BadPicture;

/// How many pixels may be blended in all. The file's size does not bound this: a cel that links to an earlier
/// one takes only a few bytes, yet is drawn in full again.
const MAX_BLENDED: u64 = 4 * MAX_PIXELS;

/// `is_shown` says which layers are to be drawn.
pub(super) fn check_cost(document: &Document, is_shown: &[bool]) -> Result<(), BadPicture> {
    if pixels_held(document, is_shown) > MAX_PIXELS {
        return Err(BadPicture::past_limit(format!(
            "the frames and cels of this file pass the limit of {MAX_PIXELS} pixels"
        )));
    }
    if pixels_blended(document, is_shown) > MAX_BLENDED {
        return Err(BadPicture::past_limit(format!(
            "the layers of all the frames of this file pass the limit of {MAX_BLENDED} pixels"
        )));
    }
    Ok(())
}

/// The most pixels that are in memory at once: every frame, a canvas for each level of nested groups, the
/// tilesets and the largest cel.
fn pixels_held(document: &Document, is_shown: &[bool]) -> u64 {
    let open_groups = composed_groups(document)
        .map(|group| group.level + 1)
        .max()
        .unwrap_or(0);
    let largest_cel = shown_cels(document, is_shown)
        .map(CelContent::area)
        .max()
        .unwrap_or(0);
    let canvases = (document.frames.len() + open_groups) as u64;
    let mut held = canvas_area(document) * canvases + largest_cel;
    for tileset in document.tilesets.values() {
        held = held.saturating_add(tileset.area());
    }
    held
}

/// The work of drawing every frame. Looking at a layer counts as one pixel.
fn pixels_blended(document: &Document, is_shown: &[bool]) -> u64 {
    let canvas = canvas_area(document);
    let groups = composed_groups(document).count() as u64;
    let each_frame = document.layers.len() as u64 + canvas * groups;
    let mut blended = each_frame.saturating_mul(document.frames.len() as u64);
    for cel in shown_cels(document, is_shown) {
        blended = blended.saturating_add(cel.area());
        if cel.tile_format.is_some() {
            // A tilemap's area counts tiles, which may cover the whole canvas.
            blended = blended.saturating_add(canvas);
        }
    }
    blended
}

fn canvas_area(document: &Document) -> u64 {
    Rect::at(Point::default(), document.header.size).area()
}

/// The groups that are drawn on a canvas of their own.
fn composed_groups<'d>(document: &'d Document) -> impl Iterator<Item = &'d Layer> {
    let layers = document.layers.iter();
    layers.filter(|layer| layer.kind == LayerKind::Group && document.header.composes_groups)
}

fn shown_cels<'d>(
    document: &'d Document,
    is_shown: &[bool],
) -> impl Iterator<Item = &'d CelContent<'d>> {
    let cels = document.frames.iter().flat_map(|frame| &frame.cels);
    cels.filter(|(layer, _)| is_shown[**layer])
        .map(|(_, cel)| &cel.content)
}
