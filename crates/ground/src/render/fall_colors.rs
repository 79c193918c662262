//! The colour of what falls over a cliff. A cliff has one waterfall, which other liquids take in their own ramps.

use composer::TileArt;
use kit::{CliffArt, Ramp};
use runtime::{Cell, Rect};
use rustc_hash::FxHashMap;

use super::canvas::Canvas;

/// Recolours the tiles of one cliff.
pub(super) struct FallColors<'a> {
    canvas: Canvas<'a>,
    /// The ramp that the cliff's waterfall is drawn in.
    fall: Option<Ramp>,
    recolored: FxHashMap<(TileArt, Ramp), TileArt>,
}

impl<'a> FallColors<'a> {
    pub(super) fn new(canvas: Canvas<'a>, cliff: &CliffArt) -> Self {
        Self {
            canvas,
            fall: cliff.fall_ramp(),
            recolored: FxHashMap::default(),
        }
    }

    /// A tile of the cliff for `cell`. `None` if it is right as it is.
    pub(super) fn recolor(&mut self, cell: Cell, art: &TileArt) -> Option<&TileArt> {
        let Canvas { ground, renderer } = self.canvas;
        let terrains = &renderer.kit.art.terrain;
        let mut near = [cell].into_iter().chain(Rect::of(cell).grown(1).cells());
        let liquid = near.find_map(|near| terrains[ground.terrain.clamped(near)].liquid_ramp())?;
        let fall = self.fall.filter(|fall| *fall != liquid)?;
        let tile = self.recolored.entry((art.clone(), liquid));
        Some(tile.or_insert_with(|| {
            // A waterfall in the ramp of no liquid, such as one of white foam, is meant for them all.
            let ids = renderer.kit.catalog.terrain.ids();
            let mut liquids = ids.filter(|id| renderer.kit.catalog.terrain[*id].liquid);
            if !liquids.any(|id| terrains[id].liquid_ramp() == Some(fall)) {
                return art.clone();
            }
            let swap = [(fall, liquid)];
            renderer.intern(art.animation().map(|frame| frame.with_swapped_ramps(&swap)))
        }))
    }
}
