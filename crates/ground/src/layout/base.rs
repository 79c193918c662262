//! The keys `ground` and `heights`: a map's ground before any area.

use kit::{Catalog, TerrainId};
use reader::{Field, Plan};
use runtime::{Grid, Size};
use source::{Code, Diagnostics, Reported, Span, limit};

/// The terrain that a map starts from: its `ground` key. An unknown name is reported, and the kit's
/// first terrain is used in its place. `table` is the span of the map's TOML table.
pub fn resolve_base(
    key: &Field<String>,
    table: Span,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<TerrainId, Reported> {
    let base = match catalog.default_ground {
        Some(default) if key.is_unset() => default,
        _ => key
            .find_or_first(&catalog.terrain, "terrain", table, diagnostics)
            .ok_or(Reported)?,
    };
    if catalog.terrain[base].overlay.is_some() {
        let span = key.span().unwrap_or(table);
        let message = "this terrain lies on other ground, so it cannot be the `ground`";
        return Err(diagnostics.error(Code::BadSpec, span, message).reported());
    }
    Ok(base)
}

pub(super) fn is_base_known(key: &Field<String>, catalog: &Catalog) -> bool {
    match key {
        Field::Unset => true,
        Field::Bad => false,
        Field::Set(name) => catalog.terrain.contains(&name.value),
    }
}

/// Reads a `heights` key, if it is given. `overlays` says where this kind of map has its stairs and bridges.
pub fn read_heights(
    key: &Field<Plan>,
    overlays: &str,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Grid<u8>>, Reported> {
    let plan = match key {
        Field::Unset => return Ok(None),
        Field::Bad => return Err(Reported),
        Field::Set(plan) => &plan.value,
    };
    let level_of = |letter: char| Some(letter.to_digit(10)? as u8);
    let help = || format!("`heights` holds the digits 0 to 9; stairs and bridges go in {overlays}");
    let levels = plan.grid(limit::MAP_SIDE, level_of, help, diagnostics);
    levels.map(Some).ok_or(Reported)
}

/// Reports a `heights` that is not of the map's `size`. `span` is that of the key.
pub fn check_heights_size(
    levels: &Grid<u8>,
    size: Size,
    span: Span,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    if levels.size() == size {
        return Ok(());
    }
    let message = format!("`heights` is {}, but the map is {size}", levels.size());
    Err(diagnostics.error(Code::BadPlan, span, message).reported())
}
