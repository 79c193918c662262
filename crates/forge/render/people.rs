//! The walking sheets of people. A sheet's files are named by what is in them, so each ships once, whichever maps
//! and kits ask for it, and keeps its name whatever else the project has.

use std::collections::{BTreeMap, HashMap};
use std::io;

use export::{ShippedMap, path, sha256};
use kit::{Kit, Look, walking_colors};
use rayon::prelude::*;
use runtime::{LookSheet, Name};
use world::MapId;

use super::artifacts::Artifact;
use crate::compile::checked_world::CheckedWorld;
use crate::compile::laid_out_map::LaidOutMap;

/// A look, with the name of the kit that it is of.
type KitLook<'a> = (&'a Name, Look);

/// The sheets that some maps use.
pub(super) struct LookSheets<'a> {
    by_look: HashMap<KitLook<'a>, NamedSheet>,
    /// By path.
    files: BTreeMap<String, Artifact>,
}

struct NamedSheet {
    /// The stem of its files.
    name: Name,
    sheet: LookSheet,
}

impl<'a> LookSheets<'a> {
    pub(super) fn draw(world: &'a CheckedWorld, maps: &[MapId]) -> io::Result<Self> {
        let mut wanted: HashMap<KitLook, &Kit> = HashMap::new();
        for map in maps.iter().map(|&id| &world.maps.native[id]) {
            for person in map.people() {
                let key = (kit_name(map), person.look.look);
                let kit = || world.render_caches.of_people(map).kit();
                wanted.entry(key).or_insert_with(kit);
            }
        }
        let drawn: Vec<_> = wanted
            .into_par_iter()
            .map(|(key, kit)| Ok((key, draw_sheet(kit, &key.1)?)))
            .collect::<io::Result<_>>()?;
        let mut sheets = Self {
            by_look: HashMap::new(),
            files: BTreeMap::new(),
        };
        for (key, (sheet, files)) in drawn {
            sheets.by_look.insert(key, sheet);
            sheets
                .files
                .extend(files.map(|file| (file.path.clone(), file)));
        }
        Ok(sheets)
    }

    /// Gives each person of a map their sheet. `laid_out` must be among the maps that these were drawn for.
    pub(super) fn add_to(&self, shipped: &mut ShippedMap, laid_out: &'a LaidOutMap) {
        for person in laid_out.people() {
            let drawn = &self.by_look[&(kit_name(laid_out), person.look.look)];
            let name = person.look.name.as_ref().unwrap_or(&drawn.name);
            shipped.add_person(person.entity, name, &drawn.sheet);
        }
    }

    pub(super) fn into_files(self) -> impl Iterator<Item = Artifact> {
        self.files.into_values()
    }
}

fn kit_name(map: &LaidOutMap) -> &Name {
    &map.kit_choice().expect("a map with people has a kit").kit
}

/// A look's sheet, and its pictures by day and by night.
fn draw_sheet(kit: &Kit, look: &Look) -> io::Result<(NamedSheet, [Artifact; 2])> {
    let drawn = kit.walking_sheet(look);
    let picture = walking_colors(&drawn.picture(0..drawn.columns()), &kit.art.palette);
    let indexed = atlas::IndexedPicture::new(&picture);
    let mut sheet = LookSheet {
        image: String::new(),
        night: String::new(),
        frame: drawn.frame_size(),
        columns: drawn.columns(),
        offset: drawn.offset(kit.art.tile),
        stand: drawn.stand,
        walk: drawn.walk,
        ms: drawn.ms,
    };
    // The pixels are hashed and not the files, which a better compressor would change.
    let mut contents = serde_json::to_vec(&sheet)?;
    indexed.append_bytes(&mut contents);
    let name: Name = sha256(&contents)[..path::LOOK_NAME_DIGITS].into();

    let paths = path::look(&name);
    sheet.image = path::from_a_folder(&paths.day);
    sheet.night = path::from_a_folder(&paths.night);
    let [day, night] = indexed.day_and_night_pngs()?;
    let files = [
        Artifact::new(paths.day, day),
        Artifact::new(paths.night, night),
    ];
    Ok((NamedSheet { name, sheet }, files))
}
