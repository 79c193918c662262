//! Drawing a round tower: what the kit's rule makes of it, with its windows, trims and doors.
//!
//! The constants are in pixels of a 16-pixel tile.

use std::ops::Range;

use kit::{Animation, Kit, Mask, Shadow, Sprite, TowerDrawing, TrimArt, TrimPlace, WindowId};
use runtime::{Point, Rect};

use super::blueprint::tinted;
use super::front::{fit_to_window, window_top};
use super::ruin::Burning;
use super::ruin::fire::Fire;
use super::ruin::fixtures::charred_trim;
use super::surfaces::{Surface, Surfaces};
use crate::placed::design::{Design, RoundTower, STOREY_ROWS};
use crate::placed::tower::TowerWindow;
use crate::render::shadow::draw_shadow;

/// How far a window or a trim keeps from the side of the wall.
const SIDE_GAP: i32 = 3;
/// The widest window that fits where the wall turns away.
const NARROW_WINDOW: i32 = 11;

struct TowerPicture<'a> {
    kit: &'a Kit,
    design: &'a Design,
    tower: &'a RoundTower,
    drawing: TowerDrawing<'a>,
    sprite: Sprite,
    /// Set if the tower is a ruin.
    fire: Option<Fire<'a>>,
    surfaces: Surfaces,
}

/// A tower's picture, all but its doors.
pub(super) struct DrawnTower {
    pub animation: Animation,
    pub shadow: Mask,
    /// The picture's top left, in pixels from that of the footprint.
    pub corner: Point,
}

pub(super) fn draw_tower(kit: &Kit, design: &Design, tower: &RoundTower) -> DrawnTower {
    let art = &kit.art;
    let materials = tower.materials;
    let wall = &art.walls[materials.wall];
    let drawing = TowerDrawing::new(&art.towers[tower.kind], tower.size, art.tile);
    let fire = Fire::of(kit, design);
    let mut picture = TowerPicture {
        surfaces: Surfaces::new(drawing.size(), fire.is_some()),
        fire,
        sprite: drawing.draw_wall(wall),
        kit,
        design,
        tower,
        drawing,
    };
    // The wall casts the shadow, as a house's does. The sails cast none, since the ground is still.
    let wall_top = picture.storey_top(tower.size.storeys - 1);
    let ridge = Point::new(0, STOREY_ROWS * art.tile - wall_top);
    let shadow = draw_shadow(art, &picture.sprite, Shadow::Long, ridge, design.size.y);

    picture.hang_trims(TrimPlace::Climber, 0);
    for window in tower.windows(design.door_bays(), &kit.catalog) {
        picture.hang_window(window);
    }
    picture.hang_trims(TrimPlace::Wall, 0);
    picture.hang_trims(TrimPlace::Top, tower.size.storeys - 1);
    let roof = &art.roofs[materials.roof];
    let (drawing, sprite) = (&picture.drawing, &mut picture.sprite);
    drawing.add_head(sprite, wall, roof, materials.roof_color);
    if fire.is_some() {
        let mut head = Sprite::new(drawing.size());
        drawing.add_head(&mut head, wall, roof, materials.roof_color);
        picture.note_head(&head);
    }
    picture.add_roof_trims();
    picture.hang_trims(TrimPlace::Above, 0);

    let color = materials.roof_color;
    let spare = design.size * art.tile - picture.sprite.size();
    let corner = Point::new(spare.x / 2, spare.y);
    let animation = match &fire {
        Some(fire) => picture.burnt(fire, corner).into(),
        None => picture.drawing.add_moving_parts(&picture.sprite, color),
    };
    DrawnTower {
        animation,
        shadow,
        corner,
    }
}

impl<'a> TowerPicture<'a> {
    fn trims(&self, place: TrimPlace) -> Vec<(Range<i32>, &'a TrimArt)> {
        let mut trims = Vec::new();
        for placed in &self.tower.trims {
            let trim = &self.kit.catalog.trims[placed.trim];
            if trim.place == place {
                let art: &TrimArt = &self.kit.art.trims[placed.trim];
                trims.push((placed.bay..placed.bay + trim.bays, art));
            }
        }
        trims
    }

    fn tinted(&self, place: TrimPlace, trim: &TrimArt) -> Sprite {
        let color = self.tower.materials.roof_color;
        let sprite = tinted(&self.kit.art, self.design, color, trim, &trim.sprite);
        match &self.fire {
            Some(fire) => charred_trim(fire, place, trim, &sprite),
            None => sprite,
        }
    }

