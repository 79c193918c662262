//! Resolving wallpapers.

use std::sync::Arc;

use runtime::Size;
use source::{Named, Reported, Spanned};

use crate::art::cliff::CliffArt;
use crate::art::wallpaper::WallpaperArt;
use crate::catalog::ids::{FittingId, WallpaperId};
use crate::catalog::roles::FittingRole;
use crate::catalog::wallpaper::Wallpaper;
use crate::lazy::Lazy;
use crate::load::chain::entry::Entry;
use crate::load::checks::pixels::warn_of_glow;
use crate::load::checks::size::check_size;
use crate::load::pictures::part_sprite;
use crate::load::pictures::request::Scale;
use crate::load::pieces::cliff::resolve_cliff;
use crate::load::pieces::deferred::Deferred;
use crate::load::pieces::natural_rock::resolve_natural_rock;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::pieces::table::{PieceTable, collect_table};
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::spec::interior::WallpaperSpec;

pub(super) fn resolve_wallpaper<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WallpaperSpec>,
    specs: &PieceSpecs,
) -> Result<(Wallpaper, WallpaperArt), Reported> {
    let spec = entry.value;
    let OwnFittings { fittings, overlays } =
        resolve_own_fittings(spec, specs, &mut resolver.reporter);
    let keys = entry.with(&spec.art);
    let strip = resolve_still(resolver, keys)?;
    let tops = part_sprite(resolver, &spec.tops, &spec.art, Scale::Kit);
    let reporter = &mut resolver.reporter;
    let pictures = [&strip].into_iter().chain(&tops);
    warn_of_glow(pictures, entry.span, "a wallpaper does not glow", reporter);
    let size = Size::new(strip.width(), 2 * resolver.chain.tile());
    check_size(&strip, size, "a wallpaper, two tiles tall,", keys, reporter)?;
    let colors = &resolver.colors;
    let top = colors.required_ramp(&spec.top, "top", entry.span, reporter)?;
    let accent = colors.optional_ramp(&spec.accent, reporter);
    let daylight = colors.optional_ramp(&spec.daylight, reporter);
    let floor = reporter.find(&specs.floors, &spec.floor, "floor");
    let rock = resolve_natural_rock(resolver, spec, &strip, top)?;
    if rock.is_some() {
        let why = "natural rock is topped with its `plates`";
        resolver.reporter.no_effect("tops", spec.tops.span(), why);
    }
    let wallpaper = Wallpaper {
        fittings,
        overlays,
        floor,
        is_natural: rock.is_some(),
    };
    let art = WallpaperArt {
        strip,
        tops,
        top,
        accent,
        daylight: if rock.is_some() { daylight } else { None },
        rock,
    };
    Ok((wallpaper, art))
}

/// The cliff that each wallpaper names, if any.
pub(super) fn resolve_room_cliffs<'a>(
    resolver: &mut KitResolver<'a>,
    deferred: &'a Arc<Deferred>,
) -> Result<PieceTable<WallpaperId, (), Lazy<Option<CliffArt>>>, Reported> {
    let wallpapers = &deferred.specs().wallpapers;
    collect_table(wallpapers, |id| {
        let cliff = deferred.piece(resolver, wallpapers[id].span, move |resolver, specs| {
            resolve_own_cliff(resolver, specs.wallpapers[id].spec(), specs)
        })?;
        Ok(((), cliff))
    })
}

fn resolve_own_cliff<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WallpaperSpec>,
    specs: &'a PieceSpecs<'a>,
) -> Result<Option<CliffArt>, Reported> {
    let Some(id) = resolver
        .reporter
        .find(&specs.cliffs, &entry.value.cliff, "cliff")
    else {
        return Ok(None);
    };
    let cliff = &specs.cliffs[id];
    // A built-in wallpaper is made late, when a project's files can no longer be read.
    if resolver.chain.is_embedded(entry.span.file) && !resolver.chain.is_embedded(cliff.span.file) {
        return Ok(None);
    }
    resolve_cliff(resolver, cliff.spec()).map(Some)
}

/// A wallpaper's `fittings`, by what they replace. A bridge is in both lists.
#[derive(Default)]
struct OwnFittings {
    fittings: Vec<(FittingRole, FittingId)>,
    overlays: Vec<(FittingId, FittingId)>,
}

fn resolve_own_fittings(
    spec: &WallpaperSpec,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> OwnFittings {
    let roles: Named<FittingRole> = FittingRole::of_rooms()
        .map(|role| (role.name(), role))
        .collect();
    let pairs = spec.fittings.named("fitting", reporter.diagnostics);
    let of_overlays = specs.overlay_fittings();
    let mut found = OwnFittings::default();
    for (usual, own) in pairs.values() {
        let fitting = reporter.find(&specs.fittings, own, "fitting");
        let is_overlay = of_overlays.contains(&usual.value);
        if is_overlay {
            found
                .overlays
                .extend(specs.fittings.position(&usual.value).zip(fitting));
        }
        if !is_overlay || roles.contains(&usual.value) {
            let role = roles.find(usual, "fitting of a room", reporter.diagnostics);
            found
                .fittings
                .extend(role.map(|role| roles[role]).zip(fitting));
        }
    }
    found
}
