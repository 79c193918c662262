//! The back half of the compiler: paint, pack and export, all in memory.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use atlas::{Atlas, Indices, Scene, TooLarge};
use check::Checked;
use composer::Painter;
use formats::{DoorSheet, Export, Manifest, MapFile, Place, path};
use kit::{Door, Kit};
use rayon::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};
use world::{Cell, Code, Faults, Map, Name, Rect, Way, limit};

use crate::Build;
use crate::cache::Cache;
use crate::maps::{Easel, Laid};
use crate::settings::Wanted;

#[derive(Debug)]
pub struct File {
    /// From the top of the output folder.
    pub path: String,
    pub bytes: Vec<u8>,
    pub hash: String,
    /// Whether it has just been read from the output folder, and so need not be compared with what is there.
    pub is_recalled: bool,
}

/// Everything that a ship leaves. It can only be made from a world that passed the gate.
#[derive(Debug)]
pub struct Output {
    /// The manifest is last.
    pub files: Vec<File>,
    pub cells: u64,
    pub tiles: usize,
    /// For the next ship.
    pub cache: Cache,
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}

impl File {
    pub fn new(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), hash: sha256(&bytes), bytes, is_recalled: false }
    }
}

impl Output {
    /// Nothing if the build has errors, or gains one because an atlas would pass the limit.
    pub fn new(build: &mut Build, cache: &Cache) -> Result<Option<Self>> {
        let (maps, laid, wanted) = (&build.maps.all(), &build.maps.shipping, &build.wanted);
        let Some(writer) = Writer::new(build, maps, wanted) else { return Ok(None) };
        let (checked, kit, mut faults) = (writer.checked, &writer.easel.painter.kit, Faults::default());
        let (shipping, each) = (&maps[..laid.len()], if wanted.is_shared { laid.len().max(1) } else { 1 });
        let groups = (0..laid.len()).into_par_iter().step_by(each);
        let begin = build.counter(laid.len());
        let write = |first: usize| {
            begin(&maps[first].name);
            let key = key(build, checked, maps, first..first + each);
            let files =
                cache.recall(&key, &build.out).map_or_else(|| writer.group(first..first + each), |files| Ok(Ok(files)));
            files.map(|files| (key, files))
        };
        let written: Vec<_> = groups.map(write).collect::<Result<_>>()?;

        let mut output = Self {
            files: Vec::new(),
            cells: shipping.iter().map(|map| map.bounds().area()).sum(),
            tiles: 0,
            cache: Cache::default(),
        };
        for (map, (key, written)) in maps.iter().zip(written) {
            match written {
                Ok((files, tiles)) => {
                    output.cache.insert(key, &files, tiles);
                    output.files.extend(files);
                    output.tiles += tiles;
                }
                Err(TooLarge(tiles)) => {
                    let (what, span) = if wanted.is_shared {
                        ("the shared atlas".to_owned(), build.top)
                    } else {
                        (format!("`{}`", map.name), map.span)
                    };
                    let message = format!(
                        "{what} needs {tiles} tiles, more than a picture of {} pixels a side holds",
                        limit::PICTURE_SIDE
                    );
                    faults.error(Code::Limit, span, message).on(&map.name, []);
                }
            }
        }
        output.files.extend(writer.doors(shipping)?);
        for export in &wanted.exports {
            output.files.push(File::new(path::collision(*export), formats::collision_png(kit.tile)?));
        }
        if wanted.exports.contains(&Export::Tiled) {
            let joins: Vec<_> = (0..laid.len()).map(|map| checked.joins(map)).collect();
            output
                .files
                .extend(formats::tiled_world(shipping, &joins, kit.tile)?.map(|(path, bytes)| File::new(path, bytes)));
        }
        output.files.push(File::new(path::ATTRIBUTES, formats::ATTRIBUTES.into()));
        output.files.push(File::new(path::MANIFEST, manifest(checked, maps, shipping, &output.files).json()?));
        build.report.faults.append(faults);
        Ok((build.report.faults.errors() == 0).then_some(output))
    }
}

/// A hash of all that the files of some maps are made from: their specs, and whatever the rest of the world tells them.
fn key(build: &Build, checked: &Checked, maps: &[&Map], group: Range<usize>) -> String {
    let mut parts = build.style.clone();
    for at in group {
        let specs = build.maps.specs[at].iter().map(|file| sha256(build.report.sources[*file].text.as_bytes()));
        let landings = checked.leads(at).iter().map(|leads| (std::mem::discriminant(leads), leads.landings()));
        let place = |landing| Place::new(landing, maps);
        let leads = Vec::from_iter(landings.map(|(sort, landings)| (sort, Vec::from_iter(landings.iter().map(place)))));
        let joins = Vec::from_iter(checked.joins(at).iter().map(|join| (join.side, &maps[join.map].name, join.offset)));
        let own = (&maps[at].name, maps[at].kind, Vec::from_iter(specs));
        parts += &format!("{:?}", (own, leads, joins, checked.doorstep(at).map(place)));
    }
    sha256(parts.as_bytes())
}

