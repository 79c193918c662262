//! The specs of all the pieces of a kit, merged with those of the kits that it extends.

use reader::{Field, Items};
use source::{Diagnostics, Named, Spanned};

use crate::catalog::ids::{
    DoorId, FittingId, FloorId, PropId, RoofId, StampId, TerrainId, TowerId, TrimId, WallId,
    WallpaperId, WindowId,
};
use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::chain::merged::{Chain, Entries};
use crate::load::checks::season::{check_added_pieces, check_indoor_pieces};
use crate::load::foliage::FoliageRules;
use crate::load::pieces::people::specs::PeopleSpecs;
use crate::load::resolver::borrowing::{Borrowing, Lenders};
use crate::load::resolver::reporter::Reporter;
use crate::spec::building::{DoorSpec, RoofSpec, StampSpec, TrimSpec, WallSpec};
use crate::spec::interior::WallpaperSpec;
use crate::spec::kit::RampSpec;
use crate::spec::picture::ArtKeys;
use crate::spec::prop::PropSpec;
use crate::spec::terrain::{CliffSpec, TerrainSpec};
use crate::spec::tower::TowerSpec;

/// The merged tables. A spec has the same index as the piece that is made from it.
pub(super) struct PieceSpecs<'a> {
    /// Indexed by `usize`, since nothing has yet checked that every terrain fits in a [`TerrainId`].
    pub(super) terrain: LazyEntries<'a, TerrainSpec>,
    pub(super) ramps: Entries<'a, RampSpec>,
    pub(super) foliage: FoliageRules<'a>,
    pub(super) sheets: LazyEntries<'a, ArtKeys>,
    pub(super) cliffs: LazyEntries<'a, CliffSpec>,
    pub(super) props: LazyEntries<'a, PropSpec, PropId>,
    pub(super) walls: LazyEntries<'a, WallSpec, WallId>,
    pub(super) roofs: LazyEntries<'a, RoofSpec, RoofId>,
    pub(super) doors: LazyEntries<'a, DoorSpec, DoorId>,
    pub(super) windows: LazyEntries<'a, ArtKeys, WindowId>,
    pub(super) trims: LazyEntries<'a, TrimSpec, TrimId>,
    pub(super) towers: LazyEntries<'a, TowerSpec, TowerId>,
    pub(super) stamps: LazyEntries<'a, StampSpec, StampId>,
    pub(super) wallpapers: LazyEntries<'a, WallpaperSpec, WallpaperId>,
    pub(super) floors: LazyEntries<'a, ArtKeys, FloorId>,
    pub(super) fittings: LazyEntries<'a, PropSpec, FittingId>,
    pub(super) people: PeopleSpecs<'a>,
}

impl<'a> PieceSpecs<'a> {
    pub(super) fn merge(chain: &'a Chain, diagnostics: &mut Diagnostics) -> Self {
        Self {
            terrain: chain.pieces("terrain", "terrain", |spec| &spec.terrain, diagnostics),
            ramps: chain.table("ramp", |spec| &spec.ramps, diagnostics),
            foliage: FoliageRules::merge(chain, diagnostics),
            sheets: chain.pieces("sheets", "sheet", |spec| &spec.sheets, diagnostics),
            cliffs: chain.pieces("cliffs", "cliff", |spec| &spec.cliffs, diagnostics),
            props: chain.pieces("props", "prop", |spec| &spec.props, diagnostics),
            walls: chain.pieces("walls", "wall", |spec| &spec.walls, diagnostics),
            roofs: chain.pieces("roofs", "roof", |spec| &spec.roofs, diagnostics),
            doors: chain.pieces("doors", "door", |spec| &spec.doors, diagnostics),
            windows: chain.pieces("windows", "window", |spec| &spec.windows, diagnostics),
            trims: chain.pieces("trims", "trim", |spec| &spec.trims, diagnostics),
            towers: chain.pieces("towers", "tower", |spec| &spec.towers, diagnostics),
            stamps: chain.pieces("stamps", "stamp", |spec| &spec.stamps, diagnostics),
            wallpapers: chain.pieces(
                "wallpapers",
                "wallpaper",
                |spec| &spec.wallpapers,
                diagnostics,
            ),
            floors: chain.pieces("floors", "floor", |spec| &spec.floors, diagnostics),
            fittings: chain.pieces("fittings", "fitting", |spec| &spec.fittings, diagnostics),
            people: PeopleSpecs::merge(chain, diagnostics),
        }
    }

    /// Whether a piece that the built-in kit borrows from has been replaced by a project's.
    pub(super) fn has_replaced_lender(&self, chain: &Chain) -> bool {
        chain.layer_count() > 1
            && chain.embedded_lenders().any(|name| {
                let lender = self.picture_keys(Some(name));
                lender
                    .values()
                    .any(|keys| !chain.is_built_in(keys.span.file))
            })
    }

