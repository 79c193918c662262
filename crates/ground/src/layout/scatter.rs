//! `scatter`: props strewn by a hash of the cell, so that an edit changes only the cells near it.
//!
//! A prop's *crown* is the cells north of its footprint that its picture rises over.

use composer::{ColoredProp, Entries, Entry, MapBuilder, Pieces, check_object_limit, resolve_prop};
use kit::{Catalog, PropId, Stand, TerrainId};
use runtime::{Cell, Rect, Side, Size};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Reported, Span, Spanned, fold};
use world::{Map, Section, noise};

use super::floor_lints::warn_of_scatter_on_floors;
use super::occupancy::{
    BEHIND_CROWN, BUILDING, CHANGING, CHANGING_ROAD, OBJECT, Occupancy, SPOT, WARP,
};
use crate::spec::ScatterSpec;

const DEFAULT_DENSITY: f64 = 0.05;
/// How many values the noise has.
const NOISE_RANGE: f64 = (1_u64 << 32) as f64;
/// No cell has it. It stands for a terrain that a room's legend lacks.
const NO_LETTER: u8 = 0;

/// One entry of `scatter`, with its names looked up.
struct ScatterRule {
    prop: ColoredProp,
    /// The entry's shape.
    rects: Vec<Rect>,
    seed: u64,
    /// A cell is tried if its noise is below this.
    threshold: u64,
    footprint: Size,
    is_solid: bool,
    /// How many rows the prop rises above its footprint.
    rise: i32,
    /// What the prop goes on, and the letter which that has on the map.
    base: ScatterBase,
    letter: u8,
    /// Whether it must keep off that terrain's borders, as a lily keeps off the bank.
    avoids_borders: bool,
}

/// What a scattered prop goes on.
#[derive(Clone, Copy)]
pub enum ScatterBase {
    Terrain(TerrainId),
    /// The bare floor of a room, which has this letter.
    Floor(u8),
}

/// Where the props of a map's `scatter` may go.
#[derive(Clone, Copy)]
pub struct ScatterSite<'a> {
    /// What most of them go on.
    pub base: ScatterBase,
    /// Cells that they keep clear of, as they do of warps.
    pub doorways: &'a [Cell],
}

/// Adds the entries of `scatter`. [`Map::block_what_changes`] must have been called on the map.
pub fn add_scatter(
    builder: &mut MapBuilder,
    entries: &Entries<ScatterSpec>,
    site: ScatterSite,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if entries.list.is_empty() {
        return;
    }
    let mut occupancy = Occupancy::new(&builder.map);
    for &cell in site.doorways {
        occupancy.add(Rect::of(cell), WARP);
    }
    for entry in &entries.list {
        let spec = entry.spec;
        let Ok(rule) = resolve_rule(builder, entry, site.base, catalog, diagnostics) else {
            continue;
        };
        if !warn_of_scatter_on_floors(&builder.map, &rule.rects, spec.span, diagnostics) {
            warn_of_missing_terrain(&rule, spec.span, &builder.map, catalog, diagnostics);
            warn_of_changing_ground(&rule, spec.span, &occupancy, diagnostics);
        }
        let corners = rule.pick_corners(&builder.map, &occupancy);
        if check_object_limit(&builder.map, spec.with(corners.len() as u64), diagnostics).is_err() {
            continue;
        }
        builder.map.source.record(entry.id, spec.span);
        builder.reserve_objects(corners.len());
        for corner in corners {
            // A cell is picked twice where two runs of a line meet.
            if !occupancy.has_any(corner, OBJECT) {
                occupancy.add(Rect::at(corner, rule.footprint), OBJECT);
                occupancy.add(rule.crown(corner), BEHIND_CROWN);
                // One that would grow out of a cliff is left out only now, so that it moves no solid prop.
                if rule.is_solid || !is_beside_a_drop(corner, &builder.map) {
                    rule.prop.add_as_filler(builder, corner, entry.id, catalog);
                }
            }
        }
    }
}

