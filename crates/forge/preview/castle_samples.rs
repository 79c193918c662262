//! Round towers, battlements and castle walls for the contact sheet.

use kit::{
    Battlement, FittingRole, Kit, Neighborhood, PATTERN_TILE, PropArt, RAMPART_CELL, RampartCell,
    Sprite, Tower, TowerArt, TowerDrawing, TowerSize, WallId,
};
use runtime::{Cell, Point, Rect, Size};

/// The cells of a sample of a castle wall, from north to south. They make a corner and a branch.
const RAMPART_CELLS: [Cell; 7] = [
    Cell::new(0, 0),
    Cell::new(1, 0),
    Cell::new(2, 0),
    Cell::new(3, 0),
    Cell::new(1, 1),
    Cell::new(1, 2),
    Cell::new(1, 3),
];

/// Each kind of tower at its usual size, with no windows or door, and then a battlement.
pub(super) fn tower_samples(kit: &Kit) -> Vec<(String, Sprite)> {
    let mut samples = Vec::new();
    for ((name, tower), art) in kit.catalog.towers.iter().zip(&kit.art.towers) {
        samples.extend(bare_tower(kit, tower, art).map(|sprite| (name.to_string(), sprite)));
    }
    samples.extend(battlement(kit).map(|sprite| ("battlement".to_owned(), sprite)));
    samples
}

/// `None` if the kit has no wall or no roof.
fn bare_tower(kit: &Kit, tower: &Tower, art: &TowerArt) -> Option<Sprite> {
    let wall = &kit.art.walls[tower.wall.or(kit.catalog.walls.ids().next())?];
    let roof = tower.roof.or(kit.catalog.roofs.ids().next())?;
    let color = tower.usual_color(roof, &kit.catalog.roofs[roof]);
    let size = TowerSize {
        width: tower.width,
        storeys: tower.storeys,
        roof_rows: None,
    };
    let drawing = TowerDrawing::new(art, size, kit.art.tile);
    let mut sprite = drawing.draw_wall(wall);
    drawing.add_head(&mut sprite, wall, &kit.art.roofs[roof], color);
    Some(trimmed(
        drawing.add_moving_parts(&sprite, color).first_frame(),
    ))
}

/// On the wall of the kit's first tower, or else on its first wall.
fn battlement(kit: &Kit) -> Option<Sprite> {
    let art = &kit.art;
    let of_tower = kit.catalog.towers.values().find_map(|tower| tower.wall);
    let wall = &art.walls[of_tower.or(kit.catalog.walls.ids().next())?];
    let paving = kit.fitting_picture(FittingRole::WallWalk);
    let top = Battlement::draw(wall, paving, Size::new(4, 2) * PATTERN_TILE, art.tile);
    let mut sprite = top.back;
    sprite.paste(&top.front, Point::default());
    Some(trimmed(&sprite))
}

pub(super) fn rampart_sample(kit: &Kit, prop: &PropArt, wall: WallId) -> Sprite {
    let tile = kit.art.tile;
    let paving = prop.variants[0].first_frame();
    let mut sample = Sprite::new((RAMPART_CELL + Size::new(5, 4)) * tile);
    for cell in RAMPART_CELLS {
        let piece = RampartCell {
            wall,
            neighborhood: Neighborhood::from_fn(|offset| RAMPART_CELLS.contains(&(cell + offset))),
            meets: [false; 4],
            phase: cell,
        };
        let (sprite, _) = piece.draw(&kit.art.walls[wall], paving, tile);
        sample.paste(&sprite, cell * tile);
    }
    trimmed(&sample)
}

/// A picture without the clear rows and columns round it.
fn trimmed(sprite: &Sprite) -> Sprite {
    let drawn: Vec<Point> = sprite.find(|pixel| pixel.ink.is_color()).collect();
    sprite.crop(Rect::around(&drawn))
}
