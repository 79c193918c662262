//! Drawing one cell of terrain from its neighbourhood.
//!
//! Each quarter of a cell looks at the four cells round its outer corner. The lowest terrain among them fills
//! it, and each higher one is drawn on top through its border, which a rule or a sheet supplies. So the result
//! depends only on which terrain is where, never on the order in which it was painted.

use std::sync::Arc;

use kit::{Border, Kit, Near, Sprite, Terrain};
use num_integer::Integer;
use world::{Cell, Grid, limit, noise};

use crate::{Painter, Patch};

/// All that a cell of terrain depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroundKey {
    /// The families of the nine terrains, in reading order.
    around: [u8; 9],
    own: u8,
    /// The cell's position, as far as anything drawn here repeats.
    phase: Cell,
    /// Nothing on a border, where the variant goes by `phase` so that such cells dedupe.
    variant: Option<u8>,
}

/// A terrain, its corners and the phase.
pub(crate) type EdgeKey = (u8, u8, Cell);

impl GroundKey {
    /// A `plain` cell takes the first variant: one under a shadow would otherwise multiply the tiles.
    pub fn new(kit: &Kit, terrain: &Grid<u8>, cell: Cell, plain: bool) -> Self {
        let (last, own) = (terrain.size().by(-1, -1), terrain[cell]);
        let rows = [(cell.y - 1).max(0), cell.y, (cell.y + 1).min(last.y)].map(|y| terrain.row(y));
        let columns = [(cell.x - 1).max(0), cell.x, (cell.x + 1).min(last.x)].map(|x| x as usize);
        let of = |id: u8| &kit.terrain[usize::from(id)];
        // Only the cell's own terrain shows; its neighbours count as their family.
        let around: [u8; 9] = std::array::from_fn(|at| of(rows[at / 3][columns[at % 3]]).family);
        let (period, variant) = if around == [around[4]; 9] {
            let Terrain { period, texture, .. } = of(own);
            let variant = noise(0, Cell::new(cell.x / period.x, cell.y / period.y)) as usize % texture.len();
            (*period, Some(if plain { 0 } else { variant as u8 }))
        } else {
            // No map is wider than this, and so no multiple can overflow.
            let lcm = |a: i32, b: i32| if a % b == 0 { a } else { a.lcm(&b).min(limit::MAP_SIDE) };
            let common = |a: Cell, b: Cell| Cell::new(lcm(a.x, b.x), lcm(a.y, b.y));
            (around.iter().chain([&own]).map(|id| of(*id).period).fold(Cell::new(2, 2), common), None)
        };
        Self { around, own, phase: Cell::new(cell.x % period.x, cell.y % period.y), variant }
    }

    fn at(&self, offset: Cell) -> u8 {
        self.around[(4 + offset.x + 3 * offset.y) as usize]
    }
}

impl Painter {
    pub fn ground(&self, key: &GroundKey) -> Patch {
        self.grounds.get(key, || {
            let terrains = key.around.iter().chain([&key.own]).map(|id| &self.kit.terrain[usize::from(*id)]);
            let looks = terrains.flat_map(|terrain| match &terrain.border {
                Border::Sheet(_, sheet) => [&terrain.texture[0], sheet],
                _ => [&terrain.texture[0]; 2],
            });
            self.combine(looks, |frame| {
                let mut cell = Sprite::new(Cell::new(self.kit.tile, self.kit.tile));
                Near::QUARTERS.iter().for_each(|quarter| self.quarter(key, *quarter, frame, &mut cell));
                cell
            })
        })
    }

    fn quarter(&self, key: &GroundKey, quarter: Cell, frame: usize, cell: &mut Sprite) {
        let out = Near::outward(quarter);
        let four = [Cell::default(), Cell::new(out.x, 0), Cell::new(0, out.y), out].map(|offset| key.at(offset));
        let priority = |id: u8| self.kit.terrain[usize::from(id)].priority;
        let mut layers = four.to_vec();
        layers.sort_by_key(|id| priority(*id));
        layers.dedup();
        for (height, &id) in layers.iter().enumerate() {
            // A terrain goes on under a higher one, so that its border runs straight up to that one's.
            let holds = |at: usize| {
                let lower = |at: &usize| priority(four[*at]) <= priority(id);
                let mut seen = [at ^ 1, at ^ 2].into_iter().filter(lower).peekable();
                match () {
                    _ if height == 0 => true,
                    _ if lower(&at) => four[at] == id,
                    _ if seen.peek().is_none() => four[at ^ 3] == id,
                    _ => seen.any(|at| four[at] == id),
                }
            };
            let others = Near::others(|offset| key.at(offset) == id);
            let near = Near { quarter, own: holds(0), beside: holds(1), upright: holds(2), diagonal: holds(3), others };
            self.layer(key, id, near, four.map(|corner| corner == id), frame, cell);
        }
    }

    /// Draws one terrain on a quarter. `really` tells which of the four cells are of it, not just over it.
    fn layer(&self, key: &GroundKey, id: u8, near: Near, really: [bool; 4], frame: usize, cell: &mut Sprite) {
        let (terrain, size) = (&self.kit.terrain[usize::from(id)], cell.size());
        let variant = key.variant.map_or((key.phase.x % 2 + key.phase.y % 2 * 2) as usize, usize::from);
        let textures = if really[0] { &self.kit.terrain[usize::from(key.own)].texture } else { &terrain.texture };
        let texture = textures[variant % textures.len()].frame(frame);
        let mut draw = |stencil: Option<(&Sprite, Cell)>| {
            let (part, phase) = (Near::pixels(near.quarter, size), key.phase * self.kit.tile);
            for start in (part.y..part.bottom()).map(|y| Cell::new(part.x, y)) {
                let row = &mut cell.row_mut(start.y)[part.x as usize..part.right() as usize];
                let pixels = row.iter_mut().zip(texture.repeated(phase + start));
                match stencil.map(|(sprite, by)| &sprite.row(start.y + by.y)[(start.x + by.x) as usize..]) {
                    Some(row) => {
                        pixels.zip(row).for_each(|((below, texture), own)| *below = own.stencilled(texture, *below))
                    }
                    None => pixels.for_each(|(below, texture)| *below = texture),
                }
            }
        };
        match &terrain.border {
            Border::Rule(edge, ramps) if near.corners() != 15 => {
                let vertex = key.phase + near.quarter;
                let (corners, phase) = (near.corners(), Cell::new(vertex.x % 2, vertex.y % 2));
                let frames = if self.is_still { 1 } else { terrain.texture[0].frames.len() };
                let make = || Arc::new(edge.tile(corners, phase, frames, *ramps, self.kit.tile));
                draw(Some((self.edges.get(&(id, corners, phase), make).frame(frame), near.offset_shift(size))));
            }
            Border::Sheet(layout, sheet) if layout.stays_inside() && really[0] => {
                if near.corners() == 15 {
                    draw(None);
                }
                let exact = Near { beside: really[1], upright: really[2], diagonal: really[3], ..near };
                draw(layout.source(exact, size).map(|shift| (sheet.frame(frame), shift)));
            }
            Border::Sheet(layout, sheet) if !layout.stays_inside() && near.corners() != 15 => {
                draw(layout.source(near, size).map(|shift| (sheet.frame(frame), shift)));
            }
            _ if near.own => draw(None),
            _ => {}
        }
    }
}
