//! Resolving wallpapers.

use runtime::Size;
use source::{Named, Reported, Spanned};

use crate::art::wallpaper::WallpaperArt;
use crate::catalog::ids::FittingId;
use crate::catalog::roles::FittingRole;
use crate::catalog::wallpaper::Wallpaper;
use crate::load::checks::pixels::warn_of_glow;
use crate::load::checks::size::check_size;
use crate::load::pictures::part_sprite;
use crate::load::pictures::request::Scale;
use crate::load::pieces::natural_rock::resolve_natural_rock;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::spec::interior::WallpaperSpec;

pub(super) fn resolve_wallpaper<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WallpaperSpec>,
    specs: &PieceSpecs,
) -> Result<(Wallpaper, WallpaperArt), Reported> {
    let spec = entry.value;
    let fittings = resolve_own_fittings(spec, specs, &mut resolver.reporter);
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
        floor,
        is_natural: rock.is_some(),
    };
    let art = WallpaperArt {
        strip,
        tops,
        top,
        accent,
        daylight: daylight.filter(|_| rock.is_some()),
        rock,
    };
    Ok((wallpaper, art))
}

fn resolve_own_fittings(
    spec: &WallpaperSpec,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> Vec<(FittingRole, FittingId)> {
    let roles: Named<FittingRole> = FittingRole::of_rooms()
        .map(|role| (role.name(), role))
        .collect();
    let pairs = spec.fittings.named("fitting", reporter.diagnostics);
    let mut fittings = Vec::new();
    for (usual, own) in pairs.values() {
        let role = roles.find(usual, "fitting of a room", reporter.diagnostics);
        let fitting = reporter.find(&specs.fittings, own, "fitting");
        fittings.extend(role.map(|role| roles[role]).zip(fitting));
    }
    fittings
}
