//! The TOML keys that describe each kind of piece in an ejected kit.

use runtime::{Grid, Legend, Side};
use source::Name;

use crate::art::Art;
use crate::art::bridge::BridgeArt;
use crate::art::cliff::CliffArt;
use crate::art::prop::PropArt;
use crate::art::roof::Covering;
use crate::art::shores::Shores;
use crate::art::terrain::{Border, TerrainArt};
use crate::catalog::Catalog;
use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TrimId, WallId, WallpaperId,
    WindowId,
};
use crate::catalog::prop::Prop;
use crate::eject::cliff::cliff_pictures;
use crate::eject::keys::Keys;
use crate::eject::pictures::Pictures;
use crate::pixels::animation::Animation;
use crate::pixels::hex::hex_of;
use crate::pixels::ink::Ramp;
use crate::sheet::layout::SheetLayout;

/// Each method returns the keys of one piece, and adds its pictures. Their file names start with
/// `stem`, such as `props/lamp`.
pub(super) struct PieceWriter<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) art: &'a Art,
    pub(super) pictures: Pictures<'a>,
}

impl<'a> PieceWriter<'a> {
    pub(super) fn terrain(&mut self, stem: &str, id: TerrainId) -> Keys {
        let terrain = &self.catalog.terrain[id];
        let art = &self.art.terrain[id];
        let mut keys = self.terrain_pictures(stem, art);
        if terrain.like.is_some() {
            keys.set("like", self.terrain_name(terrain.like));
        } else {
            keys.set("letter", char::from(terrain.letter));
            keys.set_flag("yields", self.catalog.legend.yields(terrain.letter));
            keys.set("walk", terrain.walk);
            keys.set("overlay", terrain.overlay);
        }
        if let Some(meaning) = self.catalog.legend.get(terrain.letter) {
            keys.set("jump", meaning.jump);
        }
        keys.set("priority", art.priority.level);
        keys.set("fitting", self.fitting_name(terrain.fitting));
        keys.set("fitting_across", self.fitting_name(terrain.fitting_across));
        keys.set("deep", self.terrain_name(art.deep));
        keys.set("shallows", self.terrain_name(art.shallows));
        if art.shelf > 1 {
            keys.set("shelf", art.shelf);
        }
        if let Some(structure) = &art.structure {
            keys.set("structure", self.structure(stem, structure));
        }
        keys.set_flag("road", terrain.road);
        keys.set_flag("liquid", terrain.liquid);
        add_shores(&mut keys, art.shores);
        keys
    }

    fn structure(&mut self, stem: &str, art: &BridgeArt) -> Keys {
        let mut keys = self.pictures.add_sprite(stem, &art.floor);
        keys.set("form", art.form);
        keys.set("rim", art.rim.and_then(|ramp| self.ramp_name(ramp)));
        for (part, sprite) in [
            ("slope", &art.slope),
            ("face", &art.face),
            ("rail", &art.rail),
            ("post", &art.post),
            ("pile", &art.pile),
        ] {
            if let Some(sprite) = sprite {
                self.pictures.add_part(&mut keys, stem, part, sprite);
            }
        }
        keys
    }

