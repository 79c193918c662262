//! Which of its pictures a thing shows.

use std::sync::Arc;

use kit::{Art, PropArt, PropState, SheetLayout};
use runtime::{Condition, When};
use world::Assumptions;

use crate::placed::piece::{Piece, PlacedPiece, PlacedThing};

/// The condition under which a piece is seen: its `when` holds, and it has not vanished on being unlocked.
pub fn seen_when(placed: &PlacedPiece, art: &Art) -> When {
    if let Some(thing) = &placed.thing
        && thing.rules.lock.is_some()
        && let Piece::Prop { prop, .. } = placed.piece
        && !has_picture(&art.props[prop], PropState::Open)
    {
        let is_shut = Some(Arc::new(is_used(thing).negated()));
        return Condition::both(&placed.when, &is_shut);
    }
    placed.when.clone()
}

/// Which picture a prop shows. `on` wins over `open`, and a prop that is no thing is always plain.
pub(crate) fn prop_state(placed: &PlacedPiece, art: &PropArt, story: &Assumptions) -> PropState {
    let Some(thing) = &placed.thing else {
        return PropState::Plain;
    };
    let flags = &thing.rules.flags;
    if has_picture(art, PropState::On)
        && let Some(flag) = flags.toggles.first().or(flags.sets.first())
        && story.holds(&Some(Arc::new(Condition::Flag(flag.clone()))))
    {
        PropState::On
    } else if has_picture(art, PropState::Open) && story.holds(&Some(Arc::new(is_used(thing)))) {
        PropState::Open
    } else {
        PropState::Plain
    }
}

fn is_used(thing: &PlacedThing) -> Condition {
    Condition::Used(thing.id.clone())
}

/// Whether a prop has a picture for a state. A prop with a `grove` has none, since the grove's trees
/// are drawn in its place.
fn has_picture(art: &PropArt, state: PropState) -> bool {
    let is_grove = !art.grove.is_empty() && art.layout == SheetLayout::Plain;
    !is_grove && !art.variants_in(state).is_empty()
}
