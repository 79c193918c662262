//! Piers and arched bridges, drawn a cell at a time from the parts of a terrain's `structure`.

mod arched;
pub(crate) mod key;
mod pier;
mod profile;
mod supports;

use runtime::Point;

use crate::art::bridge::BridgeArt;
use crate::pixels::sprite::Sprite;
use key::{BridgeKey, BridgeShape, BridgeTiles};

impl BridgeArt {
    /// `key` with its phase reduced, so that cells which look alike have equal keys.
    pub fn reduced(&self, key: BridgeKey) -> BridgeKey {
        let period = match key.shape {
            BridgeShape::Flat(_) => self.flat_period,
            BridgeShape::Arched(_) => self.arched_period,
        };
        BridgeKey {
            phase: Point::new(
                key.phase.x.rem_euclid(period.x),
                key.phase.y.rem_euclid(period.y),
            ),
            ..key
        }
    }

    pub fn draw(&self, key: &BridgeKey, tile: i32) -> BridgeTiles<Sprite> {
        let mut tiles = match &key.shape {
            BridgeShape::Flat(around) => pier::draw(self, around, key.phase, tile),
            BridgeShape::Arched(cell) => arched::draw(self, cell, key.phase, tile),
        };
        // Shadows are drawn over what lies in the ground, and a bridge must not be in its own.
        let body = tiles.body.silhouette();
        tiles.shadow.change_masked(&body, |_| Default::default());
        tiles
    }
}
