//! From a chain of kits' specs to one [`Kit`].

use std::sync::Arc;

use world::{At, Cell, Code, Faults, Key, Legend, Named, Rect, Side, Span};

use crate::art::Studio;
use crate::lint::Shores;
use crate::load::Chain;
use crate::pieces::Courses;
use crate::spec::{
    ArtKeys, CliffSpec, DoorSpec, PropSpec, RoofSpec, StampSpec, TerrainSpec, TrimSpec, WallSpec, WallpaperSpec,
};
use crate::{
    Border, Cliff, Covering, Door, Edge, Kit, Layout, Look, Overlay, Prop, Ramp, Roof, Shadow, Sprite, Stamp, Stand,
    Terrain, Trim, Wall, Wallpaper, Windows,
};

/// Terrain ids are stored in a byte.
const MOST_TERRAINS: usize = 255;

pub(crate) fn kit(chain: &Chain, faults: &mut Faults) -> Option<Kit> {
    let terrain = chain.table("terrain", |spec| &spec.terrain, faults);
    let sheets = chain.table("sheet", |spec| &spec.sheets, faults);
    let cliffs = chain.table("cliff", |spec| &spec.cliffs, faults);
    let props = chain.table("prop", |spec| &spec.props, faults);
    let walls = chain.table("wall", |spec| &spec.walls, faults);
    let roofs = chain.table("roof", |spec| &spec.roofs, faults);
    let doors = chain.table("door", |spec| &spec.doors, faults);
    let windows = chain.table("window", |spec| &spec.windows, faults);
    let trims = chain.table("trim", |spec| &spec.trims, faults);
    let stamps = chain.table("stamp", |spec| &spec.stamps, faults);
    let wallpapers = chain.table("wallpaper", |spec| &spec.wallpapers, faults);
    let floors = chain.table("floor", |spec| &spec.floors, faults);
    let fittings = chain.table("fitting", |spec| &spec.fittings, faults);
    let ramps = chain.table("ramp", |spec| &spec.ramps, &mut Faults::default()).map(|ramp| ramp.span);

    let mut studio = Studio::new(chain, faults);
    for (table, pieces) in [
        ("terrain", terrain.map(|spec| &spec.value.art)),
        ("sheets", sheets.map(|spec| spec.value)),
        ("cliffs", cliffs.map(|spec| &spec.value.art)),
        ("props", props.map(|spec| &spec.value.art)),
        ("walls", walls.map(|spec| &spec.value.art)),
        ("roofs", roofs.map(|spec| &spec.value.art)),
        ("doors", doors.map(|spec| &spec.value.art)),
        ("windows", windows.map(|spec| spec.value)),
        ("trims", trims.map(|spec| &spec.value.art)),
        ("stamps", stamps.map(|spec| &spec.value.art)),
        ("wallpapers", wallpapers.map(|spec| &spec.value.art)),
        ("floors", floors.map(|spec| spec.value)),
        ("fittings", fittings.map(|spec| &spec.value.art)),
    ] {
        for (name, art) in pieces.iter() {
            studio.pieces.insert(&format!("{table}.{name}"), *art);
        }
    }

    let s = &mut studio;
    let legend = s.legend(&terrain);
    let mut order = 0..;
    let made_terrain = terrain.try_map(|spec| s.terrain(*spec, order.next()?, &terrain, &fittings));
    let cliff = cliffs.values().last().and_then(|spec| s.cliff(*spec));
    let lettered = (0..128)
        .map(|letter| {
            terrain
                .position(&legend.get(letter)?.is)
                .filter(|at| terrain[*at].value.letter.get().and_then(|text| Legend::letter(text)) == Some(letter))
        })
        .collect();
    let made_props = props.try_map(|spec| s.prop(*spec, &props, &terrain));
    let fittings = fittings.try_map(|spec| s.prop(*spec, &props, &terrain));
    let walls = walls.try_map(|spec| s.wall(*spec, &windows));
    let roofs = roofs.try_map(|spec| s.roof(*spec, &ramps));
    let doors = doors.try_map(|spec| s.door(*spec));
    let windows = windows.try_map(|spec| s.sprite(*spec));
    let trims = trims.try_map(|spec| s.trim(*spec));
    let stamps = stamps.try_map(|spec| s.stamp(*spec));
    let wallpapers = wallpapers.try_map(|spec| s.wallpaper(*spec));
    let floors = floors.try_map(|spec| s.texture(*spec));
    Some(Kit {
        name: chain.name(),
        tile: chain.tile(),
        palette: studio.palette,
        swatches: chain.swatches(usize::MAX).cloned(),
        legend: Arc::new(legend),
        terrain: made_terrain?,
        lettered,
        cliff,
        props: made_props?,
        walls: walls?,
        roofs: roofs?,
        doors: doors?,
        windows: windows?,
        trims: trims?,
        stamps: stamps?,
        wallpapers: wallpapers?,
        floors: floors?,
        fittings: fittings?,
    })
}

