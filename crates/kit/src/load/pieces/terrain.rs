//! Resolving terrains.

use std::sync::Arc;

use runtime::Size;
use source::{Reported, Span, Spanned};

use crate::art::shores::Shores;
use crate::art::terrain::{Border, Priority, TerrainArt};
use crate::catalog::ids::TerrainId;
use crate::catalog::terrain::{Overlay, Terrain};
use crate::lazy::Lazy;
use crate::load::chain::entry::Entry;
use crate::load::checks::pixels::warn_of_glow;
use crate::load::checks::terrain_keys::check_terrain_keys;
use crate::load::pieces::bridge::resolve_structure;
use crate::load::pieces::deferred::Deferred;
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::surfaces::resolve_texture;
use crate::load::pieces::table::{PieceTable, collect_table};
use crate::load::pieces::terrain_edge::resolve_edge;
use crate::load::pieces::terrain_sheet::resolve_sheet;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::{Animation, all_frames};
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::spec::terrain::{TerrainSpec, resolve_shores};

/// The least and the most that a `shelf` may be, in cells.
const SHELVES: [i32; 2] = [1, 64];

pub(super) fn resolve_terrains<'a>(
    resolver: &mut KitResolver<'a>,
    deferred: &'a Arc<Deferred>,
) -> Result<PieceTable<TerrainId, Terrain, Lazy<TerrainArt>>, Reported> {
    let specs = deferred.specs();
    let mut table = collect_table(&specs.terrain, |index| {
        let entry = specs.terrain[index].spec();
        let like = find_like(entry.value, specs, &mut resolver.reporter)?;
        let art = deferred.piece(resolver, entry.span, move |resolver, specs| {
            resolve_art(resolver, index, like, specs)
        })?;
        let terrain = resolve_terrain(entry.value, like, specs, &mut resolver.reporter)?;
        Ok((terrain, art))
    })?;
    let id = table.art.next_key();
    let tile = resolver.chain.tile();
    // No lint looks at it, so any place will do.
    let span = specs.terrain.values().next().map(|entry| entry.span);
    table.art.push(Lazy::new(move || {
        bare_floor(id, tile, span.unwrap_or_default())
    }));
    Ok(table)
}

/// The art that follows that of the kit's terrains. It stands for the floor of a room, which gives it
/// its texture. Every terrain draws its border against it.
fn bare_floor(id: TerrainId, tile: i32, span: Span) -> TerrainArt {
    TerrainArt {
        texture: vec![Sprite::new(Size::new(tile, tile)).into()],
        period: Size::new(1, 1),
        is_opaque: true,
        border: Border::Straight,
        priority: Priority {
            level: i32::MIN,
            terrain: id,
        },
        family: id,
        model: id,
        is_liquid: false,
        deep: None,
        shelf: 1,
        shallows: None,
        structure: None,
        shores: Shores::default(),
        span,
    }
}

/// The terrain that one takes its letter, `walk` and `overlay` from: its `like`, or else itself.
fn model_of<'a>(
    spec: &'a TerrainSpec,
    like: Option<usize>,
    specs: &'a PieceSpecs<'a>,
) -> &'a TerrainSpec {
    like.map_or(spec, |index| specs.terrain[index].spec().value)
}

fn resolve_terrain(
    spec: &TerrainSpec,
    like: Option<usize>,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> Result<Terrain, Reported> {
    let model = model_of(spec, like, specs);
    let like = like.map(TerrainId::from);
    let structure = if is_bridge(model) {
        spec.structure.get()
    } else {
        None
    };
    Ok(Terrain {
        // `resolve_legend` has already reported a missing or bad letter.
        letter: model.own_letter().ok_or(Reported)?,
        walk: model.is_walkable(),
        road: spec.road.or(&model.road).unwrap_or(false),
        liquid: spec.liquid.or(&model.liquid).unwrap_or(false),
        like,
        overlay: model.overlay.get().copied(),
        fitting: reporter.find(&specs.fittings, &spec.fitting, "fitting"),
        fitting_across: reporter.find(&specs.fittings, &spec.fitting_across, "fitting"),
        form: structure.and_then(|structure| structure.form.get().copied()),
    })
}

fn is_bridge(model: &TerrainSpec) -> bool {
    model.overlay.get() == Some(&Overlay::Bridge)
}

fn resolve_art<'a>(
    resolver: &mut KitResolver<'a>,
    index: usize,
    like: Option<usize>,
    specs: &'a PieceSpecs<'a>,
) -> Result<TerrainArt, Reported> {
    let entry = specs.terrain[index].spec();
    let spec = entry.value;
    let id = TerrainId::from(index);
    let model = model_of(spec, like, specs);
    let like = like.map(TerrainId::from);
    let priority = spec.priority.or(&model.priority).unwrap_or(0);
    let (texture, border) = resolve_pictures(resolver, entry, model, priority, specs)?;
    let structure = match spec.structure.spanned() {
        Some(keys) if is_bridge(model) => {
            Some(resolve_structure(resolver, keys.with(&keys.value))?)
        }
        _ => None,
    };

    let reporter = &mut resolver.reporter;
    check_terrain_keys(spec, model, reporter);
    check_glow(&texture, &border, entry.span, reporter);
    let is_opaque = all_frames(&texture)
        .flat_map(|frame| frame.values())
        .all(|pixel| pixel.is_opaque());
    Ok(TerrainArt {
        period: texture[0].first_frame().period(resolver.chain.tile()),
        is_opaque,
        priority: Priority {
            level: priority,
            terrain: id,
        },
        family: match border {
            Border::Straight => like.unwrap_or(id),
            Border::Rule(_) | Border::Sheet(_) => id,
        },
        model: like.unwrap_or(id),
        is_liquid: spec.liquid.or(&model.liquid).unwrap_or(false),
        deep: specs.find_terrain(&spec.deep, reporter),
        shelf: reporter.within(&spec.shelf, "shelf", SHELVES, 1)?,
        shallows: find_shallows(spec, like.unwrap_or(id), specs, reporter),
        structure,
        shores: resolve_shores(&spec.open, &spec.shore, |name| {
            resolver.colors.named_color(name, reporter)
        }),
        span: entry.span,
        texture,
        border,
    })
}

