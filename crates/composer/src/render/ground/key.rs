//! All that the picture of one cell of terrain depends on.
//!
//! A terrain's *family* is the terrain that it counts as at borders: itself, or the one that it is
//! `like`. A *variant* is one of several interchangeable pictures, and a *sheet* is a picture of border
//! tiles.

use kit::{Animation, Art, BorderSheet, Quarter, Sprite, TerrainId};
use runtime::{Cell, Grid, Size};
use world::noise;

use crate::render::room::floor::FloorKey;

/// The seed of the noise that picks a texture's variant.
const VARIANT_SEED: u64 = 0;
/// After how many cells a border repeats.
const BORDER_PERIOD: Size = Size::new(2, 2);
/// The index of the cell itself among the nine.
const MIDDLE: usize = 4;

/// Cells with equal keys look the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroundKey {
    /// The families of the terrains on the cell and its eight neighbours, in reading order.
    pub(super) families: [TerrainId; 9],
    pub(super) own: TerrainId,
    /// The terrain that shows through a see-through terrain, where no neighbouring terrain can serve
    /// for that.
    pub(super) beneath: Option<TerrainId>,
    /// The cell's position, modulo the period after which all the patterns on it repeat.
    pub(super) phase: Cell,
    /// `None` on a border, where the variant goes by `phase` so that such cells share tiles.
    variant: Option<u32>,
    /// In a room, the terrain that stands for its bare floor, and the tile of floor that it shows here.
    pub(super) floor: Option<(TerrainId, FloorKey)>,
}

impl GroundKey {
    /// `beneath` is the terrain that shows through the cell's own, if that is see-through.
    pub fn new(
        art: &Art,
        terrain: &Grid<TerrainId>,
        cell: Cell,
        beneath: Option<TerrainId>,
    ) -> Self {
        let families = families_around(art, terrain, cell);
        Self::from_families(art, terrain[cell], families, cell, beneath)
    }

    /// Like [`new`](Self::new), but from the terrains on the cell and its eight neighbours, in reading order.
    pub fn from_neighborhood(
        art: &Art,
        terrains: [TerrainId; 9],
        cell: Cell,
        beneath: Option<TerrainId>,
    ) -> Self {
        let families = terrains.map(|id| art.terrain[id].family);
        Self::from_families(art, terrains[MIDDLE], families, cell, beneath)
    }

    #[inline(always)]
    fn from_families(
        art: &Art,
        own: TerrainId,
        families: [TerrainId; 9],
        cell: Cell,
        mut beneath: Option<TerrainId>,
    ) -> Self {
        let mut period;
        let mut variant = None;
        if families == [families[MIDDLE]; 9] {
            let own_art = &art.terrain[own];
            period = own_art.period;
            let mut variant_count = own_art.variant_count();
            if own_art.is_opaque {
                beneath = None;
            }
            if let Some(ground) = beneath {
                period = Sprite::common_period(period, art.terrain[ground].period);
                variant_count = variant_count.max(art.terrain[ground].texture.len());
            }
            let repeat = Cell::new(cell.x / period.x, cell.y / period.y);
            variant = Some(noise(VARIANT_SEED, repeat) % variant_count as u32);
        } else {
            period = BORDER_PERIOD;
            for &id in families.iter().chain([&own]).chain(&beneath) {
                period = Sprite::common_period(period, art.terrain[id].period);
            }
        }
        Self {
            families,
            own,
            beneath,
            phase: Cell::new(cell.x % period.x, cell.y % period.y),
            variant,
            floor: None,
        }
    }

    /// The same key with the texture's first variant. It is used under a shadow or a decal, where each
    /// variant would otherwise make a further tile.
    pub fn with_first_variant(mut self) -> Self {
        if let Some(variant) = &mut self.variant {
            *variant = 0;
        }
        self.floor = self
            .floor
            .map(|(id, floor)| (id, floor.with_first_variant()));
        self
    }

    /// The same key in a room, where the terrain `id` is drawn as `floor`.
    pub fn on_floor(mut self, id: TerrainId, mut floor: FloorKey) -> Self {
        if self.is_on_border() {
            floor = floor.with_first_variant();
        }
        if self.families.contains(&id) || self.beneath == Some(id) {
            self.floor = Some((id, floor));
        }
        self
    }

    /// Whether any neighbour is of another family.
    pub(super) fn is_on_border(&self) -> bool {
        self.variant.is_none()
    }

    /// The family of the neighbour at `offset`.
    pub(super) fn family_at(&self, offset: Cell) -> TerrainId {
        self.families[(MIDDLE as i32 + offset.x + 3 * offset.y) as usize]
    }

    /// The variant of a texture that this cell shows.
    pub(super) fn pick_variant<'a>(&self, variants: &'a [Animation]) -> &'a Animation {
        let index = match self.variant {
            Some(variant) => variant as usize,
            None => border_variant(self.phase),
        };
        &variants[index % variants.len()]
    }

    /// The variant of a sheet that draws one quarter of this cell.
    pub(super) fn pick_sheet<'a>(&self, sheet: &'a BorderSheet, quarter: Quarter) -> &'a Animation {
        if !sheet.layout.is_dual() {
            return self.pick_variant(&sheet.variants);
        }
        // A dual tile is offset by half a cell, so it lies on four cells. All four must pick the same
        // variant.
        let index = border_variant(self.phase + quarter.position());
        &sheet.variants[index % sheet.variants.len()]
    }
}

/// The families of the terrains on a cell and its eight neighbours, in reading order. A neighbour
/// outside the map is replaced by the nearest cell inside.
#[inline]
fn families_around(art: &Art, terrain: &Grid<TerrainId>, cell: Cell) -> [TerrainId; 9] {
    let last = terrain.size().by(-1, -1);
    let rows = [(cell.y - 1).max(0), cell.y, (cell.y + 1).min(last.y)].map(|y| terrain.row(y));
    let columns = [(cell.x - 1).max(0), cell.x, (cell.x + 1).min(last.x)].map(|x| x as usize);
    std::array::from_fn(|index| art.terrain[rows[index / 3][columns[index % 3]]].family)
}

/// A variant from 0 to 3, chosen by the position of `phase` within a block of two cells by two.
fn border_variant(phase: Cell) -> usize {
    (phase.x % 2 + phase.y % 2 * 2) as usize
}
