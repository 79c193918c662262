//! Building a Tiled map, layer by layer.
//!
//! *Barriers* are collision tiles, and *rims* are the thin barriers along a change of height. *Markers*
//! are the spots, entities, zones and objects that a game can look up.

use std::io;

use runtime::{Cell, Grid, MapData, Place, Rect, Size, WarpData};
use serde_json::{Value, json};

use super::model::{Content, FIRST_ATLAS_TILE, Gid, Shape, TiledMap, TiledObject, Visibility};
use super::people::{look_tilesets, with_people};
use super::properties::{TiledProperties, tiled_properties};
use super::story::{barrier_objects, patch_objects, refer_to_owners, with_when};
use super::tilesets::{atlas_tileset, collision_tileset};
use crate::engine::{
    Barrier, EngineCollision, EngineStory, Marker, MarkerType, ObjectTile, add_story_values,
    engine_warps, in_pixels, lit_tiles, markers, object_tiles,
};
use crate::shipped::ShippedMap;

const NO_TILE: Gid = 0;

pub(super) fn tiled_map<'a>(map: &'a ShippedMap) -> io::Result<TiledMap<'a>> {
    let data = &map.data;
    let story = &EngineStory::new(map);
    let atlas = atlas_tileset(&map.atlas);
    let first_barrier = FIRST_ATLAS_TILE + atlas.count;
    let mut values = json!({ "kind": data.kind });
    if !data.counters.is_empty() {
        values["counters"] = json!(data.counters);
    }
    let mut tiled = TiledMap {
        size: data.size,
        tile: data.tile,
        properties: tiled_properties(values, &data.properties),
        tilesets: vec![
            (FIRST_ATLAS_TILE, atlas),
            (first_barrier, collision_tileset(data.tile)),
        ],
        layers: Vec::new(),
        next_object_id: 1,
    };

    tiled.add_layer("ground", Visibility::Shown, Content::Tiles(ground(data)));
    if !data.patches.is_empty() {
        let patches = patch_objects(data, story);
        tiled.add_layer("patches", Visibility::Shown, Content::Objects(patches));
    }
    let markers = markers(map, story);
    let looks = look_tilesets(data, first_barrier + Barrier::COUNT);
    let objects = tile_objects(data, object_tiles(data), story);
    let objects = with_people(objects, data, &markers, &looks);
    tiled.tilesets.extend(looks);
    tiled.add_layer("objects", Visibility::Shown, Content::Objects(objects));
    let mut lights = tile_objects(data, lit_tiles(data), story);
    lights.extend(light_pools(data, story));
    tiled.add_layer("lights", Visibility::Hidden, Content::Objects(lights));

    let collision = EngineCollision::new(map, story)?;
    let solids = barriers(data.size, first_barrier, |cell| collision.on(cell));
    tiled.add_layer("collision", Visibility::Hidden, Content::Tiles(solids));
    if collision.has_heights {
        let rims = barriers(data.size, first_barrier, |cell| collision.rims_of(cell));
        tiled.add_layer("rims", Visibility::Hidden, Content::Tiles(rims));
    }
    if !collision.changing.is_empty() {
        let changing = barrier_objects(&collision, story);
        tiled.add_layer("barriers", Visibility::Hidden, Content::Objects(changing));
    }
    let warps = warp_objects(map, story);
    tiled.add_layer("warps", Visibility::Shown, Content::Objects(warps));
    let markers = marker_objects(markers, data.tile);
    tiled.add_layer("markers", Visibility::Shown, Content::Objects(markers));
    refer_to_owners(&mut tiled);
    Ok(tiled)
}

fn ground(map: &MapData) -> Grid<Gid> {
    Grid::from_fn(map.size, |cell| {
        match map.ground[cell.y as usize][cell.x as usize] {
            MapData::NO_TILE => NO_TILE,
            index => FIRST_ATLAS_TILE + index as u32,
        }
    })
}

fn barriers(
    size: Size,
    first_barrier: Gid,
    barrier_at: impl Fn(Cell) -> Option<Barrier>,
) -> Grid<Gid> {
    Grid::from_fn(size, |cell| match barrier_at(cell) {
        Some(barrier) => first_barrier + barrier.index(),
        None => NO_TILE,
    })
}