/// The index of the terrain that this one's `like` key names, if it has that key.
fn find_like(
    spec: &TerrainSpec,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> Result<Option<usize>, Reported> {
    let Some(like) = spec.like.span() else {
        return Ok(None);
    };
    let mut index = reporter
        .find(&specs.terrain, &spec.like, "terrain")
        .ok_or(Reported)?;
    // A kit may replace a terrain with one that is `like` another. What it inherits then follows.
    let replacement = specs.terrain[index].spec();
    if reporter.chain.depth(replacement.span.file) > reporter.chain.depth(like.file)
        && let Some(name) = replacement.value.like.get()
    {
        index = specs.terrain.position(name).ok_or(Reported)?;
    }
    let model = specs.terrain[index].spec().value;
    if model.like.is_unset() && spec.letter.is_unset() && spec.walk.is_unset() {
        return Ok(Some(index));
    }
    let message = "`like` takes the `letter` and `walk` of a terrain that has its own";
    Err(reporter.bad_spec(like, message))
}

/// A terrain that is drawn in place of another must have its letter, or it would mislead the walker.
fn find_shallows(
    spec: &TerrainSpec,
    model: TerrainId,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> Option<TerrainId> {
    let index = reporter.find(&specs.terrain, &spec.shallows, "terrain")?;
    let like = specs.terrain[index].spec().value.like.get();
    let its_model = like.map_or(Some(index), |name| specs.terrain.position(name));
    if its_model == Some(model.into()) {
        return Some(index.into());
    }
    let why = "that terrain has another letter; make it `like` this water";
    reporter.no_effect("shallows", spec.shallows.span(), why);
    None
}

/// The variants of the terrain's texture, and its border.
fn resolve_pictures<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a TerrainSpec>,
    model: &TerrainSpec,
    priority: i32,
    specs: &PieceSpecs,
) -> Result<(Vec<Animation>, Border), Reported> {
    let spec = entry.value;
    if let Some(layout) = spec.layout.spanned()
        && layout.value != SheetLayout::Plain
    {
        let (texture, sheet) = resolve_sheet(resolver, entry, *layout, model)?;
        return Ok((texture, Border::Sheet(sheet)));
    }
    // A kit may replace the bridge that a pier is `like` with plain ground. The pier is then its floor.
    if let Some(structure) = spec.structure.spanned()
        && model.overlay.is_unset()
        && !spec.has_picture()
    {
        let floor = resolve_texture(resolver, structure.with(&structure.value.art))?;
        return Ok((floor, Border::Straight));
    }
    let may_be_clear = !spec.is_walkable() || !model.overlay.is_unset();
    if may_be_clear && !spec.has_picture() {
        let why = "this terrain has no picture";
        resolver
            .used
            .report(&spec.art, |_| why, &mut resolver.reporter);
        let tile = resolver.chain.tile();
        let clear = Sprite::new(Size::new(tile, tile));
        return Ok((vec![clear.into()], Border::Straight));
    }
    let texture = resolve_texture(resolver, entry.with(&spec.art))?;
    let border = resolve_edge(resolver, entry, priority, specs)?;
    Ok((texture, border))
}

fn check_glow(texture: &[Animation], border: &Border, piece: Span, reporter: &mut Reporter) {
    let sheets: &[Animation] = match border {
        Border::Sheet(sheet) => &sheet.variants,
        Border::Straight | Border::Rule(_) => &[],
    };
    let frames = all_frames(texture).chain(all_frames(sheets));
    warn_of_glow(frames, piece, "terrain does not glow", reporter);
}
