//! Keeping a season out of the rooms of cutaways, which are drawn into a town's own atlas.
//!
//! A season's palette ends with a copy of the kit's own. What is indoors is drawn from the kit's own art, with
//! its inks moved onto that copy.

use std::sync::Arc;

use typed_index_collections::TiVec;

use crate::art::Art;
use crate::art::prop::PropArt;
use crate::art::wallpaper::WallpaperArt;
use crate::catalog::roles::FittingRole;
use crate::kit::Kit;
use crate::lazy::Lazy;
use crate::pixels::animation::Animation;
use crate::pixels::ink::PaletteShift;

/// Gives a `season` of `kit` the kit's own wallpapers, floors and room fittings, and its props for indoors.
pub(crate) fn keep_rooms(season: &mut Art, kit: &Arc<Kit>) {
    let shift = season.palette.append(&kit.art.palette);
    let catalog = &kit.catalog;
    let outdoors =
        [FittingRole::WallWalk, FittingRole::RaisedPortcullis].map(|role| catalog.fitting(role));
    for id in catalog.fittings.ids() {
        if !outdoors.contains(&Some(id)) && !catalog.is_overlay_fitting(id) {
            season.fittings[id] = later(kit, move |art| shifted_prop(&art.fittings[id], shift));
        }
    }
    for id in catalog.floors.ids() {
        season.floors[id] = later(kit, move |art| shifted(&art.floors[id], shift));
    }
    for id in catalog.wallpapers.ids() {
        season.wallpapers[id] = later(kit, move |art| {
            let paper = &art.wallpapers[id];
            WallpaperArt {
                strip: paper.strip.shifted(shift),
                top: shift.ramp(paper.top),
                accent: paper.accent.map(|accent| shift.ramp(accent)),
                // The room of a cutaway has straight walls.
                rock: None,
                tops: None,
                daylight: None,
            }
        });
    }
    let props = catalog.props.ids();
    let props = props.map(|id| later(kit, move |art| shifted_prop(&art.props[id], shift)));
    season.indoor_props = Some((props.collect::<TiVec<_, _>>(), shift));
}

fn later<T: Send + 'static>(
    kit: &Arc<Kit>,
    make: impl FnOnce(&Art) -> T + Send + 'static,
) -> Lazy<T> {
    let kit = Arc::clone(kit);
    Lazy::new(move || make(&kit.art))
}

fn shifted(variants: &[Animation], shift: PaletteShift) -> Vec<Animation> {
    let shifted = |variant: &Animation| variant.map(|frame| frame.shifted(shift));
    variants.iter().map(shifted).collect()
}

fn shifted_prop(prop: &PropArt, shift: PaletteShift) -> PropArt {
    PropArt {
        variants: shifted(&prop.variants, shift),
        open: shifted(&prop.open, shift),
        on: shifted(&prop.on, shift),
        paint: prop.paint.map(|paint| shift.ramp(paint)),
        grove: prop.grove.clone(),
        snow: None,
        ..*prop
    }
}
