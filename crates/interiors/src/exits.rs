//! The ways out of an interior, and the spots that they give it.

use composer::Site;
use world::{At, Cell, Code, Faults, Key, Side, Warp, Way};

use crate::InteriorSpec;
use crate::plan::{self, DOWN, MAT, UP};

pub fn add(site: &mut Site, spec: &InteriorSpec, faults: &mut Faults) {
    let overridden = site.add_warps(&spec.shared, faults);
    let map = &mut site.map;
    let is_free = |cell: &Cell| !overridden.contains_key(cell);
    for (letter, name, key) in [(UP, "up", &spec.up), (DOWN, "down", &spec.down)] {
        let cells: Vec<Cell> = map.terrain.find(|there| there == letter).collect();
        let letter = char::from(letter);
        if let (Some(span), true) = (key.span(), cells.is_empty()) {
            faults.error(Code::BadPlan, span, format!("`{name}` is set, but the plan has no `{letter}`"));
            map.doubts.warps = true;
        }
        for cell in cells.into_iter().filter(is_free) {
            let span = plan::span_of(map, &spec.plan, cell);
            let Key::Set(floor) = key else {
                if key.is_unset() {
                    faults
                        .error(Code::BadSpec, span, format!("this `{letter}` leads nowhere"))
                        .help(format!("name the interior with `{name} = \"…\"`"));
                }
                map.doubts.warps = true;
                break;
            };
            let to = floor.with(format!("floor:{}", floor.value.trim()));
            map.warps.push(Warp { facing: Some(Side::South), ..Warp::new(Way::Stair, vec![cell], to, span) });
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
    for (name, spot) in [("arrival", beside(&[MAT], Side::North).or(stairs)), ("stairs", stairs)] {
        if let Some((cell, span)) = spot {
            site.derive_spot(name, Some(cell), span);
        }
    }
}
