//! The sprite sheets with which a game animates its doors.
//!
//! A door has one sheet. It has another for each kit and each season in which it looks different.

use std::collections::{BTreeMap, HashMap};
use std::io;

use atlas::Tile;
use export::path;
use kit::DoorArt;
use runtime::{DoorSheet, Rect};
use source::Name;
use world::{MapId, WarpKind};

use super::artifacts::Artifact;
use crate::compile::checked_world::CheckedWorld;
use crate::compile::kits::{KitChoice, SeasonChoice};
use crate::compile::laid_out_map::LaidOutMap;
use crate::compile::render_cache::RenderCache;

/// A door is this many tiles high.
const DOOR_ROWS: i32 = 2;

/// The sheets of the doors that some maps use.
pub(super) struct DoorSheets<'a> {
    /// What the JSON says of each door, by the map's kit and the name of the sheet. Its paths are from the top of
    /// the output folder.
    listed: HashMap<(&'a KitChoice, &'a Name), DoorSheet>,
    /// By path.
    pictures: BTreeMap<String, Picture>,
    tile_size: i32,
}

/// A door's frames side by side.
#[derive(PartialEq)]
struct Picture {
    tiles: Vec<Tile>,
    columns: usize,
}

/// What one sheet shows.
#[derive(Clone, Copy)]
struct UsedDoor<'a> {
    style: &'a Name,
    /// The name of the sheet. It is not the style's if the door is charred.
    name: &'a Name,
}

impl<'a> DoorSheets<'a> {
    pub(super) fn new(world: &'a CheckedWorld, maps: &[MapId]) -> Self {
        let mut sheets = Self {
            listed: HashMap::default(),
            pictures: BTreeMap::new(),
            tile_size: world.kit().art.tile,
        };
        for &map in maps {
            for (choice, door) in doors_of(&world.maps.native[map]) {
                if !sheets.listed.contains_key(&(choice, door.name))
                    && let Some(listed) = sheets.add(world, choice, door)
                {
                    sheets.listed.insert((choice, door.name), listed);
                }
            }
        }
        sheets
    }

    /// The sheets that one of the maps uses, in order of name.
    pub(super) fn of(&self, map: &'a LaidOutMap) -> BTreeMap<&'a Name, &DoorSheet> {
        let listed = |(choice, door): (_, UsedDoor<'a>)| {
            Some((door.name, self.listed.get(&(choice, door.name))?))
        };
        doors_of(map).into_iter().filter_map(listed).collect()
    }

    pub(super) fn files(&self) -> io::Result<Vec<Artifact>> {
        let mut files = Vec::new();
        for (path, picture) in &self.pictures {
            let png = atlas::sheet_png(&picture.tiles, picture.columns, self.tile_size)?;
            files.push(Artifact::new(path.clone(), png));
        }
        Ok(files)
    }

    fn add(
        &mut self,
        world: &CheckedWorld,
        choice: &KitChoice,
        door: UsedDoor,
    ) -> Option<DoorSheet> {
        let art = door.art(world.render_caches.choose(choice, None))?;
        let own_season = match &choice.season {
            SeasonChoice::Only(season) => Some(season),
            SeasonChoice::Each | SeasonChoice::Never => None,
        };
        let image = self.add_picture(world, &choice.kit, own_season, door)?;
        let columns = art.frames[0].width() / self.tile_size;
        let mut listed = DoorSheet {
            image,
            frames: art.frames.len(),
            width: if columns > 1 { Some(columns) } else { None },
            ms: art.frame_ms,
            seasons: Default::default(),
        };
        if choice.season == SeasonChoice::Each {
            for season in &world.seasons {
                let image = self.add_picture(world, &choice.kit, Some(season), door)?;
                if image != listed.image {
                    listed.seasons.insert(season.clone(), image);
                }
            }
        }
        Some(listed)
    }

    /// Gives the picture's path, which names the kit and the season only if they make a difference.
    fn add_picture(
        &mut self,
        world: &CheckedWorld,
        kit: &str,
        season: Option<&Name>,
        door: UsedDoor,
    ) -> Option<String> {
        let caches = &world.render_caches;
        let season = season.map(|season| &**season);
        let draw = |kit: &str, season: Option<&str>| door.draw(caches.get_in(kit, season)?);
        let picture = draw(kit, season)?;
        let is_same = |kit, season| draw(kit, season).as_ref() == Some(&picture);

        let season = if season.is_some() && is_same(kit, None) {
            None
        } else {
            season
        };
        // Whether the project's kit is loaded in a season depends on other maps, and a map's files must not.
        let main_kit = &*world.kit().catalog.name;
        let is_as_main = kit == main_kit || (season.is_none() && is_same(main_kit, None));
        let other_kit = if is_as_main { None } else { Some(kit) };
        let path = path::door(door.name, other_kit, season);
        self.pictures.insert(path.clone(), picture);
        Some(path)
    }
}

fn doors_of(map: &LaidOutMap) -> Vec<(&KitChoice, UsedDoor<'_>)> {
    let mut doors = Vec::new();
    for warp in &map.map().warps {
        if let WarpKind::Door {
            style: Some(style), ..
        } = &warp.kind
            && let Some(choice) = map.kit_choice()
        {
            for name in warp.door_sheets().into_iter().filter_map(|(name, _)| name) {
                doors.push((choice, UsedDoor { style, name }));
            }
        }
    }
    doors
}

impl UsedDoor<'_> {
    fn art(self, cache: &RenderCache) -> Option<&DoorArt> {
        let kit = cache.kit();
        Some(&kit.art.doors[kit.catalog.doors.position(self.style)?])
    }

    /// `None` if the kit has no such door.
    fn draw(self, cache: &RenderCache) -> Option<Picture> {
        let renderer = &cache.renderer;
        let mut frames = self.art(cache)?.frames.to_vec();
        if self.name != self.style {
            for frame in &mut frames {
                *frame = renderer.charred_door(frame);
            }
        }
        let side = renderer.kit.art.tile;
        let columns = frames[0].width() / side;
        let mut tiles = Vec::new();
        for row in 0..DOOR_ROWS {
            for frame in &frames {
                for column in 0..columns {
                    let part = frame.crop(Rect::new(column * side, row * side, side, side));
                    tiles.push(renderer.tile(&renderer.intern(part)).clone());
                }
            }
        }
        let columns = frames.len() * columns as usize;
        Some(Picture { tiles, columns })
    }
}
