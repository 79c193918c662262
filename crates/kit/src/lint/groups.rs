//! The file given to `forge lint --layout`, which says which tiles of a sheet belong together.

use atlas::Rgba;
use reader::{Field, List, Table};
use serde::Deserialize;
use source::{Code, Diagnostics, FileId, Reported, Sources, Span, Spanned};

use crate::art::shores::Shores;
use crate::pixels::hex::parse_hex;
use crate::sheet::neighborhood::Neighborhood;
use crate::spec::palette_file::PaletteFile;
use crate::spec::terrain::{ShoreKeys, resolve_shores};

/// How many combinations there are of a tile's four sides having a border or not.
const SIDE_MASKS: u8 = 16;

/// One table of the file.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct GroupSpec {
    /// The first of sixteen tiles in the layout `mask16`.
    mask16: Field<i32>,
    /// Tiles that have no border.
    tiles: List<i32>,
    open: Field<String>,
    shore: Field<ShoreKeys>,
}

/// Which tiles of a sheet belong together.
#[derive(Debug, Default)]
pub struct TileGroups(pub(super) Vec<TileGroup>);

/// The tiles of one terrain.
#[derive(Debug)]
pub(super) struct TileGroup {
    pub(super) name: String,
    pub(super) tiles: Vec<GroupTile>,
    pub(super) shores: Shores,
}

/// One tile of a group, and the neighbours that a cell must have to be drawn with it.
#[derive(Debug)]
pub(super) struct GroupTile {
    /// Counted row by row from 0.
    pub(super) number: Spanned<i32>,
    pub(super) neighborhood: Neighborhood,
}

impl TileGroups {
    /// Reads the file. The colour names in it are looked up in `palette`.
    pub fn read(
        sources: &Sources,
        file: FileId,
        palette: &PaletteFile,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Reported> {
        let tables =
            reader::read::<Table<GroupSpec>>(sources, file, diagnostics).ok_or(Reported)?;
        if !palette.has_materials() {
            let message = "seams are not checked: the palette's colours have no names";
            let help = "use a .gpl palette with names such as `soil-dark`; a colour's material is its name up to the first `-`";
            diagnostics
                .warning(Code::Seam, Span::top(file), message)
                .help(help);
        }
        let mut groups = Vec::new();
        for (name, spec) in &tables.value.0 {
            let Some(spec) = spec.get() else {
                continue;
            };
            groups.push(TileGroup {
                name: name.value.clone(),
                tiles: tiles_of(spec),
                shores: resolve_shores(&spec.open, &spec.shore, |name| {
                    find_color(name, palette, diagnostics)
                }),
            });
        }
        Ok(Self(groups))
    }
}

fn tiles_of(spec: &GroupSpec) -> Vec<GroupTile> {
    let mut tiles = Vec::new();
    if let Some(first) = spec.mask16.spanned() {
        for mask in 0..SIDE_MASKS {
            tiles.push(GroupTile {
                number: first.with(first.value + i32::from(mask)),
                neighborhood: Neighborhood::from_side_mask(mask),
            });
        }
    }
    for number in spec.tiles.entries() {
        tiles.push(GroupTile {
            number: *number,
            neighborhood: Neighborhood::ENCLOSED,
        });
    }
    tiles
}

/// A colour by its name in the palette, or by its hex digits.
fn find_color(
    name: &Spanned<String>,
    palette: &PaletteFile,
    diagnostics: &mut Diagnostics,
) -> Result<Rgba, Reported> {
    if let Some(color) = palette.color(&name.value).or(parse_hex(&name.value)) {
        return Ok(color);
    }
    let message = format!("the palette has no colour named `{}`", name.value);
    Err(diagnostics
        .error(Code::UnknownName, name.span, message)
        .suggest(&name.value, palette.names())
        .reported())
}
