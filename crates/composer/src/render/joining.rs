//! Which picture each prop of a map gets: its variant, how it joins its neighbours, or its place in a grove.
//!
//! A *joining* prop, such as a fence, is drawn according to which neighbouring cells have the same
//! prop, or the end of a *gateway*. A *grove* is a joining prop whose cells are drawn as trees in staggered rows.

use kit::{Kit, Neighborhood, PropId, Ramp, SheetLayout, Stand};
use runtime::{Cell, Condition, Grid, Rect, Side, Size, When};
use rustc_hash::{FxHashMap, FxHashSet};
use world::noise;

use crate::placed::floor::FloorDesign;
use crate::placed::piece::{Piece, Pieces, PlacedPiece};
use crate::render::gateways::Gateways;
use crate::render::prop::{PropAppearance, PropKey, PropSource, variant_at};
use crate::render::rampart::{Neighbor, hides_a_wall, rampart_cell};
use crate::render::story::states::seen_when;

/// The seed of the noise that picks the kind of a grove's tree.
const TREE_SEED: u64 = 2;
/// The side of the squares of cells in which a grove's trees are of one kind.
const CLUMP_SIDE: i32 = 3;

/// Where each kind and colour of joining prop stands on one map.
pub(crate) struct JoiningProps<'a> {
    kit: &'a Kit,
    cells: FxHashMap<(PropId, Option<Ramp>), PropCells>,
    gateways: Gateways,
    /// Where buildings would hide the end of a castle wall. `None` if the map has no such wall.
    buildings: Option<PropCells>,
    /// The cells inside cutaways, if the kit is in a season.
    indoors: FxHashSet<Cell>,
}

/// Where one kind and colour of prop stands.
struct PropCells {
    always: Grid<bool>,
    /// The cells on which it stands only while a condition holds.
    sometimes: FxHashMap<Cell, When>,
}

impl PropCells {
    fn new(map_size: Size) -> Self {
        Self {
            always: Grid::new(map_size, false),
            sometimes: FxHashMap::default(),
        }
    }

    fn of_buildings(pieces: &Pieces, map_size: Size) -> Self {
        let mut cells = Self::new(map_size);
        for placed in pieces {
            if let Piece::Building { design, origin, .. } = &placed.piece {
                for cell in placed.footprint.cells() {
                    if hides_a_wall(design, cell - *origin) {
                        cells.add(Rect::of(cell), placed.when.clone());
                    }
                }
            }
        }
        cells
    }

    fn add(&mut self, footprint: Rect, when: When) {
        if when.is_none() {
            self.always.fill(footprint, true);
            return;
        }
        for cell in footprint.cells() {
            let known = self.sometimes.entry(cell).or_insert_with(|| when.clone());
            if *known != when {
                *known = Condition::either(known, &when);
            }
        }
    }

    /// Whether the prop stands on a cell. `None` outside the map.
    fn is_on(&self, cell: Cell, holds: Holds) -> Option<bool> {
        Some(self.always.get(cell)? || self.sometimes.get(&cell).is_some_and(holds))
    }
}

/// Tells whether a condition holds.
type Holds<'a> = &'a dyn Fn(&When) -> bool;

impl<'a> JoiningProps<'a> {
    pub(crate) fn new(kit: &'a Kit, pieces: &Pieces, map_size: Size) -> Self {
        let mut cells = FxHashMap::default();
        for placed in pieces {
            if let Piece::Prop { prop, color } = placed.piece
                && kit.catalog.props[prop].joins
            {
                let prop_cells = cells
                    .entry((prop, color))
                    .or_insert_with(|| PropCells::new(map_size));
                prop_cells.add(placed.footprint, seen_when(placed, &kit.art));
            }
        }
        let has_rampart = cells
            .keys()
            .any(|(prop, _)| kit.catalog.props[*prop].is_rampart);
        Self {
            buildings: has_rampart.then(|| PropCells::of_buildings(pieces, map_size)),
            kit,
            cells,
            gateways: Gateways::new(&kit.art, pieces),
            indoors: cells_indoors(kit, pieces),
        }
    }

