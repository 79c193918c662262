//! From the merged tables of a kit and of the kits that it extends to one [`Kit`].
//!
//! Every piece is tried, even after an error, so that one run reports all that is wrong.

mod building;
mod cliff;
mod legend;
mod prop;
mod roof;
mod solid;
mod specs;
mod surfaces;
mod table;
mod terrain;
mod terrain_sheet;
mod wall;

use std::sync::Arc;

use runtime::Legend;
use source::{Diagnostics, Reported};

use crate::art::Art;
use crate::art::building::{DoorArt, TrimArt};
use crate::art::prop::PropArt;
use crate::art::roof::RoofArt;
use crate::art::terrain::TerrainArt;
use crate::art::wall::WallArt;
use crate::art::wallpaper::WallpaperArt;
use crate::catalog::building::{Door, Roof, Stamp, Trim};
use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TrimId, WallId, WallpaperId,
    WindowId,
};
use crate::catalog::prop::Prop;
use crate::catalog::roles::FittingsByRole;
use crate::catalog::terrain::Terrain;
use crate::catalog::{Catalog, roles};
use crate::kit::Kit;
use crate::load::chain::merged::{Chain, Entries};
use crate::load::checks::undrawn;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::table::{PieceTable, resolve_art_table, resolve_table};
use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::cliff::CliffArt;
use crate::pixels::animation::Animation;
use crate::pixels::sprite::Sprite;
use crate::spec::kit::RampSpec;

/// Every piece of a kit, resolved.
struct Pieces {
    legend: Legend,
    terrain_by_letter: Vec<Option<TerrainId>>,
    terrain: PieceTable<TerrainId, Terrain, TerrainArt>,
    cliff: Option<CliffArt>,
    props: PieceTable<PropId, Prop, PropArt>,
    fittings: PieceTable<FittingId, Prop, PropArt>,
    walls: PieceTable<WallId, (), WallArt>,
    roofs: PieceTable<RoofId, Roof, RoofArt>,
    doors: PieceTable<DoorId, Door, DoorArt>,
    windows: PieceTable<WindowId, (), Sprite>,
    trims: PieceTable<TrimId, Trim, TrimArt>,
    stamps: PieceTable<StampId, Stamp, Animation>,
    wallpapers: PieceTable<WallpaperId, (), WallpaperArt>,
    floors: PieceTable<FloorId, (), Vec<Animation>>,
}

/// `diagnostics` must start empty. A piece with a bad optional key is still resolved, so only the
/// count of errors shows whether the kit is sound.
pub(super) fn resolve_kit(
    chain: &Chain,
    hint: Option<String>,
    diagnostics: &mut Diagnostics,
) -> Result<Kit, Reported> {
    let specs = PieceSpecs::merge(chain, diagnostics);
    let naming_errors = diagnostics.gate_errors();
    let ramps = chain.table("ramp", |spec| &spec.ramps, diagnostics);
    let nights = chain.table("night ramp", |spec| &spec.night, diagnostics);

    let mut reporter = Reporter::new(chain, diagnostics);
    let colors = Colors::from_ramps(&ramps, &nights, &mut reporter);
    let mut resolver = KitResolver::new(reporter, colors, specs.picture_keys());
    let pieces = resolve_pieces(&mut resolver, &specs, &ramps)?;
    // After an error some keys go unread, and a warning about those would only mislead.
    if resolver.reporter.diagnostics.gate_errors() > naming_errors {
        return Err(Reported);
    }
    report_unused(&mut resolver, &specs, &pieces);
    if naming_errors > 0 {
        return Err(Reported);
    }
    Ok(assemble(chain, hint, pieces, resolver.colors))
}

