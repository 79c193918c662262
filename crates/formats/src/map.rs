//! `maps/NAME.json`. Its fields are described in `docs/output.md`.

use atlas::{Atlas, Scene};
use serde::Serialize;
use serde_json::json;
use world::{Cell, Leads, Map, Name, Side, Warp, Way};

use crate::document::{Document, Each};
use crate::{Place, VERSION, path};

/// A door style that a map uses.
#[derive(Debug)]
pub struct DoorSheet {
    pub style: Name,
    pub frames: usize,
    pub ms: u32,
}

/// All that one map's file is written from.
pub struct MapFile<'a> {
    pub map: &'a Map,
    /// Every map, since `leads` points into them.
    pub maps: &'a [&'a Map],
    pub leads: &'a [Leads],
    pub scene: &'a Scene,
    pub atlas: &'a Atlas<'a>,
    pub doors: &'a [DoorSheet],
}

#[derive(Serialize)]
struct ObjectEntry<'a, C> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    kind: &'a str,
    at: Cell,
    size: Cell,
    base: i32,
    cells: C,
}

#[derive(Serialize)]
struct WarpEntry<'a> {
    at: Cell,
    to: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    door: Option<&'a str>,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Side>,
}

impl MapFile<'_> {
    pub fn json(&self) -> serde_json::Result<Vec<u8>> {
        let mut json = Document::new();
        json.field("version", VERSION)?;
        json.field("name", &self.map.name)?;
        json.field("kind", self.map.kind)?;
        json.field("size", self.map.letters.size())?;
        json.field("tile", self.scene.tile)?;
        self.walking(&mut json)?;
        self.drawing(&mut json)?;
        json.list("warps", self.map.warps.iter().zip(self.leads).flat_map(|(warp, leads)| self.warp(warp, leads)))?;
        let sheet = |door: &DoorSheet| json!({ "image": format!("../{}", path::door(&door.style)), "frames": door.frames, "ms": door.ms });
        json.table("doors", self.doors.iter().map(|door| (&door.style, sheet(door))))?;
        json.field("edges", [(); 0])?;
        let spots = self.map.spots.iter().filter_map(|(name, spot)| Some((name, spot.cell?)));
        json.table("spots", spots.filter(|(_, cell)| self.map.bounds().has(*cell)))?;
        json.field("entities", [(); 0])?;
        json.field("zones", [(); 0])?;
        Ok(json.finish())
    }

    fn walking(&self, json: &mut Document) -> serde_json::Result<()> {
        let map = self.map;
        json.list("letters", map.letters.rows().map(String::from_utf8_lossy))?;
        let mut used = [false; 256];
        map.letters.values().iter().for_each(|letter| used[usize::from(*letter)] = true);
        let used = (0..=u8::MAX).filter(|letter| used[usize::from(*letter)]);
        json.table("legend", used.filter_map(|letter| Some((char::from(letter), map.legend.get(letter)?))))
    }

    fn drawing(&self, json: &mut Document) -> serde_json::Result<()> {
        let (scene, atlas) = (self.scene, self.atlas);
        let [_, image, night] = path::map(&self.map.name).map(|path| path.trim_start_matches("maps/").to_owned());
        json.field("atlas", json!({ "image": image, "night": night, "columns": atlas.columns, "count": atlas.count(), "margin": 0, "spacing": 0 }))?;
        json.list(
            "ground",
            scene
                .ground
                .rows()
                .map(|row| Each(row.iter().map(|tile| tile.map_or(-1, |tile| atlas.index(tile) as i32)))),
        )?;
        let objects = scene.objects.iter().map(|object| {
            let thing = &self.map.things[object.thing];
            let cells = Each(scene.cells(object).map(|(cell, tile)| (cell.x, cell.y, atlas.index(tile))));
            let (at, size) = (thing.footprint.corner(), thing.footprint.size());
            ObjectEntry { id: thing.id.as_deref(), kind: &thing.kind, at, size, base: object.base, cells }
        });
        json.list("objects", objects)?;
        let lit = |(at, object)| scene.lit(object).map(move |(cell, tile)| (cell.x, cell.y, atlas.index(tile), at));
        json.list("windows", scene.objects.iter().enumerate().flat_map(lit))?;
        json.list("lights", scene.lights.iter().map(|light| json!({ "at": light.at, "radius": light.radius })))?;
        let frames = |first: u32, count: u32| Vec::from_iter(first..first + count);
        json.list(
            "animations",
            atlas
                .animations
                .iter()
                .map(|run| json!({ "tile": run.tile, "frames": frames(run.tile, run.frames), "ms": run.ms })),
        )
    }

    fn warp<'w>(&self, warp: &'w Warp, leads: &Leads) -> impl Iterator<Item = WarpEntry<'w>> + use<'w> {
        let place = match leads {
            Leads::To(landing) | Leads::Floor(landing) => Some(Place::new(landing, self.maps)),
            Leads::Leave | Leads::External => None,
        };
        let door = match &warp.way {
            Way::Door { style, .. } => style.as_deref(),
            _ => None,
        };
        warp.cells.iter().map(move |at| WarpEntry {
            at: *at,
            to: &warp.to.value,
            door,
            place: place.clone(),
            facing: warp.facing,
        })
    }
}
