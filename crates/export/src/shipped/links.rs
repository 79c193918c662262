//! A map's warps and edges, as they ship.

use runtime::{Cell, EdgeData, WarpData};
use world::{MapId, WarpId, WarpKind};

use super::world::ShippedWorld;

/// One entry for each cell of each warp, or two if the story can char its door.
pub(super) fn warps(world: &ShippedWorld, map: MapId) -> Vec<WarpData> {
    let mut warps = Vec::new();
    for (id, warp) in world.maps[map].warps.iter_enumerated() {
        for (sheet, when) in warp.door_sheets() {
            for &at in &warp.cells {
                warps.push(WarpData {
                    door: sheet.cloned(),
                    when: when.clone(),
                    ..warp_data(world, map, id, at)
                });
            }
        }
    }
    warps
}

pub(super) fn warp_data(world: &ShippedWorld, map: MapId, id: WarpId, at: Cell) -> WarpData {
    let resolved = world.checked.map(map);
    let warp = &world.maps[map].warps[id];
    WarpData {
        at,
        to: warp.to.text.as_str().into(),
        target: resolved.targets[id].map(|landing| world.place(landing)),
        door: None,
        door_column: match &warp.kind {
            WarpKind::Door { style: Some(_), .. } => at.x - warp.cells[0].x,
            _ => 0,
        },
        facing: warp.facing,
        lock: resolved.locks[id].map(|key| world.checked.keys().name(key).clone()),
        lock_id: if resolved.remembers_lock[id] {
            Some(usize::from(id) as u32)
        } else {
            None
        },
        when: warp.when.clone(),
        needs: warp.needs.clone(),
        flags: warp.flags.clone(),
        hours: warp.hours,
        one_way: warp.one_way,
        properties: warp.properties.clone(),
    }
}

pub(super) fn edges(world: &ShippedWorld, map: MapId) -> Vec<EdgeData> {
    let resolved = world.checked.map(map);
    let mut edges = Vec::new();
    for (edge, needs) in resolved.edges.iter().zip(&resolved.edge_needs) {
        edges.push(EdgeData {
            edge: edge.with_map(world.maps[edge.map].name.clone()),
            needs: needs.clone(),
        });
    }
    edges
}
