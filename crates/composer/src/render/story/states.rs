//! Which of its pictures a thing shows.

use std::sync::Arc;

use kit::{Art, PropArt, PropState, SheetLayout};
use runtime::{Condition, When};
use world::Assumptions;

use crate::placed::piece::{Piece, PlacedPiece, PlacedThing};

/// The condition under which a piece is seen: its `when` holds, and it has not vanished on being opened.
pub fn seen_when(placed: &PlacedPiece, art: &Art) -> When {
    if let Some(pose) = &placed.pose
        && pose.shut_while.is_some()
        && let Piece::Prop { prop, .. } = placed.piece
        && !has_picture(&art.props[placed.picture(prop)], PropState::Open)
    {
        return Condition::both(&placed.when, &pose.shut_while);
    }
    placed.when.clone()
}

/// Which picture a prop shows. `on` wins over `open`.
pub(crate) fn prop_state(placed: &PlacedPiece, art: &PropArt, story: &Assumptions) -> PropState {
    let holds = |condition: &Arc<Condition>| story.holds(&Some(condition.clone()));
    let thing = placed.thing.as_deref();
    let is_on = || match thing {
        Some(thing) => {
            let flags = &thing.rules.flags;
            let flag = flags.toggles.first().or(flags.sets.first());
            flag.is_some_and(|flag| holds(&Arc::new(Condition::Flag(flag.clone()))))
        }
        None => placed.on_while().is_some_and(holds),
    };
    let is_open = || {
        placed.open_while().is_some_and(holds)
            || thing.is_some_and(|thing| holds(&Arc::new(is_used(thing))))
    };
    if has_picture(art, PropState::On) && is_on() {
        PropState::On
    } else if has_picture(art, PropState::Open) && is_open() {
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
