//! An interior's terrain, heights and scatter, which the crate `ground` lays out on its plan.

use composer::MapBuilder;
use ground::{
    BareGround, GroundEntries, Room, RoomCell, ScatterBase, ScatterSite, add_scatter, lay_out_room,
};
use kit::Catalog;
use runtime::{Cell, Grid, Side};
use source::{Code, Diagnostics, Reported};

use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::{
    BRIDGE, CORRIDOR, DOORWAY, FACE, FLOOR, LIFT, MAT, PIT, RUG, SECRET_DOOR, STAIR_DOWN, STAIR_UP,
    is_stair_or_lift,
};
use crate::spec::interior::InteriorSpec;

/// The letters that lead somewhere or that props hang on, which no terrain of the same name may share.
const RESERVED: [u8; 5] = [MAT, STAIR_UP, STAIR_DOWN, LIFT, FACE];

/// Lays out the ground of the room that `input` draws. `None` if it is a flat, bare floor.
pub(super) fn add_ground(
    builder: &mut MapBuilder,
    spec: &InteriorSpec,
    entries: &GroundEntries,
    input: &InteriorRenderInput,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<Option<BareGround>, Reported> {
    let keys = spec.ground_keys();
    if keys.ground.is_unset()
        && keys.heights.is_unset()
        && keys.cliff_rows.is_unset()
        && entries.areas.list.is_empty()
    {
        builder.map.source.unknowns.ground |= spec.areas.has_gaps();
        return Ok(None);
    }
    let cells = input.letters.map(|letter| room_cell(*letter));
    let room = Room::new(cells, input.floor, input.wallpaper);
    let ground = lay_out_room(
        builder,
        room,
        &RESERVED,
        keys,
        entries,
        catalog,
        diagnostics,
    )?;
    // Under a `ground` that is not walked on, the floor still shows on mats and in doorways.
    if let (Some(span), Some(_)) = (spec.floor.span(), spec.ground.get())
        && catalog.terrain[ground.base()].walk
    {
        let message = "the `ground` lies in place of the `floor`, so this is not seen";
        diagnostics.warning(Code::NoEffect, span, message);
    }
    Ok(Some(ground))
}

fn room_cell(letter: u8) -> RoomCell {
    match letter {
        FLOOR => RoomCell::Floor,
        CORRIDOR => RoomCell::Corridor,
        RUG => RoomCell::Rug,
        PIT => RoomCell::Pit,
        BRIDGE => RoomCell::PitBridge,
        MAT => RoomCell::Mat,
        DOORWAY => RoomCell::Doorway,
        SECRET_DOOR => RoomCell::SecretDoor,
        letter if is_stair_or_lift(letter) => RoomCell::Niche,
        _ => RoomCell::Wall,
    }
}

/// What most of an interior's scatter goes on.
pub(super) fn scatter_base(spec: &InteriorSpec, ground: Option<&BareGround>) -> ScatterBase {
    match ground {
        Some(ground) if spec.ground.get().is_some() => ScatterBase::Terrain(ground.base()),
        _ => ScatterBase::Floor(FLOOR),
    }
}

/// Adds the entries of `scatter`. Call it when all else stands on the map.
pub(super) fn scatter_props(
    builder: &mut MapBuilder,
    entries: &GroundEntries,
    base: ScatterBase,
    plan: &Grid<u8>,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if entries.scatter.list.is_empty() {
        return;
    }
    let doorways: Vec<Cell> = plan
        .find(|letter| letter == DOORWAY)
        .flat_map(|cell| Side::ALL.map(|side| cell.toward(side)))
        .collect();
    let site = ScatterSite {
        base,
        doorways: &doorways,
    };
    builder.map.block_what_changes();
    add_scatter(builder, &entries.scatter, site, catalog, diagnostics);
    builder.map.derive_collision();
}
