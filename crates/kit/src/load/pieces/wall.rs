//! Resolving the walls of buildings.

use reader::Field;
use source::{Reported, Spanned};

use crate::art::wall::{WallArt, WallWindows};
use crate::catalog::ids::WindowId;
use crate::catalog::roles;
use crate::load::chain::entry::LazyEntries;
use crate::load::checks::building_keys::check_wall_keys;
use crate::load::pictures;
use crate::load::pictures::request::Scale;
use crate::load::pieces::building::resolve_slice;
use crate::load::pieces::surfaces::resolve_still;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::spec::building::WallSpec;
use crate::spec::picture::ArtKeys;

pub(super) fn resolve_wall<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a WallSpec>,
    windows: &LazyEntries<ArtKeys, WindowId>,
) -> Result<WallArt, Reported> {
    let spec = entry.value;
    let windows = find_windows(spec, windows, &mut resolver.reporter);
    let [west, east, beam, band, plinth] =
        [&spec.west, &spec.east, &spec.beam, &spec.band, &spec.plinth]
            .map(|part| pictures::part_sprite(resolver, part, &spec.art, Scale::Kit));
    let steps = pictures::part_sprite(resolver, &spec.steps, &spec.art, Scale::Kit);
    let coping = resolver
        .colors
        .optional_ramp(&spec.coping, &mut resolver.reporter);
    let [jetty, bracket, panel, corner_panel] =
        [&spec.jetty, &spec.bracket, &spec.panel, &spec.corner_panel]
            .map(|part| pictures::part_sprite(resolver, part, &spec.art, Scale::Kit));
    let bargeboard = resolver
        .colors
        .optional_ramp(&spec.bargeboard, &mut resolver.reporter);
    let sunlit = resolver
        .colors
        .optional_ramp(&spec.sunlit, &mut resolver.reporter);
    let half_tile = resolver.chain.tile_of(entry.span.file) / 2;
    let inset = resolver
        .reporter
        .within(&spec.inset, "inset", [0, half_tile], 0)?;
    let face = resolve_still(resolver, entry.with(&spec.art))?;
    let slice = match spec.slice.spanned() {
        Some(slice) => Some(resolve_slice(slice, &[&face], &mut resolver.reporter)?),
        None => None,
    };
    check_wall_keys(spec, &mut resolver.reporter);
    Ok(WallArt {
        snow: None,
        face,
        west,
        east,
        beam,
        band,
        plinth,
        jetty,
        bracket,
        panel,
        corner_panel,
        bargeboard,
        steps,
        coping,
        sunlit,
        slice,
        inset: resolver.chain.scale_length(inset, entry.span),
        windows,
    })
}

/// The windows that a wall names. For any that it does not name, the kit's window with the default name.
fn find_windows(
    spec: &WallSpec,
    windows: &LazyEntries<ArtKeys, WindowId>,
    reporter: &mut Reporter,
) -> WallWindows {
    let mut find = |field: &Field<String>, default: &str| {
        let named = reporter.find(windows, field, "window");
        named.or_else(|| windows.position(default))
    };
    WallWindows {
        plain: find(&spec.window, roles::PLAIN_WINDOW),
        narrow: find(&spec.narrow_window, roles::NARROW_WINDOW),
        attic: find(&spec.attic_window, roles::ATTIC_WINDOW),
        shop: find(&spec.shop_window, roles::SHOP_WINDOW),
    }
}