type Terrains<'a> = Named<At<&'a TerrainSpec>>;

impl<'a> Studio<'a> {
    fn refuse<T>(&mut self, span: Span, message: impl Into<String>) -> Option<T> {
        self.faults.error(Code::BadSpec, span, message);
        None
    }

    fn optional_ramp(&mut self, name: &Key<String>) -> Option<Ramp> {
        self.ramp(name.at()?)
    }

    fn required_ramp(&mut self, name: &Key<String>, key: &str, table: Span) -> Option<Ramp> {
        let name = name.required(key, table, self.faults)?;
        self.ramp(name)
    }

    fn other<T>(&mut self, table: &Named<T>, name: &Key<String>, what: &str) -> Option<usize> {
        table.find(name.at()?, what, self.faults)
    }

    /// Refuses art that is not `wanted` pixels in size.
    fn sized(&mut self, art: &Sprite, wanted: Cell, why: &str, keys: At<&ArtKeys>) -> Option<()> {
        if art.size() == wanted {
            return Some(());
        }
        let (span, what) = keys
            .value
            .image
            .at()
            .map_or((keys.span, "this picture".to_owned()), |image| (image.span, self.chain.locate(image).1));
        let message = format!("{what} is {} by {} pixels; {why} is {} by {}", art.w(), art.h(), wanted.x, wanted.y);
        self.faults.error(Code::BadPicture, span, message);
        None
    }

    /// A `slice` at the kit's tile size, if it leaves a middle to repeat.
    fn slice(&mut self, slice: &At<[i32; 4]>, art: &Sprite) -> Option<[i32; 4]> {
        let [left, top, right, bottom] = slice.value.map(|pixels| self.measure(pixels, slice.span));
        if left.min(top).min(right).min(bottom) < 0 || left + right >= art.w() || top + bottom >= art.h() {
            return self.refuse(
                slice.span,
                "`slice` is the pixels kept on the [left, top, right, bottom], and must leave a middle to repeat",
            );
        }
        Some([left, top, right, bottom])
    }

    fn legend(&mut self, terrain: &Terrains<'a>) -> Legend {
        let mut legend = Legend::of_things();
        if let Some(spec) = terrain.values().nth(MOST_TERRAINS) {
            self.faults.error(Code::Limit, spec.span, format!("a kit may have {MOST_TERRAINS} terrains"));
        }
        for (name, spec) in terrain.iter().filter(|(_, spec)| spec.value.like.is_unset()) {
            let Some(text) = spec.value.letter.required("letter", spec.span, self.faults) else { continue };
            let Some(letter) = Legend::letter(&text.value) else {
                self.faults.error(Code::BadSpec, text.span, "a `letter` is one letter, digit or sign of ASCII");
                continue;
            };
            if let Some(taken) = legend.get(letter) {
                let message = format!("the letter `{}` already means {}", char::from(letter), taken.is);
                self.faults.error(Code::DuplicateName, text.span, message);
            }
            let is_ledge = spec.value.overlay.get() == Some(&Overlay::Ledge);
            legend.define(letter, name, spec.value.walk.unwrap_or(true)).jump =
                is_ledge.then(|| spec.value.jump.unwrap_or(Side::South));
        }
        legend
    }

    fn texture(&mut self, keys: At<&'a ArtKeys>) -> Option<Vec<Look>> {
        let looks = self.looks(keys)?;
        for look in &looks[1..] {
            self.sized(look.still(), looks[0].still().size(), "its first variant", keys)?;
        }
        Some(looks)
    }