/// Takes away the scattered props that block any of `cells`, so that a walker can be put there.
///
/// Only those props are removed. Had `scatter` avoided the cells in the first place, the props near
/// them would have changed too.
pub fn clear_scatter(map: &mut Map, pieces: &mut Pieces, cells: &[Cell]) {
    let blocked: FxHashSet<Cell> = cells
        .iter()
        .copied()
        .filter(|cell| !map.collision.walks(*cell))
        .collect();
    if blocked.is_empty() {
        return;
    }
    // Scatter comes last, so no other object's id changes.
    let first_scattered = map
        .objects
        .partition_point(|object| object.entry.section != Section::Scatter);
    let scattered_objects = map.objects.split_off(first_scattered);
    let scattered_pieces = pieces.split_off(first_scattered);
    for (object, piece) in scattered_objects.into_iter().zip(scattered_pieces) {
        if !object.blocked_cells().any(|cell| blocked.contains(&cell)) {
            map.objects.push(object);
            pieces.push(piece);
        }
    }
    map.derive_collision();
}

/// Whether the side of a cliff may be drawn on a cell.
fn is_beside_a_drop(cell: Cell, map: &Map) -> bool {
    let Some(heights) = &map.collision.heights else {
        return false;
    };
    let differs = |side| heights.clamped(cell.toward(side)) != heights[cell];
    Side::ALL.into_iter().any(differs)
}

