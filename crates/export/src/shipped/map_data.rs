//! Putting a laid-out map, its links and its scene together as the runtime's `MapData`.

use std::collections::BTreeMap;

use atlas::{Indices, Scene, TileId};
use indexmap::IndexMap;
use runtime::{
    AtlasData, Cell, CellChange, Collision, DoorSheet, Entity, FORMAT_VERSION, Grid, Height,
    LegendEntry, Light, LitCell, MapData, Name, ObjectCell, ObjectData, SeasonAtlas, Zone,
};
use world::{Map, MapId, ObjectId, Room};

use super::animation::animation_data;
use super::atlas::ShippedAtlas;
use super::links::{edges, warps};
use super::story::{cell_changes, counters, patches, things};
use super::world::ShippedWorld;
use crate::path;

/// What rendering has made of one map.
pub struct RenderedMap<'a> {
    pub id: MapId,
    pub scene: &'a Scene,
    pub atlas: ShippedAtlas<'a>,
    /// Where the scene's tiles are in the atlas.
    pub indices: &'a Indices,
    doors: IndexMap<Name, DoorSheet>,
}

impl<'a> RenderedMap<'a> {
    pub fn new(id: MapId, scene: &'a Scene, atlas: ShippedAtlas<'a>, indices: &'a Indices) -> Self {
        Self {
            id,
            scene,
            atlas,
            indices,
            doors: IndexMap::new(),
        }
    }

    /// Adds a door's sheet that the map uses. Its paths are from the top of the output folder.
    pub fn add_door(&mut self, name: &Name, sheet: &DoorSheet) {
        let mut sheet = sheet.clone();
        for image in sheet.seasons.values_mut().chain([&mut sheet.image]) {
            *image = path::relative_to(path::MAPS, image);
        }
        self.doors.insert(name.clone(), sheet);
    }
}

pub(super) fn map_data(world: &ShippedWorld, rendered: RenderedMap) -> MapData {
    let map = world.maps[rendered.id];
    let scene = rendered.scene;
    let changes = cell_changes(map);
    MapData {
        version: FORMAT_VERSION,
        name: map.name.clone(),
        kind: map.kind,
        size: map.size(),
        tile: scene.tile,
        letters: map
            .collision
            .letters
            .rows()
            .map(|row| String::from_utf8_lossy(row).into_owned())
            .collect(),
        legend: used_legend(&map.collision, &changes),
        heights: map.collision.heights.as_ref().map(height_rows),
        changes,
        atlas: atlas_data(rendered.atlas),
        ground: ground_rows(scene, rendered.indices),
        patches: patches(scene, rendered.indices),
        objects: objects(map, scene, rendered.indices),
        windows: lit_cells(scene, rendered.indices),
        lights: scene
            .lights
            .iter()
            .map(|light| Light {
                at: light.at,
                radius: light.radius,
                when: light.when.clone(),
            })
            .collect(),
        animations: rendered
            .atlas
            .packed
            .animations
            .iter()
            .map(animation_data)
            .collect(),
        warps: warps(world, rendered.id),
        doors: rendered.doors,
        edges: edges(world, rendered.id),
        spots: spots(map),
        entities: map.entities.iter().map(entity).collect(),
        looks: IndexMap::new(),
        zones: map.zones.iter().map(zone).collect(),
        things: things(world, rendered.id),
        counters: counters(map),
        properties: map.properties.clone(),
    }
}

/// The entries of the letters that the map has, in any stage.
fn used_legend(collision: &Collision, changes: &[CellChange]) -> BTreeMap<char, LegendEntry> {
    let mut is_used = [false; 256];
    for &letter in collision.letters.values() {
        is_used[usize::from(letter)] = true;
    }
    for change in changes {
        is_used[change.letter as usize] = true;
    }
    let mut legend = BTreeMap::new();
    for (letter, entry) in collision.legend.iter() {
        if is_used[usize::from(letter)] {
            legend.insert(char::from(letter), entry.clone());
        }
    }
    legend
}

fn height_rows(heights: &Grid<Height>) -> Vec<String> {
    heights
        .rows()
        .map(|row| row.iter().map(|height| height.letter()).collect())
        .collect()
}

fn atlas_data(atlas: ShippedAtlas) -> AtlasData {
    let paths = path::atlas(atlas.owner);
    let packing = atlas.packed.packing;
    let mut seasons = IndexMap::new();
    for (season, paths) in atlas.season_paths() {
        let pictures = SeasonAtlas {
            image: path::relative_to(path::MAPS, &paths.day),
            night: path::relative_to(path::MAPS, &paths.night),
        };
        seasons.insert(season.clone(), pictures);
    }
    AtlasData {
        image: path::relative_to(path::MAPS, &paths.day),
        night: path::relative_to(path::MAPS, &paths.night),
        columns: packing.columns,
        count: atlas.packed.count(),
        margin: packing.extrude,
        spacing: 2 * packing.extrude,
        seasons,
    }
}

fn ground_rows(scene: &Scene, indices: &Indices) -> Vec<Vec<i32>> {
    let index_of = |tile: &Option<TileId>| match tile {
        Some(tile) => indices.of(*tile) as i32,
        None => MapData::NO_TILE,
    };
    scene
        .ground
        .rows()
        .map(|row| row.iter().map(index_of).collect())
        .collect()
}

fn objects(map: &Map, scene: &Scene, indices: &Indices) -> Vec<ObjectData> {
    let mut objects = Vec::with_capacity(scene.objects.len());
    for drawn in &scene.objects {
        let id = ObjectId::from(drawn.object);
        let object = &map.objects[id];
        let mut cells = Vec::with_capacity(drawn.stamp.cells.len());
        for (at, tile) in scene.cells(drawn) {
            cells.push(ObjectCell {
                at,
                tile: indices.of(tile),
            });
        }
        objects.push(ObjectData {
            id: object.id.clone(),
            kind: object.kind.clone(),
            at: object.footprint.corner(),
            size: object.footprint.size(),
            facing: object.facing,
            base: drawn.base,
            height: object.height,
            inside: map.room_under(id).map(Room::inside).unwrap_or_default(),
            when: drawn.when.clone(),
            properties: object.properties.clone(),
            cells,
        });
    }
    objects
}

fn lit_cells(scene: &Scene, indices: &Indices) -> Vec<LitCell> {
    let mut cells = Vec::new();
    for (object, drawn) in scene.objects.iter().enumerate() {
        for (at, tile) in scene.lit(drawn) {
            cells.push(LitCell {
                at,
                tile: indices.of(tile),
                object,
            });
        }
    }
    cells
}

/// A spot that forge derived from an object's position may lie outside the map, and is then left out.
fn spots(map: &Map) -> IndexMap<Name, Cell> {
    let mut spots = IndexMap::new();
    for (name, spot) in map.spots.iter() {
        if let Some(cell) = spot.cell
            && map.bounds().has(cell)
        {
            spots.insert(name.clone(), cell);
        }
    }
    spots
}

fn entity(entity: &world::Entity) -> Entity {
    Entity {
        id: entity.id.clone(),
        kind: entity.kind.clone(),
        at: entity.at,
        facing: entity.facing,
        look: None,
        solid: entity.solid,
        when: entity.when.clone(),
        properties: entity.properties.clone(),
    }
}

fn zone(zone: &world::Zone) -> Zone {
    Zone {
        id: zone.id.clone(),
        kind: zone.kind.clone(),
        cells: zone.cells.clone(),
        when: zone.when.clone(),
        flags: zone.flags.clone(),
        properties: zone.properties.clone(),
    }
}