    /// The picture of `placed`, which is a `prop`. `None` inside a grove, where the neighbouring trees hide the cell.
    pub(crate) fn prop_key(
        &self,
        prop: PropId,
        color: Option<Ramp>,
        placed: &PlacedPiece,
        holds: Holds,
    ) -> Option<PropKey> {
        let cell = placed.footprint.corner();
        let picture = placed.picture(prop);
        let is_indoors = self.indoors.contains(&cell);
        let art = &self.kit.art;
        let (prop_art, mut source, drawn_color) = if is_indoors {
            let color = color.map(|color| art.indoor_ramp(color));
            (
                art.indoor_prop(picture),
                PropSource::IndoorProp(prop),
                color,
            )
        } else {
            (&*art.props[picture], PropSource::Prop(prop), color)
        };
        if let Some(pose) = &placed.pose {
            source = PropSource::Turned {
                picture,
                footprint: placed.footprint.size(),
                is_mirrored: pose.is_mirrored,
                is_indoors,
            };
        }
        let mut key = PropKey {
            source,
            appearance: PropAppearance {
                color: drawn_color,
                variant: variant_at(prop_art, cell),
                ..PropAppearance::default()
            },
        };
        let Some(prop_cells) = self.cells.get(&(prop, color)) else {
            return Some(key);
        };
        if let Some((wall, buildings)) = prop_art.rampart.zip(self.buildings.as_ref()) {
            let at = |offset| match prop_cells.is_on(cell + offset, holds) {
                Some(true) => Neighbor::Wall,
                _ if buildings.is_on(cell + offset, holds) == Some(false) => Neighbor::Ground,
                _ => Neighbor::Building,
            };
            let drawn = rampart_cell(&self.kit.art, prop_art, wall, cell, at);
            key.source = PropSource::Rampart(prop, drawn);
            return Some(key);
        }
        if prop_art.grove.is_empty() || prop_art.layout != SheetLayout::Plain {
            let is_solid = self.kit.catalog.props[prop].stand == Stand::Solid;
            key.appearance.neighborhood = Neighborhood::from_fn(|offset| {
                prop_cells.is_on(cell + offset, holds) == Some(true)
                    || (is_solid && self.gateways.meet(cell, offset, holds))
            });
            return Some(key);
        }
        let grove = Grove { prop_cells, holds };
        if grove.has_tree(cell) {
            Some(self.tree_key(&prop_art.grove, &grove, cell))
        } else if grove.covers(cell) {
            None
        } else {
            Some(key)
        }
    }

    fn tree_key(&self, trees: &[PropId], grove: &Grove, cell: Cell) -> PropKey {
        let clump = Cell::new(cell.x / CLUMP_SIDE, cell.y / CLUMP_SIDE);
        let tree = trees[noise(TREE_SEED, clump) as usize % trees.len()];
        PropKey {
            source: PropSource::GroveTree(tree),
            appearance: PropAppearance {
                variant: variant_at(&self.kit.art.props[tree], cell),
                darkening: if grove.is_deep(cell) { 1 } else { 0 },
                ..PropAppearance::default()
            },
        }
    }
}

/// The floor and the back wall of every cutaway. Without a season they need not be known.
fn cells_indoors(kit: &Kit, pieces: &Pieces) -> FxHashSet<Cell> {
    let mut cells = FxHashSet::default();
    if !kit.art.has_indoor_props() {
        return cells;
    }
    for placed in pieces {
        if let Piece::Building {
            design,
            origin,
            block: 0,
        } = &placed.piece
            && let Some(FloorDesign::Room(room)) = design.floor
        {
            cells.extend(room.cells(design.size).grown(1).moved(*origin).cells());
        }
    }
    cells
}

/// The cells of a prop that is drawn as trees in staggered rows.
struct Grove<'a> {
    prop_cells: &'a PropCells,
    holds: Holds<'a>,
}

impl Grove<'_> {
    /// Whether the grove is on a cell. Cells past the edge of the map count as wooded.
    fn is_wooded(&self, cell: Cell) -> bool {
        self.prop_cells.is_on(cell, self.holds) != Some(false)
    }

    /// Trees stand like the black squares of a chessboard, and on any cell that is alone.
    fn has_tree(&self, cell: Cell) -> bool {
        (cell.x + cell.y) % 2 == 0
            || Side::ALL
                .iter()
                .all(|side| self.prop_cells.is_on(cell.toward(*side), self.holds) != Some(true))
    }

    /// Whether the trees round a cell hide it.
    fn covers(&self, cell: Cell) -> bool {
        [Side::South, Side::West, Side::East]
            .iter()
            .all(|side| self.is_wooded(cell.toward(*side)))
    }

    /// Whether a tree has two rows of the grove in front of it.
    fn is_deep(&self, cell: Cell) -> bool {
        let rows = Rect::new(cell.x - 1, cell.y, 3, 3);
        rows.bottom() <= self.prop_cells.always.size().y
            && rows.cells().all(|near| self.is_wooded(near))
    }
}