    fn terrain_pictures(&mut self, stem: &str, art: &TerrainArt) -> Keys {
        match &art.border {
            Border::Sheet(sheet) => {
                let mut keys = self.pictures.add_variants(stem, &sheet.variants);
                keys.set("layout", sheet.layout);
                if sheet.is_mask {
                    let stem = format!("{stem}.texture");
                    keys.set("texture", self.pictures.add_variants(&stem, &art.texture));
                }
                keys
            }
            Border::Rule(border) => {
                let mut keys = self.pictures.add_variants(stem, &art.texture);
                keys.set("edge", border.rule);
                keys.set("body", self.ramp_name(border.body));
                keys.set("rim", self.ramp_name(border.rim));
                if !border.beaches.is_empty() {
                    let names = border
                        .beaches
                        .iter()
                        .map(|id| self.catalog.terrain.name(*id));
                    keys.set("beach", names.collect::<Vec<_>>());
                }
                if let Some(face) = &border.face {
                    let mut face_keys = self.pictures.add_animation(&format!("{stem}.face"), face);
                    // A still face would otherwise inherit the frames of the texture.
                    if art.texture[0].frames.len() > 1 {
                        face_keys.set("frames", face.frames.len());
                    }
                    keys.set("face", face_keys);
                }
                keys
            }
            Border::Straight => {
                let pixels = art.texture[0].first_frame().values();
                if pixels.iter().all(|pixel| pixel.is_clear()) {
                    Keys::default()
                } else {
                    self.pictures.add_variants(stem, &art.texture)
                }
            }
        }
    }

    pub(super) fn cliff(&mut self, stem: &str, cliff: &CliffArt) -> Keys {
        let mut keys = cliff_pictures(&mut self.pictures, stem, cliff);
        keys.set("rim", self.ramp_name(cliff.rim()));
        keys
    }

    pub(super) fn prop(&mut self, stem: &str, id: PropId) -> Keys {
        self.prop_or_fitting(stem, &self.catalog.props[id], &self.art.props[id])
    }

    pub(super) fn fitting(&mut self, stem: &str, id: FittingId) -> Keys {
        self.prop_or_fitting(stem, &self.catalog.fittings[id], &self.art.fittings[id])
    }

    fn prop_or_fitting(&mut self, stem: &str, prop: &Prop, art: &PropArt) -> Keys {
        let mut keys = self.pictures.add_variants(stem, &art.variants);
        for (part, variants) in [("open", &art.open), ("on", &art.on)] {
            self.pictures
                .add_state(&mut keys, stem, part, variants, &art.variants[0]);
        }
        if prop.has_own_footprint {
            keys.set("footprint", prop.footprint);
        }
        keys.set("facing", prop.facing);
        keys.set_flag("doorway", prop.fills_doorway);
        keys.set_flag("stepped", prop.is_stepped);
        keys.set_flag("fragile", prop.is_fragile);
        if art.sink > 0 {
            keys.set("sink", art.sink);
        }
        keys.set("solid", prop.solid.as_deref().map(solid_rows));
        keys.set("stand", prop.stand);
        match art.rampart {
            Some(wall) => keys.set("rampart", self.catalog.walls.name(wall)),
            None => keys.set("shadow", art.shadow),
        }
        if art.layout != SheetLayout::Plain {
            keys.set("layout", art.layout);
        }
        keys.set("paint", art.paint.and_then(|ramp| self.ramp_name(ramp)));
        keys.set("snow", art.snow_depth);
        keys.set_flag("fence", prop.letter == Legend::FENCE);
        keys.set_flag("gateway", art.is_gateway);
        keys.set_flag("counter", prop.is_counter);
        if art.light > 0 {
            keys.set("light", art.light);
        }
        if !art.grove.is_empty() {
            let trees = art.grove.iter().map(|tree| self.catalog.props.name(*tree));
            keys.set("grove", trees.collect::<Vec<_>>());
        }
        keys.set("ground", self.terrain_name(art.ground));
        keys.set("on", self.terrain_name(prop.stands_on));
        keys
    }