    fn terrain(
        &mut self,
        At { value: spec, span }: At<&'a TerrainSpec>,
        order: usize,
        all: &Terrains<'a>,
        fittings: &Named<At<&PropSpec>>,
    ) -> Option<Terrain> {
        let model = if spec.like.is_unset() { spec } else { all[self.other(all, &spec.like, "terrain")?].value };
        if let Some(like) =
            spec.like.span().filter(|_| !(model.like.is_unset() && spec.letter.is_unset() && spec.walk.is_unset()))
        {
            return self.refuse(like, "`like` takes the `letter` and `walk` of a terrain that has its own");
        }
        let (tile, layout) = (Cell::new(1, 1) * self.chain.tile(), spec.layout.unwrap_or(Layout::Plain));
        let art = At::new(&spec.art, span);
        let (texture, border) = if layout != Layout::Plain {
            let sheet = self.looks(art)?.swap_remove(0);
            let layout = if layout == Layout::Rpgmaker && sheet.still().h() == 2 * tile.y {
                Layout::RpgmakerWall
            } else {
                layout
            };
            let wanted = Cell::new(layout.grid().x * tile.x, layout.grid().y * tile.y);
            self.sized(sheet.still(), wanted, "a sheet of this layout", art)?;
            let texture = match spec.texture.at() {
                Some(texture) => self.texture(texture.with(&texture.value))?,
                None if layout == Layout::Skirt => {
                    return self.refuse(span, "a skirt is a mask, and needs a `texture`");
                }
                None => vec![sheet.map(|frame| layout.tile(frame, 0))],
            };
            (texture, Border::Sheet(layout, sheet))
        } else if !spec.art.has_picture()
            && spec.art.from.is_unset()
            && (!spec.walk.unwrap_or(true) || !spec.overlay.is_unset())
        {
            (vec![Sprite::new(tile).into()], Border::Straight)
        } else {
            (self.texture(art)?, self.rule(spec, span)?)
        };
        let blends = matches!(border, Border::Straight);
        Some(Terrain {
            letter: Legend::letter(model.letter.get()?)?,
            walk: model.walk.unwrap_or(true),
            road: spec.road.or(&model.road).unwrap_or(false),
            priority: (spec.priority.or(&model.priority).unwrap_or(0), order),
            period: texture[0].still().period(tile.x),
            texture,
            border,
            deep: self.other(all, &spec.deep, "terrain"),
            family: spec.like.get().filter(|_| blends).and_then(|like| all.position(like)).unwrap_or(order) as u8,
            liquid: spec.liquid.or(&model.liquid).unwrap_or(false),
            overlay: model.overlay.get().copied(),
            fittings: [&spec.fitting, &spec.fitting_across].map(|name| self.other(fittings, name, "fitting")),
            like: spec.like.get().and_then(|like| all.position(like)),
            shores: Shores::new(&spec.open, &spec.shore, |name| self.color(name)),
            span,
        })
    }

    fn cliff(&mut self, At { value: spec, span }: At<&'a CliffSpec>) -> Option<Cliff> {
        let face = self.part_of(At::new(&spec.art, span), &spec.art, false)?;
        let [tall, side] =
            [&spec.tall, &spec.side].map(|part| self.part(part, &spec.art, false).unwrap_or_else(|| face.clone()));
        let fall = spec.fall.at().and_then(|fall| self.moving_part(fall.with(&fall.value), &spec.art, false));
        Some(Cliff { face, tall, side, fall, rim: self.required_ramp(&spec.rim, "rim", span)? })
    }

    fn rule(&mut self, spec: &TerrainSpec, span: Span) -> Option<Border> {
        let Some(&edge) = spec.edge.get() else { return Some(Border::Straight) };
        let mut ramp =
            |needed: bool, key, name| if needed { self.required_ramp(key, name, span) } else { Some(Ramp::default()) };
        let ramps = [
            ramp(edge == Edge::Bank, &spec.body, "body")?,
            ramp(matches!(edge, Edge::Bank | Edge::Kerb), &spec.rim, "rim")?,
        ];
        Some(Border::Rule(edge, ramps))
    }

