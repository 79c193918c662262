//! The art of a pier or an arched bridge: a terrain's `structure`.

use runtime::Size;

use crate::catalog::terrain::BridgeForm;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// The parts that a pier or an arched bridge is put together from.
#[derive(Debug)]
pub struct BridgeArt {
    pub form: BridgeForm,
    /// The texture that is walked on, as it lies on a bridge from north to south.
    pub(crate) floor: Sprite,
    /// The same on the slope that faces away from the sun.
    pub(crate) slope: Option<Sprite>,
    /// The beam under the floor's edge, or the texture of the wall that arches are cut in.
    pub(crate) face: Option<Sprite>,
    /// A strip that repeats sideways, and stands on the floor's edge.
    pub(crate) rail: Option<Sprite>,
    pub(crate) post: Option<Sprite>,
    /// The foot of a pile. Its top row repeats upwards, and its last two are foam.
    pub(crate) pile: Option<Sprite>,
    /// The stones round an arch, or the braces of a trestle.
    pub(crate) rim: Option<Ramp>,
    /// After how many cells all of its patterns repeat, where it is drawn flat.
    pub(crate) flat_period: Size,
    /// Likewise where it is arched: along it, and across.
    pub(crate) arched_period: Size,
}
