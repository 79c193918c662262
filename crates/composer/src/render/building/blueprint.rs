//! The art and the measurements of a building that is put together from the kit's parts. Every step of
//! drawing the building reads them.
//!
//! A *block* is the building's main part, or a *wing* that stands out from its front. A *trim* is an
//! ornament such as a chimney or a sign.

use kit::{Art, Kit, Ramp, RoofArt, Sprite, TintSource, TrimArt, TrimPlace, WallArt, WallEnd};
use runtime::{Point, Size};

use super::ruin::fire::Fire;
use super::ruin::fixtures::charred_trim;
use crate::placed::design::{Block, Composition, Design, STOREY_ROWS, TerraceEnd};
use crate::placed::facade::Facade;
use crate::placed::gables::{PlacedGable, gables, peak_height};
use crate::spec::building::RoofShape;

/// How far the ground storey stands back under a jetty, in pixels of a 16-pixel tile.
const JETTY_SETBACK: i32 = 4;

/// A design with its parts looked up in the kit.
pub(super) struct Blueprint<'a> {
    pub art: &'a Art,
    pub design: &'a Design,
    pub composition: &'a Composition,
    /// The wall of the ground storey.
    pub wall: &'a WallArt,
    pub roof: &'a RoofArt,
    pub facade: Facade,
    /// Set if the building is a ruin.
    pub fire: Option<Fire<'a>>,
    pub gables: Vec<PlacedGable>,
    trims: Vec<Trim<'a>>,
    /// The pixel row of the top of the main roof. Above it is headroom for trims.
    pub ridge: i32,
    /// The pixel row of the top of the main wall.
    pub eave: i32,
}

/// A trim of the building, with its art.
#[derive(Clone, Copy)]
pub(super) struct Trim<'a> {
    pub place: TrimPlace,
    pub first_bay: i32,
    /// How many bays it spans.
    pub bays: i32,
    pub art: &'a TrimArt,
}

impl<'a> Blueprint<'a> {
    pub(super) fn new(kit: &'a Kit, design: &'a Design, composition: &'a Composition) -> Self {
        let art = &kit.art;
        let trims = composition.trims.iter().map(|placed| Trim {
            place: kit.catalog.trims[placed.trim].place,
            first_bay: placed.bay,
            bays: kit.catalog.trims[placed.trim].bays,
            art: &art.trims[placed.trim],
        });
        let ridge = headroom(kit, design, composition);
        Self {
            art,
            design,
            composition,
            wall: &art.walls[composition.materials.wall],
            roof: &art.roofs[composition.materials.roof],
            facade: Facade::new(&kit.catalog, design, composition),
            fire: Fire::of(kit, design),
            gables: gables(design, composition),
            trims: trims.collect(),
            ridge,
            eave: ridge + composition.roof_rows(design) * art.tile,
        }
    }

    /// The size of the picture in pixels, including the wings and the headroom above the roof.
    pub(super) fn picture_size(&self) -> Size {
        let wing_rows = self.design.wings.iter().map(|wing| wing.depth).max();
        let cells = self.design.size.by(0, wing_rows.unwrap_or(0));
        (cells * self.art.tile).by(0, self.ridge)
    }

    pub(super) fn roof_rows(&self) -> i32 {
        self.composition.roof_rows(self.design)
    }

    pub(super) fn roof_color(&self) -> Ramp {
        self.composition.materials.roof_color
    }

    /// The pixel row of the top of a block's storey. The ground storey is 0.
    pub(super) fn storey_top(&self, block: Block, storey: i32) -> i32 {
        let storeys_above = self.composition.storeys - 1 - storey;
        self.eave + (block.depth + STOREY_ROWS * storeys_above) * self.art.tile
    }

