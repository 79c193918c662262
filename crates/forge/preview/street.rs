//! The sample street: a town's spec written from whatever the kit has, and laid out like any other.

use atlas::Scene;
use composer::{LayoutContext, Styles};
use kit::{Kit, TowerDrawing, TowerSize, TrimPlace, WallArt};
use runtime::Size;
use source::{Diagnostics, Name, Source, Sources};
use world::Story;

use super::covers;
use crate::compile::render_cache::RenderCache;

const BUILDINGS_PER_ROW: usize = 5;
/// Cells between two buildings, and at the ends of a row.
const GAP: i32 = 2;
/// Cells between the front of one row and the back of the next. The road runs there.
const ROW_GAP: i32 = 5;
const HOUSE_WIDTH: i32 = 7;
const ROOF_ROWS: i32 = 3;
const ROWS_PER_STOREY: i32 = 2;
/// The width of a row, in a kit with no building at all.
const EMPTY_ROW_WIDTH: i32 = 8;

/// Houses take these forms in turn.
const FORMS: [HouseForm; 5] = [
    HouseForm::Gabled,
    HouseForm::Hipped,
    HouseForm::Shop,
    HouseForm::Winged,
    HouseForm::Gabled,
];

#[derive(Clone, Copy)]
enum HouseForm {
    Gabled,
    Hipped,
    Shop,
    Winged,
}

struct Building {
    size: Size,
    /// Cells between it and the next building.
    gap: i32,
    /// Lines of TOML that say what it looks like.
    keys: String,
    /// Set if it is placed by its door, because its picture rises above its footprint.
    door_bay: Option<i32>,
}

/// `None` for a kit without terrain.
pub(super) fn render(render_cache: &RenderCache) -> Option<Scene> {
    let kit = render_cache.kit();
    let mut sources = Sources::default();
    let file = sources.add(Source::new("<sample street>", street_spec(kit)));
    // The diagnostics are not reported: what a sparse kit cannot supply is just left out.
    let diagnostics = &mut Diagnostics::default();
    let spec = reader::read(&sources, file, diagnostics)?;
    let context = LayoutContext {
        catalog: &kit.catalog,
        styles: &Styles::default(),
        story: &Story::default(),
    };
    let town = town::lay_out(&"street".into(), &spec, &[], context, diagnostics).ok()?;
    let mut scene = town::render(&town.render_input, &render_cache.renderer).ok()?;
    covers::take_off(&mut scene, &town.map);
    Some(scene)
}

/// Rows of buildings, with a lamp beside each and a road in front.
fn street_spec(kit: &Kit) -> String {
    let road = kit.catalog.terrain.iter().find(|(_, terrain)| terrain.road);
    let lamp = lamp(kit);
    let buildings = buildings(kit);
    let rows = buildings.chunks(BUILDINGS_PER_ROW);
    let widest_row = rows.clone().map(row_width).max();
    let width = widest_row.unwrap_or(EMPTY_ROW_WIDTH) + GAP;

    let mut tables = String::new();
    // The row of cells just below the buildings.
    let mut front = GAP - ROW_GAP;
    for row in rows {
        let depth = row.iter().map(|building| building.size.y).fold(0, i32::max);
        front += ROW_GAP + depth;
        let mut x = GAP;
        for Building {
            size,
            gap,
            keys,
            door_bay,
        } in row
        {
            let place = match door_bay {
                Some(bay) => format!("door_at = [{}, {}]", x + bay, front - 1),
                None => format!("at = [{x}, {}]", front - size.y),
            };
            tables += &format!("[[buildings]]\nid = '{x} {front}'\n{place}\n");
            tables += keys;
            x += size.x;
            if let Some(lamp) = lamp
                && *gap > 0
            {
                tables += &format!("[[props]]\nkind = '{lamp}'\nat = [{x}, {front}]\n");
            }
            x += gap;
        }
        if let Some((road, _)) = road {
            let y = front + 1;
            tables += &format!("[[areas]]\nterrain = '{road}'\nrect = [0, {y}, {width}, 2]\n");
        }
    }

    let last_road_rows = ROW_GAP - 1;
    let height = front.max(last_road_rows) + last_road_rows;
    let mut spec = format!("size = [{width}, {height}]\n");
    spec += "styles.default.to = 'x'\n";
    if let Some(id) = kit.catalog.sample_flowers {
        let flowers = kit.catalog.props.name(id);
        spec +=
            &format!("scatter = [{{ kind = '{flowers}', rect = [0, 0, {width}, {height}] }}]\n");
    }
    spec + &tables
}

