//! Writing a kit out as PNGs and one `kit.toml`, which read back to the same kit.

mod cliff;
mod keys;
mod people;
mod pictures;
mod pieces;
pub(crate) mod season;
mod tower;

use std::collections::BTreeMap;
use std::io;

use atlas::{Color, Rgba};
use runtime::Grid;
use source::Named;

use crate::catalog::look::PartKind;
use crate::eject::keys::Keys;
use crate::eject::pictures::Pictures;
use crate::eject::pieces::PieceWriter;
use crate::kit::Kit;
use crate::pixels::hex::hex_of;

const HEADER: &str = "# Paint over the pictures in art/. A colour of a ramp below is shaded and swapped along that ramp.\n";

/// A loaded kit does not keep the name of its usual cliff, so the ejected cliff gets this name.
const CLIFF_NAME: &str = "rock";

/// A path within the kit's folder, and the file's bytes.
type EjectedFile = (String, Vec<u8>);

/// The files of a kit that draws the same as `kit` and extends no other kit.
pub fn eject(kit: &Kit) -> io::Result<Vec<EjectedFile>> {
    write_tables(kit, Pictures::new(&kit.art.palette)).into_files("kit.toml")
}

/// A kit as keys, and the pictures that those name by path.
struct Ejected {
    toml: Keys,
    pictures: BTreeMap<String, Grid<Rgba>>,
}

impl Ejected {
    fn into_files(self, toml_path: &str) -> io::Result<Vec<EjectedFile>> {
        let mut files = Vec::new();
        for (path, pixels) in self.pictures {
            files.push((path, atlas::encode_png(&pixels)?));
        }
        let toml = format!("{HEADER}{}", self.toml.to_toml());
        files.push((toml_path.to_owned(), toml.into_bytes()));
        Ok(files)
    }
}

fn write_tables<'a>(kit: &'a Kit, pictures: Pictures<'a>) -> Ejected {
    let mut ejector = Ejector {
        toml: Keys::default(),
        writer: PieceWriter {
            catalog: &kit.catalog,
            art: &kit.art,
            pictures,
        },
    };
    let catalog = &kit.catalog;
    ejector.toml.set("tile", kit.art.tile);
    ejector.add_ramps();
    ejector.add_table("terrain", &catalog.terrain, PieceWriter::terrain);
    ejector.add_cliffs();
    ejector.add_table("props", &catalog.props, PieceWriter::prop);
    ejector.add_table("fittings", &catalog.fittings, PieceWriter::fitting);
    ejector.add_table("walls", &catalog.walls, PieceWriter::wall);
    ejector.add_table("roofs", &catalog.roofs, PieceWriter::roof);
    ejector.add_table("doors", &catalog.doors, PieceWriter::door);
    ejector.add_table("trims", &catalog.trims, PieceWriter::trim);
    ejector.add_table("windows", &catalog.windows, PieceWriter::window);
    ejector.add_table("towers", &catalog.towers, tower::tower_keys);
    ejector.add_table("stamps", &catalog.stamps, PieceWriter::stamp);
    ejector.add_table("wallpapers", &catalog.wallpapers, PieceWriter::wallpaper);
    ejector.add_table("floors", &catalog.floors, PieceWriter::floor);
    for (kind, parts) in PartKind::ALL
        .into_iter()
        .zip(&catalog.people.wardrobe.parts)
    {
        ejector.add_table(kind.table(), parts, |writer, stem, id| {
            people::part_keys(writer, stem, kind, id)
        });
    }
    ejector.add_table("looks", &catalog.people.looks, people::look_keys);

    Ejected {
        toml: ejector.toml,
        pictures: ejector.writer.pictures.files,
    }
}

/// Fills the tables of `kit.toml`.
struct Ejector<'a> {
    toml: Keys,
    writer: PieceWriter<'a>,
}

impl<'a> Ejector<'a> {
    /// Adds the table `ramps`, and the table `night` for the ramps whose night colours are not the
    /// ones that forge derives from their day colours.
    fn add_ramps(&mut self) {
        let palette = &self.writer.art.palette;
        let mut days = Keys::default();
        let mut nights = Keys::default();
        for (name, ramp) in self.writer.catalog.ramps.iter() {
            let colors: Vec<Color> = ramp.inks().map(|ink| palette.color(ink)).collect();
            let by_day: Vec<String> = colors.iter().map(|color| hex_of(color.day)).collect();
            days.set(name, by_day);
            if colors.iter().any(|color| *color != Color::new(color.day)) {
                let by_night: Vec<String> =
                    colors.iter().map(|color| hex_of(color.night)).collect();
                nights.set(name, by_night);
            }
        }
        self.toml.set("ramps", days);
        self.toml.set("night", nights);
    }

    fn add_cliffs(&mut self) {
        let Some(cliff) = &self.writer.art.cliff else {
            return;
        };
        let mut cliffs = Keys::default();
        let art = self.writer.art;
        let mut named = Vec::new();
        for (id, own) in art.room_cliffs.iter_enumerated() {
            named.extend(own.as_ref().map(|own| (self.writer.cliff_name(id), own)));
        }
        named.push((CLIFF_NAME.to_owned(), cliff));
        for (name, cliff) in named {
            cliffs.set(&name, self.writer.cliff(&format!("cliffs/{name}"), cliff));
        }
        self.toml.set("cliffs", cliffs);
    }

    fn add_table<T, Id: Copy + From<usize> + Into<usize>>(
        &mut self,
        table: &str,
        pieces: &Named<T, Id>,
        write: impl Fn(&mut PieceWriter<'a>, &str, Id) -> Keys,
    ) {
        let mut entries = Keys::default();
        for id in pieces.ids() {
            let name = pieces.name(id);
            entries.set(
                name,
                write(&mut self.writer, &format!("{table}/{name}"), id),
            );
        }
        self.toml.set(table, entries);
    }
}
