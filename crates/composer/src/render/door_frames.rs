//! Giving the frames of doors the colour of the wall that they stand in.

use std::borrow::Cow;

use kit::{Catalog, Ramp};

use crate::placed::piece::{Piece, Pieces};

/// `pieces`, in which each prop that fills a doorway and has no `color` has the ramp `wall`.
pub fn with_frames_in<'a>(pieces: &'a Pieces, wall: Ramp, catalog: &Catalog) -> Cow<'a, Pieces> {
    let mut painted = Cow::Borrowed(pieces);
    for (id, placed) in pieces.iter_enumerated() {
        if let Piece::Prop { prop, color: None } = placed.piece
            && catalog.props[prop].fills_doorway
        {
            let color = Some(wall);
            painted.to_mut()[id].piece = Piece::Prop { prop, color };
        }
    }
    painted
}
