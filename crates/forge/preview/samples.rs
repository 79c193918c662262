//! A small picture of each piece of a kit, for the contact sheet.

use composer::{GroundKey, PropAppearance, Renderer, draw_prop};
use kit::{
    Gable, Ink, Kit, Neighborhood, PropArt, PropState, Ramp, SheetLayout, Sprite, TerrainId,
};
use runtime::{Cell, Grid, Point, Rect, Size};
use source::Named;

use super::castle_samples::{rampart_sample, tower_samples};
use super::cliff_samples::{draw_plateau, plateau_size};
use super::people::people_samples;
use super::shore_samples::shore_samples;

/// Pixels between the pictures of one sample.
const ROW_GAP: i32 = 2;
/// The size in pixels of each colour of a ramp.
const SWATCH_SIZE: Size = Size::new(5, 8);
/// The cells of a sample of a prop that joins its neighbours. They make a corner and a branch.
const JOINED_CELLS: [Cell; 5] = [
    Cell::new(0, 0),
    Cell::new(1, 0),
    Cell::new(0, 1),
    Cell::new(1, 1),
    Cell::new(2, 1),
];

const SAMPLE_GABLE: Gable = Gable {
    width: 64,
    rise: 16,
    knee: 0,
    depth: 27,
};

/// The samples of one kind of piece.
pub(super) struct Section {
    pub heading: String,
    pub samples: Vec<Sample>,
}

pub(super) struct Sample {
    pub label: String,
    pub sprite: Sprite,
}

pub(super) fn sections(renderer: &Renderer) -> Vec<Section> {
    let kit = &*renderer.kit;
    let Kit { catalog, art, .. } = kit;
    let ramps = sample_each(&catalog.ramps, catalog.ramps.values(), ramp_sample);
    let walls = sample_each(&catalog.walls, &art.walls, |wall| {
        let mut sprite = wall.draw(3, 1, 0, art.tile);
        if !wall.is_nine_slice() {
            sprite.outline();
        }
        if let Some(panel) = &wall.panel {
            sprite.paste(panel, Point::new(art.tile, 0));
        }
        sprite
    });
    let doors = sample_each(&catalog.doors, &art.doors, |door| in_a_row(&door.frames));
    let windows = sample_each(&catalog.windows, &art.windows, |window| with_lit(window));
    let trims = sample_each(&catalog.trims, &art.trims, |trim| with_lit(&trim.sprite));
    let stamps = sample_each(&catalog.stamps, &art.stamps, |stamp| {
        with_lit(stamp.first_frame())
    });
    let wallpapers = sample_each(&catalog.wallpapers, &art.wallpapers, |wallpaper| {
        repeated(&wallpaper.strip, Size::new(3, 2) * art.tile)
    });
    let floors = sample_each(&catalog.floors, &art.floors, |variants| {
        repeated(variants[0].first_frame(), Size::new(3, 3) * art.tile)
    });
    let fittings = sample_each(&catalog.fittings, &art.fittings, |fitting| {
        prop_sample(art.tile, fitting)
    });

    let labelled = |samples: Vec<(String, Sprite)>| {
        let samples = samples.into_iter();
        samples
            .map(|(label, sprite)| Sample { label, sprite })
            .collect()
    };
    let section = |heading: &str, samples| Section {
        heading: heading.to_owned(),
        samples,
    };
    let mut sections = vec![
        section("ramps", ramps),
        section("terrain", terrain_samples(renderer)),
        section("shores", labelled(shore_samples(renderer))),
        section("cliffs", cliff_samples(kit)),
        section("roofs", roof_samples(kit)),
        section("walls", walls),
        section("doors", doors),
        section("windows", windows),
        section("trims", trims),
        section("towers", labelled(tower_samples(kit))),
        section("stamps", stamps),
    ];
    sections.extend(prop_sections(kit));
    sections.extend([
        section("wallpapers", wallpapers),
        section("floors", floors),
        section("fittings", fittings),
    ]);
    for (heading, samples) in people_samples(kit) {
        sections.push(section(heading, labelled(samples)));
    }
    sections
}

