//! The picture of the walker.

use anyhow::{Context, Result};
use kit::{FittingRole, Kit, Look, walking_colors};
use runtime::{Grid, Point, Side, Size};
use source::{Diagnostics, Sources, Span, Spanned};
use townforge::{BuiltInKits, CheckedWorld};

const NO_WALKER: &str = "the built-in kit has no walker";

/// The `walker` of `forge.toml` as a PNG, or else the kit's fitting `walker`, or else the built-in kit's. It has
/// standing and two steps across, and rows for north, east, south and west.
pub(super) fn walker_png(world: &CheckedWorld) -> Result<Vec<u8>> {
    let kit = world.kit();
    if let Some(look) = world.walker_look() {
        look_png(kit, look)
    } else if kit.catalog.fitting(FittingRole::Walker).is_some() {
        own_walker_png(kit)
    } else {
        own_walker_png(&built_in_kit()?)
    }
}

/// The two steps are half a walk apart. Each frame ends at the feet, since the page stands its bottom on the cell's.
fn look_png(kit: &Kit, look: &Look) -> Result<Vec<u8>> {
    let sheet = kit.walking_sheet(look);
    let poses = [sheet.stand, sheet.walk[0], sheet.walk[sheet.walk.len() / 2]];
    let colors = walking_colors(&sheet.picture(poses.into_iter()), &kit.art.palette);
    let size = Size::new(colors.size().x, sheet.feet * Side::ALL.len() as i32);
    let height = sheet.frame_size().y;
    let pixels = Grid::from_fn(size, |Point { x, y }| {
        let (row, y) = (y / sheet.feet, y % sheet.feet);
        if y < height {
            colors[Point::new(x, row * height + y)].day
        } else {
            Default::default()
        }
    });
    Ok(atlas::encode_png(&pixels)?)
}

fn own_walker_png(kit: &Kit) -> Result<Vec<u8>> {
    let id = kit
        .catalog
        .fitting(FittingRole::Walker)
        .context(NO_WALKER)?;
    let animation = kit.art.fittings[id].variants.first().context(NO_WALKER)?;
    let sprite = animation.first_frame();
    let pixels = Grid::from_fn(sprite.size(), |point| {
        kit.art.palette.pixel_color(sprite[point]).day
    });
    Ok(atlas::encode_png(&pixels)?)
}

fn built_in_kit() -> Result<Kit> {
    let kit = kit::load(
        &Spanned::new(BuiltInKits::DEFAULT.to_owned(), Span::default()),
        &BuiltInKits,
        &BuiltInKits,
        &mut Sources::default(),
        &mut Diagnostics::default(),
    )?;
    kit.ok().context(NO_WALKER)
}