/// Tiled would sort each tile by its own y. So the tiles are listed in drawing order, each with the
/// base row of its object.
fn tile_objects<'a>(
    map: &'a MapData,
    tiles: impl Iterator<Item = ObjectTile>,
    story: &EngineStory,
) -> Vec<TiledObject<'a>> {
    let mut tile_objects = Vec::new();
    let mut last_object = None;
    let mut properties = TiledProperties::default();
    for tile in tiles {
        let object = &map.objects[tile.object];
        if last_object != Some(tile.object) {
            last_object = Some(tile.object);
            let values = json!({ "base": object.base, "deck": object.height });
            properties = tiled_properties(with_when(values, &object.when), &None);
        }
        tile_objects.push(TiledObject {
            name: object.id.as_deref().unwrap_or_default(),
            kind: &object.kind,
            is_visible: story.holds_in_new_game(&object.when),
            owner: story.owner_of_picture(tile.object),
            ..TiledObject::of_tile(tile.at, tile.tile, map.tile, properties.clone())
        });
    }
    tile_objects
}

fn light_pools(map: &MapData, story: &EngineStory) -> Vec<TiledObject<'static>> {
    let mut pools = Vec::new();
    for light in &map.lights {
        let rect = in_pixels(Rect::of(light.at).grown(light.radius), map.tile);
        let values = with_when(json!({ "radius": light.radius }), &light.when);
        pools.push(TiledObject {
            kind: "light",
            shape: Shape::Ellipse,
            is_visible: story.holds_in_new_game(&light.when),
            ..TiledObject::new(rect, tiled_properties(values, &None))
        });
    }
    pools
}

/// Tiled's properties cannot hold a list, so a lift becomes one object for each floor that it offers.
fn warp_objects(map: &ShippedMap, story: &EngineStory) -> Vec<TiledObject<'static>> {
    let mut objects = Vec::new();
    for warp in engine_warps(map) {
        let mut places: Vec<Option<&Place>> = warp.target.landings().iter().map(Some).collect();
        if places.is_empty() {
            places.push(None);
        }
        for place in places {
            let rect = in_pixels(Rect::of(warp.at), map.data.tile);
            let properties = tiled_properties(warp_values(&warp, place), &warp.properties);
            objects.push(TiledObject {
                kind: "warp",
                is_visible: story.holds_in_new_game(&warp.when),
                ..TiledObject::new(rect, properties)
            });
        }
    }
    objects
}

fn warp_values(warp: &WarpData, place: Option<&Place>) -> Value {
    let mut values = json!({
        "to": warp.to,
        "door": warp.door,
        "door_column": if warp.door_column > 0 { Some(warp.door_column) } else { None },
        "map": place.map(|place| &place.map),
        "instance": place.and_then(|place| place.instance.as_ref()),
        "facing": warp.facing,
        "lock": warp.lock,
        "one_way": if warp.one_way { Some(true) } else { None },
        // Some readers refuse a property named `x`.
        "land_x": place.map(|place| place.land.x),
        "land_y": place.map(|place| place.land.y),
        "opens": warp.hours.map(|[opens, _]| opens),
        "closes": warp.hours.map(|[_, closes]| closes),
        // These names of the map's JSON are reserved too. A null is not written, but a user's property
        // of the same name gets a prefix.
        "at": null,
        "land": null,
        "hours": null,
    });
    if let Value::Object(values) = &mut values {
        let story = json!({ "when": warp.when, "needs": warp.needs, "lock_id": warp.lock_id });
        add_story_values(values, story);
        add_story_values(values, &warp.flags);
    }
    values
}

fn marker_objects<'a>(markers: Vec<Marker<'a>>, tile: i32) -> Vec<TiledObject<'a>> {
    let mut objects = Vec::new();
    for marker in markers {
        let mut values = Value::Object(marker.values);
        values["is"] = json!(match marker.marker_type {
            MarkerType::Spot => "spot",
            MarkerType::Entity => "entity",
            MarkerType::Zone => "zone",
            MarkerType::Object => "object",
            MarkerType::Cover => "cover",
        });
        let properties = tiled_properties(values, marker.properties);
        for cells in marker.rects {
            let mut object = TiledObject {
                name: marker.id.unwrap_or_default(),
                kind: marker.kind,
                is_visible: marker.is_in_new_game,
                owner: marker.owner,
                ..TiledObject::new(in_pixels(cells, tile), properties.clone())
            };
            if marker.marker_type == MarkerType::Spot {
                let centre = object.rect.corner().by(tile / 2, tile / 2);
                object.shape = Shape::Point;
                object.rect = Rect::at(centre, Size::new(0, 0));
            }
            objects.push(object);
        }
    }
    objects
}