/// The props, under a heading for each file that they come from.
fn prop_sections(kit: &Kit) -> Vec<Section> {
    let samples = sample_each(&kit.catalog.props, &kit.art.props, |prop| {
        match prop.rampart {
            Some(wall) => rampart_sample(kit, prop, wall),
            None => prop_sample(kit.art.tile, prop),
        }
    });
    let mut sections: Vec<Section> = Vec::new();
    for (sample, file) in samples.into_iter().zip(&kit.prop_files) {
        let heading = format!("props in {file}");
        match sections.iter_mut().find(|known| known.heading == heading) {
            Some(section) => section.samples.push(sample),
            None => sections.push(Section {
                heading,
                samples: vec![sample],
            }),
        }
    }
    if let [only] = &mut sections[..] {
        only.heading = "props".to_owned();
    }
    sections
}

/// Draws the art of each piece, and labels it with the piece's name.
fn sample_each<Piece, Id: Copy + From<usize> + Into<usize>, Art>(
    pieces: &Named<Piece, Id>,
    art: impl IntoIterator<Item = Art>,
    draw: impl Fn(Art) -> Sprite,
) -> Vec<Sample> {
    let samples = pieces.names().zip(art).map(|(name, art)| Sample {
        label: name.to_owned(),
        sprite: draw(art),
    });
    samples.collect()
}

fn ramp_sample(ramp: &Ramp) -> Sprite {
    let inks: Vec<Ink> = ramp.inks().collect();
    let size = Size::new(inks.len() as i32 * SWATCH_SIZE.x, SWATCH_SIZE.y);
    Sprite::from_fn(size, |point| {
        inks[(point.x / SWATCH_SIZE.x) as usize].into()
    })
}

fn terrain_samples(renderer: &Renderer) -> Vec<Sample> {
    let terrains = &renderer.kit.catalog.terrain;
    let mut samples = Vec::new();
    for id in terrains.ids() {
        if terrains[id].overlay.is_none() {
            samples.push(Sample {
                label: terrains.name(id).to_string(),
                sprite: terrain_pool(renderer, id),
            });
        }
    }
    samples
}

/// A small square of the terrain `id`, surrounded by the kit's first terrain.
fn terrain_pool(renderer: &Renderer, id: TerrainId) -> Sprite {
    let kit = &*renderer.kit;
    let first = TerrainId::from(0);
    let beneath = if id == first { None } else { Some(first) };
    let mut plan = Grid::new(Size::new(4, 4), first);
    plan.fill(Rect::new(1, 1, 2, 2), id);

    let mut sample = Sprite::new(plan.size() * kit.art.tile);
    for cell in plan.bounds().cells() {
        let ground = renderer.ground(&GroundKey::new(&kit.art, &plan, cell, beneath));
        sample.paste(ground.animation().first_frame(), cell * kit.art.tile);
    }
    sample.crop(sample.bounds().grown(-kit.art.tile / 2))
}

fn cliff_samples(kit: &Kit) -> Vec<Sample> {
    let mut shown = Vec::new();
    if let Some(cliff) = kit.art.cliff.as_deref() {
        shown.extend([1, 2].map(|rows| (format!("{rows} deep"), cliff, rows)));
    }
    for (name, own) in kit.catalog.wallpapers.names().zip(&kit.art.room_cliffs) {
        shown.extend(own.as_ref().map(|cliff| (name.to_owned(), cliff, 2)));
    }
    let samples = shown.into_iter().map(|(label, cliff, rows)| {
        let size = plateau_size(rows) * kit.art.tile;
        let mut sprite = match kit.art.terrain.first() {
            Some(ground) => repeated(ground.texture[0].first_frame(), size),
            None => Sprite::new(size),
        };
        draw_plateau(&mut sprite, cliff, rows, kit.art.tile);
        Sample { label, sprite }
    });
    samples.collect()
}

