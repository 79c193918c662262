//! Doors, stairs, lifts, mats and every other way off a map, as they were laid out.

use runtime::{Cell, FlagChanges, Properties, Side, When};
use source::{Name, Spanned};

use crate::destination::Link;
use crate::entry::EntryId;
use crate::ids::ObjectId;
use crate::story::split_by;

/// What kind of feature on the map a warp belongs to.
#[derive(Clone, Debug, PartialEq)]
pub enum WarpKind {
    Door {
        /// `None` if an error has kept the building off the map.
        building: Option<ObjectId>,
        /// The kit's door that is drawn there, if any.
        style: Option<Name>,
        /// Set if it has a `style` and its building can be a ruin.
        charred: Option<Box<CharredDoor>>,
    },
    Stair,
    Lift,
    /// The exit mat of an interior.
    Mat,
    /// An entry of `warps`.
    Plain,
    /// The `to` of the thing with this id. It has no cells, and is taken by using the thing.
    Thing(Name),
    /// An object or a layer of an imported map.
    Imported {
        /// How a message names the warp.
        title: String,
        /// Whether the import's `ignore` setting lists the warp, so that the game handles it by itself.
        is_ignored: bool,
        /// The cells from which a walker takes the warp if it has no cells of its own, because it lies
        /// just off the map or is ignored.
        beside: Vec<Cell>,
    },
}

/// How a door looks while its building is a ruin.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct CharredDoor {
    /// The name of its sheet, which no door of the kit has.
    pub sheet: Name,
    pub when: When,
}

/// Cells that take a walker elsewhere. The warp counts as reachable if any one of its cells is.
#[derive(Clone, Debug)]
pub struct Warp {
    pub kind: WarpKind,
    /// Empty if an error has kept the warp off the map, or if it is taken from [`Warp::beside`].
    pub cells: Vec<Cell>,
    pub to: Link,
    /// Which way the walker looks on landing.
    pub facing: Option<Side>,
    /// The name of the key that opens it.
    pub lock: Option<Spanned<String>>,
    /// The warp is present only while this condition holds.
    pub when: When,
    /// The warp can be taken only while this condition holds.
    pub needs: When,
    /// The flags that change when a walker takes it.
    pub flags: FlagChanges,
    /// The hours at which it opens and closes.
    pub hours: Option<[i32; 2]>,
    /// Whether the spec says that having no way back is intended.
    pub one_way: bool,
    pub properties: Properties,
    pub entry: EntryId,
}

impl Warp {
    pub fn new(kind: WarpKind, cells: Vec<Cell>, to: Link, entry: EntryId) -> Self {
        Self {
            kind,
            cells,
            to,
            facing: None,
            lock: None,
            when: None,
            needs: None,
            flags: FlagChanges::default(),
            hours: None,
            one_way: false,
            properties: None,
            entry,
        }
    }

    pub fn is_door(&self) -> bool {
        matches!(self.kind, WarpKind::Door { .. })
    }

    /// Each sheet that animates its door, with the condition under which the warp is there and has that
    /// sheet. A warp with no sheet has one entry too.
    pub fn door_sheets(&self) -> Vec<(Option<&Name>, When)> {
        let WarpKind::Door { style, charred, .. } = &self.kind else {
            return vec![(None, self.when.clone())];
        };
        let Some(charred) = charred else {
            return vec![(style.as_ref(), self.when.clone())];
        };
        let mut sheets = Vec::new();
        for (is_charred, when) in split_by(&self.when, &charred.when) {
            let sheet = if is_charred {
                Some(&charred.sheet)
            } else {
                style.as_ref()
            };
            sheets.push((sheet, when));
        }
        sheets
    }

    /// Whether an error has kept the warp off the map.
    pub fn is_left_off(&self) -> bool {
        self.cells.is_empty()
            && !matches!(self.kind, WarpKind::Imported { .. } | WarpKind::Thing(_))
    }

    /// Whether this is an imported warp that the game handles by itself, so that it need not be reachable.
    pub fn is_ignored(&self) -> bool {
        matches!(
            self.kind,
            WarpKind::Imported {
                is_ignored: true,
                ..
            }
        )
    }

    /// Whether the gate requires that a walker can take this warp. The warp of a thing is exempt, since
    /// a thing need not be used.
    pub fn must_be_taken(&self) -> bool {
        !self.is_ignored() && !matches!(self.kind, WarpKind::Thing(_))
    }

    /// The cells from which a walker takes the warp without stepping onto it.
    pub fn beside(&self) -> &[Cell] {
        match &self.kind {
            WarpKind::Imported { beside, .. } => beside,
            _ => &[],
        }
    }

    /// The warp's own cells, then the cells [`beside`](Self::beside) it.
    pub fn all_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().chain(self.beside()).copied()
    }

    /// One cell for a message to point at. `None` if the warp is on no cell and beside none.
    pub fn first_cell(&self) -> Option<Cell> {
        self.all_cells().next()
    }
}
