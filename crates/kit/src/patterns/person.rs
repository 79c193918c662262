//! Putting a person together from parts.
//!
//! From back to front come the legs, the outfit, the item, the arms and what the outfit has over those; then the head,
//! the face, the hair, the beard and the hat; and last one line round the whole.

use runtime::{Point, Rect};

use crate::art::people::{BodyArt, POSES, PeopleArt, VIEWS, Views};
use crate::art::walking_sheet::{WALK_MS, WalkingSheet};
use crate::catalog::look::{Dye, Dyes, Figure, Look, PartKind, Parts};
use crate::catalog::wardrobe::Wardrobe;
use crate::pixels::ink::Ramp;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// A step, standing, the other step, standing.
pub(crate) const WALK: [usize; 4] = [1, 0, 2, 0];

/// The walking sheet of a look, with its shadow. `tile` is the side of a cell.
pub(crate) fn draw_look(
    wardrobe: &Wardrobe,
    art: &PeopleArt,
    look: &Look,
    tile: i32,
) -> WalkingSheet {
    let dyes = wardrobe.dyes_of(look);
    let mut sheet = match look.figure {
        Figure::Parts(parts) => Dressed::new(wardrobe, art, &parts, dyes).sheet(),
        Figure::Sheet(id) => {
            let mut sheet = Option::clone(&art.sheets[id]).expect("the look has a sheet");
            let swaps = wardrobe.sheets[id].swaps_to(dyes);
            for frame in sheet.rows.iter_mut().flatten() {
                *frame = frame.with_swapped_ramps(&swaps);
            }
            sheet
        }
    };
    sheet.add_shadow(tile);
    sheet
}

/// A picture of a part, with the swaps that dye it.
struct Worn<'a> {
    views: &'a Views,
    swaps: Vec<(Ramp, Ramp)>,
}

/// A body with all that it wears. Each list is from back to front.
struct Dressed<'a> {
    body: &'a BodyArt,
    below_head: Vec<Worn<'a>>,
    head: Vec<Worn<'a>>,
    hair: Option<Worn<'a>>,
    beard: Option<Worn<'a>>,
    hat: Option<Worn<'a>>,
    brim: i32,
    skin: Option<Ramp>,
}

/// One frame of a sheet.
#[derive(Clone, Copy)]
struct Stance {
    view: usize,
    pose: usize,
}

impl<'a> Dressed<'a> {
    fn new(wardrobe: &Wardrobe, art: &'a PeopleArt, parts: &Parts, dyes: Dyes) -> Self {
        use PartKind::{Beard, Body, Face, Hair, Hat, Item, Outfit};
        let id = |kind: PartKind| parts[kind as usize];
        let swaps = |kind, dyes| Some(wardrobe.paint_of(kind, id(kind)?).swaps_to(dyes));
        let dyed = |kind, views: Option<&'a Views>, dyes| {
            let (views, swaps) = views.zip(swaps(kind, dyes))?;
            Some(Worn { views, swaps })
        };
        let worn = |kind, views| dyed(kind, views, dyes);