/// Each roof gabled in every colour, then hipped and behind a gable in its first colour.
fn roof_samples(kit: &Kit) -> Vec<Sample> {
    let mut samples = Vec::new();
    for ((name, roof), art) in kit.catalog.roofs.iter().zip(&kit.art.roofs) {
        let mut add = |label, mut sprite: Sprite| {
            if !art.is_nine_slice() {
                sprite.outline();
            }
            samples.push(Sample { label, sprite });
        };
        for (color, ramp) in roof.colors.iter() {
            let gabled = art.draw_gabled(Size::new(3, 3), *ramp, kit.art.tile);
            add(format!("{name} {color}"), gabled);
        }
        let hipped = art.draw_hipped(Size::new(4, 3), roof.colors[0], kit.art.tile);
        add(format!("{name} hipped"), hipped);
        let gable = art.draw_gable(SAMPLE_GABLE, None, roof.colors[0], kit.art.tile);
        add(format!("{name} gable"), gable);
        let paving = art.paving(roof.colors[0], kit.art.tile);
        add(
            format!("{name} flat"),
            repeated(&paving, Size::new(3, 3) * kit.art.tile),
        );
    }
    samples
}

/// Each of a prop's pictures, side by side.
fn prop_sample(tile_size: i32, prop: &PropArt) -> Sprite {
    let samples: Vec<Sprite> = prop
        .states()
        .map(|state| prop_state_sample(tile_size, prop, state))
        .collect();
    in_a_row(&samples)
}

/// Every variant of a plain prop, or a few cells of one that joins its neighbours.
fn prop_state_sample(tile_size: i32, prop: &PropArt, state: PropState) -> Sprite {
    let draw = |appearance: PropAppearance| {
        let animation = draw_prop(
            prop,
            &PropAppearance {
                state,
                ..appearance
            },
        );
        animation.first_frame().clone()
    };
    if prop.layout == SheetLayout::Plain {
        let mut variants = Vec::new();
        for variant in 0..prop.variants_in(state).len() {
            variants.push(with_lit(&draw(PropAppearance {
                variant,
                ..PropAppearance::default()
            })));
        }
        return in_a_row(&variants);
    }
    let one_piece = draw(PropAppearance::default()).size();
    let mut sample = Sprite::new(one_piece.by(2 * tile_size, tile_size));
    for cell in JOINED_CELLS {
        let piece = draw(PropAppearance {
            neighborhood: Neighborhood::from_fn(|offset| JOINED_CELLS.contains(&(cell + offset))),
            ..PropAppearance::default()
        });
        sample.paste(&piece, cell * tile_size);
    }
    sample
}

/// A picture and, if it lights up at night, the lit one beside it.
fn with_lit(day: &Sprite) -> Sprite {
    let lit = Sprite(day.map(|pixel| {
        if pixel.lit == Ink::CLEAR {
            *pixel
        } else {
            pixel.lit.into()
        }
    }));
    let mut pixel_pairs = lit.values().iter().zip(day.values());
    if pixel_pairs.any(|(lit, day)| lit.ink != day.ink) {
        in_a_row(&[day.clone(), lit])
    } else {
        in_a_row(std::slice::from_ref(day))
    }
}

/// Pictures side by side, standing on one line.
fn in_a_row(sprites: &[Sprite]) -> Sprite {
    let width: i32 = sprites.iter().map(|sprite| sprite.width() + ROW_GAP).sum();
    let height = sprites
        .iter()
        .map(|sprite| sprite.height())
        .fold(0, i32::max);
    let mut row = Sprite::new(Size::new(width - ROW_GAP, height));
    let mut x = 0;
    for sprite in sprites {
        row.paste(sprite, Point::new(x, height - sprite.height()));
        x += sprite.width() + ROW_GAP;
    }
    row
}

/// A texture repeated to fill `size` pixels.
fn repeated(texture: &Sprite, size: Size) -> Sprite {
    Sprite::from_fn(size, |point| texture.wrapped(point))
}
