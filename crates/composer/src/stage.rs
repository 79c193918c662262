//! A scene being painted. Things go on first; the ground comes last, with everything that lies on it drawn in.

use std::hash::Hash;
use std::sync::Arc;

use atlas::{Light, Object, Scene, Stamp, TileId};
use indexmap::IndexSet;
use kit::Stand;
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::Cell;

use crate::figure::Cut;
use crate::props::Joins;
use crate::{Figure, Painter, Patch, Piece, Site};

/// Where in the ground something lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Shadows fall on it.
    Under,
    Shadow,
    /// Shadows pass under it.
    Over,
}

pub struct Stage<'a> {
    painter: &'a Painter,
    scene: Scene,
    /// Every patch of this map's ground, so that a cell is a few small numbers.
    patches: IndexSet<Patch, FxBuildHasher>,
    /// What lies on the ground: a cell's place in reading order, a layer and a patch.
    marks: Vec<(u32, Layer, u32)>,
}

impl<'a> Stage<'a> {
    pub fn new(painter: &'a Painter, size: Cell) -> Self {
        Self { painter, scene: Scene::new(size, painter.kit.tile), patches: IndexSet::default(), marks: Vec::new() }
    }

    fn number(&mut self, patch: &Patch) -> u32 {
        self.patches.get_index_of(patch).unwrap_or_else(|| self.patches.insert_full(patch.clone()).0) as u32
    }

    pub fn mark(&mut self, cell: Cell, layer: Layer, patch: &Patch) {
        let bounds = self.scene.ground.bounds();
        if bounds.has(cell) {
            let patch = self.number(patch);
            self.marks.push(((cell.y * bounds.w + cell.x) as u32, layer, patch));
        }
    }

    fn mark_all(&mut self, cut: &Cut, origin: Cell, layer: Layer) {
        cut.iter().for_each(|(offset, patch)| self.mark(origin + *offset, layer, patch));
    }

    /// Draws a figure into the ground.
    pub fn lay(&mut self, figure: &Figure, origin: Cell, layer: Layer) {
        self.mark_all(&figure.cells, origin, layer);
        self.mark_all(&figure.shadow, origin, Layer::Shadow);
    }

    fn stamp(&mut self, figure: &Figure) -> Arc<Stamp> {
        let mut tiles = |cut: &Cut| {
            cut.iter().filter_map(|(at, patch)| Some((*at, self.scene.intern(self.painter.tile(patch))?))).collect()
        };
        Arc::new(Stamp { cells: tiles(&figure.cells), lit: tiles(&figure.lit) })
    }

    /// Stands every thing of a site on the stage.
    pub fn furnish(&mut self, site: &Site) {
        let (painter, joins) = (self.painter, Joins::new(site));
        let mut props = FxHashMap::default();
        let mut buildings = FxHashMap::default();
        let mut objects = Vec::with_capacity(site.pieces.len());
        for (index, (thing, piece)) in site.map.things.iter().zip(&site.pieces).enumerate() {
            let base = thing.footprint.bottom() - 1;
            let mut prepare = |figure: Arc<Figure>| (self.stamp(&figure), figure);
            let ((stamp, figure), origin, stand) = match piece {
                Piece::Building { design, block, origin } => {
                    let make = || prepare(painter.building(design)[usize::from(*block)].clone());
                    (&*buildings.entry((design, block)).or_insert_with(make), *origin, Stand::Solid)
                }
                Piece::Unseen => continue,
                Piece::Fitting(look) => (
                    &*props.entry(*look).or_insert_with(|| prepare(painter.prop(look))),
                    thing.footprint.corner(),
                    Stand::Top,
                ),
                Piece::Prop { prop, color } => {
                    let (origin, kind) = (thing.footprint.corner(), &painter.kit.props[*prop]);
                    let look = joins.look(*prop, *color, origin);
                    let Some(look) = look.filter(|_| kind.stand != Stand::Flat) else {
                        look.iter().for_each(|look| self.lay(&painter.prop(look), origin, Layer::Under));
                        // With no cells of its own it is an object only for the sake of its data.
                        let is_named = thing.id.is_some() || thing.properties.is_some();
                        objects.extend(
                            is_named.then(|| (0, Object { thing: index, origin, base, stamp: Arc::default() })),
                        );
                        continue;
                    };
                    let entry = props.entry(look).or_insert_with(|| prepare(painter.prop(&look)));
                    if kind.light > 0 {
                        self.scene
                            .lights
                            .push(Light { at: Cell::new(origin.x + kind.footprint.x / 2, base), radius: kind.light });
                    }
                    (&*entry, origin, kind.stand)
                }
            };
            self.mark_all(&figure.shadow, origin, Layer::Shadow);
            let rank = i32::from(stand == Stand::Top) - i32::from(stand == Stand::Loose);
            objects.push((rank, Object { thing: index, origin, base, stamp: stamp.clone() }));
        }
        objects.sort_by_key(|(rank, object)| (object.base, *rank));
        self.scene.objects.extend(objects.into_iter().map(|(_, object)| object));
    }

    /// Lays the ground. `key` tells all that a cell's own art depends on, given whether anything lies on it.
    pub fn finish<K: Eq + Hash>(mut self, key: impl Fn(Cell, bool) -> K, draw: impl Fn(&K) -> Patch) -> Scene {
        let mut marks = std::mem::take(&mut self.marks);
        marks.sort_by_key(|(cell, layer, _)| (*cell, *layer));
        let mut marked = marks.chunk_by(|a, b| a.0 == b.0).peekable();
        let mut bases = FxHashMap::<K, u32>::default();
        let mut tiles = FxHashMap::<Vec<(Layer, u32)>, Option<TileId>>::default();
        let mut layers = Vec::new();
        for (place, cell) in (0..).zip(self.scene.ground.bounds().cells()) {
            let marks = marked.next_if(|marks| marks[0].0 == place).unwrap_or_default();
            let base = *bases.entry(key(cell, !marks.is_empty())).or_insert_with_key(|key| self.number(&draw(key)));
            layers.clear();
            layers.push((Layer::Under, base));
            layers.extend(marks.iter().map(|(_, layer, patch)| (*layer, *patch)));
            self.scene.ground[cell] = tiles.get(&layers).copied().unwrap_or_else(|| {
                let tile = self.flatten(&layers);
                tiles.insert(layers.clone(), tile);
                tile
            });
        }
        self.scene
    }

    fn flatten(&mut self, layers: &[(Layer, u32)]) -> Option<TileId> {
        let mut stack = Vec::new();
        for layer in layers.chunk_by(|a, b| a.0 == b.0) {
            let patches: Vec<Patch> = layer.iter().map(|(_, patch)| self.patches[*patch as usize].clone()).collect();
            match layer[0].0 {
                Layer::Shadow if patches.len() > 1 => stack.push(self.painter.merge(&patches)),
                _ => stack.extend(patches),
            }
        }
        self.scene.intern(self.painter.tile(&self.painter.stack(stack)))
    }
}
