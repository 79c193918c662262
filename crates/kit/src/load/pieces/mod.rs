//! From the merged tables of a kit and of the kits that it extends to one [`Kit`].
//!
//! Every piece is tried, even after an error, so that one run reports all that is wrong.

mod bridge;
mod building;
mod cliff;
mod deferred;
mod legend;
mod natural_rock;
mod people;
mod prop;
mod roof;
mod snow;
mod solid;
mod specs;
mod surfaces;
mod table;
mod terrain;
mod terrain_edge;
mod terrain_sheet;
mod tower;
mod wall;
mod wallpaper;

use std::sync::Arc;

use runtime::Legend;
use source::{Diagnostics, Files, Reported};

use crate::art::Art;
use crate::art::building::{DoorArt, TrimArt};
use crate::art::cliff::CliffArt;
use crate::art::people::PeopleArt;
use crate::art::prop::PropArt;
use crate::art::roof::RoofArt;
use crate::art::terrain::TerrainArt;
use crate::art::tower::TowerArt;
use crate::art::wall::WallArt;
use crate::art::wallpaper::WallpaperArt;
use crate::catalog::building::{Door, Roof, Stamp, Trim};
use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TowerId, TrimId, WallId,
    WallpaperId, WindowId,
};
use crate::catalog::people::People;
use crate::catalog::prop::Prop;
use crate::catalog::roles::FittingsByRole;
use crate::catalog::terrain::Terrain;
use crate::catalog::tower::Tower;
use crate::catalog::wallpaper::Wallpaper;
use crate::catalog::{Catalog, roles};
use crate::kit::Kit;
use crate::lazy::Lazy;
use crate::load::chain::entry::Entry;
use crate::load::chain::merged::Chain;
use crate::load::checks::undrawn;
use crate::load::pieces::deferred::{Deferred, MergedChain};
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::table::PieceTable;
use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::picture_files::PictureFiles;
use crate::patterns::snow::rule::Snow;
use crate::pixels::animation::Animation;
use crate::pixels::sprite::Sprite;

/// Every piece of a kit, resolved.
struct Pieces {
    legend: Legend,
    snow: Option<Snow>,
    terrain_by_letter: Vec<Option<TerrainId>>,
    terrain: PieceTable<TerrainId, Terrain, Lazy<TerrainArt>>,
    cliff: Option<Lazy<CliffArt>>,
    room_cliffs: PieceTable<WallpaperId, (), Lazy<Option<CliffArt>>>,
    props: PieceTable<PropId, Lazy<Prop>, Lazy<PropArt>>,
    fittings: PieceTable<FittingId, Lazy<Prop>, Lazy<PropArt>>,
    walls: PieceTable<WallId, (), Lazy<WallArt>>,
    roofs: PieceTable<RoofId, Lazy<Roof>, Lazy<RoofArt>>,
    doors: PieceTable<DoorId, Lazy<Door>, Lazy<DoorArt>>,
    windows: PieceTable<WindowId, (), Lazy<Sprite>>,
    trims: PieceTable<TrimId, Lazy<Trim>, Lazy<TrimArt>>,
    towers: PieceTable<TowerId, Lazy<Tower>, Lazy<TowerArt>>,
    stamps: PieceTable<StampId, Lazy<Stamp>, Lazy<Animation>>,
    wallpapers: PieceTable<WallpaperId, Lazy<Wallpaper>, Lazy<WallpaperArt>>,
    floors: PieceTable<FloorId, (), Lazy<Vec<Animation>>>,
    people: (People, PeopleArt),
}

/// `diagnostics` must start empty. A piece with a bad optional key is still resolved, so only the
/// count of errors shows whether the kit is sound.
pub(super) fn resolve_kit(
    chain: Chain,
    project: &dyn Files,
    hint: Option<String>,
    diagnostics: &mut Diagnostics,
) -> Result<Kit, Reported> {
    let merged = MergedChain::new(chain, |chain| PieceSpecs::merge(chain, diagnostics));
    let naming_errors = diagnostics.gate_errors();
    let deferred = Deferred::new(merged, diagnostics);
    let (chain, specs) = (deferred.chain(), deferred.specs());

    let mut resolver = deferred.resolver(PictureFiles::new(project), diagnostics);
    let pieces = resolve_pieces(&mut resolver, &deferred)?;
    // After an error some keys go unread, and a warning about those would only mislead.
    if resolver.reporter.diagnostics.gate_errors() > naming_errors {
        return Err(Reported);
    }
    report_unused(&mut resolver, specs, &pieces);
    if naming_errors > 0 {
        return Err(Reported);
    }
    Ok(assemble(chain, specs, hint, pieces, resolver.colors))
}

