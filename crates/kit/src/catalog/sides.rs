//! Turning a prop. Its picture for another side is the prop that is named after that side, as
//! `chair-east` is for `chair`.

use std::sync::Arc;

use runtime::{Cell, Grid, Side, Size};
use source::fold;

use crate::catalog::Catalog;
use crate::catalog::ids::PropId;
use crate::catalog::prop::{Facing, Prop};

/// A prop as it is when it faces one side.
#[derive(Clone, Debug)]
pub struct SideView {
    /// The prop whose pictures and shadow it has.
    pub picture: PropId,
    pub is_mirrored: bool,
    pub footprint: Size,
    pub solid: Option<Arc<Grid<bool>>>,
}

impl Catalog {
    /// The prop that `prop` is a side of, as `chair` for `chair-east`; or else `prop` itself.
    pub fn unturned(&self, prop: PropId) -> PropId {
        let name = fold(self.props.name(prop));
        let main = split_side(&name).and_then(|(stem, _)| self.props.position(stem));
        main.unwrap_or(prop)
    }

    /// How a prop looks when it faces `side`. East and west stand in for each other, mirrored.
    /// `None` if the kit has no such picture.
    pub fn side_view(&self, prop: PropId, side: Side) -> Option<SideView> {
        if let Some(view) = self.drawn_view(prop, side) {
            return Some(view);
        }
        if matches!(side, Side::North | Side::South) {
            return None;
        }
        let opposite = self.drawn_view(prop, side.opposite())?;
        Some(SideView {
            is_mirrored: true,
            solid: opposite.solid.as_deref().map(mirrored),
            ..opposite
        })
    }

    /// The side that a prop's own picture faces. `None` if it looks the same from every side.
    pub fn own_side(&self, prop: PropId) -> Option<Side> {
        match self.props[prop].facing {
            Some(Facing::Any) => None,
            Some(Facing::North) => Some(Side::North),
            Some(Facing::East) => Some(Side::East),
            Some(Facing::South) => Some(Side::South),
            Some(Facing::West) => Some(Side::West),
            None => {
                let name = fold(self.props.name(prop));
                Some(split_side(&name).map_or(Side::South, |(_, side)| side))
            }
        }
    }

    fn drawn_view(&self, prop: PropId, side: Side) -> Option<SideView> {
        let main = &self.props[prop];
        let own_side = self.own_side(prop).unwrap_or(side);
        if own_side == side {
            return Some(view_of(prop, main));
        }
        // A prop that joins takes its direction from its neighbours.
        if main.joins {
            return None;
        }
        let name = format!("{}-{side}", self.props.name(prop));
        let picture = self.props.position(&name)?;
        if self.props[picture].has_own_footprint {
            return Some(view_of(picture, &self.props[picture]));
        }
        let mut view = view_of(picture, main);
        // The sides are numbered clockwise.
        for _ in 0..(side as i32 - own_side as i32).rem_euclid(4) {
            view.footprint = Size::new(view.footprint.y, view.footprint.x);
            view.solid = view.solid.as_deref().map(turned_clockwise);
        }
        Some(view)
    }
}

fn view_of(picture: PropId, shape: &Prop) -> SideView {
    SideView {
        picture,
        is_mirrored: false,
        footprint: shape.footprint,
        solid: shape.solid.clone(),
    }
}

/// `chair-east` as `chair` and east.
fn split_side(folded_name: &str) -> Option<(&str, Side)> {
    let (stem, last) = folded_name.rsplit_once('-')?;
    let side = Side::ALL
        .into_iter()
        .find(|side| side.to_string() == last)?;
    Some((stem, side))
}

fn mirrored(solid: &Grid<bool>) -> Arc<Grid<bool>> {
    let size = solid.size();
    Arc::new(Grid::from_fn(size, |cell| {
        solid[Cell::new(size.x - 1 - cell.x, cell.y)]
    }))
}

fn turned_clockwise(solid: &Grid<bool>) -> Arc<Grid<bool>> {
    let size = solid.size();
    Arc::new(Grid::from_fn(Size::new(size.y, size.x), |cell| {
        solid[Cell::new(cell.y, size.y - 1 - cell.x)]
    }))
}