    /// `head` is a picture of only the roof or the battlement, and the lantern.
    fn note_head(&mut self, head: &Sprite) {
        let Some(eave) = self.drawing.eave() else {
            return self.surfaces.add(Surface::Flat, head, Point::default());
        };
        let roof = head.crop(Rect::new(0, 0, head.width(), eave));
        if self.kit.catalog.towers[self.tower.kind].has_lantern {
            self.surfaces.add(Surface::Parapet, head, Point::default());
        }
        self.surfaces.add(Surface::Cone, &roof, Point::default());
    }

    /// The finished ruin, on which nothing moves.
    fn burnt(mut self, fire: &Fire, corner: Point) -> Sprite {
        let burning = Burning {
            fire,
            design: self.design,
            surfaces: &self.surfaces,
            corner,
        };
        burning.burn(&mut self.sprite);
        let nothing = Sprite::new(self.sprite.size());
        let color = self.tower.materials.roof_color;
        let mut top = self.drawing.add_moving_parts(&nothing, color);
        let cloth = self.kit.art.towers[self.tower.kind].sail_cloth();
        burning.add_top(&mut self.sprite, top.frames.swap_remove(0), cloth);
        self.sprite
    }

    /// The row of the top of a storey, at the very front.
    fn storey_top(&self, storey: i32) -> i32 {
        self.sprite.height() - (storey + 1) * STOREY_ROWS * self.kit.art.tile
    }

    fn hang_trims(&mut self, place: TrimPlace, storey: i32) {
        for (bays, trim) in self.trims(place) {
            let sprite = self.tinted(place, trim);
            let top = self.storey_top(storey);
            let corner = self.corner_for(&sprite, bays, top + trim.y);
            self.sprite
                .paste_with_shadow(&sprite, corner, trim.shadow_offset);
            self.surfaces.add(Surface::Trim, &sprite, corner);
        }
    }

    fn hang_window(&mut self, TowerWindow { bays, storey }: TowerWindow) {
        let art = &self.kit.art;
        let windows = &art.walls[self.tower.materials.wall].windows;
        let is_turned = bays.len() == 1 && (bays.start == 0 || bays.end == self.tower.size.width);
        let usual = art.towers[self.tower.kind].window.or(windows.plain);
        let is_wide = |id: WindowId| art.windows[id].width() > art.scale(NARROW_WINDOW);
        let window = match usual {
            Some(id) if is_wide(id) && (is_turned || self.tower.size.width == 2) => {
                windows.narrow.or(usual)
            }
            _ => usual,
        };
        let Some(window) = window.map(|id| &art.windows[id]) else {
            return;
        };
        let down = window_top(art, window);
        let corner = self.corner_for(window, bays.clone(), self.storey_top(storey) + down);
        self.sprite
            .paste_with_shadow(window, corner, art.scale_point(1, 1));
        self.surfaces.add(Surface::Window, window, corner);
        for (trim_bays, trim) in self.trims(TrimPlace::Window) {
            if trim_bays.start == bays.start {
                let sprite = fit_to_window(art, &self.tinted(TrimPlace::Window, trim), window);
                let corner = corner.by((window.width() - sprite.width()) / 2, trim.y - down);
                self.sprite
                    .paste_with_shadow(&sprite, corner, trim.shadow_offset);
            }
        }
    }

    fn add_roof_trims(&mut self) {
        let Some(eave) = self.drawing.eave() else {
            return;
        };
        for (bays, trim) in self.trims(TrimPlace::Slope) {
            let sprite = self.tinted(TrimPlace::Slope, trim);
            let corner = self.corner_for(&sprite, bays, eave + trim.y);
            self.sprite
                .paste_with_shadow(&sprite, corner, trim.shadow_offset);
            self.surfaces.add(Surface::Trim, &sprite, corner);
        }
    }

    /// Where a sprite goes that is centred in some bays, and would start on the row `top` at the very
    /// front. It keeps within the tower's sides, and rises as the wall curves away.
    fn corner_for(&self, sprite: &Sprite, bays: Range<i32>, top: i32) -> Point {
        let art = &self.kit.art;
        let axis = self.sprite.width() / 2;
        let row = (top + sprite.height() / 2).clamp(0, self.sprite.height() - art.tile);
        let pixels = &self.sprite.row(row)[axis as usize..];
        let reach = pixels.iter().take_while(|pixel| !pixel.is_clear()).count() as i32;
        let room = (reach - art.scale(SIDE_GAP) - sprite.width() / 2).max(0);
        let wanted = (bays.start + bays.end - self.tower.size.width) * art.tile / 2;
        let middle = axis + wanted.clamp(-room, room);
        Point::new(middle - sprite.width() / 2, top - self.drawing.lift(middle))
    }
}