fn resolve_rule(
    builder: &MapBuilder,
    entry: &Entry<ScatterSpec>,
    base: ScatterBase,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Result<ScatterRule, Reported> {
    let Spanned { value: spec, span } = entry.spec;
    if entry.grouping.when.is_some() {
        return Err(diagnostics
            .error(
                Code::BadSpec,
                *span,
                "scatter never depends on the story, so it cannot be in a group with a `when`",
            )
            .help("move it out of the group, or place these as `props`")
            .reported());
    }
    let shape = builder.resolve_shape(&spec.shape, *span, &entry.grouping, diagnostics);
    if let Some(density) = spec.density.spanned()
        && !(0.0..=1.0).contains(&density.value)
    {
        let message = "`density` is the share of cells to try, from 0 to 1";
        diagnostics.error(Code::BadSpec, density.span, message);
    }
    let colored = resolve_prop(&spec.kind, &spec.color, *span, catalog, diagnostics)?;
    let prop = &catalog.props[colored.prop];
    let base = prop.stands_on.map_or(base, ScatterBase::Terrain);
    let letter = match base {
        ScatterBase::Terrain(id) => builder.terrain_letter(&catalog.terrain[id], catalog),
        ScatterBase::Floor(letter) => Some(letter),
    };
    Ok(ScatterRule {
        prop: colored,
        rects: shape?.value.rects(builder.map.bounds()),
        seed: seed_for(colored.prop, spec.seed.unwrap_or(0), catalog),
        threshold: (spec.density.unwrap_or(DEFAULT_DENSITY) * NOISE_RANGE) as u64,
        footprint: prop.footprint,
        is_solid: prop.stand == Stand::Solid,
        rise: prop.rise,
        base,
        letter: letter.unwrap_or(NO_LETTER),
        avoids_borders: prop.stands_on.is_some(),
    })
}

/// Mixes the prop's name into the entry's `seed`, so that each kind of prop has its own pattern.
fn seed_for(prop: PropId, written_seed: i64, catalog: &Catalog) -> u64 {
    let mut seed = written_seed as u64;
    for byte in fold(catalog.props.name(prop)).bytes() {
        seed = seed.rotate_left(32) ^ u64::from(noise(seed, Cell::new(byte.into(), 0)));
    }
    seed
}

fn warn_of_missing_terrain(
    rule: &ScatterRule,
    span: Span,
    map: &Map,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if map.source.unknowns.ground
        || rule.rects.is_empty()
        || rule.cells().any(|cell| map.terrain[cell] == rule.letter)
    {
        return;
    }
    let prop = catalog.props.name(rule.prop.prop);
    let terrain = match rule.base {
        ScatterBase::Terrain(id) => catalog.terrain.name(id),
        ScatterBase::Floor(letter) => map.letter_name(letter),
    };
    let message = format!("a {prop} is scattered on {terrain}, and this shape has none");
    diagnostics.warning(Code::NoEffect, span, message);
}

fn warn_of_changing_ground(
    rule: &ScatterRule,
    span: Span,
    occupancy: &Occupancy,
    diagnostics: &mut Diagnostics,
) {
    if !rule.rects.is_empty() && rule.cells().all(|cell| occupancy.has_any(cell, CHANGING)) {
        let message =
            "scatter keeps off ground that the story changes, and that is all of this shape";
        diagnostics
            .warning(Code::NoEffect, span, message)
            .help("place these as `props`, which may have a `when`");
    }
}

impl ScatterRule {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rects.iter().flat_map(|rect| rect.cells())
    }

    /// The cells that a prop at `corner` rises over.
    fn crown(&self, corner: Cell) -> Rect {
        Rect::new(corner.x, corner.y - self.rise, self.footprint.x, self.rise)
    }

    /// The top left cell of each prop to place.
    fn pick_corners(&self, map: &Map, occupancy: &Occupancy) -> Vec<Cell> {
        let mut corners = Vec::new();
        for rect in &self.rects {
            for y in rect.y..rect.bottom() {
                for x in rect.x..rect.right() {
                    let cell = Cell::new(x, y);
                    if self.is_candidate(cell, map, occupancy)
                        && !self.has_better_rival(cell, map, occupancy)
                    {
                        corners.push(cell);
                    }
                }
            }
        }
        corners
    }

    /// Whether the noise picks this cell and the prop has room there, ignoring the other props of this rule.
    #[inline(always)]
    fn is_candidate(&self, corner: Cell, map: &Map, occupancy: &Occupancy) -> bool {
        u64::from(noise(self.seed, corner)) < self.threshold
            && self.has_room(corner, map, occupancy)
    }

    /// Whether the prop fits at `corner`. It is not inlined, since the noise rejects most cells before
    /// it is called.
    #[inline(never)]
    fn has_room(&self, corner: Cell, map: &Map, occupancy: &Occupancy) -> bool {
        let keep_off = if self.is_solid {
            OBJECT | WARP | CHANGING | SPOT
        } else {
            OBJECT | WARP | CHANGING | BEHIND_CROWN
        };
        let is_free = |cell| self.is_on_terrain(cell, map) && !occupancy.has_any(cell, keep_off);
        if !Rect::at(corner, self.footprint).cells().all(is_free) {
            return false;
        }
        if self.avoids_borders
            && !Side::ALL
                .iter()
                .all(|side| self.is_on_terrain(corner.toward(*side), map))
        {
            return false;
        }
        !self.is_solid
            || (self.cuts_no_route(corner, map, occupancy)
                && self.hides_nothing(corner, map, occupancy))
    }

    fn is_on_terrain(&self, cell: Cell, map: &Map) -> bool {
        map.collision.letters.get(cell) == Some(self.letter)
    }

    /// Whether a solid prop at `corner` is sure to block no route. That is so if the ring of cells
    /// round it is open and level, since a walker can then go round the prop.
    fn cuts_no_route(&self, corner: Cell, map: &Map, occupancy: &Occupancy) -> bool {
        let mut surroundings = Rect::at(corner, self.footprint).grown(1).cells();
        // Where nobody walks there is no route to cut.
        if !map.collision.legend.walks(self.letter) {
            return surroundings.all(|cell| self.is_on_terrain(cell, map));
        }
        let height = map.collision.height(corner);
        surroundings.all(|cell| {
            let position = map.collision.stand(cell);
            position.is_some_and(|position| position.height == height)
                && !occupancy.has_any(cell, WARP)
        })
    }

    /// Whether a prop's crown stays off buildings, spots, warps and roads.
    fn hides_nothing(&self, corner: Cell, map: &Map, occupancy: &Occupancy) -> bool {
        self.crown(corner)
            .clipped(map.bounds())
            .cells()
            .all(|cell| {
                !occupancy.has_any(cell, BUILDING | SPOT | WARP | CHANGING_ROAD)
                    && !map.roads.contains(&map.terrain[cell])
            })
    }

    /// Whether a candidate with lower noise is too near `corner`. Of two props that would crowd each
    /// other, the one with the lower noise stays. It asks only whether the rival is a candidate, and
    /// not whether the rival itself stays, so that an edit cannot cascade across the map.
    fn has_better_rival(&self, corner: Cell, map: &Map, occupancy: &Occupancy) -> bool {
        let rank = |cell: Cell| (noise(self.seed, cell), cell.y, cell.x);
        let own_rank = rank(corner);
        // Solid props also keep a free cell between them.
        let reach = if self.is_solid {
            self.footprint
        } else {
            self.footprint.by(-1, -1)
        };
        Rect::between(corner - reach, corner + reach)
            .cells()
            .any(|rival| rank(rival) < own_rank && self.is_candidate(rival, map, occupancy))
    }
}