    /// The wall of a storey. That of storey 1 goes on up into the gables.
    pub(super) fn wall_of(&self, storey: i32) -> &'a WallArt {
        match self.composition.materials.upper_wall {
            Some(upper) if storey > 0 => &self.art.walls[upper],
            _ => self.wall,
        }
    }

    /// The west and the east end of a block's wall on a storey.
    pub(super) fn wall_ends(&self, block: Block, storey: i32) -> [WallEnd; 2] {
        if let Some(ends) = self.composition.terrace
            && block.depth == 0
        {
            return ends.map(|end| WallEnd {
                inset: 0,
                has_corner: end == TerraceEnd::Free,
            });
        }
        let mut end = self.wall_of(storey).free_end();
        // No roof overhangs, and towers and castle walls must meet it with no gap.
        if self.composition.roof_shape == RoofShape::Battlement && block.depth == 0 {
            end.inset = 0;
        }
        end.inset += self.setback(block, storey);
        [end; 2]
    }

    /// How much further in than usual the corners of a storey stand.
    pub(super) fn setback(&self, block: Block, storey: i32) -> i32 {
        let is_flush = self.composition.terrace.is_some() && block.depth == 0;
        if self.composition.has_jetty && storey == 0 && !is_flush {
            self.art.scale(JETTY_SETBACK)
        } else {
            0
        }
    }

    /// Puts a sprite on a wall. It casts no shadow on a nine-slice wall, which is an artist's finished picture.
    pub(super) fn hang(
        &self,
        wall: &mut Sprite,
        sprite: &Sprite,
        corner: Point,
        shadow_offset: Point,
    ) {
        if self.wall.is_nine_slice() {
            wall.paste(sprite, corner);
        } else {
            wall.paste_with_shadow(sprite, corner, shadow_offset);
        }
    }

    /// The first trim of the roof over a block that has a picture for a gable, and that picture. A wing
    /// takes the trims of its own bays.
    pub(super) fn gable_trim(&self, block: Block) -> Option<(Trim<'a>, Sprite)> {
        self.roof_trims()
            .filter(|trim| self.shows(block, trim.first_bay))
            .find_map(|trim| Some((trim, self.tinted(trim, trim.art.on_gable.as_ref()?))))
    }

    /// Whether a bay of a block is in view, rather than behind a wing.
    pub(super) fn shows(&self, block: Block, bay: i32) -> bool {
        block.has(bay) && self.design.depth_of(bay) == block.depth
    }

    pub(super) fn trims(&self, place: TrimPlace) -> impl Iterator<Item = Trim<'a>> {
        self.trims
            .iter()
            .copied()
            .filter(move |trim| trim.place == place)
    }

    /// The trims on the roof, in the order in which they are drawn.
    pub(super) fn roof_trims(&self) -> impl Iterator<Item = Trim<'a>> {
        self.trims(TrimPlace::Slope)
            .chain(self.trims(TrimPlace::Ridge))
    }

    /// A trim's picture, in the colour that it takes from the building.
    pub(super) fn tinted(&self, trim: Trim, sprite: &Sprite) -> Sprite {
        let sprite = tinted(self.art, self.design, self.roof_color(), trim.art, sprite);
        match &self.fire {
            Some(fire) => charred_trim(fire, trim.place, trim.art, &sprite),
            None => sprite,
        }
    }

    /// The pixel column at which a trim starts if it is centred in its bays.
    pub(super) fn centered_x(&self, trim: Trim) -> i32 {
        trim.first_bay * self.art.tile + self.side_margin(trim)
    }

    /// How many pixels of its bays a centred trim leaves free on each side.
    pub(super) fn side_margin(&self, trim: Trim) -> i32 {
        (trim.bays * self.art.tile - trim.art.sprite.width()) / 2
    }

    /// How far the shadow of a window falls.
    pub(super) fn window_shadow(&self) -> Point {
        self.art.scale_point(1, 1)
    }
}

/// One of a trim's pictures, in the colour that it takes from a building.
pub(super) fn tinted(
    art: &Art,
    design: &Design,
    roof_color: Ramp,
    trim: &TrimArt,
    sprite: &Sprite,
) -> Sprite {
    let swap = trim.tint.and_then(|tint| {
        let color = match tint.source {
            TintSource::Roof => roof_color,
            TintSource::Door => art.doors[design.doors.first()?.style?].accent?,
        };
        Some((tint.paint, color))
    });
    sprite.with_swapped_ramps(swap.as_slice())
}

/// How many pixels the highest trim rises above the main roof.
pub(super) fn headroom(kit: &Kit, design: &Design, composition: &Composition) -> i32 {
    let gables = gables(design, composition);
    if !gables.is_empty() {
        // A trim has its foot on the roof, so it rises above the peak by less than its height.
        let trims = composition.trims.iter();
        let heights = trims.map(|placed| kit.art.trims[placed.trim].sprite.height());
        let top = kit.art.scale(peak_height(&gables)) + heights.max().unwrap_or(0) + 1;
        return (top - composition.roof_rows(design) * kit.art.tile).max(0);
    }
    if composition.roof_shape == RoofShape::Battlement {
        // A trim stands inside the parapet, so it rises above that by less than its height.
        let arts = composition
            .trims
            .iter()
            .map(|placed| &kit.art.trims[placed.trim]);
        return arts
            .map(|art| art.sprite.height().max(-art.y))
            .max()
            .unwrap_or(0);
    }
    let mut headroom = 0;
    for placed in &composition.trims {
        let mut top = kit.art.trims[placed.trim].y;
        if kit.catalog.trims[placed.trim].place == TrimPlace::Slope {
            top += composition.roof_rows(design) * kit.art.tile;
        }
        headroom = headroom.max(-top);
    }
    headroom
}
