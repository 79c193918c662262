//! Resolving props and fittings.

use std::cell::LazyCell;

use runtime::{Legend, Rect, Size};
use source::{Code, Named, Reported, Spanned};
use typed_index_collections::TiSlice;

use crate::art::prop::{PropArt, Shadow};
use crate::catalog::ids::{FittingId, TerrainId};
use crate::catalog::prop::{Prop, Stand};
use crate::catalog::roles::FittingRole;
use crate::lazy::Lazy;
use crate::load::chain::entry::Entry;
use crate::load::checks::prop_keys::{FittingUse, check_fitting, check_prop, check_shared_keys};
use crate::load::checks::rampart::check_rampart;
use crate::load::checks::sheets::{check_order, layout_help};
use crate::load::checks::undrawn::check_spare_fitting;
use crate::load::checks::use_keys::{check_use_keys, warn_of_use_keys};
use crate::load::pictures;
use crate::load::pictures::request::Usage;
use crate::load::pieces::snow::resolve_depth;
use crate::load::pieces::solid::{MAX_FOOTPRINT, resolve_solid};
use crate::load::pieces::specs::PieceSpecs;
use crate::load::resolver::KitResolver;
use crate::load::resolver::borrowing::Borrowing;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::castle::rampart::RAMPART_RISE;
use crate::pixels::animation::Animation;
use crate::pixels::palette::Palette;
use crate::sheet::guess::SheetKind;
use crate::sheet::layout::SheetLayout;
use crate::spec::prop::PropSpec;

/// The least and the greatest radius of a light, in cells.
pub(super) const LIGHT_RADII: [i32; 2] = [0, 16];
/// The least and the greatest `sink`, in sixteenths of a tile.
const SINKS: [i32; 2] = [0, 16];

pub(super) fn resolve_prop<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a PropSpec>,
    specs: &PieceSpecs,
) -> Result<(Prop, PropArt), Reported> {
    let (prop, mut art) = resolve_prop_or_fitting(resolver, entry, specs)?;
    check_rampart(entry, &art, &mut resolver.reporter);
    check_use_keys(entry.value, &mut resolver.reporter);
    check_prop(entry, &art, &mut resolver.reporter);
    let (rules, made) = (&specs.foliage, (&prop, &mut art));
    rules.apply(resolver, entry.span, made, &specs.props, &specs.ramps);
    Ok((prop, art))
}

pub(super) fn resolve_prop_or_fitting<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a PropSpec>,
    specs: &PieceSpecs,
) -> Result<(Prop, PropArt), Reported> {
    let spec = entry.value;
    let variants = pictures::variants(resolver, entry.with(&spec.art), Usage::Looping)?;
    let open = pictures::part_variants(resolver, spec.open_picture(), &spec.art);
    let on = pictures::part_variants(resolver, spec.on_picture(), &spec.art);
    let reporter = &mut resolver.reporter;
    let solid = resolve_solid(&spec.solid, reporter)?;
    let solid_size = solid.as_ref().map(|solid| solid.with(solid.value.size()));
    let footprint = resolve_footprint(spec, solid_size, reporter)?;
    let layout = resolve_layout(
        entry,
        footprint,
        [&variants, &open, &on],
        &resolver.colors.palette,
        reporter,
    )?;
    let stand = spec.stand();
    let art = PropArt {
        variants,
        open,
        on,
        layout,
        is_gateway: spec.gateway.unwrap_or(false),
        rampart: reporter.find(&specs.walls, &spec.rampart, "wall"),
        paint: resolver.colors.optional_ramp(&spec.paint, reporter),
        shadow: spec.shadow.unwrap_or(Shadow::default_for(stand)),
        sink: reporter.within(&spec.sink, "sink", SINKS, 0)?,
        light: reporter.within(&spec.light, "light", LIGHT_RADII, 0)?,
        grove: spec
            .grove
            .entries()
            .filter_map(|name| specs.props.find(name, "prop", reporter.diagnostics))
            .collect(),
        ground: specs.find_terrain(&spec.ground, reporter),
        snow_depth: resolve_depth(&spec.snow, reporter)?,
        snow: None,
    };
    let prop = Prop {
        footprint,
        has_own_footprint: solid.is_some() || !spec.footprint.is_unset(),
        facing: spec.facing.get().copied(),
        fills_doorway: spec.doorway.unwrap_or(false),
        is_stepped: spec.stepped.unwrap_or(false),
        is_fragile: spec.fragile.unwrap_or(false),
        solid: solid.map(|solid| solid.value),
        rise: rows_spanned(&art, resolver.chain.tile()) - footprint.y,
        stand,
        letter: if spec.fence.unwrap_or(false) {
            Legend::FENCE
        } else {
            Legend::SOLID
        },
        is_counter: spec.counter.unwrap_or(false),
        takes_color: art.paint.is_some(),
        is_rampart: art.rampart.is_some(),
        joins: art.rampart.is_some() || layout != SheetLayout::Plain || !art.grove.is_empty(),
        stands_on: spec
            .on_terrain()
            .and_then(|name| specs.terrain.find(&name, "terrain", reporter.diagnostics))
            .map(TerrainId::from),
    };
    check_shared_keys(entry, &art, reporter);
    Ok((prop, art))
}