    pub(super) fn wall(&mut self, stem: &str, id: WallId) -> Keys {
        let wall = &self.art.walls[id];
        let mut keys = self.pictures.add_sprite(stem, &wall.face);
        for (part, sprite) in [
            ("west", &wall.west),
            ("east", &wall.east),
            ("beam", &wall.beam),
            ("band", &wall.band),
            ("plinth", &wall.plinth),
            ("jetty", &wall.jetty),
            ("bracket", &wall.bracket),
            ("panel", &wall.panel),
            ("corner_panel", &wall.corner_panel),
            ("steps", &wall.steps),
        ] {
            if let Some(sprite) = sprite {
                self.pictures.add_part(&mut keys, stem, part, sprite);
            }
        }
        keys.set("sunlit", wall.sunlit.and_then(|ramp| self.ramp_name(ramp)));
        keys.set("coping", wall.coping.and_then(|ramp| self.ramp_name(ramp)));
        keys.set("inset", wall.inset);
        keys.set(
            "bargeboard",
            wall.bargeboard.and_then(|ramp| self.ramp_name(ramp)),
        );
        keys.set("slice", wall.slice.map(|slice| slice.to_array()));
        for (key, window) in [
            ("window", wall.windows.plain),
            ("narrow_window", wall.windows.narrow),
            ("attic_window", wall.windows.attic),
            ("shop_window", wall.windows.shop),
        ] {
            keys.set(key, window.map(|id| self.catalog.windows.name(id)));
        }
        keys
    }

    pub(super) fn roof(&mut self, stem: &str, id: RoofId) -> Keys {
        let roof = &self.art.roofs[id];
        let pictures = &mut self.pictures;
        let mut keys = match &roof.covering {
            Covering::Laid(courses) => {
                let mut keys = pictures.add_sprite(stem, &courses.units);
                pictures.add_part(&mut keys, stem, "sides", &courses.sides);
                pictures.add_part(&mut keys, stem, "lip", &courses.lip);
                keys.set("stagger", courses.stagger);
                keys.set("fascia", self.ramp_name(courses.fascia));
                keys
            }
            Covering::Thatched(thatch) => {
                let mut keys = pictures.add_sprite(stem, &thatch.straw);
                pictures.add_part(&mut keys, stem, "ridge", &thatch.ridge);
                pictures.add_part(&mut keys, stem, "lip", &thatch.lip);
                keys
            }
            Covering::Sliced {
                gabled,
                hipped,
                slice,
            } => {
                let mut keys = pictures.add_sprite(stem, gabled);
                pictures.add_part(&mut keys, stem, "hipped", hipped);
                keys.set("slice", slice.to_array());
                keys
            }
        };
        if let Some(flat) = &roof.flat {
            self.pictures.add_part(&mut keys, stem, "flat", flat);
        }
        let mut colors = Vec::new();
        if let Some(paint) = self.ramp_name(roof.paint) {
            keys.set("paint", paint);
            colors.extend(self.catalog.roofs[id].colors.names());
        }
        keys.set("colors", colors);
        keys
    }

    pub(super) fn door(&mut self, stem: &str, id: DoorId) -> Keys {
        let door = &self.art.doors[id];
        let opening = Animation {
            frames: door.frames.clone(),
            durations: vec![door.frame_ms; door.frames.len()],
        };
        let mut keys = self.pictures.add_animation(stem, &opening);
        keys.set("bays", self.catalog.doors[id].bays);
        keys.set("accent", door.accent.and_then(|ramp| self.ramp_name(ramp)));
        keys
    }

    pub(super) fn trim(&mut self, stem: &str, id: TrimId) -> Keys {
        let trim = &self.catalog.trims[id];
        let art = &self.art.trims[id];
        let mut keys = self.pictures.add_sprite(stem, &art.sprite);
        if let Some(sprite) = &art.on_gable {
            self.pictures.add_part(&mut keys, stem, "on_gable", sprite);
        }
        keys.set("place", trim.place);
        keys.set("bays", trim.bays);
        keys.set("y", art.y);
        keys.set("snow", art.snow_depth);
        keys.set("drop", art.shadow_offset);
        if let Some(tint) = art.tint {
            keys.set("paint", self.ramp_name(tint.paint));
            keys.set("tint", tint.source);
        }
        keys
    }

    pub(super) fn window(&mut self, stem: &str, id: WindowId) -> Keys {
        self.pictures.add_sprite(stem, &self.art.windows[id])
    }

