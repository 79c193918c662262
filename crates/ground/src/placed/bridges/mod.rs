//! The piers and arched bridges of one ground: the overlays whose terrain has a `structure`.

mod arched;
mod banks;
mod site;
mod tile;

use indexmap::IndexSet;
use kit::{BridgeForm, BridgeKey, BridgeShape, Catalog, PierCell, TerrainId};
use runtime::{Cell, Grid, Height, Legend, Rect};
use rustc_hash::FxBuildHasher;

use crate::placed::ground::Ground;
pub(crate) use arched::{ArchedBridge, Misfit};
pub(crate) use banks::{find_unlevelled, level_with_banks};
use site::Site;
pub(crate) use tile::{BridgeTile, Holder};

/// Every structure of a ground.
pub(crate) struct Bridges<'a> {
    site: Site<'a>,
    pub arched: Vec<ArchedBridge>,
    pub flat: Vec<FlatBridge>,
}

/// A pier, or a bridge that cannot be arched and is drawn as one.
pub(crate) struct FlatBridge {
    pub terrain: TerrainId,
    pub cells: Vec<Cell>,
    /// Why it is not arched, if its terrain is.
    pub misfit: Option<Misfit>,
}

impl<'a> Bridges<'a> {
    /// `None` if the ground has no structure.
    pub(crate) fn find(
        letters: &'a Grid<u8>,
        ground: &'a Ground,
        catalog: &'a Catalog,
    ) -> Option<Self> {
        let site = Site::new(letters, ground, catalog)?;
        let mut arched = Vec::new();
        let mut flat = Vec::new();
        let used: IndexSet<TerrainId, FxBuildHasher> =
            site.structures.values().iter().flatten().copied().collect();
        for terrain in used {
            for cells in site.structures.connected_parts(|id| id == Some(terrain)) {
                let mut misfit = None;
                if catalog.terrain[terrain].form != Some(BridgeForm::Piles) {
                    match ArchedBridge::new(terrain, &cells, &site) {
                        Ok(bridge) => {
                            arched.push(bridge);
                            continue;
                        }
                        Err(why) => misfit = Some(why),
                    }
                }
                flat.push(FlatBridge {
                    terrain,
                    cells,
                    misfit,
                });
            }
        }
        Some(Self { site, arched, flat })
    }

    pub(crate) fn level(&self, cell: Cell) -> u8 {
        self.site.ground.elevation.bridge_level(cell)
    }

    pub(crate) fn is_deck(&self, cell: Cell) -> bool {
        self.site.height(cell) == Height::DECK
    }

    /// The tiles of them all.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = BridgeTile> {
        let flat = self.flat.iter().flat_map(|it| self.tiles_of_flat(it));
        flat.chain(self.arched.iter().flat_map(|it| self.tiles_of_arched(it)))
    }

    pub(crate) fn tiles_of_arched(&self, bridge: &ArchedBridge) -> Vec<BridgeTile> {
        bridge.tiles(&self.site)
    }

    pub(crate) fn tiles_of_flat(&self, bridge: &FlatBridge) -> Vec<BridgeTile> {
        let own: IndexSet<Cell, FxBuildHasher> = bridge.cells.iter().copied().collect();
        let bounds = self.site.letters.bounds();
        let last = bounds.size().by(-1, -1);
        let mut seen = IndexSet::with_hasher(FxBuildHasher);
        let mut tiles = Vec::new();
        for &on_pier in &own {
            for cell in Rect::of(on_pier).grown(1).clipped(bounds).cells() {
                if !seen.insert(cell) {
                    continue;
                }
                let is_own = own.contains(&cell);
                let level = self.level(if is_own { cell } else { on_pier });
                let around = std::array::from_fn(|index| {
                    let near = cell.by(index as i32 % 3 - 1, index as i32 / 3 - 1);
                    let near = Cell::new(near.x.clamp(0, last.x), near.y.clamp(0, last.y));
                    self.pier_cell(near, own.contains(&near), level)
                });
                let key = BridgeKey {
                    terrain: bridge.terrain,
                    phase: cell,
                    shape: BridgeShape::Flat(around),
                };
                let holder = if is_own && self.is_deck(cell) {
                    Holder::Deck(cell)
                } else {
                    Holder::Ground
                };
                tiles.push(BridgeTile { cell, key, holder });
            }
        }
        tiles
    }

    /// `level` is that of the pier.
    fn pier_cell(&self, cell: Cell, is_pier: bool, level: u8) -> PierCell {
        let site = &self.site;
        if is_pier {
            if site.has_dry_ground_at(cell, level) {
                PierCell::Lying
            } else {
                PierCell::Raised
            }
        } else if site.is_level_with(cell, level) {
            PierCell::Land
        } else if site.is_walked(cell) {
            PierCell::Way
        } else if site.is_liquid(cell) {
            PierCell::Water
        } else {
            PierCell::Gap
        }
    }
}

/// Blocks the ground beside each arched bridge, where its rails stand, if a walker could step through
/// them from there.
pub(crate) fn add_rails(letters: &mut Grid<u8>, ground: &Ground, catalog: &Catalog) {
    let Some(Bridges { site, arched, .. }) = Bridges::find(letters, ground, catalog) else {
        return;
    };
    let mut blocked = Vec::new();
    for bridge in &arched {
        let leads_on = |cell: &Cell| {
            site.is_level_with(*cell, bridge.level) || site.is_opened_at(*cell, bridge.level)
        };
        blocked.extend(bridge.cells_beside().filter(leads_on));
    }
    for cell in blocked {
        letters[cell] = Legend::FENCE;
    }
}