/// Checks each fitting's keys against the way that forge, a wallpaper or a terrain's `overlay` uses it.
pub(super) fn check_fittings(
    specs: &PieceSpecs,
    art: &TiSlice<FittingId, Lazy<PropArt>>,
    borrowing: &Borrowing,
    reporter: &mut Reporter,
) {
    let named_by_overlays = LazyCell::new(|| fittings_of_overlays(specs));
    let named_by_wallpapers = LazyCell::new(|| roles_in_wallpapers(specs));
    for ((name, entry), art) in specs.fittings.iter().zip(art) {
        // Looking at a built-in fitting would make it, and it gets no warnings.
        if reporter.chain.is_built_in(entry.span.file) {
            continue;
        }
        let usage = FittingUse {
            role: FittingRole::named(name).or_else(|| named_by_wallpapers.get(name).copied()),
            is_overlay: named_by_overlays.contains(name),
        };
        if usage.role.is_some() || usage.is_overlay {
            let why = "the letter that a fitting draws says whether it blocks";
            reporter.no_effect("solid", entry.spec().value.solid.span(), why);
            warn_of_use_keys(entry.spec().value, reporter);
            check_fitting(entry.spec(), art, usage, reporter);
        } else {
            check_spare_fitting(name, entry.span, borrowing, reporter);
        }
    }
}

/// The fittings that terrains name, and those that wallpapers have in their place.
fn fittings_of_overlays(specs: &PieceSpecs) -> Named<()> {
    let usual = specs.overlay_fittings();
    let mut all = usual.clone();
    for wallpaper in specs.wallpapers.values() {
        for (replaced, own) in wallpaper.spec().value.fittings.pairs() {
            if let Some(own) = own.get()
                && usual.contains(&replaced.value)
            {
                all.insert(own, ());
            }
        }
    }
    all
}

/// The role of each fitting that a wallpaper names.
fn roles_in_wallpapers(specs: &PieceSpecs) -> Named<FittingRole> {
    specs
        .wallpapers
        .values()
        .flat_map(|wallpaper| wallpaper.spec().value.fittings.pairs())
        .filter_map(|(usual, own)| Some((own.get()?, FittingRole::named(&usual.value)?)))
        .collect()
}

fn resolve_footprint(
    spec: &PropSpec,
    solid_size: Option<Spanned<Size>>,
    reporter: &mut Reporter,
) -> Result<Size, Reported> {
    if let Some(Spanned { value: size, span }) = solid_size {
        if spec.stand() != Stand::Solid {
            return Err(
                reporter.bad_spec(span, "only a prop whose `stand` is `solid` has solid cells")
            );
        }
        if spec.footprint.unwrap_or(size) != size {
            let message = format!(
                "`solid` is {} by {} cells, and the `footprint` is not",
                size.x, size.y
            );
            return Err(reporter.bad_spec(span, message));
        }
        return Ok(size);
    }
    let Some(footprint) = spec.footprint.spanned() else {
        return Ok(Size::new(1, 1));
    };
    if Rect::new(1, 1, MAX_FOOTPRINT, MAX_FOOTPRINT).has(footprint.value) {
        return Ok(footprint.value);
    }
    let message = format!("a `footprint` is [width, height], each from 1 to {MAX_FOOTPRINT} cells");
    Err(reporter.bad_spec(footprint.span, message))
}

/// The prop's `layout`, if its footprint and its pictures suit it. `pictures` has the variants of
/// the plain picture, of `open` and of `on`.
fn resolve_layout(
    entry: Spanned<&PropSpec>,
    footprint: Size,
    pictures: [&[Animation]; 3],
    palette: &Palette,
    reporter: &mut Reporter,
) -> Result<SheetLayout, Reported> {
    let layout = match entry.value.layout.spanned() {
        Some(layout) if layout.value != SheetLayout::Plain => *layout,
        _ => return Ok(SheetLayout::Plain),
    };
    if !layout.value.stays_in_own_cells() || footprint != Size::new(1, 1) {
        let message =
            "a joining prop is one cell, in any layout but `dual`, `dual-grid` and `skirt`";
        return Err(reporter.bad_spec(layout.span, message));
    }
    let grid = layout.value.size_in_tiles();
    for sheet in pictures.into_iter().flatten().map(Animation::first_frame) {
        if sheet.width() % grid.x != 0 || sheet.height() % grid.y != 0 {
            let message = format!(
                "a sheet of this layout must divide into {} by {} pictures",
                grid.x, grid.y
            );
            let diagnostic = reporter
                .diagnostics
                .error(Code::BadSpec, layout.span, message);
            diagnostic.help = layout_help(sheet, SheetKind::Prop, reporter.chain.tile(), palette);
            return Err(diagnostic.reported());
        }
    }
    check_order(pictures[0], layout, None, entry.span, palette, reporter);
    Ok(layout.value)
}

/// How many rows of cells the prop's first picture reaches into.
fn rows_spanned(art: &PropArt, tile: i32) -> i32 {
    if art.rampart.is_some() {
        return 1 + RAMPART_RISE;
    }
    let height = art.variants[0].first_frame().height() / art.layout.size_in_tiles().y;
    (height - 1) / tile + 1
}
