//! The back half of the compiler: paint, pack and export, all in memory.

use std::collections::BTreeSet;

use anyhow::Result;
use atlas::{Atlas, TooLarge};
use check::Checked;
use composer::Painter;
use formats::{DoorSheet, Manifest, MapFile, Place, path};
use interiors::RoomArt;
use kit::{Door, Kit};
use rayon::prelude::*;
use serde_json::json;
use sha2::{Digest, Sha256};
use world::{Cell, Code, Map, Name, Rect, Way, limit};

use crate::Build;
use crate::maps::Laid;

#[derive(Debug)]
pub struct File {
    /// From the top of the output folder.
    pub path: String,
    pub bytes: Vec<u8>,
    pub hash: String,
}

/// Everything that a ship leaves. It can only be made from a world that passed the gate.
#[derive(Debug)]
pub struct Output {
    /// The manifest is last.
    pub files: Vec<File>,
    pub cells: u64,
    pub tiles: usize,
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
        .collect()
}

impl File {
    fn new(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), hash: sha256(&bytes), bytes }
    }
}

impl Output {
    /// Nothing if the build has errors, or gains one because an atlas would pass the limit.
    pub fn new(build: &mut Build) -> Result<Option<Self>> {
        let (Some(checked), Some(kit)) = (&build.checked, &build.kit) else { return Ok(None) };
        let maps: Vec<&Map> = build.maps.shipping.iter().map(Laid::map).collect();
        let (painter, rooms) = (Painter::new(kit), RoomArt::default());
        let export = |(at, laid): (usize, &Laid)| -> Result<_> {
            let scene = laid.paint(&painter, &rooms);
            let atlas = match Atlas::pack(&scene, build.columns) {
                Ok(atlas) => atlas,
                Err(too_large) => return Ok(Err(too_large)),
            };
            let sheet = |(style, door): (&Name, &Door)| DoorSheet {
                style: style.clone(),
                frames: door.frames.len(),
                ms: door.ms,
            };
            let doors: Vec<DoorSheet> = doors(kit, &maps[at..=at]).map(sheet).collect();
            let json = MapFile {
                map: maps[at],
                maps: &maps,
                leads: checked.leads(at),
                joins: checked.joins(at),
                keys: checked.keys(),
                scene: &scene,
                atlas: &atlas,
                doors: &doors,
            }
            .json()?;
            let [day, night] = atlas.pngs()?;
            let files = path::map(&maps[at].name)
                .into_iter()
                .zip([json, day, night])
                .map(|(path, bytes)| File::new(path, bytes));
            Ok(Ok((files.collect::<Vec<_>>(), atlas.distinct())))
        };
        let exported: Vec<_> = build.maps.shipping.par_iter().enumerate().map(export).collect::<Result<_>>()?;

        let mut output = Self { files: Vec::new(), cells: maps.iter().map(|map| map.bounds().area()).sum(), tiles: 0 };
        for (map, exported) in maps.iter().zip(exported) {
            match exported {
                Ok((files, tiles)) => {
                    output.files.extend(files);
                    output.tiles += tiles;
                }
                Err(TooLarge(tiles)) => {
                    let message = format!(
                        "`{}` needs {tiles} tiles, more than a picture of {} pixels a side holds",
                        map.name,
                        limit::PICTURE_SIDE
                    );
                    build.report.faults.error(Code::Limit, map.span, message).on(&map.name, []);
                }
            }
        }
        for (style, door) in doors(kit, &maps) {
            output.files.push(File::new(path::door(style), door_sheet(door, &painter)?));
        }
        output.files.push(File::new(path::ATTRIBUTES, formats::ATTRIBUTES.into()));
        output.files.push(File::new(path::MANIFEST, manifest(checked, &maps, &output.files).json()?));
        Ok((build.report.faults.errors() == 0).then_some(output))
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

fn manifest(checked: &Checked, maps: &[&Map], files: &[File]) -> Manifest {
    let start = checked.start();
    let leave = start.outside.as_ref().map(|outside| Box::new(Place::new(outside, maps)));
    Manifest {
        start: Place { leave, ..Place::new(&start.landing, maps) },
        maps: maps.iter().map(|map| map.name.clone()).collect(),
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