    fn prop(
        &mut self,
        At { value: spec, span }: At<&'a PropSpec>,
        props: &Named<At<&PropSpec>>,
        terrain: &Terrains<'a>,
    ) -> Option<Prop> {
        let looks = self.looks(At::new(&spec.art, span))?;
        let (footprint, layout) = (spec.footprint.unwrap_or(Cell::new(1, 1)), spec.layout.unwrap_or(Layout::Plain));
        if !Rect::new(1, 1, 64, 64).has(footprint) {
            return self.refuse(spec.footprint.span()?, "a `footprint` is [width, height], each from 1 to 64 cells");
        }
        if let Some(at) = spec.layout.span().filter(|_| layout != Layout::Plain) {
            let grid = layout.grid();
            if !layout.stays_inside() || footprint != Cell::new(1, 1) {
                return self.refuse(at, "a joining prop is one cell, in any layout but `dual` and `skirt`");
            }
            if looks.iter().any(|look| look.still().w() % grid.x != 0 || look.still().h() % grid.y != 0) {
                return self
                    .refuse(at, format!("a sheet of this layout must divide into {} by {} pictures", grid.x, grid.y));
            }
        }
        let stand = spec.stand.unwrap_or(if spec.walk.unwrap_or(false) { Stand::Loose } else { Stand::Solid });
        let usual_shadow = match stand {
            Stand::Solid => Shadow::Base,
            Stand::Loose | Stand::Hung => Shadow::Drop,
            Stand::Flat | Stand::Top => Shadow::None,
        };
        Some(Prop {
            footprint,
            looks,
            layout,
            stand,
            letter: if spec.fence.unwrap_or(false) { Legend::FENCE } else { Legend::SOLID },
            is_counter: spec.counter.unwrap_or(false),
            paint: self.optional_ramp(&spec.paint),
            shadow: spec.shadow.unwrap_or(usual_shadow),
            light: spec.light.within("light", [0, 16], 0, Code::BadSpec, self.faults)?,
            grove: spec.grove.entries().filter_map(|name| props.find(name, "prop", self.faults)).collect(),
            ground: self.other(terrain, &spec.ground, "terrain"),
            on: self.other(terrain, &spec.on, "terrain"),
        })
    }

    fn wall(&mut self, At { value: spec, span }: At<&'a WallSpec>, windows: &Named<At<&ArtKeys>>) -> Option<Wall> {
        let mut window = |key: &Key<String>, usual| self.other(windows, key, "window").or(windows.position(usual));
        let windows = Windows {
            plain: window(&spec.window, "plain"),
            narrow: window(&spec.narrow_window, "narrow"),
            attic: window(&spec.attic_window, "round"),
            shop: window(&spec.shop_window, "shop"),
        };
        let [west, east, beam, band, plinth] =
            [&spec.west, &spec.east, &spec.beam, &spec.band, &spec.plinth].map(|part| self.part(part, &spec.art, true));
        let inset =
            spec.inset.within("inset", [0, self.chain.tile_of(span.file) / 2], 0, Code::BadSpec, self.faults)?;
        let inset = self.measure(inset, span);
        let face = self.sprite(At::new(&spec.art, span))?;
        let slice =
            spec.slice.at().map(|slice| self.slice(slice, &face)).map_or(Some(None), |slice| slice.map(Some))?;
        Some(Wall { face, slice, west, east, beam, band, plinth, inset, windows })
    }

    fn roof(&mut self, At { value: spec, span }: At<&'a RoofSpec>, ramps: &Named<Span>) -> Option<Roof> {
        let art = At::new(&spec.art, span);
        let needs_paint = spec.slice.is_unset() || !spec.paint.is_unset() || spec.colors.entries().next().is_some();
        let paint = if needs_paint { self.required_ramp(&spec.paint, "paint", span)? } else { Ramp::default() };
        let covering = match spec.slice.at() {
            Some(slice) => {
                let gabled = self.sprite(art)?;
                let hipped = self.part(&spec.hipped, &spec.art, true).unwrap_or_else(|| gabled.clone());
                Covering::Sliced {
                    slice: self.slice(slice, &hipped).and_then(|_| self.slice(slice, &gabled))?,
                    gabled,
                    hipped,
                }
            }
            None => {
                let units = self.part_of(art, &spec.art, false)?;
                let sides = self.part(&spec.sides, &spec.art, false).unwrap_or_else(|| units.clone());
                [&units, &sides]
                    .into_iter()
                    .try_for_each(|sheet| self.sized(sheet, Cell::new(40, 5), "a roof without a `slice`", art))?;
                spec.lip.required("lip", span, self.faults)?;
                let stagger = spec.stagger.within("stagger", [0, 7], 0, Code::BadSpec, self.faults)?;
                let fascia = self.optional_ramp(&spec.fascia).unwrap_or(paint);
                Covering::Laid(Courses {
                    units,
                    sides,
                    lip: self.part(&spec.lip, &spec.art, false)?,
                    stagger,
                    paint,
                    fascia,
                })
            }
        };
        // Besides its own colours a roof takes any ramp that a later kit adds.
        let later =
            ramps.iter().filter(|(_, at)| needs_paint && self.chain.depth(at.file) > self.chain.depth(span.file));
        let later: Vec<_> = later.map(|(name, at)| At::new(name.to_string(), *at)).collect();
        let mut colors = Named::default();
        for name in spec
            .colors
            .entries()
            .chain(spec.paint.at().filter(|_| spec.colors.entries().next().is_none()))
            .chain(&later)
        {
            colors.insert(&name.value, self.ramp(name)?);
        }
        if colors.is_empty() {
            colors.insert("plain", paint);
        }
        Some(Roof { covering, paint, colors })
    }

