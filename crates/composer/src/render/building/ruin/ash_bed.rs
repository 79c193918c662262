//! How ash takes to the ground under it. It keeps that ground's texture, only dirties a road, and does not
//! lie on water. A border crosses cells, so each pixel is judged by its ramp.

use std::sync::{Arc, OnceLock};

use kit::{Kit, Pixel, Ramp, RuinColors, Sprite};
use rustc_hash::FxHashMap;

/// The stop that most of a ground is drawn in.
const USUAL_STOP: i32 = 3;

/// A ramp that several kinds of ground share counts as the last of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Blocked,
    Road,
    Open,
}

/// Knows which ground each ramp of a kit draws.
#[derive(Debug)]
pub(crate) struct AshBed {
    kit: Arc<Kit>,
    /// It looks at every terrain, so it waits for the first ruin.
    grounds: OnceLock<FxHashMap<Ramp, Ground>>,
}

impl AshBed {
    pub(crate) fn new(kit: &Arc<Kit>) -> Self {
        Self {
            kit: kit.clone(),
            grounds: OnceLock::new(),
        }
    }

    /// A tile of ground with a tile of ash on it.
    pub(crate) fn lay(&self, ash: &Sprite, ground: &Sprite) -> Sprite {
        let grounds = self.grounds.get_or_init(|| grounds_by_ramp(&self.kit));
        let colors = RuinColors::of(&self.kit);
        Sprite::from_fn(ground.size(), |point| {
            let (top, below) = (ash[point], ground[point]);
            match grounds.get(&below.ink.ramp()).unwrap_or(&Ground::Open) {
                _ if top.is_clear() || !below.is_opaque() => below,
                Ground::Blocked => below,
                kind => lay_pixel(top, below, *kind, &colors),
            }
        })
    }
}

fn lay_pixel(top: Pixel, below: Pixel, ground: Ground, colors: &RuinColors) -> Pixel {
    let ramp = Some(top.ink.ramp());
    let textured = top.lightened((colors.lightness(below.ink) - USUAL_STOP).max(-1));
    if ramp == colors.singed {
        match ground {
            Ground::Open if colors.is_green(below.ink) => textured,
            _ => colors.smoked(below),
        }
    } else if ramp == colors.ash {
        match ground {
            Ground::Open => textured,
            _ => colors.smoked(below.darkened(1)),
        }
    } else {
        colors.smoked(top.over(below))
    }
}

fn grounds_by_ramp(kit: &Kit) -> FxHashMap<Ramp, Ground> {
    let mut grounds = FxHashMap::default();
    for (terrain, art) in kit.catalog.terrain.values().zip(&kit.art.terrain) {
        if terrain.overlay.is_some() || terrain.form.is_some() {
            continue;
        }
        let ground = match (terrain.walk, terrain.road) {
            (false, _) => Ground::Blocked,
            (true, true) => Ground::Road,
            (true, false) => Ground::Open,
        };
        for frame in art.texture.iter().flat_map(|variant| &variant.frames) {
            for pixel in frame.values() {
                let known = grounds.entry(pixel.ink.ramp()).or_insert(ground);
                *known = ground.max(*known);
            }
        }
    }
    grounds
}
