//! Laying a season's snow on a kit's art. Each piece gets it when it is first looked at.

use std::sync::Arc;

use crate::art::Art;
use crate::art::bridge::BridgeArt;
use crate::art::building::{TintSource, TrimArt};
use crate::art::cliff::{CliffArt, CliffRock};
use crate::art::prop::PropArt;
use crate::art::wall::WallArt;
use crate::catalog::Catalog;
use crate::catalog::prop::Stand;
use crate::catalog::roles::FittingRole;
use crate::lazy::Lazy;
use crate::patterns::snow::pieces::PropSnow;
use crate::patterns::snow::rule::Snow;

/// Does nothing to art whose season has no snow.
pub(crate) fn lay_snow(art: &mut Art, catalog: &Arc<Catalog>) {
    let Some(snow) = &art.snow else { return };
    for (id, prop) in art.props.iter_mut_enumerated() {
        let catalog = Arc::clone(catalog);
        later(prop, snow, move |prop, snow| {
            on_prop(prop, catalog.props[id].stand == Stand::Flat, snow);
        });
    }
    for (id, fitting) in art.fittings.iter_mut_enumerated() {
        if catalog.fitting(FittingRole::WallWalk) == Some(id) {
            later(fitting, snow, on_wall_walk);
        } else if catalog.is_overlay_fitting(id) {
            later(fitting, snow, |fitting, snow| on_prop(fitting, true, snow));
        }
    }
    for (id, stamp) in art.stamps.iter_mut_enumerated() {
        let catalog = Arc::clone(catalog);
        later(stamp, snow, move |stamp, snow| {
            let depth = catalog.stamps[id].snow_depth;
            if depth != Some(0) {
                *stamp = snow.on_stamp(stamp, depth);
            }
        });
    }
    for terrain in &mut art.terrain {
        later(terrain, snow, |terrain, snow| {
            if let Some(bridge) = &mut terrain.structure {
                on_bridge(bridge, snow);
            }
        });
    }
    for roof in &mut art.roofs {
        later(roof, snow, |roof, snow| roof.snow = Some(Arc::clone(snow)));
    }
    for tower in &mut art.towers {
        later(tower, snow, |tower, snow| {
            tower.floor = Some(snow.deep_floor())
        });
    }
    for window in &mut art.windows {
        later(window, snow, |window, snow| snow.on_sill(window));
    }
    for wall in &mut art.walls {
        later(wall, snow, on_wall);
    }
    for trim in &mut art.trims {
        later(trim, snow, on_trim);
    }
    if let Some(cliff) = &mut art.cliff {
        later(cliff, snow, on_cliff);
    }
}

fn later<T: Send + 'static>(
    piece: &mut Lazy<T>,
    snow: &Arc<Snow>,
    cover: impl FnOnce(&mut T, &Arc<Snow>) + Send + 'static,
) {
    let snow = Arc::clone(snow);
    piece.change(move |piece| cover(piece, &snow));
}

fn on_prop(prop: &mut PropArt, is_flat: bool, snow: &Arc<Snow>) {
    let depth = prop.snow_depth;
    if depth == Some(0) {
        return;
    }
    if prop.rampart.is_some() {
        on_wall_walk(prop, snow);
    } else if is_flat {
        for frame in prop.frames_mut() {
            snow.on_flat(frame);
        }
    } else {
        let snow = Arc::clone(snow);
        prop.snow = Some(PropSnow { snow, depth });
    }
}

fn on_wall_walk(paving: &mut PropArt, snow: &Arc<Snow>) {
    if paving.snow_depth != Some(0) {
        paving.variants = vec![snow.deep_floor().into()];
    }
}

fn on_wall(wall: &mut WallArt, snow: &Arc<Snow>) {
    wall.snow = Some(snow.ramp);
    for strip in [&mut wall.plinth, &mut wall.jetty].into_iter().flatten() {
        snow.on_plinth(strip);
    }
    if let Some(band) = &mut wall.band {
        snow.on_band(band);
    }
    if let Some(steps) = &mut wall.steps {
        snow.on_boards(steps);
    }
}

/// A trim's picture for a gable is under the roof, and stays clear.
fn on_trim(trim: &mut TrimArt, snow: &Arc<Snow>) {
    let roof_tint = trim.tint.filter(|tint| tint.source == TintSource::Roof);
    match (trim.snow_depth, roof_tint) {
        (Some(0), _) => {}
        (None, Some(tint)) => snow.on_painted_roof(&mut trim.sprite, tint.paint),
        (depth, _) => snow.cover(&mut trim.sprite, depth),
    }
}

fn on_bridge(bridge: &mut BridgeArt, snow: &Snow) {
    for floor in std::iter::once(&mut bridge.floor).chain(&mut bridge.slope) {
        snow.on_boards(floor);
    }
    if let Some(slope) = &mut bridge.slope {
        snow.shade(slope);
    }
    if let Some(rail) = &mut bridge.rail {
        snow.on_rail(rail);
    }
    if let Some(post) = &mut bridge.post {
        snow.on_post(post);
    }
}

fn on_cliff(cliff: &mut CliffArt, snow: &Arc<Snow>) {
    let mut rocks: Vec<_> = match &mut cliff.rock {
        CliffRock::Crags(cliff) => cliff.crags.pictures_mut().collect(),
        CliffRock::Strips(cliff) => vec![&mut cliff.face, &mut cliff.tall, &mut cliff.side],
    };
    rocks.extend([&mut cliff.cave, &mut cliff.low_cave].into_iter().flatten());
    for picture in rocks {
        snow.on_rocks(picture);
    }
}
