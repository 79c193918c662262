//! People in previews: on their maps, and on the contact sheet.

use std::collections::HashMap;
use std::sync::Arc;

use atlas::{Color, Scene, SceneObject, Stamp};
use kit::{Kit, Look, Sprite, WalkingSheet, walking_colors};
use runtime::{Cell, LookSheet, Point, Side, Size, StoryView};

use super::canvas::Canvas;
use crate::compile::laid_out_map::LaidOutMap;

/// Stands each person who is there in `story` in front of the objects of their row.
pub(super) fn add_people(scene: &mut Scene, map: &LaidOutMap, kit: &Kit, story: &StoryView) {
    if map.people().is_empty() {
        return;
    }
    let mut stamps: HashMap<Look, [Arc<Stamp>; 4]> = HashMap::new();
    for person in map.people() {
        let entity = &map.map().entities[person.entity];
        if !story.allows(&entity.when) {
            continue;
        }
        let by_side = stamps.entry(person.look.look).or_insert_with_key(|look| {
            let sheet = kit.walking_sheet(look);
            Side::ALL.map(|side| Arc::new(standing(&sheet, side, kit, scene)))
        });
        let facing = entity.facing.unwrap_or(LookSheet::USUAL_FACING);
        scene.objects.push(SceneObject {
            object: 0,
            origin: entity.at,
            base: entity.at.y,
            depth: 0,
            stamp: Arc::clone(&by_side[facing as usize]),
            when: None,
        });
    }
    // The sort is stable, so people stay after the objects of their row.
    scene.objects.sort_by_key(|object| object.base);
}

fn standing(sheet: &WalkingSheet, side: Side, kit: &Kit, scene: &mut Scene) -> Stamp {
    let colors = walking_colors(sheet.frame(side, sheet.stand), &kit.art.palette);
    let offset = sheet.offset(scene.tile);
    let first_cell = Cell::new(
        offset.x.div_euclid(scene.tile),
        offset.y.div_euclid(scene.tile),
    );
    let margin = offset - first_cell * scene.tile;
    let canvas = Canvas::from_fn(margin + colors.size(), |point| {
        colors.get(point - margin).unwrap_or(Color::CLEAR)
    });
    let tiles = canvas.cut_into_tiles(scene).into_iter();
    Stamp {
        cells: tiles
            .map(|(cell, tile)| (first_cell + cell, tile))
            .collect(),
        lit: Vec::new(),
    }
}

/// Under each heading, the name and the picture of every look of a kit, or of every part of one kind.
pub(super) fn people_samples(kit: &Kit) -> Vec<(&'static str, Vec<(String, Sprite)>)> {
    let people = &kit.catalog.people;
    let looks = people.looks.iter().map(|(name, look)| (name, **look));
    let mut tables = vec![("looks", looks.collect())];
    tables.extend(people.part_samples());
    let mut sections = Vec::new();
    for (heading, looks) in tables {
        let mut samples = Vec::new();
        for (name, look) in looks {
            samples.push((name.to_string(), from_each_side(&kit.walking_sheet(&look))));
        }
        sections.push((heading, samples));
    }
    sections
}

fn from_each_side(sheet: &WalkingSheet) -> Sprite {
    let sides = [Side::South, Side::East, Side::North, Side::West];
    let frame = sheet.frame_size();
    let mut sample = Sprite::new(Size::new(frame.x * sides.len() as i32, frame.y));
    for (index, side) in (0..).zip(sides) {
        sample.paste(
            sheet.frame(side, sheet.stand),
            Point::new(index * frame.x, 0),
        );
    }
    sample
}
