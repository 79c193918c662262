//! The ways out of an interior, and the spots that they give it.

use composer::Site;
use world::{At, Cell, Code, Faults, Key, Named, Side, Warp, Way};

use crate::InteriorSpec;
use crate::plan::{self, DOWN, LIFT, MAT, UP};

pub(crate) fn add(site: &mut Site, spec: &InteriorSpec, faults: &mut Faults) {
    let overridden = site.add_warps(&spec.shared, faults);
    let map = &mut site.map;
    let is_free = |cell: &Cell| !overridden.contains_key(cell);
    let floors = Named::from_iter(spec.lift.entries().map(|floor| (&floor.value, floor.clone())));
    let lift = spec
        .lift
        .at()
        .filter(|_| !floors.is_empty())
        .map(|list| (Way::Lift(floors.values().cloned().collect()), list.with("lift".to_owned())));
    let stair =
        |key: &Key<String>| key.at().map(|floor| (Way::Stair, floor.with(format!("floor:{}", floor.value.trim()))));
    let kinds = [
        (UP, "up", stair(&spec.up), spec.up.is_bad()),
        (DOWN, "down", stair(&spec.down), spec.down.is_bad()),
        (LIFT, "lift", lift, spec.lift.has_gaps()),
    ];
    for (letter, name, leads, is_bad) in kinds {
        let cells: Vec<Cell> = map.terrain.find(|there| there == letter).collect();
        let letter = char::from(letter);
        map.doubts.warps |= is_bad;
        // A layout's key may well be left over under a new plan.
        if let Some((_, to)) = leads.as_ref().filter(|(_, to)| cells.is_empty() && to.span.file == map.span.file) {
            faults.error(Code::BadPlan, to.span, format!("`{name}` is set, but the plan has no `{letter}`"));
            map.doubts.warps = true;
        }
        for cell in cells.into_iter().filter(is_free) {
            let span = plan::span_of(map, &spec.plan, cell);
            let Some((way, to)) = leads.clone() else {
                if !is_bad {
                    faults
                        .error(Code::BadSpec, span, format!("this `{letter}` leads nowhere"))
                        .help(format!("say where with the key `{name}`"));
                }
                map.doubts.warps = true;
                break;
            };
            map.warps.push(Warp { facing: Some(Side::South), ..Warp::new(way, vec![cell], to, span) });
        }
    }
    for mut cells in map.terrain.patches(|letter| letter == MAT) {
        cells.retain(is_free);
        let Some(span) = cells.first().map(|cell| plan::span_of(map, &spec.plan, *cell)) else { continue };
        map.warps.push(Warp {
            facing: Some(Side::South),
            ..Warp::new(Way::Mat, cells, At::new("leave".to_owned(), span), span)
        });
    }

    let beside = |letters: &[u8], side: Side| {
        let cell = map.terrain.find(|letter| letters.contains(&letter)).next()?;
        Some((cell.toward(side), plan::span_of(map, &spec.plan, cell)))
    };
    let stairs = beside(&[UP, DOWN], Side::South);
    for (name, spot) in
        [("arrival", beside(&[MAT], Side::North).or(beside(&[UP, DOWN, LIFT], Side::South))), ("stairs", stairs)]
    {
        if let Some((cell, span)) = spot {
            site.derive_spot(name, Some(cell), span);
        }
    }
}