pub struct Writer<'a> {
    easel: &'a Easel,
    checked: &'a Checked,
    /// Those that ship come first, in step with `laid`.
    maps: &'a [&'a Map],
    laid: &'a [Laid],
    wanted: &'a Wanted,
}

impl<'a> Writer<'a> {
    /// Nothing if the world did not pass the gate.
    pub fn new(build: &'a Build, maps: &'a [&'a Map], wanted: &'a Wanted) -> Option<Self> {
        let (checked, easel) = (build.checked.as_ref()?, build.easel.as_ref()?);
        Some(Self { easel, checked, maps, laid: &build.maps.shipping, wanted })
    }

    /// The sheets of the doors that some maps use.
    pub fn doors(&self, maps: &[&Map]) -> Result<Vec<File>> {
        doors(&self.easel.painter.kit, maps)
            .map(|(style, door)| Ok(File::new(path::door(style), door_sheet(door, &self.easel.painter)?)))
            .collect()
    }

    /// The files of some maps that have one atlas, and how many distinct tiles are in it.
    pub fn group(&self, group: Range<usize>) -> Result<Result<(Vec<File>, usize), TooLarge>> {
        let (kit, checked) = (&self.easel.painter.kit, self.checked);
        let scenes: Vec<Scene> = self.laid[group.clone()].par_iter().map(|laid| laid.paint(self.easel)).collect();
        let (atlas, indices) = match Atlas::pack(&scenes, kit.tile, self.wanted.packing) {
            Ok(packed) => packed,
            Err(too_large) => return Ok(Err(too_large)),
        };
        let owner = (!self.wanted.is_shared).then(|| &*self.maps[group.start].name);
        let pictures = &path::atlas(owner);
        let write = |(at, (scene, indices)): (usize, (&Scene, &Indices))| {
            let sheet = |(style, door): (&Name, &Door)| DoorSheet {
                style: style.clone(),
                frames: door.frames.len(),
                ms: door.ms,
            };
            let doors: Vec<DoorSheet> = doors(kit, &self.maps[at..=at]).map(sheet).collect();
            let (map, maps, leads, joins) = (self.maps[at], self.maps, checked.leads(at), checked.joins(at));
            let (keys, doorstep) = (checked.keys(), checked.doorstep(at));
            let file = MapFile {
                map,
                maps,
                leads,
                joins,
                keys,
                doorstep,
                scene,
                atlas: &atlas,
                indices,
                pictures,
                doors: &doors,
            };
            let mut files = vec![(path::map(&map.name), file.json()?)];
            for export in &self.wanted.exports {
                match export {
                    Export::Tiled => files.extend(file.tiled()?),
                    Export::Godot => files.push(file.godot()?),
                }
            }
            anyhow::Ok(files)
        };
        let (maps, pngs) = rayon::join(
            || group.into_par_iter().zip(scenes.par_iter().zip(&indices)).map(write).collect::<Result<Vec<_>>>(),
            || atlas.pngs(),
        );
        let mut files: Vec<_> = maps?.into_iter().flatten().chain(pictures.clone().into_iter().zip(pngs?)).collect();
        if self.wanted.exports.contains(&Export::Tiled) {
            files.push(formats::tiled_tileset(owner, &atlas, pictures)?);
        }
        Ok(Ok((files.into_par_iter().map(|(path, bytes)| File::new(path, bytes)).collect(), atlas.distinct())))
    }
}

/// The door styles that some maps use, by name.
fn doors<'k>(kit: &'k Kit, maps: &[&Map]) -> impl Iterator<Item = (&'k Name, &'k Door)> + use<'k> {
    let styles = maps.iter().flat_map(|map| &map.warps).filter_map(|warp| match &warp.way {
        Way::Door { style, .. } => style.clone(),
        _ => None,
    });
    styles
        .collect::<BTreeSet<Name>>()
        .into_iter()
        .filter_map(|style| kit.doors.position(&style))
        .map(|at| (kit.doors.name(at), &kit.doors[at]))
}

fn door_sheet(door: &Door, painter: &Painter) -> std::io::Result<Vec<u8>> {
    let tile = painter.kit.tile;
    let half = |at: Cell| {
        painter.tile(&painter.patch(door.frames[at.x as usize].crop(Rect::new(0, at.y * tile, tile, tile)))).clone()
    };
    let tiles: Vec<_> = Rect::new(0, 0, door.frames.len() as i32, 2).cells().map(half).collect();
    atlas::sheet_png(&tiles, door.frames.len(), tile)
}

pub fn manifest(checked: &Checked, maps: &[&Map], shipping: &[&Map], files: &[File]) -> Manifest {
    let start = checked.start();
    let leave = start.outside.as_ref().map(|outside| Box::new(Place::new(outside, maps)));
    Manifest {
        start: Place { leave, ..Place::new(&start.landing, maps) },
        maps: shipping.iter().map(|map| map.name.clone()).collect(),
        files: files.iter().map(|file| (file.path.clone(), file.hash.clone())).collect(),
        keys: checked
            .keys()
            .iter()
            .map(|(name, key)| {
                (name.to_string(), key.as_ref().map_or(json!("game"), |key| json!(Place::new(key, maps))))
            })
            .collect(),
    }
}