/// The order matters to messages: a colour or a file is reported for the first piece that has it.
fn resolve_pieces<'a>(
    resolver: &mut KitResolver<'a>,
    deferred: &'a Arc<Deferred>,
) -> Result<Pieces, Reported> {
    let specs = deferred.specs();
    let (legend, terrain_by_letter) =
        legend::resolve_legend(&specs.terrain, &mut resolver.reporter);
    let mut terrain = terrain::resolve_terrains(resolver, deferred);
    if let Ok(terrain) = &mut terrain {
        legend::follow_legend(&mut terrain.listed, &terrain_by_letter);
    }
    let cliff = specs.usual_cliff(deferred.chain()).map(|id| {
        deferred.piece(resolver, specs.cliffs[id].span, move |resolver, specs| {
            cliff::resolve_cliff(resolver, specs.cliffs[id].spec())
        })
    });
    let props = deferred.table(resolver, |specs| &specs.props, prop::resolve_prop);
    let fittings = deferred.table(
        resolver,
        |specs| &specs.fittings,
        prop::resolve_prop_or_fitting,
    );
    let walls = deferred.art_table(
        resolver,
        |specs| &specs.walls,
        |resolver, spec, specs| wall::resolve_wall(resolver, spec, &specs.windows),
    );
    let roofs = deferred.table(
        resolver,
        |specs| &specs.roofs,
        |resolver, spec, specs| roof::resolve_roof(resolver, spec, &specs.ramps),
    );
    let doors = deferred.table(
        resolver,
        |specs| &specs.doors,
        |resolver, spec, _| building::resolve_door(resolver, spec),
    );
    let windows = deferred.art_table(
        resolver,
        |specs| &specs.windows,
        |resolver, keys, _| surfaces::resolve_still(resolver, keys),
    );
    let trims = deferred.table(
        resolver,
        |specs| &specs.trims,
        |resolver, spec, _| building::resolve_trim(resolver, spec),
    );
    let towers = deferred.table(resolver, |specs| &specs.towers, tower::resolve_tower);
    let stamps = deferred.table(
        resolver,
        |specs| &specs.stamps,
        |resolver, spec, _| building::resolve_stamp(resolver, spec),
    );
    let wallpapers = deferred.table(
        resolver,
        |specs| &specs.wallpapers,
        wallpaper::resolve_wallpaper,
    );
    let room_cliffs = wallpaper::resolve_room_cliffs(resolver, deferred);
    let floors = deferred.art_table(
        resolver,
        |specs| &specs.floors,
        |resolver, keys, _| surfaces::resolve_floor(resolver, keys),
    );
    let people = people::resolve_people(resolver, deferred);
    Ok(Pieces {
        snow: snow::resolve_snow(resolver)?,
        terrain_by_letter,
        legend,
        terrain: terrain?,
        cliff: cliff.transpose()?,
        room_cliffs: room_cliffs?,
        props: props?,
        fittings: fittings?,
        walls: walls?,
        roofs: roofs?,
        doors: doors?,
        windows: windows?,
        trims: trims?,
        towers: towers?,
        stamps: stamps?,
        wallpapers: wallpapers?,
        floors: floors?,
        people: people?,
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
    let (usual, of_rooms) = (
        specs.usual_cliff(reporter.chain),
        specs.room_cliffs(reporter.chain),
    );
    undrawn::check_cliffs(&specs.cliffs, usual, &of_rooms, borrowing, reporter);
    specs.check_season(borrowing, reporter);
}

/// Splits the pieces into the catalog and the art, and looks up those that forge asks for by name.
fn assemble(
    chain: &Chain,
    specs: &PieceSpecs,
    hint: Option<String>,
    pieces: Pieces,
    colors: Colors,
) -> Kit {
    let (people, people_art) = pieces.people;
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
        towers: pieces.towers.listed,
        stamps: pieces.stamps.listed,
        wallpapers: pieces.wallpapers.listed,
        floors: pieces.floors.listed,
        people,
    };
    let art = Art {
        tile: chain.tile(),
        palette: colors.palette,
        snow: pieces.snow.map(Arc::new),
        indoor_props: None,
        terrain: pieces.terrain.art,
        cliff: pieces.cliff,
        room_cliffs: pieces.room_cliffs.art,
        props: pieces.props.art,
        fittings: pieces.fittings.art,
        walls: pieces.walls.art,
        roofs: pieces.roofs.art,
        doors: pieces.doors.art,
        windows: pieces.windows.art,
        trims: pieces.trims.art,
        towers: pieces.towers.art,
        stamps: pieces.stamps.art,
        wallpapers: pieces.wallpapers.art,
        floors: pieces.floors.art,
        people: people_art,
    };
    Kit {
        catalog: Arc::new(catalog),
        art,
        prop_files: specs
            .props
            .values()
            .map(|prop| chain.stem_of(prop.first_span().file))
            .collect(),
        palette_file: chain.palette_file().cloned(),
        chain: chain.clone(),
    }
}