    /// Warns of the season's tables that change nothing.
    pub(super) fn check_season(&self, borrowing: &Borrowing, reporter: &mut Reporter) {
        if !reporter.chain.has_own_season() {
            return;
        }
        let named = &self.named_by_pieces();
        check_added_pieces("terrain", &self.terrain, named, borrowing, reporter);
        check_added_pieces("props", &self.props, named, borrowing, reporter);
        check_added_pieces("walls", &self.walls, named, borrowing, reporter);
        check_added_pieces("roofs", &self.roofs, named, borrowing, reporter);
        check_added_pieces("doors", &self.doors, named, borrowing, reporter);
        check_added_pieces("windows", &self.windows, named, borrowing, reporter);
        check_added_pieces("trims", &self.trims, named, borrowing, reporter);
        check_added_pieces("towers", &self.towers, named, borrowing, reporter);
        check_added_pieces("stamps", &self.stamps, named, borrowing, reporter);
        let wallpapers = self.wallpapers.values().map(|entry| entry.span);
        let floors = self.floors.values().map(|entry| entry.span);
        check_indoor_pieces(wallpapers.chain(floors), reporter);
        self.people.check_season(reporter);
    }

    /// The names by which pieces are drawn with other pieces.
    fn named_by_pieces(&self) -> Named<()> {
        let mut keys = Vec::new();
        let mut names = Named::new();
        for terrain in self.terrain.values().map(|entry| entry.spec().value) {
            keys.extend([&terrain.deep, &terrain.shallows]);
        }
        for prop in self.props.values().map(|entry| entry.spec().value) {
            keys.extend([&prop.ground, &prop.rampart]);
            keys.extend(prop.grove.get().into_iter().flat_map(Items::iter));
        }
        for wall in self.walls.values().map(|entry| entry.spec().value) {
            keys.extend([
                &wall.window,
                &wall.narrow_window,
                &wall.attic_window,
                &wall.shop_window,
            ]);
        }
        for tower in self.towers.values().map(|entry| entry.spec().value) {
            if let Some(Some(window)) = tower.window.get() {
                names.insert(window, ());
            }
        }
        for name in keys.into_iter().filter_map(Field::get) {
            names.insert(name, ());
        }
        names
    }

    /// The fittings that stairs, ledges and bridges are drawn with.
    pub(super) fn overlay_fittings(&self) -> Named<()> {
        let terrains = self.terrain.values().map(|terrain| terrain.spec().value);
        let keys = terrains.flat_map(|terrain| [&terrain.fitting, &terrain.fitting_across]);
        keys.filter_map(|name| Some((name.get()?, ()))).collect()
    }

    /// The cliffs that a project's wallpapers name.
    pub(super) fn room_cliffs(&self, chain: &Chain) -> Named<()> {
        let own = self
            .wallpapers
            .values()
            .filter(|entry| !chain.is_embedded(entry.span.file));
        own.filter_map(|entry| Some((entry.spec().value.cliff.get()?, ())))
            .collect()
    }

    /// The cliff of towns: the last, but for any that a project has added for its wallpapers.
    pub(super) fn usual_cliff(&self, chain: &Chain) -> Option<usize> {
        let of_rooms = self.room_cliffs(chain);
        let is_usual = |id: &usize| {
            chain.is_embedded(self.cliffs[*id].span.file)
                || !of_rooms.contains(self.cliffs.name(*id))
        };
        self.cliffs
            .ids()
            .rfind(is_usual)
            .or(self.cliffs.ids().next_back())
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

impl Lenders for PieceSpecs<'_> {
    fn picture_keys(&self, only: Option<&str>) -> Named<Spanned<&ArtKeys>> {
        let only = only.map(source::fold);
        let mut all = Search {
            only: only.as_deref(),
            found: Named::default(),
        };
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
        let people = &self.people;
        add_keys(&mut all, "bodies", &people.bodies, |spec| &spec.art);
        add_keys(&mut all, "faces", &people.faces, |spec| &spec.art);
        add_keys(&mut all, "hair", &people.hair, |spec| &spec.art);
        add_keys(&mut all, "beards", &people.beards, |spec| &spec.art);
        add_keys(&mut all, "hats", &people.hats, |spec| &spec.art);
        add_keys(&mut all, "outfits", &people.outfits, |spec| &spec.art);
        add_keys(&mut all, "items", &people.items, |spec| &spec.art);
        all.found
    }
}

/// A search through the tables for picture keys.
struct Search<'n, 's> {
    /// The one piece that is wanted, as a folded `table.name`.
    only: Option<&'n str>,
    found: Named<Spanned<&'s ArtKeys>>,
}

fn add_keys<'s, Spec: 's, Id: Copy + From<usize> + Into<usize>>(
    all: &mut Search<'_, 's>,
    table: &str,
    entries: &'s Named<impl Entry<Spec>, Id>,
    keys_of: impl Fn(&'s Spec) -> &'s ArtKeys,
) {
    let ids: Vec<Id> = match all.only.map(|only| only.split_once('.')) {
        None => entries.ids().collect(),
        Some(Some((wanted, name))) if wanted == table => {
            entries.position(name).into_iter().collect()
        }
        Some(_) => return,
    };
    for id in ids {
        let spec = entries[id].spec();
        let name = format!("{table}.{}", entries.name(id));
        all.found.insert(&name, spec.with(keys_of(spec.value)));
    }
}
