//! The specs of all the pieces of a kit, merged with those of the kits that it extends.

use reader::Field;
use source::{Diagnostics, Named};

use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TrimId, WallId, WallpaperId,
    WindowId,
};
use crate::load::chain::merged::{Chain, Entries};
use crate::load::resolver::reporter::Reporter;
use crate::spec::building::{DoorSpec, RoofSpec, StampSpec, TrimSpec, WallSpec};
use crate::spec::interior::WallpaperSpec;
use crate::spec::picture::ArtKeys;
use crate::spec::prop::PropSpec;
use crate::spec::terrain::{CliffSpec, TerrainSpec};

/// The merged tables. A spec has the same index as the piece that is made from it.
pub(super) struct PieceSpecs<'a> {
    /// Indexed by `usize`, since nothing has yet checked that every terrain fits in a [`TerrainId`].
    pub(super) terrain: Entries<'a, TerrainSpec>,
    pub(super) sheets: Entries<'a, ArtKeys>,
    pub(super) cliffs: Entries<'a, CliffSpec>,
    pub(super) props: Entries<'a, PropSpec, PropId>,
    pub(super) walls: Entries<'a, WallSpec, WallId>,
    pub(super) roofs: Entries<'a, RoofSpec, RoofId>,
    pub(super) doors: Entries<'a, DoorSpec, DoorId>,
    pub(super) windows: Entries<'a, ArtKeys, WindowId>,
    pub(super) trims: Entries<'a, TrimSpec, TrimId>,
    pub(super) stamps: Entries<'a, StampSpec, StampId>,
    pub(super) wallpapers: Entries<'a, WallpaperSpec, WallpaperId>,
    pub(super) floors: Entries<'a, ArtKeys, FloorId>,
    pub(super) fittings: Entries<'a, PropSpec, FittingId>,
}

impl<'a> PieceSpecs<'a> {
    pub(super) fn merge(chain: &'a Chain, diagnostics: &mut Diagnostics) -> Self {
        Self {
            terrain: chain.table("terrain", |spec| &spec.terrain, diagnostics),
            sheets: chain.table("sheet", |spec| &spec.sheets, diagnostics),
            cliffs: chain.table("cliff", |spec| &spec.cliffs, diagnostics),
            props: chain.table("prop", |spec| &spec.props, diagnostics),
            walls: chain.table("wall", |spec| &spec.walls, diagnostics),
            roofs: chain.table("roof", |spec| &spec.roofs, diagnostics),
            doors: chain.table("door", |spec| &spec.doors, diagnostics),
            windows: chain.table("window", |spec| &spec.windows, diagnostics),
            trims: chain.table("trim", |spec| &spec.trims, diagnostics),
            stamps: chain.table("stamp", |spec| &spec.stamps, diagnostics),
            wallpapers: chain.table("wallpaper", |spec| &spec.wallpapers, diagnostics),
            floors: chain.table("floor", |spec| &spec.floors, diagnostics),
            fittings: chain.table("fitting", |spec| &spec.fittings, diagnostics),
        }
    }

    /// The picture keys of every piece, by the name that a `from` gives it.
    pub(super) fn picture_keys(&self) -> Named<&'a ArtKeys> {
        let mut all = Named::default();
        add_keys(&mut all, "terrain", &self.terrain, |spec| &spec.art);
        add_keys(&mut all, "sheets", &self.sheets, |keys| keys);
        add_keys(&mut all, "cliffs", &self.cliffs, |spec| &spec.art);
        add_keys(&mut all, "props", &self.props, |spec| &spec.art);
        add_keys(&mut all, "walls", &self.walls, |spec| &spec.art);
        add_keys(&mut all, "roofs", &self.roofs, |spec| &spec.art);
        add_keys(&mut all, "doors", &self.doors, |spec| &spec.art);
        add_keys(&mut all, "windows", &self.windows, |keys| keys);
        add_keys(&mut all, "trims", &self.trims, |spec| &spec.art);
        add_keys(&mut all, "stamps", &self.stamps, |spec| &spec.art);
        add_keys(&mut all, "wallpapers", &self.wallpapers, |spec| &spec.art);
        add_keys(&mut all, "floors", &self.floors, |keys| keys);
        add_keys(&mut all, "fittings", &self.fittings, |spec| &spec.art);
        all
    }

    /// The terrain that an optional key names, as by [`Reporter::find`].
    pub(super) fn find_terrain(
        &self,
        field: &Field<String>,
        reporter: &mut Reporter,
    ) -> Option<TerrainId> {
        reporter
            .find(&self.terrain, field, "terrain")
            .map(TerrainId::from)
    }
}

fn add_keys<'a, Spec, Id: Copy + From<usize> + Into<usize>>(
    all: &mut Named<&'a ArtKeys>,
    table: &str,
    entries: &Entries<'a, Spec, Id>,
    keys_of: impl Fn(&'a Spec) -> &'a ArtKeys,
) {
    for (name, entry) in entries.iter() {
        all.insert(&format!("{table}.{name}"), keys_of(entry.value));
    }
}
