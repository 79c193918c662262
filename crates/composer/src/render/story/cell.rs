//! All that can lie on a cell whose picture the story changes: its ground, and the *decals*, such as
//! shadows and flat props, that are drawn into the ground.

use runtime::When;
use world::Cases;

use crate::render::decal::{Layer, flatten};
use crate::render::tile_art::{TileArt, TileArtCache};

/// One way that the ground of a cell can look, before any object is added.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GroundGuise {
    /// Its art with no decal on it.
    pub bare: TileArt,
    /// Its art while a decal lies on it. That is the terrain's first variant, so it may differ from `bare`.
    pub covered: TileArt,
    /// Its cliffs, stairs, ledges and bridges. Within a layer they lie under the decals of objects.
    pub decals: Vec<(Layer, TileArt)>,
}

/// All the guises that the story can give the ground of one cell.
#[derive(Debug)]
pub struct GroundGuises {
    /// Which guise it has in each state of the story, as an index into `guises`.
    pub cases: Cases<usize>,
    pub guises: Vec<GroundGuise>,
    /// `corners[quarter][guise]` is a number that two guises share if their ground is the same on the
    /// four cells round that quarter's outer corner.
    pub corners: [Vec<usize>; 4],
}

impl GroundGuises {
    /// The ground of a cell that always has one guise.
    pub(crate) fn only(guise: GroundGuise) -> Self {
        Self {
            cases: Cases::One(0),
            guises: vec![guise],
            corners: std::array::from_fn(|_| vec![0]),
        }
    }
}

/// A shadow or a flat picture on one cell.
#[derive(Clone, Debug)]
pub(crate) struct CellDecal {
    pub layer: Layer,
    pub art: TileArt,
    pub when: When,
    /// The index in the map of the object that the decal belongs to. `None` if the decal has no `when`
    /// or no object.
    pub object: Option<usize>,
}

/// Draws a guise with the decals that are always there, and with those whose indices are `chosen`.
/// `decals` are in order of their layers.
pub(super) fn draw_with(
    cache: &TileArtCache,
    guise: &GroundGuise,
    decals: &[CellDecal],
    chosen: &[usize],
) -> TileArt {
    let mut stack: Vec<(Layer, &TileArt)> = Vec::new();
    stack.extend(guise.decals.iter().map(|(layer, art)| (*layer, art)));
    for (index, decal) in decals.iter().enumerate() {
        if decal.when.is_none() || chosen.contains(&index) {
            stack.push((decal.layer, &decal.art));
        }
    }
    if stack.is_empty() {
        return guise.bare.clone();
    }
    stack.sort_by_key(|(layer, _)| *layer);
    flatten(cache, &guise.covered, &stack)
}
