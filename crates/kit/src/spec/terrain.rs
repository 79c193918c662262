//! The keys of terrains and cliffs.

use atlas::Rgba;
use reader::{Field, Texts};
use runtime::{Legend, Side};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Reported, Spanned};

use crate::art::shores::Shores;
use crate::catalog::terrain::{BridgeForm, Overlay};
use crate::patterns::border::BorderRule;
use crate::sheet::layout::SheetLayout;
use crate::spec::picture::ArtKeys;

/// An entry of `terrain`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct TerrainSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Its letter in plans and in the output.
    pub(crate) letter: Field<String>,
    /// Whether another terrain, or a door of a map without this one, may take its letter.
    pub(crate) yields: Field<bool>,
    /// Another terrain, whose letter and `walk` it shares.
    pub(crate) like: Field<String>,
    /// Whether it can be walked on.
    pub(crate) walk: Field<bool>,
    /// Whether spokes lead here.
    pub(crate) road: Field<bool>,
    /// Of two terrains that meet, the higher draws the border.
    pub(crate) priority: Field<i32>,
    /// How the picture is laid out as a sheet of borders.
    pub(crate) layout: Field<SheetLayout>,
    /// What a sheet of masks is laid over.
    pub(crate) texture: Field<ArtKeys>,
    /// A border drawn by rule.
    pub(crate) edge: Field<BorderRule>,
    /// The ramp of the water inside a bank.
    pub(crate) body: Field<String>,
    /// The ramp of a kerb, a bank or a quay's coping.
    pub(crate) rim: Field<String>,
    /// The terrains that this water meets with surf, and not with a bank.
    pub(crate) beach: Field<Texts>,
    /// The wall of a quay.
    pub(crate) face: Field<ArtKeys>,
    /// The terrain drawn on cells that have only this one round them.
    pub(crate) deep: Field<String>,
    /// How many cells from land `deep` begins.
    pub(crate) shelf: Field<i32>,
    /// The terrain drawn within half a `shelf` of a beach.
    pub(crate) shallows: Field<String>,
    /// The colour that the `shore` lint wants on an open side.
    pub(crate) open: Field<String>,
    /// The colours that it wants on closed sides.
    pub(crate) shore: Field<ShoreKeys>,
    /// Whether it falls over cliffs and lies under bridges.
    pub(crate) liquid: Field<bool>,
    /// Makes it lie on other terrain.
    pub(crate) overlay: Field<Overlay>,
    /// The way that a ledge is jumped.
    pub(crate) jump: Field<Side>,
    /// The fitting that draws an overlay.
    pub(crate) fitting: Field<String>,
    /// The one for where it runs west to east.
    pub(crate) fitting_across: Field<String>,
    /// The parts of a pier or an arched bridge, which draw it in place of fittings.
    pub(crate) structure: Field<StructureSpec>,
}

/// A terrain's `structure`. Its own picture is the floor.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct StructureSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// What it stands on.
    pub(crate) form: Field<BridgeForm>,
    /// The floor of the slope that faces away from the sun.
    pub(crate) slope: Field<ArtKeys>,
    /// The beam under the floor's edge, or the wall that arches are cut in.
    pub(crate) face: Field<ArtKeys>,
    /// A rail or parapet, which repeats sideways.
    pub(crate) rail: Field<ArtKeys>,
    /// A post.
    pub(crate) post: Field<ArtKeys>,
    /// The foot of a pile.
    pub(crate) pile: Field<ArtKeys>,
    /// The ramp of the stones round an arch, or of a trestle's braces.
    pub(crate) rim: Field<String>,
}

impl TerrainSpec {
    /// Its `letter`, if that is given and valid.
    pub(crate) fn own_letter(&self) -> Option<u8> {
        Legend::letter(self.letter.get()?)
    }

    pub(crate) fn is_walkable(&self) -> bool {
        self.walk.unwrap_or(true)
    }

    pub(crate) fn layout(&self) -> SheetLayout {
        self.layout.unwrap_or(SheetLayout::Plain)
    }

    /// Whether the terrain has a picture, either its own or another piece's through `from`.
    pub(crate) fn has_picture(&self) -> bool {
        self.art.is_drawn()
    }

    /// The direction in which the walker jumps over the terrain, if it is a ledge.
    pub(crate) fn jump_side(&self) -> Option<Side> {
        match self.overlay.get() {
            Some(Overlay::Ledge) => Some(self.jump.unwrap_or(Side::South)),
            _ => None,
        }
    }
}

/// A terrain's `shore`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct ShoreKeys {
    /// The colour on the north side.
    north: Field<String>,
    /// The colour on the east side.
    east: Field<String>,
    /// The colour on the south side.
    south: Field<String>,
    /// The colour on the west side.
    west: Field<String>,
}

/// Resolves the keys `open` and `shore`, which are the colours that the `shore` lint expects along
/// a tile's sides. A colour for which `find_color` fails counts as unset.
pub(crate) fn resolve_shores(
    open: &Field<String>,
    shore: &Field<ShoreKeys>,
    mut find_color: impl FnMut(&Spanned<String>) -> Result<Rgba, Reported>,
) -> Shores {
    let mut color = |name: &Field<String>| find_color(name.spanned()?).ok();
    let mut shores = Shores::default();
    if let Some(sides) = shore.get() {
        shores.closed = [&sides.north, &sides.east, &sides.south, &sides.west].map(&mut color);
    }
    shores.open = color(open);
    shores
}

/// An entry of `cliffs`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct CliffSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Single rocks to build the cliff of, in seven rows: slabs, blocks, buttresses, ribs, crests, boulders and stones.
    pub(crate) crags: Field<ArtKeys>,
    /// A cave mouth in a face of two rows or more.
    pub(crate) cave: Field<ArtKeys>,
    /// A cave mouth in a face of one row.
    pub(crate) low_cave: Field<ArtKeys>,
    /// A face of two rows.
    pub(crate) tall: Field<ArtKeys>,
    /// The texture of the rims.
    pub(crate) side: Field<ArtKeys>,
    /// The texture of a waterfall.
    pub(crate) fall: Field<ArtKeys>,
    /// The ramp of the outlines.
    pub(crate) rim: Field<String>,
}