fn row_width(row: &[Building]) -> i32 {
    row.iter()
        .map(|building| building.size.x + building.gap)
        .sum()
}

/// The lamp that the kit names, or else its first tall prop of one cell that gives light.
fn lamp(kit: &Kit) -> Option<&Name> {
    if let Some(id) = kit.catalog.sample_lamp {
        return Some(kit.catalog.props.name(id));
    }
    for ((name, prop), art) in kit.catalog.props.iter().zip(&kit.art.props) {
        if art.light > 0
            && prop.footprint == Size::new(1, 1)
            && art.variants[0].first_frame().height() > kit.art.tile
        {
            return Some(name);
        }
    }
    None
}

/// A row of old houses, the towers, a house for every colour of every roof, then each stamp, which is a building that the kit has as one
/// whole picture.
fn buildings(kit: &Kit) -> Vec<Building> {
    let mut buildings = old_houses(kit);
    buildings.extend(flat_roofs_and_cutaways(kit));
    buildings.extend(towers(kit));
    for (roof_name, roof) in kit.catalog.roofs.iter() {
        for color in roof.colors.names() {
            buildings.push(house(kit, roof_name, color, buildings.len()));
        }
    }
    for (name, stamp) in kit.catalog.stamps.iter() {
        buildings.push(Building {
            size: stamp.size,
            gap: GAP,
            keys: format!("stamp = '{name}'\n"),
            door_bay: None,
        });
    }
    buildings
}

/// Each kind of round tower, and a gatehouse of the wall of the first.
fn towers(kit: &Kit) -> Vec<Building> {
    let catalog = &kit.catalog;
    let mut buildings = Vec::new();
    for ((name, tower), art) in catalog.towers.iter().zip(&kit.art.towers) {
        let size = TowerSize {
            // It must be wide enough for a door.
            width: tower.width.max(3),
            storeys: tower.storeys,
            roof_rows: None,
        };
        let picture = TowerDrawing::new(art, size, kit.art.tile).size();
        buildings.push(Building {
            size: Size::new(size.width, picture.y / kit.art.tile),
            gap: 2 * GAP,
            keys: format!("tower = '{name}'\nwidth = {}\n", size.width),
            door_bay: Some(size.width / 2),
        });
    }
    if let Some(wall) = catalog.towers.values().find_map(|tower| tower.wall) {
        let wall = catalog.walls.name(wall);
        buildings.push(Building {
            size: Size::new(HOUSE_WIDTH, ROOF_ROWS + ROWS_PER_STOREY),
            gap: GAP,
            keys: format!("roof_shape = 'battlement'\nwall = '{wall}'\nwidth = {HOUSE_WIDTH}\npassage = [1, 2]\ndoor = 5\n"),
            door_bay: None,
        });
    }
    buildings
}

/// A gable with a jetty, a barn and a terrace of three, which fill one row.
fn old_houses(kit: &Kit) -> Vec<Building> {
    let wall_key = |key: &str, suits: fn(&WallArt) -> bool| {
        let mut walls = kit.catalog.walls.names().zip(&kit.art.walls);
        match walls.find(|(_, wall)| suits(wall)) {
            Some((name, _)) => format!("{key} = '{name}'\n"),
            None => String::new(),
        }
    };
    let framed = wall_key("upper_wall", WallArt::is_framed);
    let boarded = wall_key("wall", |wall| wall.bargeboard.is_some());
    let nth_wall = |turn| match in_turn(kit.catalog.walls.names(), turn) {
        Some(name) => format!("wall = '{name}'\n"),
        None => String::new(),
    };
    let stepped = "terrace = true\nroof_shape = 'front-gable'\n";
    let forms: [_; BUILDINGS_PER_ROW] = [
        (
            5,
            2,
            GAP,
            format!("roof_shape = 'front-gable'\njetty = true\n{framed}"),
        ),
        (6, 1, GAP, format!("roof_shape = 'gambrel'\n{boarded}")),
        (4, 2, 0, format!("{stepped}{}", nth_wall(1))),
        (5, 2, 0, "terrace = true\n".to_owned()),
        (4, 1, GAP, format!("{stepped}{}", nth_wall(2))),
    ];
    let mut houses = Vec::new();
    for (number, (width, storeys, gap, mut keys)) in forms.into_iter().enumerate() {
        keys += &format!("width = {width}\nstoreys = {storeys}\n");
        if let Some(roof) = in_turn(kit.catalog.roofs.names(), number) {
            keys += &format!("roof = '{roof}'\n");
        }
        let size = Size::new(width, ROOF_ROWS + ROWS_PER_STOREY * storeys);
        houses.push(Building {
            size,
            gap,
            keys,
            door_bay: None,
        });
    }
    houses
}

