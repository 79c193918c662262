//! The objects of the joined scene.

use std::collections::BTreeMap;
use std::sync::Arc;

use atlas::{Scene, SceneObject, Stamp, TileId};
use runtime::Cell;
use rustc_hash::FxHashMap;
use world::TooManyCases;

use super::guises::{Guise, Member, add_season};
use super::tiles::TileJoiner;

pub(super) struct JoinedObjects {
    /// From back to front.
    pub list: Vec<SceneObject>,
    /// For each season, the indices in `list` that each of its objects became. It is empty for a
    /// season with no patches, since only those need it.
    pub of_season: Vec<FxHashMap<usize, Vec<usize>>>,
}

/// Identifies a season's picture of an object: its stamp, and where that lies from the joined origin.
type StampKey = Option<(*const Stamp, Cell)>;

pub(super) fn join_objects(
    scenes: &[Scene],
    tiles: &mut TileJoiner,
) -> Result<JoinedObjects, TooManyCases> {
    let mut guises = Vec::with_capacity(scenes[0].objects.len());
    for guise in all_guises(scenes)? {
        add_by_depth(&mut guises, guise, scenes);
    }
    guises.sort_by_key(|(leader, _)| (leader.base, leader.depth));

    let mut stamps: FxHashMap<Vec<StampKey>, Arc<Stamp>> = FxHashMap::default();
    let mut joined = JoinedObjects {
        list: Vec::with_capacity(guises.len()),
        of_season: vec![FxHashMap::default(); scenes.len()],
    };
    for (leader, guise) in guises {
        let members = objects_of(&guise, scenes);
        let key = |member: Option<&SceneObject>| {
            member.map(|member| (Arc::as_ptr(&member.stamp), member.origin - leader.origin))
        };
        let stamp = stamps
            .entry(members.clone().map(key).collect())
            .or_insert_with(|| {
                let members: Vec<_> = members.collect();
                Arc::new(Stamp {
                    cells: join_cells(&members, leader.origin, |stamp| &stamp.cells, tiles),
                    lit: join_cells(&members, leader.origin, |stamp| &stamp.lit, tiles),
                })
            });
        for (season, member) in guise.members.iter().enumerate() {
            if let Some(member) = member
                && !scenes[season].patches.is_empty()
            {
                let became = joined.of_season[season].entry(*member).or_default();
                became.push(joined.list.len());
            }
        }
        joined.list.push(SceneObject {
            stamp: Arc::clone(stamp),
            when: guise.when,
            ..*leader
        });
    }
    Ok(joined)
}

/// The guises of every object of the map, in the map's order.
fn all_guises(scenes: &[Scene]) -> Result<Vec<Guise>, TooManyCases> {
    let mut by_season: Vec<Vec<Member>> = Vec::new();
    for scene in scenes {
        let mut members: Vec<Member> = scene.objects.iter().enumerate().collect();
        members.sort_by_key(|(_, member)| member.object);
        by_season.push(members);
    }
    let mut waiting: Vec<&[Member]> = by_season.iter().map(Vec::as_slice).collect();
    let next_object = |waiting: &[&[Member]]| {
        let firsts = waiting.iter().filter_map(|members| members.first());
        firsts.map(|(_, member)| member.object).min()
    };

    let mut all = Vec::with_capacity(scenes[0].objects.len());
    let mut guises = Vec::new();
    while let Some(object) = next_object(&waiting) {
        for (season, members) in waiting.iter_mut().enumerate() {
            let is_its_own = |(_, member): &&Member| member.object == object;
            let (own, rest) = members.split_at(members.iter().take_while(is_its_own).count());
            add_season(&mut guises, season, own)?;
            *members = rest;
        }
        all.append(&mut guises);
    }
    Ok(all)
}

fn objects_of<'a>(
    guise: &Guise,
    scenes: &'a [Scene],
) -> impl Iterator<Item = Option<&'a SceneObject>> + Clone {
    let members = guise.members.iter().zip(scenes);
    members.map(|(member, scene)| member.map(|index| &scene.objects[index]))
}

/// Adds a guise with its *leader*: the member whose place in the drawing order it takes.
///
/// A guise whose pictures stand at different depths becomes one guise for each depth. That takes a gateway
/// with an `open` picture in only some seasons.
fn add_by_depth<'a>(
    guises: &mut Vec<(&'a SceneObject, Guise)>,
    mut guise: Guise,
    scenes: &'a [Scene],
) {
    let has_tiles = |object: &&SceneObject| !object.stamp.is_empty();
    let mut members = objects_of(&guise, scenes).flatten();
    let Some(leader) = members.clone().find(has_tiles).or(members.next()) else {
        return;
    };
    drop(members);
    let mut elsewhere: Option<Guise> = None;
    for (season, scene) in scenes.iter().enumerate() {
        if let Some(index) = guise.members[season]
            && let Some(member) = Some(&scene.objects[index]).filter(has_tiles)
            && (member.base, member.depth) != (leader.base, leader.depth)
        {
            let other = elsewhere.get_or_insert_with(|| Guise {
                when: guise.when.clone(),
                members: vec![None; scenes.len()],
            });
            other.members[season] = guise.members[season].take();
        }
    }
    guises.push((leader, guise));
    if let Some(other) = elsewhere {
        add_by_depth(guises, other, scenes);
    }
}

/// Every cell that the `part` of some member's stamp has, in reading order and as an offset from `origin`.
fn join_cells(
    members: &[Option<&SceneObject>],
    origin: Cell,
    part: impl Fn(&Stamp) -> &Vec<(Cell, TileId)>,
    tiles: &mut TileJoiner,
) -> Vec<(Cell, TileId)> {
    let mut by_cell: BTreeMap<(i32, i32), Vec<Option<TileId>>> = BTreeMap::new();
    for (season, member) in members.iter().enumerate() {
        let Some(member) = member else {
            continue;
        };
        for &(offset, id) in part(&member.stamp) {
            let Cell { x, y } = member.origin + offset - origin;
            let ids = by_cell.entry((y, x));
            ids.or_insert_with(|| vec![None; members.len()])[season] = Some(id);
        }
    }
    let mut cells = Vec::with_capacity(by_cell.len());
    for ((y, x), ids) in by_cell {
        cells.extend(tiles.join(&ids).map(|id| (Cell::new(x, y), id)));
    }
    cells
}