/// The order matters to messages: a colour or a file is reported for the first piece that has it.
fn resolve_pieces<'a>(
    resolver: &mut KitResolver<'a>,
    specs: &PieceSpecs<'a>,
    ramps: &Entries<RampSpec>,
) -> Result<Pieces, Reported> {
    let legend = legend::resolve_legend(&specs.terrain, &mut resolver.reporter);
    let terrain = terrain::resolve_terrains(resolver, specs);
    let cliff = specs.cliffs.values().last();
    let cliff = cliff.map(|spec| cliff::resolve_cliff(resolver, *spec));
    let props = resolve_table(&specs.props, |spec| {
        prop::resolve_prop(resolver, spec, specs)
    });
    let fittings = resolve_table(&specs.fittings, |spec| {
        prop::resolve_prop_or_fitting(resolver, spec, specs)
    });
    let walls = resolve_art_table(&specs.walls, |spec| {
        wall::resolve_wall(resolver, spec, &specs.windows)
    });
    let roofs = resolve_table(&specs.roofs, |spec| {
        roof::resolve_roof(resolver, spec, ramps)
    });
    let doors = resolve_table(&specs.doors, |spec| building::resolve_door(resolver, spec));
    let windows = resolve_art_table(&specs.windows, |keys| {
        surfaces::resolve_still(resolver, keys)
    });
    let trims = resolve_table(&specs.trims, |spec| building::resolve_trim(resolver, spec));
    let stamps = resolve_table(&specs.stamps, |spec| {
        building::resolve_stamp(resolver, spec)
    });
    let wallpapers = resolve_art_table(&specs.wallpapers, |spec| {
        surfaces::resolve_wallpaper(resolver, spec)
    });
    let floors = resolve_art_table(&specs.floors, |keys| {
        surfaces::resolve_floor(resolver, keys)
    });
    Ok(Pieces {
        terrain_by_letter: legend::terrain_by_letter(&specs.terrain),
        legend,
        terrain: terrain?,
        cliff: cliff.transpose()?,
        props: props?,
        fittings: fittings?,
        walls: walls?,
        roofs: roofs?,
        doors: doors?,
        windows: windows?,
        trims: trims?,
        stamps: stamps?,
        wallpapers: wallpapers?,
        floors: floors?,
    })
}

/// The warnings that can only be given once every piece is made.
fn report_unused(resolver: &mut KitResolver, specs: &PieceSpecs, pieces: &Pieces) {
    let KitResolver {
        borrowing,
        used,
        reporter,
        ..
    } = resolver;
    prop::check_fittings(specs, &pieces.fittings.art, borrowing, reporter);
    used.report_all(reporter);
    undrawn::check_sheets(&specs.sheets, borrowing, used, reporter);
    undrawn::check_cliffs(&specs.cliffs, borrowing, reporter);
}

/// Splits the pieces into the catalog and the art, and looks up those that forge asks for by name.
fn assemble(chain: &Chain, hint: Option<String>, pieces: Pieces, colors: Colors) -> Kit {
    let catalog = Catalog {
        name: chain.name().clone(),
        hint,
        legend: Arc::new(pieces.legend),
        ramps: colors.ramps,
        default_ground: pieces.terrain.listed.position(roles::DEFAULT_GROUND),
        default_road: pieces.terrain.listed.position(roles::DEFAULT_ROAD),
        corridor_floor: pieces.floors.listed.position(roles::CORRIDOR_FLOOR),
        sample_lamp: pieces.props.listed.position(roles::SAMPLE_LAMP),
        sample_flowers: pieces.props.listed.position(roles::SAMPLE_FLOWERS),
        fittings_by_role: FittingsByRole::new(&pieces.fittings.listed),
        terrain_by_letter: pieces.terrain_by_letter,
        terrain: pieces.terrain.listed,
        has_cliff: pieces.cliff.is_some(),
        props: pieces.props.listed,
        fittings: pieces.fittings.listed,
        walls: pieces.walls.listed,
        roofs: pieces.roofs.listed,
        doors: pieces.doors.listed,
        windows: pieces.windows.listed,
        trims: pieces.trims.listed,
        stamps: pieces.stamps.listed,
        wallpapers: pieces.wallpapers.listed,
        floors: pieces.floors.listed,
    };
    let art = Art {
        tile: chain.tile(),
        palette: colors.palette,
        terrain: pieces.terrain.art,
        cliff: pieces.cliff,
        props: pieces.props.art,
        fittings: pieces.fittings.art,
        walls: pieces.walls.art,
        roofs: pieces.roofs.art,
        doors: pieces.doors.art,
        windows: pieces.windows.art,
        trims: pieces.trims.art,
        stamps: pieces.stamps.art,
        wallpapers: pieces.wallpapers.art,
        floors: pieces.floors.art,
    };
    Kit {
        catalog: Arc::new(catalog),
        art,
        palette_file: chain.palette_file().cloned(),
    }
}