/// Three flat roofs, two of them with a stair, and two cutaways, which fill one row.
fn flat_roofs_and_cutaways(kit: &Kit) -> Vec<Building> {
    let catalog = &kit.catalog;
    let forms: [_; BUILDINGS_PER_ROW] = [
        (1, "roof_shape = 'flat'\n"),
        (1, "roof_shape = 'flat'\nstair = 'west'\n"),
        (2, "roof_shape = 'flat'\nstair = 'west'\n"),
        (2, "cutaway = true\n"),
        (2, "cutaway = true\n"),
    ];
    let mut houses = Vec::new();
    for (number, (storeys, form)) in forms.into_iter().enumerate() {
        let mut keys = format!("{form}width = {HOUSE_WIDTH}\nstoreys = {storeys}\n");
        for (key, name) in [
            ("wall", in_turn(catalog.walls.names(), number)),
            ("roof", in_turn(catalog.roofs.names(), number)),
            ("floor", in_turn(catalog.floors.names(), number / 2)),
            ("wallpaper", in_turn(catalog.wallpapers.names(), number / 2)),
        ] {
            if let Some(name) = name {
                keys += &format!("{key} = '{name}'\n");
            }
        }
        let size = Size::new(HOUSE_WIDTH, ROOF_ROWS + ROWS_PER_STOREY * storeys);
        houses.push(Building {
            size,
            gap: GAP,
            keys,
            door_bay: None,
        });
    }
    houses
}

/// `number` counts the houses, which take the kit's walls, doors and trims in turn.
fn house(kit: &Kit, roof: &str, color: &str, number: usize) -> Building {
    let storeys = if number % 4 == 2 { 2 } else { 1 };
    let form = FORMS[number % FORMS.len()];

    let mut keys = format!("roof = '{roof}'\ncolor = '{color}'\n");
    keys += &format!("width = {HOUSE_WIDTH}\nstoreys = {storeys}\n");
    if let Some(wall) = in_turn(kit.catalog.walls.names(), number) {
        keys += &format!("wall = '{wall}'\n");
    }
    // A wing has room for a door of one bay.
    let doors = kit.catalog.doors.iter();
    let doors = doors.filter(|(_, door)| door.bays == 1 || !matches!(form, HouseForm::Winged));
    if let Some((door, _)) = in_turn(doors, number) {
        keys += &format!("door_style = '{door}'\n");
    }
    keys += match form {
        HouseForm::Gabled => "",
        HouseForm::Hipped => "roof_shape = 'hipped'\n",
        HouseForm::Shop => "shop_windows = [1, 2]\n",
        HouseForm::Winged => "wings = [{ bay = 2 }]\nroof_shape = 'hipped'\n",
    };
    keys += &format!("trims = [{}]\n", trims(kit, form, number).join(", "));
    Building {
        size: Size::new(HOUSE_WIDTH, ROOF_ROWS + ROWS_PER_STOREY * storeys),
        gap: GAP,
        keys,
        door_bay: None,
    }
}

/// The items of a house's `trims`.
fn trims(kit: &Kit, form: HouseForm, number: usize) -> Vec<String> {
    let mut items = Vec::new();
    let mut add = |places: &[TrimPlace], bays: &[i32]| {
        let all = kit.catalog.trims.iter();
        let suitable = all.filter(|(_, trim)| places.contains(&trim.place));
        if let Some((name, _)) = in_turn(suitable, number) {
            items.extend(bays.iter().map(|bay| format!("'{name}@{bay}'")));
        }
    };
    add(&[TrimPlace::Ridge, TrimPlace::Slope], &[3]);
    match form {
        HouseForm::Gabled | HouseForm::Hipped => {
            add(&[TrimPlace::Window], &[1, 5]);
            add(&[TrimPlace::Climber], &[0]);
        }
        HouseForm::Shop => {
            add(&[TrimPlace::Above], &[1]);
            add(&[TrimPlace::Wall, TrimPlace::Top], &[4]);
        }
        HouseForm::Winged => add(&[TrimPlace::Wall], &[2, 4]),
    }
    items
}

/// The choice at index `turn`, starting over after the last. `None` if there are none.
fn in_turn<T>(choices: impl Iterator<Item = T> + Clone, turn: usize) -> Option<T> {
    choices.cycle().nth(turn)
}