    /// A door may be lower than two tiles, and may have one frame for all three.
    fn door(&mut self, At { value: spec, span }: At<&'a DoorSpec>) -> Option<Door> {
        let (art, tile) = (At::new(&spec.art, span), self.chain.tile());
        let look = self.looks(art)?.swap_remove(0);
        let (first, is_strip) = (look.still(), look.frames.len() == 1 && look.still().w() > tile);
        let why = if is_strip { "a door's three frames side by side" } else { "a door's frame" };
        self.sized(first, Cell::new(if is_strip { 3 * tile } else { tile }, first.h().min(2 * tile)), why, art)?;
        let frame = |at: i32| {
            let source = &look.frames[(at as usize * (look.frames.len() - 1)).div_ceil(2)];
            source.crop(Rect::new(if is_strip { at * tile } else { 0 }, first.h() - 2 * tile, tile, 2 * tile))
        };
        Some(Door {
            frames: (0..3).map(frame).collect(),
            ms: spec.art.ms.unwrap_or(84).max(1) as u32,
            accent: self.optional_ramp(&spec.accent),
        })
    }

    fn trim(&mut self, At { value: spec, span }: At<&'a TrimSpec>) -> Option<Trim> {
        let drop = spec.drop.unwrap_or(Cell::new(1, 1));
        let tint = match spec.tint.get() {
            Some(tint) => Some((self.required_ramp(&spec.paint, "paint", span)?, *tint)),
            None => None,
        };
        Some(Trim {
            place: spec.place.required("place", span, self.faults)?.value,
            art: self.sprite(At::new(&spec.art, span))?,
            on_gable: self.part(&spec.on_gable, &spec.art, true),
            bays: spec.bays.within("bays", [1, 32], 1, Code::BadSpec, self.faults)?,
            y: self.measure(spec.y.unwrap_or(0), span),
            drop: Cell::new(self.measure(drop.x.max(0), span), self.measure(drop.y.max(0), span)),
            tint,
        })
    }

    fn stamp(&mut self, At { value: spec, span }: At<&'a StampSpec>) -> Option<Stamp> {
        let look = self.looks(At::new(&spec.art, span))?.swap_remove(0);
        let (tile, art) = (self.chain.tile(), look.still());
        let size = Cell::new((art.w() + tile - 1) / tile, (art.h() + tile - 1) / tile);
        self.sized(art, size * tile, "the nearest size in whole tiles", At::new(&spec.art, span))?;
        let door = spec.door.unwrap_or(Some(size.x / 2));
        if door.is_some_and(|bay| !(0..size.x).contains(&bay)) {
            return self.refuse(spec.door.span()?, format!("this stamp has bays 0 to {}", size.x - 1));
        }
        Some(Stamp { look, size, door })
    }

    fn wallpaper(&mut self, At { value: spec, span }: At<&'a WallpaperSpec>) -> Option<Wallpaper> {
        let strip = self.sprite(At::new(&spec.art, span))?;
        self.sized(
            &strip,
            Cell::new(strip.w(), 2 * self.chain.tile()),
            "a wallpaper, two tiles tall,",
            At::new(&spec.art, span),
        )?;
        Some(Wallpaper {
            strip,
            top: self.required_ramp(&spec.top, "top", span)?,
            accent: self.optional_ramp(&spec.accent),
        })
    }
}
