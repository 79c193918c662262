//! The TOML keys that describe looks and their parts in an ejected kit.

use runtime::{Point, Size};

use crate::art::people::{VIEWS, Views};
use crate::art::walking_sheet::WalkingSheet;
use crate::catalog::ids::{LookId, PartId};
use crate::catalog::look::{Dye, Dyes, Figure, PartKind};
use crate::eject::keys::Keys;
use crate::eject::pieces::PieceWriter;
use crate::pixels::sprite::Sprite;

pub(super) fn part_keys(writer: &mut PieceWriter, stem: &str, kind: PartKind, id: PartId) -> Keys {
    let art = &writer.art.people;
    let mut keys = match kind {
        PartKind::Body => body_keys(writer, stem, id),
        PartKind::Face => views_keys(writer, stem, &art.faces[id]),
        PartKind::Hair => views_keys(writer, stem, &art.hair[id]),
        PartKind::Beard => views_keys(writer, stem, &art.beards[id]),
        PartKind::Item => views_keys(writer, stem, &art.items[id]),
        PartKind::Hat => {
            let mut keys = views_keys(writer, stem, &art.hats[id].views);
            keys.set("brim", art.hats[id].brim);
            keys
        }
        PartKind::Outfit => {
            let outfit = &art.outfits[id];
            let mut keys = views_keys(writer, stem, &outfit.trunk);
            let sleeves = outfit.sleeves.and_then(|ramp| writer.ramp_name(ramp));
            keys.set("sleeves", sleeves);
            add_further(writer, &mut keys, stem, "over", &outfit.over);
            add_further(writer, &mut keys, stem, "legs", &outfit.legs);
            keys
        }
    };
    let paint = writer.catalog.people.wardrobe.paint_of(kind, id);
    set_paint(writer, &mut keys, paint);
    keys
}

pub(super) fn look_keys(writer: &mut PieceWriter, stem: &str, id: LookId) -> Keys {
    let people = &writer.catalog.people;
    let look = *people.looks[id];
    let mut keys = dye_keys(writer, look.dyes);
    if let Some(sheet) = &*writer.art.people.sheets[id] {
        let mut sheet = sheet_keys(writer, stem, sheet);
        set_paint(writer, &mut sheet, *people.wardrobe.sheets[id]);
        keys.set("sheet", sheet);
        return keys;
    }
    match look.figure {
        Figure::Sheet(owner) => keys.set("like", people.looks.name(owner)),
        Figure::Parts(parts) => {
            for (kind, table) in PartKind::ALL.into_iter().zip(&people.wardrobe.parts) {
                match parts[kind as usize] {
                    Some(part) => keys.set(kind.key(), table.name(part)),
                    None if kind.has_default() && !table.is_empty() => keys.set(kind.key(), false),
                    None => {}
                }
            }
        }
    }
    keys
}

fn body_keys(writer: &mut PieceWriter, stem: &str, id: PartId) -> Keys {
    let body = &writer.art.people.bodies[id];
    let mut keys = views_keys(writer, stem, &body.head);
    keys.set("size", body.size);
    keys.set("bob", body.bob);
    keys.set("omit", &body.omit);
    let outline = body.outline.and_then(|ramp| writer.ramp_name(ramp));
    keys.set("outline", outline);
    keys.set("outline_width", body.outline_width);
    add_further(writer, &mut keys, stem, "arms", &body.arms);
    add_further(writer, &mut keys, stem, "legs", &body.legs);
    keys
}

fn sheet_keys(writer: &mut PieceWriter, stem: &str, sheet: &WalkingSheet) -> Keys {
    let picture = sheet.picture(0..sheet.columns());
    let mut keys = writer.pictures.add_sprite(stem, &picture);
    let walk: Vec<usize> = sheet.walk.iter().map(|column| column + 1).collect();
    keys.set("columns", sheet.columns());
    keys.set("stand", sheet.stand + 1);
    keys.set("walk", walk);
    keys.set("ms", sheet.ms);
    keys.set("feet", sheet.feet);
    keys.set("shadow", sheet.needs_shadow);
    keys
}

fn add_further(
    writer: &mut PieceWriter,
    keys: &mut Keys,
    stem: &str,
    key: &str,
    views: &Option<Views>,
) {
    if let Some(views) = views {
        keys.set(key, views_keys(writer, &format!("{stem}.{key}"), views));
    }
}

/// The views of each pose go side by side, in one picture.
fn views_keys(writer: &mut PieceWriter, stem: &str, views: &Views) -> Keys {
    let sprites = views.poses.as_flattened();
    let size = sprites[0].size();
    let mut strip = Sprite::new(Size::new(size.x * sprites.len() as i32, size.y));
    for (index, sprite) in (0..).zip(sprites) {
        strip.paste(sprite, Point::new(index * size.x, 0));
    }
    let mut keys = writer.pictures.add_sprite(stem, &strip);
    keys.set("frames", sprites.len() / VIEWS);
    keys.set("y", views.y);
    keys
}

fn set_paint(writer: &PieceWriter, keys: &mut Keys, paint: Dyes) {
    let paint = dye_keys(writer, paint);
    if !paint.is_empty() {
        keys.set("paint", paint);
    }
}

fn dye_keys(writer: &PieceWriter, dyes: Dyes) -> Keys {
    let mut keys = Keys::default();
    for dye in Dye::ALL {
        keys.set(dye.key(), dyes[dye].and_then(|ramp| writer.ramp_name(ramp)));
    }
    keys
}
