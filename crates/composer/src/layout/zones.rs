//! Zones: named sets of cells, for the game.

use reader::Field;
use runtime::{Cell, Grid, Legend, Rect, When};
use source::{Code, Diagnostics, Reported, Span, Spanned, fold, limit};
use world::{ChangingGround, Shape, Zone};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entry, SharedEntries};
use crate::layout::limits::first_past_limit;
use crate::layout::story::{resolve_flag_changes, resolve_when};
use crate::spec::shared::{ZoneSpec, shared_properties};

/// Which cells a zone takes.
struct Extent {
    shape: Shape,
    /// If set, the zone takes only the cells of `shape` whose terrain has this letter.
    letter: Option<u8>,
}

impl Extent {
    /// An upper bound on the number of the zone's cells, found without listing them.
    fn count_cells(&self, terrain: &Grid<u8>, changing: Option<&ChangingGround>) -> u64 {
        let mut count = 0;
        for rect in self.shape.rects(terrain.bounds()) {
            let Some(letter) = self.letter else {
                count += rect.area();
                continue;
            };
            for y in rect.y..rect.bottom() {
                let row = &terrain.row(y)[rect.x as usize..rect.right() as usize];
                count += row.iter().filter(|there| **there == letter).count() as u64;
            }
            if let Some(ground) = changing {
                let may_gain_it = |cell: &Cell| terrain[*cell] != letter && !ground.is_fixed(*cell);
                count += rect.cells().filter(may_gain_it).count() as u64;
            }
        }
        count
    }

    /// The zone's cells. With a `letter`, a cell is included if it can have that terrain while `when` holds.
    fn cells(&self, bounds: Rect, ground: &mut ChangingGround, when: &When) -> Vec<Cell> {
        let mut cells = self.shape.cells(bounds);
        if let Some(letter) = self.letter {
            cells.retain(|cell| {
                ground
                    .find(*cell, when, |under| under.letter == letter)
                    .is_some()
            });
        }
        cells.shrink_to_fit();
        cells
    }
}

/// A zone whose cells are not listed yet, since they may be too many.
struct PendingZone {
    zone: Zone,
    extent: Extent,
    span: Span,
}

/// Adds the entries of `zones`. Call it when the terrain is final.
pub fn add_zones(builder: &mut MapBuilder, entries: &SharedEntries, diagnostics: &mut Diagnostics) {
    let mut pending = Vec::new();
    for entry in &entries.zones.list {
        if let Ok(zone) = resolve_zone(builder, entry, diagnostics) {
            pending.push(zone);
        }
    }
    if pending.is_empty() {
        return;
    }
    let map = &builder.map;
    let mut ground = map.changing_ground();
    let changing = if map.story.ground.is_empty() {
        None
    } else {
        Some(&ground)
    };
    let counts = pending
        .iter()
        .map(|zone| Spanned::new(zone.extent.count_cells(&map.terrain, changing), zone.span));
    if let Some(span) = first_past_limit(counts, limit::ZONE_CELLS) {
        let message = format!(
            "the zones of one map may hold {} cells in all",
            limit::ZONE_CELLS
        );
        diagnostics.error(Code::Limit, span, message);
        return;
    }
    let mut zones = Vec::new();
    for PendingZone {
        mut zone,
        extent,
        span,
    } in pending
    {
        zone.cells = extent.cells(map.bounds(), &mut ground, &zone.when);
        if zone.cells.is_empty() && extent.letter.is_some() && !map.source.unknowns.ground {
            let message = format!(
                "the zone `{}` has no cells, since none there is of its `terrain`",
                zone.id
            );
            diagnostics.warning(Code::NoEffect, span, message);
        }
        zones.push(zone);
    }
    builder.map.zones.extend(zones);
}

fn resolve_zone(
    builder: &mut MapBuilder,
    entry: &Entry<ZoneSpec>,
    diagnostics: &mut Diagnostics,
) -> Result<PendingZone, Reported> {
    let &Spanned {
        value: ref spec,
        span,
    } = entry.spec;
    let id = builder.claim_required_id(&spec.id, span, diagnostics);
    let kind = spec
        .kind
        .required("kind", span, diagnostics)
        .ok_or(Reported);
    let when = resolve_when(builder, &spec.when, &entry.grouping, diagnostics);
    let no_toggles = Field::Unset;
    let flags = resolve_flag_changes(
        builder.story,
        [&spec.sets, &spec.clears, &no_toggles],
        diagnostics,
    );
    let extent = resolve_extent(builder, entry, diagnostics)?;
    let zone = Zone {
        id: id?,
        kind: kind?.value.as_str().into(),
        cells: Vec::new(),
        when,
        flags,
        properties: shared_properties(&spec.properties),
        entry: builder.map.source.record(entry.id, span),
    };
    Ok(PendingZone { zone, extent, span })
}

fn resolve_extent(
    builder: &MapBuilder,
    entry: &Entry<ZoneSpec>,
    diagnostics: &mut Diagnostics,
) -> Result<Extent, Reported> {
    let spec = &entry.spec.value;
    let map = &builder.map;
    let shape = if spec.shape.is_unset() && !spec.terrain.is_unset() {
        Shape::Rect(map.bounds())
    } else {
        builder
            .resolve_shape(&spec.shape, entry.spec.span, &entry.grouping, diagnostics)?
            .value
    };
    let letter = match &spec.terrain {
        Field::Unset => None,
        Field::Bad => return Err(Reported),
        Field::Set(name) => Some(find_letter(&map.collision.legend, name, diagnostics)?),
    };
    Ok(Extent { shape, letter })
}

/// The letter that the legend gives this name.
fn find_letter(
    legend: &Legend,
    name: &Spanned<String>,
    diagnostics: &mut Diagnostics,
) -> Result<u8, Reported> {
    let wanted = fold(&name.value);
    if let Some((letter, _)) = legend.iter().find(|(_, entry)| fold(&entry.is) == wanted) {
        return Ok(letter);
    }
    let message = format!("no letter of this map is `{}`", name.value.trim());
    Err(diagnostics
        .error(Code::UnknownName, name.span, message)
        .suggest(&name.value, legend.iter().map(|(_, entry)| &*entry.is))
        .reported())
}
