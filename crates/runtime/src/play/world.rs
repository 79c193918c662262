//! All the maps of a shipped world, and how they join.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;

use super::error::LoadError;
use super::loaded_map::LoadedMap;
use crate::format::{EdgeData, FORMAT_VERSION, Manifest, MapData, Place};
use crate::geometry::{Cell, Side};
use crate::name::Name;
use crate::walking::Position;

/// A shipped world, loaded whole.
#[derive(Debug)]
pub struct World {
    pub manifest: Manifest,
    maps: HashMap<Name, LoadedMap>,
}

/// A position on one of a world's maps.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    pub map: &'a LoadedMap,
    pub position: Position,
}

/// The cell that a step aims at.
pub(super) struct CellAhead<'a> {
    pub map: &'a LoadedMap,
    pub cell: Cell,
    /// The edge that the step crosses.
    pub edge: Option<&'a EdgeData>,
}

impl World {
    /// Loads the output folder that forge has shipped.
    pub fn load(folder: &Path) -> Result<Self, LoadError> {
        Self::load_with(|path| fs::read(folder.join(path)))
    }

    /// Loads a world through `read`, which gives a file's bytes by its path in the output folder.
    pub fn load_with(read: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self, LoadError> {
        let manifest: Manifest = read_json(&read, Manifest::PATH)?;
        if manifest.version != FORMAT_VERSION {
            let reason = format!("its version is {}, not {FORMAT_VERSION}", manifest.version);
            return Err(LoadError {
                path: Manifest::PATH.to_owned(),
                reason,
            });
        }
        let mut maps = HashMap::new();
        for name in &manifest.maps {
            let path = MapData::path(name);
            let map = LoadedMap::new(read_json(&read, &path)?)
                .map_err(|reason| LoadError { path, reason })?;
            maps.insert(name.clone(), map);
        }
        Ok(Self { manifest, maps })
    }

    /// `None` for a map that forge does not ship, such as one made in Tiled.
    pub fn map(&self, name: &str) -> Option<&LoadedMap> {
        self.maps.get(name)
    }

    /// The location of a walker who lands on `place`, even if its cell is blocked. `None` if forge does
    /// not ship the place's map, or if the cell is outside that map.
    pub fn locate(&self, place: &Place) -> Option<Location<'_>> {
        let map = self.map(&place.map)?;
        let position = Position {
            cell: place.land,
            height: map.collision.footing(place.land)?.height,
        };
        Some(Location { map, position })
    }

    /// The cell next to `from`, on the same map or across an edge.
    pub(super) fn cell_ahead<'a>(
        &'a self,
        map: &'a LoadedMap,
        from: Cell,
        direction: Side,
    ) -> Option<CellAhead<'a>> {
        let cell = from.toward(direction);
        let bounds = map.collision.bounds();
        if bounds.has(cell) {
            return Some(CellAhead {
                map,
                cell,
                edge: None,
            });
        }
        for data in &map.data.edges {
            let Some(other) = self.map(&data.edge.map) else {
                continue;
            };
            let other_town = data.edge.place(bounds, other.data.size);
            if data.edge.side == direction && other_town.has(cell) {
                return Some(CellAhead {
                    map: other,
                    cell: cell - other_town.corner(),
                    edge: Some(data),
                });
            }
        }
        None
    }
}

fn read_json<T: DeserializeOwned>(
    read: impl Fn(&str) -> io::Result<Vec<u8>>,
    path: &str,
) -> Result<T, LoadError> {
    let error = |reason: String| LoadError {
        path: path.to_owned(),
        reason,
    };
    let bytes = read(path).map_err(|cause| error(cause.to_string()))?;
    serde_json::from_slice(&bytes).map_err(|cause| error(cause.to_string()))
}
