//! The bare ground of a map: its areas, then its cliffs, and then what they add to the map's objects.

use std::sync::Arc;

use composer::MapBuilder;
use kit::{Catalog, TerrainId};
use runtime::{Grid, Legend};
use source::{Code, Diagnostics, Name, Reported};
use world::Map;

use super::areas::{Areas, resolve_areas};
use super::base::is_base_known;
use super::bridges::add_bridge_parts;
use super::caves::open_caves;
use super::decks::add_decks;
use super::entries::GroundEntries;
use super::falls::mark_falls;
use super::floor_lints::warn_of_areas_under_floors;
use super::ground_checks::{CheckedGround, GroundChecks};
use super::stages::StagePacking;
use super::terrain_lints::{KeysInUse, warn_of_ineffective_keys};
use crate::placed::cave::Cave;
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::placed::heights::{finish_ground, is_flat};
use crate::placed::input::GroundRenderInput;
use crate::placed::room::Room;
use crate::placed::spokes::Spokes;
use crate::placed::stages::Stages;
use crate::spec::GroundKeys;

/// The least and the most that `cliff_rows` may be.
const CLIFF_ROWS: [i32; 2] = [1, 4];

/// A map's ground before any area is painted.
pub struct BlankGround {
    /// The terrain under any stairs, ledge or bridge.
    pub terrain: Grid<TerrainId>,
    /// The terrain of the map's `ground` key.
    pub base: TerrainId,
    pub levels: Option<Grid<u8>>,
}

/// A map's ground, while the rest of the map is laid out on it.
pub struct BareGround {
    ground: Ground,
    areas: Areas,
    /// `None` if no area has a `when`.
    stages: Option<Stages>,
    caves: Vec<Cave>,
    /// In an interior, whose map has letters of its own, the bare ground in those of the kit.
    pub(super) kit_letters: Option<Grid<u8>>,
}

impl BareGround {
    /// Gives a town its terrain and heights, and the changes that the story makes to them. The map must
    /// have the kit's letters and no objects. Fails if the areas exceed a limit.
    pub fn lay_out(
        builder: &mut MapBuilder,
        blank: BlankGround,
        keys: GroundKeys,
        entries: &GroundEntries,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let areas = resolve_areas(builder, &entries.areas, catalog, diagnostics);
        Self::paint(builder, blank, None, keys, areas, catalog, diagnostics)
    }

    /// Paints `areas` on a map that has the kit's letters, and checks the result in every stage.
    pub(super) fn paint(
        builder: &mut MapBuilder,
        blank: BlankGround,
        room: Option<Arc<Room>>,
        keys: GroundKeys,
        areas: Areas,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let cliff_rows =
            keys.cliff_rows
                .within("cliff_rows", CLIFF_ROWS, 1, Code::BadSpec, diagnostics);
        let mut ground = Ground {
            terrain: blank.terrain,
            base: blank.base,
            elevation: Elevation::new(builder.map.size(), blank.levels, cliff_rows.unwrap_or(1)),
            bridges: None,
            opened_letters: opened_letters(builder),
        };
        ground.elevation.room = room;
        let map = &mut builder.map;
        map.source.unknowns.ground |= cliff_rows.is_none() || !is_base_known(keys.ground, catalog);

        let mut stages = paint_areas(map, &mut ground, &areas, catalog);
        let checks = GroundChecks {
            keys,
            areas: &areas,
            catalog,
            keys_in_use: KeysInUse::default(),
        };
        check_ground(map, &ground, stages.as_mut(), checks, diagnostics)?;
        Ok(Self {
            ground,
            areas,
            stages,
            caves: Vec::new(),
            kit_letters: None,
        })
    }

    /// The terrain of the map's `ground` key. A room without that key has none of the kit's.
    pub fn base(&self) -> TerrainId {
        self.ground.base
    }

    /// Opens the mouths of the map's caves, and adds the decks and rails of its bridges. Call it when
    /// the map has its warps.
    pub fn add_caves_and_bridges(
        &mut self,
        builder: &mut MapBuilder,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) {
        let (ground, stages) = (&self.ground, self.stages.as_ref());
        self.caves = open_caves(&mut builder.map, ground.elevation.cliff_rows, diagnostics);
        mark_falls(&mut self.caves, ground, stages, catalog);
        let raised_bridges = self.areas.sources(&[], catalog).raised_bridges;
        let kit_letters = self.kit_letters.as_ref();
        add_decks(builder, kit_letters, ground, &raised_bridges, catalog);
        add_bridge_parts(builder, kit_letters, ground, stages, catalog);
    }

