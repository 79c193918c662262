//! The TOML keys that describe a kind of round tower in an ejected kit.

use crate::catalog::ids::TowerId;
use crate::eject::keys::Keys;
use crate::eject::pieces::PieceWriter;

pub(super) fn tower_keys(writer: &mut PieceWriter, stem: &str, id: TowerId) -> Keys {
    let catalog = writer.catalog;
    let tower = &catalog.towers[id];
    let art = &writer.art.towers[id];
    let mut keys = Keys::default();
    keys.set("cap", tower.cap);
    keys.set("width", tower.width);
    keys.set("storeys", tower.storeys);
    keys.set("wall", tower.wall.map(|id| catalog.walls.name(id)));
    keys.set("roof", tower.roof.map(|id| catalog.roofs.name(id)));
    keys.set("door_style", tower.door.map(|id| catalog.doors.name(id)));
    keys.set("window", art.window.map(|id| catalog.windows.name(id)));
    if !tower.has_windows {
        keys.set("window", false);
    }
    keys.set("inset", art.inset);
    keys.set("taper", art.taper);
    keys.set("light", art.light);
    for (key, ramp) in [
        ("color", tower.color),
        ("stripes", art.stripes),
        ("hoops", art.hoops),
    ] {
        keys.set(key, ramp.and_then(|ramp| writer.ramp_name(ramp)));
    }
    if let Some((own, other)) = art.contrast {
        keys.set("contrast", [own, other].map(|ramp| writer.ramp_name(ramp)));
    }
    if let Some(ramps) = art.lantern {
        let mut lantern = Keys::default();
        lantern.set("frame", writer.ramp_name(ramps.frame));
        lantern.set("glass", writer.ramp_name(ramps.glass));
        lantern.set("lamp", writer.ramp_name(ramps.lamp));
        keys.set("lantern", lantern);
    }
    if let Some(turning) = art.sails {
        let mut sails = Keys::default();
        sails.set("cloth", writer.ramp_name(turning.cloth));
        sails.set("spar", writer.ramp_name(turning.spar));
        sails.set("ms", turning.frame_ms);
        keys.set("sails", sails);
    }
    for (part, animation) in [("finial", &art.finial), ("hub", &art.hub)] {
        if let Some(animation) = animation {
            let stem = format!("{stem}.{part}");
            keys.set(part, writer.pictures.add_animation(&stem, animation));
        }
    }
    if let Some(floor) = &art.floor {
        writer.pictures.add_part(&mut keys, stem, "floor", floor);
    }
    keys
}
