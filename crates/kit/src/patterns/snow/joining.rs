//! Snow on a prop that joins up, such as a hedge or a wall. A cell is drawn among its neighbours, so that the
//! snow runs on from one to the next.

use runtime::{Point, Rect, Size};

use super::rule::{Snow, drip};
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::layout::SheetLayout;
use crate::sheet::neighborhood::Neighborhood;

/// How much of each side of a run from north to south shows beside its snow.
const MARGIN: i32 = 1;
/// Snow no deeper than this leaves such a run bare, as suits a railing.
const DUSTING: i32 = 2;

impl Snow {
    pub(super) fn on_joining(
        &self,
        layout: SheetLayout,
        sheet: &Sprite,
        neighborhood: Neighborhood,
        depth: Option<i32>,
    ) -> Sprite {
        let own = layout.draw_cell(sheet, neighborhood);
        let place = own.bounds().moved(Point::new(self.tile, self.tile));
        let mut around = Sprite::new(own.size() + Size::new(2, 2) * self.tile);
        // What lies beyond the neighbours is unknown, and is taken to go on as they do.
        let joins = |cell: Point| neighborhood.joins(Point::new(cell.x.signum(), cell.y.signum()));
        for cell in Rect::new(-1, -1, 3, 3).cells().filter(|cell| joins(*cell)) {
            let picture = layout.draw_cell(sheet, Neighborhood::from_fn(|step| joins(cell + step)));
            around.paste(&picture, place.corner() + cell * self.tile);
        }
        let before = around.clone();
        if depth.is_none() && self.is_evergreen(&own) {
            self.frost(&mut around);
        } else {
            let depth = depth.unwrap_or(self.depth);
            let face = (level_height(layout, sheet) - self.scale(depth)).max(0);
            let mut cap = self.cap(&around, depth);
            if depth > DUSTING {
                cap = &cap | &self.top_of_run(&around, face);
            }
            self.whiten_ledges(&mut around);
            self.paint_cap(&mut around, &cap, depth);
        }
        Sprite::from_fn(own.size(), |point| {
            let (old, new) = (
                before[point + place.corner()],
                around[point + place.corner()],
            );
            if old == own[point] || !old.is_opaque() {
                if new == old { own[point] } else { new }
            } else {
                own[point]
            }
        })
    }

    /// The top of what runs north to south: all that has at least a whole `face` under it.
    fn top_of_run(&self, sprite: &Sprite, face: i32) -> Mask {
        let solid = self.coverable(sprite);
        let over_face = (1..=face).fold(solid.clone(), |top, dy| &top & &solid.moved(0, -dy));
        over_face.filtered(|point| {
            let wave = drip(self.unscale(point.y));
            let reach = self.scale(MARGIN + 1);
            let is_wide = solid.has(point.by(2 * reach, 0)) || solid.has(point.by(-2 * reach, 0));
            let margin = self.scale(MARGIN + wave * i32::from(is_wide));
            let above = point.by(0, -self.scale(1));
            solid.has(point.by(margin, 0)) && solid.has(point.by(-margin, 0)) && solid.has(above)
        })
    }
}

/// How tall the prop is where it runs from west to east.
fn level_height(layout: SheetLayout, sheet: &Sprite) -> i32 {
    let level = layout.draw_cell(sheet, Neighborhood::from_fn(|offset| offset.y == 0));
    let is_drawn = |y: &i32| level.row(*y).iter().any(|pixel| pixel.is_opaque());
    (0..level.height()).filter(is_drawn).count() as i32
}