        let body = &*art.bodies[id(Body).expect("every look has a body")];
        let outfit = id(Outfit).map(|id| &*art.outfits[id]);
        let hat = id(Hat).map(|id| &*art.hats[id]);
        let mut arm_dyes = dyes;
        if let Some(sleeves) = outfit.and_then(|outfit| outfit.sleeves) {
            // Sleeves in one of the outfit's paints, such as the skin's, are dyed with it.
            let mut swaps = swaps(Outfit, dyes).into_iter().flatten();
            let swap = swaps.find(|(own, _)| *own == sleeves);
            arm_dyes[Dye::Coat] = Some(swap.map_or(sleeves, |(_, wanted)| wanted));
        }
        let own_legs = worn(Outfit, outfit.and_then(|outfit| outfit.legs.as_ref()));
        let below_head = [
            own_legs.or_else(|| worn(Body, body.legs.as_ref())),
            worn(Outfit, outfit.map(|outfit| &outfit.trunk)),
            worn(Item, id(Item).map(|id| &*art.items[id])),
            dyed(Body, body.arms.as_ref(), arm_dyes),
            worn(Outfit, outfit.and_then(|outfit| outfit.over.as_ref())),
        ];
        let head = [
            worn(Body, Some(&body.head)),
            worn(Face, id(Face).map(|id| &*art.faces[id])),
        ];
        Self {
            body,
            below_head: below_head.into_iter().flatten().collect(),
            head: head.into_iter().flatten().collect(),
            hair: worn(Hair, id(Hair).map(|id| &*art.hair[id])),
            beard: worn(Beard, id(Beard).map(|id| &*art.beards[id])),
            hat: worn(Hat, hat.map(|hat| &hat.views)),
            brim: hat.map_or(0, |hat| hat.brim),
            skin: dyes[Dye::Skin],
        }
    }

    fn sheet(&self) -> WalkingSheet {
        let [south, east, north]: [Vec<Sprite>; VIEWS] = std::array::from_fn(|view| {
            let poses = 0..POSES;
            poses
                .map(|pose| self.frame(Stance { view, pose }))
                .collect()
        });
        let west = east.iter().map(Sprite::mirrored).collect();
        WalkingSheet {
            rows: [north, east, south, west],
            stand: 0,
            walk: WALK.to_vec(),
            ms: WALK_MS,
            feet: self.body.size.y,
            needs_shadow: true,
        }
    }

    fn frame(&self, stance: Stance) -> Sprite {
        let mut frame = self.stacked(&self.below_head, stance);
        for row in &self.body.omit {
            take_out_row(&mut frame, row + self.drop(stance));
        }
        let shortening = self.body.omit.len() as i32;
        frame.paste(&self.whole_head(stance), Point::new(0, shortening));
        if let Some(ramp) = self.body.outline {
            draw_outline(&mut frame, ramp, self.body.outline_width);
        }
        frame
    }

    fn whole_head(&self, stance: Stance) -> Sprite {
        let mut head = self.stacked(&self.head, stance);
        let mut hair = self.stacked(&self.hair, stance);
        if self.brim > 0 {
            let under_hat = Rect::new(0, 0, head.width(), self.brim + self.drop(stance));
            head.fill(under_hat, Pixel::default());
            hair.fill(under_hat, Pixel::default());
        }
        // Hair and a brim shade the brow, unless that is in shade already.
        let mut shade = hair.silhouette();
        if self.hat.is_some() {
            shade = &shade | &self.stacked(&self.hat, stance).silhouette();
        }
        let shade = shade.moved(0, self.body.outline_width);
        head.change_masked(&shade, |pixel| match self.skin {
            Some(skin) if pixel.ink.ramp() == skin && pixel.ink.stop() > skin.stop(2).stop() => {
                pixel.darkened(1)
            }
            _ => pixel,
        });
        head.paste(&hair, Point::default());
        self.put_on(&mut head, self.beard.iter().chain(&self.hat), stance);
        head
    }

    /// A frame with only these pictures.
    fn stacked<'w>(
        &self,
        pictures: impl IntoIterator<Item = &'w Worn<'w>>,
        stance: Stance,
    ) -> Sprite {
        let mut frame = Sprite::new(self.body.size);
        self.put_on(&mut frame, pictures, stance);
        frame
    }

    fn put_on<'w>(
        &self,
        frame: &mut Sprite,
        pictures: impl IntoIterator<Item = &'w Worn<'w>>,
        stance: Stance,
    ) {
        for Worn { views, swaps } in pictures {
            let (pose, y) = match &views.poses[..] {
                [only] => (only, views.y + self.drop(stance)),
                poses => (&poses[stance.pose], views.y),
            };
            let sprite = pose[stance.view].with_swapped_ramps(swaps);
            let x = (frame.width() - sprite.width()).div_euclid(2);
            frame.paste(&sprite, Point::new(x, y));
        }
    }

    /// How far the body is lower than when it stands.
    fn drop(&self, stance: Stance) -> i32 {
        if stance.pose == 0 { 0 } else { self.body.bob }
    }
}

/// Moves all that lies above a row down by one, over that row.
fn take_out_row(frame: &mut Sprite, row: i32) {
    let width = frame.width() as usize;
    let above = row.min(frame.height() - 1) as usize * width;
    let pixels = frame.values_mut();
    pixels.copy_within(..above, width);
    pixels[..width].fill(Pixel::default());
}

/// Pixels in the line's own ink, such as those between an arm and the trunk, get no line round them.
fn draw_outline(frame: &mut Sprite, ramp: Ramp, width: i32) {
    let ink = ramp.stop(0);
    let inside = frame.silhouette().filtered(|point| frame[point].ink != ink);
    let across = inside.swept(width, 0).swept(-width, 0);
    let down = inside.swept(0, width).swept(0, -width);
    frame.fill_masked(&(&(&across | &down) - &frame.silhouette()), ink);
}