    pub(super) fn stamp(&mut self, stem: &str, id: StampId) -> Keys {
        let mut keys = self.pictures.add_animation(stem, &self.art.stamps[id]);
        let stamp = &self.catalog.stamps[id];
        keys.set("solid", stamp.solid.as_deref().map(solid_rows));
        keys.set("snow", stamp.snow_depth);
        match stamp.door {
            Some(bay) => keys.set("door", bay),
            None => keys.set("door", false),
        }
        keys
    }

    pub(super) fn wallpaper(&mut self, stem: &str, id: WallpaperId) -> Keys {
        let paper = &self.art.wallpapers[id];
        let mut keys = self.pictures.add_sprite(stem, &paper.strip);
        keys.set("top", self.ramp_name(paper.top));
        if let Some(tops) = &paper.tops {
            self.pictures.add_part(&mut keys, stem, "tops", tops);
        }
        keys.set("accent", paper.accent.and_then(|ramp| self.ramp_name(ramp)));
        let floor = self.catalog.wallpapers[id].floor;
        keys.set("floor", floor.map(|id| self.catalog.floors.name(id)));
        keys.set(
            "daylight",
            paper.daylight.and_then(|ramp| self.ramp_name(ramp)),
        );
        if let Some(rock) = &paper.rock {
            keys.set("flutes", &rock.flutes);
            self.pictures
                .add_part(&mut keys, stem, "plates", &rock.plates.picture);
        }
        let mut fittings = Keys::default();
        for (role, fitting) in &self.catalog.wallpapers[id].fittings {
            fittings.set(role.name(), self.catalog.fittings.name(*fitting));
        }
        for (usual, own) in &self.catalog.wallpapers[id].overlays {
            let [usual, own] = [usual, own].map(|fitting| self.catalog.fittings.name(*fitting));
            fittings.set(usual, own);
        }
        keys.set(
            "cliff",
            self.art.room_cliffs[id]
                .as_ref()
                .map(|_| self.cliff_name(id)),
        );
        if !fittings.is_empty() {
            keys.set("fittings", fittings);
        }
        keys
    }

    /// A loaded kit does not keep the name of a wallpaper's cliff, so the ejected one gets this.
    pub(super) fn cliff_name(&self, wallpaper: WallpaperId) -> String {
        format!("{}-cliff", self.catalog.wallpapers.name(wallpaper))
    }

    pub(super) fn floor(&mut self, stem: &str, id: FloorId) -> Keys {
        self.pictures.add_variants(stem, &self.art.floors[id])
    }

    /// The name of a ramp in the kit. `None` for `Ramp::default()`, which a piece holds in place of
    /// a ramp that it does not use.
    pub(super) fn ramp_name(&self, ramp: Ramp) -> Option<&'a Name> {
        let mut ramps = self.catalog.ramps.iter();
        let (name, _) = ramps.find(|(_, known)| **known == ramp)?;
        Some(name)
    }

    fn terrain_name(&self, id: Option<TerrainId>) -> Option<&'a Name> {
        Some(self.catalog.terrain.name(id?))
    }

    fn fitting_name(&self, id: Option<FittingId>) -> Option<&'a Name> {
        Some(self.catalog.fittings.name(id?))
    }
}

/// The colours are written as hex digits, since an ejected kit has no palette file to name them.
fn add_shores(keys: &mut Keys, shores: Shores) {
    keys.set("open", shores.open.map(hex_of));
    let mut sides = Keys::default();
    for (side, color) in Side::ALL.into_iter().zip(shores.closed) {
        sides.set(&side.to_string(), color.map(hex_of));
    }
    if !sides.is_empty() {
        keys.set("shore", sides);
    }
}

/// The value of a key `solid`.
fn solid_rows(solid: &Grid<bool>) -> Vec<String> {
    let letters = solid.map(|is_solid| if *is_solid { 'X' } else { '.' });
    letters.rows().map(String::from_iter).collect()
}