    /// Has `lay` paint a town's spokes on the terrain. They then lie in every stage too.
    pub fn add_spokes(&mut self, lay: impl FnOnce(&mut Grid<TerrainId>) -> Option<Spokes>) {
        let spokes = lay(&mut self.ground.terrain);
        if let Some(stages) = &mut self.stages {
            stages.spokes = spokes;
        }
    }

    /// `no-effect`: areas that the floors of the map's buildings hide.
    pub fn warn_of_hidden_areas(
        &self,
        map: &Map,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) {
        warn_of_areas_under_floors(map, &self.areas, catalog, diagnostics);
    }

    /// Call it when the map's terrain is final.
    pub fn finish(self, map: &Map) -> GroundRenderInput {
        let mut letters = self.kit_letters.unwrap_or_else(|| map.terrain.clone());
        for cell in self.caves.iter().flat_map(|cave| cave.mouth.cells()) {
            if letters[cell] == Legend::DOOR {
                letters[cell] = Legend::CLIFF;
            }
        }
        GroundRenderInput {
            ground: self.ground,
            letters,
            has_heights: map.collision.heights.is_some(),
            caves: self.caves,
            stages: self.stages.map(Box::new),
            unchanged_terrain: None,
        }
    }
}

/// Paints the areas that have no `when`. If any area has a `when`, it returns the data from which the
/// stages can be painted later.
fn paint_areas(
    map: &mut Map,
    ground: &mut Ground,
    areas: &Areas,
    catalog: &Catalog,
) -> Option<Stages> {
    let mut stages = None;
    if !areas.conditions.is_empty() {
        stages = Some(Stages {
            true_conditions: Vec::new(),
            classes: Vec::new(),
            letters: map.terrain.clone(),
            ground: ground.clone(),
            areas: areas.list.iter().map(|area| area.placed.clone()).collect(),
            spokes: None,
        });
    }
    for area in areas.present(&[]) {
        area.placed.paint(&mut map.terrain, ground, catalog);
    }
    let heights = finish_ground(&mut map.terrain, ground, catalog);
    map.collision.heights = heights.filter(|heights| !is_flat(heights));
    map.derive_collision();
    stages
}

/// Chooses the `stages`, checks the ground in each, and gives the map its changes of ground. Fails if
/// the areas exceed a limit.
fn check_ground(
    map: &mut Map,
    ground: &Ground,
    stages: Option<&mut Stages>,
    mut checks: GroundChecks,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let catalog = checks.catalog;
    let mut packing = None;
    if stages.is_some() {
        packing = Some(StagePacking::new(
            checks.areas,
            map,
            &ground.elevation,
            catalog,
            diagnostics,
        )?);
    }
    if !map.source.unknowns.ground {
        let unchanged = CheckedGround {
            map,
            ground,
            true_conditions: &[],
            can_occur: &|cell| match &packing {
                Some(packing) => packing.can_be_unchanged(cell),
                None => true,
            },
        };
        map.source.unknowns.ground = checks.check(&unchanged, diagnostics).is_err();
    }
    if let Some(mut packing) = packing
        && let Some(stages) = stages
    {
        checks.check_stages(&mut packing, stages, map, ground, diagnostics);
        for stage in &packing.stages {
            stages.true_conditions.push(stage.true_conditions());
        }
        stages.classes = packing.placed_classes();
    }
    if !map.source.unknowns.ground {
        warn_of_ineffective_keys(
            checks.keys,
            &checks.keys_in_use,
            map,
            ground,
            catalog,
            diagnostics,
        );
    }
    Ok(())
}

/// The letters of the terrains that a key `opens`.
fn opened_letters(builder: &MapBuilder) -> Vec<u8> {
    let is_opened = |name: &Name| {
        builder
            .story
            .keys
            .values()
            .any(|key| key.opens.contains(name))
    };
    let legend = builder.map.collision.legend.iter();
    let opened = legend.filter(|(_, entry)| !entry.walk && is_opened(&entry.is));
    opened.map(|(letter, _)| letter).collect()
}
