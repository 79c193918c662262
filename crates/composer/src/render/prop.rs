//! Drawing a prop or a fitting.

use kit::{
    Animation, Art, FittingId, Kit, Neighborhood, PATTERN_TILE, PropArt, PropId, PropState, Ramp,
    RampartCell, Sprite,
};
use runtime::{Cell, Point, Size};
use world::noise;

use crate::render::rampart::draw_tiled_rampart;
use crate::render::shadow::draw_shadow;
use crate::render::tile_art::TileArtCache;
use crate::render::tiled_sprite::{TileCutter, TiledSprite};

/// The seed of the noise that picks a prop's variant.
const VARIANT_SEED: u64 = 1;

/// All that the picture of a prop or a fitting depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PropKey {
    pub(crate) source: PropSource,
    pub appearance: PropAppearance,
}

/// The piece of the kit that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PropSource {
    Prop(PropId),
    /// One side of a prop, on the footprint that the prop has when it faces that way.
    Turned {
        picture: PropId,
        footprint: Size,
        is_mirrored: bool,
        /// Whether it is in the room of a cutaway.
        is_indoors: bool,
    },
    /// A prop in the room of a cutaway, where no season shows.
    IndoorProp(PropId),
    /// A prop that is centred on one cell of a grove, whatever its own footprint.
    GroveTree(PropId),
    Fitting(FittingId),
    /// One cell of a castle wall.
    Rampart(PropId, RampartCell),
}

/// How one prop differs from others of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PropAppearance {
    pub state: PropState,
    pub color: Option<Ramp>,
    pub variant: usize,
    /// The neighbours that it does not join.
    pub neighborhood: Neighborhood,
    /// By how many steps along its colour ramps it is darkened.
    pub darkening: i32,
}

impl PropKey {
    /// A fitting, in the variant that `cell` has.
    pub fn fitting(
        art: &Art,
        fitting: FittingId,
        cell: Cell,
        color: Option<Ramp>,
        neighborhood: Neighborhood,
    ) -> Self {
        Self {
            source: PropSource::Fitting(fitting),
            appearance: PropAppearance {
                state: PropState::Plain,
                color,
                variant: variant_at(&art.fittings[fitting], cell),
                neighborhood,
                darkening: 0,
            },
        }
    }
}

/// The variant of a prop or a fitting that stands on a cell.
pub(crate) fn variant_at(prop: &PropArt, cell: Cell) -> usize {
    noise(VARIANT_SEED, cell) as usize % prop.variants.len()
}

/// A prop's picture, before it is cut into tiles.
pub fn draw_prop(prop: &PropArt, appearance: &PropAppearance) -> Animation {
    let ramp_swap = prop.paint.zip(appearance.color);
    variant_for(prop, appearance).map(|frame| {
        let sprite = prop.draw_cell(frame, appearance.neighborhood);
        let mut painted = sprite.with_swapped_ramps(ramp_swap.as_slice());
        for (pixel, unpainted) in painted.values_mut().iter_mut().zip(sprite.values()) {
            // What glows in its own colour, as a crystal does, glows in the new one.
            if unpainted.lit == unpainted.ink {
                pixel.lit = pixel.ink;
            }
            *pixel = pixel.darkened(appearance.darkening);
        }
        painted
    })
}

/// The variant that `appearance` asks for, or else the next one that can take its colour. A variant
/// that is itself a recolouring cannot, since it lacks the ramp that the colour replaces.
fn variant_for<'a>(prop: &'a PropArt, appearance: &PropAppearance) -> &'a Animation {
    let variants = prop.variants_in(appearance.state);
    let count = variants.len();
    for index in appearance.variant..appearance.variant + count {
        let variant = &variants[index % count];
        let takes_color = match (prop.paint, appearance.color) {
            (Some(ramp), Some(_)) => variant.first_frame().has_ramp(ramp),
            _ => true,
        };
        if takes_color {
            return variant;
        }
    }
    &variants[0]
}

/// A prop's tiles. Its picture is centred on its footprint, and stands on the footprint's bottom.
pub(crate) fn draw_tiled_prop(kit: &Kit, tiles: &TileArtCache, key: &PropKey) -> TiledSprite {
    let Kit { catalog, art, .. } = kit;
    let (prop, footprint) = match key.source {
        PropSource::Prop(id) => (&*art.props[id], catalog.props[id].footprint),
        PropSource::IndoorProp(id) => (art.indoor_prop(id), catalog.props[id].footprint),
        PropSource::Turned {
            picture,
            footprint,
            is_indoors: true,
            ..
        } => (art.indoor_prop(picture), footprint),
        PropSource::Turned {
            picture, footprint, ..
        } => (&*art.props[picture], footprint),
        PropSource::Rampart(id, cell) => return draw_tiled_rampart(art, tiles, id, cell),
        PropSource::GroveTree(id) => (&*art.props[id], Size::new(1, 1)),
        PropSource::Fitting(id) => (&*art.fittings[id], catalog.fittings[id].footprint),
    };
    let mut animation = draw_prop(prop, &key.appearance);
    if let PropSource::Turned {
        is_mirrored: true, ..
    } = key.source
    {
        animation = animation.map(Sprite::mirrored);
    }
    let sprite = animation.first_frame();
    let spare = footprint * art.tile - sprite.size();
    let corner = Point::new(
        spare.x.div_euclid(2),
        spare.y + prop.sink * art.tile / PATTERN_TILE,
    );
    let shadow = draw_shadow(art, sprite, prop.shadow, corner, footprint.y);
    let cutter = TileCutter {
        tiles,
        tile_size: art.tile,
        corner,
    };
    cutter.cut_object(&animation, Some(&shadow))
}
