//! The pieces that forge asks for by name. These names appear nowhere else in the code.

use source::Named;

use crate::catalog::ids::FittingId;

// Terrains.
pub(crate) const DEFAULT_GROUND: &str = "grass";
pub(crate) const DEFAULT_ROAD: &str = "path";

// Floors.
pub(crate) const CORRIDOR_FLOOR: &str = "corridor";

// Props.
pub(crate) const SAMPLE_LAMP: &str = "lamp";
pub(crate) const SAMPLE_FLOWERS: &str = "flowers";

// The ramps of ruins.
pub(crate) const CHAR: &str = "char";
pub(crate) const RAFTER: &str = "rafter";
pub(crate) const EMBER: &str = "ember";
pub(crate) const ASH: &str = "ash";
pub(crate) const SINGED: &str = "singed";

// The default windows, for a wall whose spec does not name its own.
pub(crate) const PLAIN_WINDOW: &str = "plain";
pub(crate) const NARROW_WINDOW: &str = "narrow";
pub(crate) const ATTIC_WINDOW: &str = "round";
pub(crate) const SHOP_WINDOW: &str = "shop";

/// A use that forge has for a fitting. An `…Across` role is the form that is walked west to east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FittingRole {
    Rug,
    Mat,
    /// The rock inside a pit.
    Pit,
    StairUp,
    StairDown,
    Lift,
    /// A dark way into natural rock.
    Opening,
    Bridge,
    BridgeAcross,
    Window,
    NarrowWindow,
    /// The floor of a doorway.
    Sill,
    SillAcross,
    /// The light on the floor under a window.
    Sunbeam,
    /// What shows outside a room's walls.
    Backdrop,
    /// The paving inside the battlement of a square building.
    WallWalk,
    /// What hangs in the arches of such a building.
    RaisedPortcullis,
    /// What is nailed over the windows of a ruin.
    Boards,
    /// What lies at the foot of a ruin's walls: a strip of tiles, of which each bay may take one.
    Debris,
    /// The figure that `forge play` moves.
    Walker,
}

impl FittingRole {
    /// In the order of their declaration.
    const ALL: [Self; 20] = [
        Self::Rug,
        Self::Mat,
        Self::Pit,
        Self::StairUp,
        Self::StairDown,
        Self::Lift,
        Self::Opening,
        Self::Bridge,
        Self::BridgeAcross,
        Self::Window,
        Self::NarrowWindow,
        Self::Sill,
        Self::SillAcross,
        Self::Sunbeam,
        Self::Backdrop,
        Self::WallWalk,
        Self::RaisedPortcullis,
        Self::Boards,
        Self::Debris,
        Self::Walker,
    ];

    /// The name that a kit gives the fitting.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rug => "rug",
            Self::Mat => "mat",
            Self::Pit => "pit",
            Self::StairUp => "stair-up",
            Self::StairDown => "stair-down",
            Self::Lift => "lift",
            Self::Opening => "opening",
            Self::Bridge => "bridge",
            Self::BridgeAcross => "bridge-across",
            Self::Window => "window",
            Self::NarrowWindow => "narrow-window",
            Self::Sill => "sill",
            Self::SillAcross => "sill-across",
            Self::Sunbeam => "sunbeam",
            Self::Backdrop => "backdrop",
            Self::WallWalk => "wall-walk",
            Self::RaisedPortcullis => "raised-portcullis",
            Self::Boards => "window-boards",
            Self::Debris => "debris",
            Self::Walker => "walker",
        }
    }

    /// The roles for which a wallpaper may name a fitting of its own.
    pub(crate) fn of_rooms() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|role| {
            !matches!(
                role,
                Self::WallWalk
                    | Self::RaisedPortcullis
                    | Self::Boards
                    | Self::Debris
                    | Self::Walker
            )
        })
    }

    /// The role that a fitting of this name plays.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = source::fold(name);
        Self::ALL.into_iter().find(|role| role.name() == name)
    }
}

/// The fitting that a kit has for each role.
#[derive(Debug)]
pub(crate) struct FittingsByRole([Option<FittingId>; FittingRole::ALL.len()]);

impl FittingsByRole {
    pub(crate) fn new<T>(fittings: &Named<T, FittingId>) -> Self {
        Self(FittingRole::ALL.map(|role| fittings.position(role.name())))
    }

    pub(crate) fn get(&self, role: FittingRole) -> Option<FittingId> {
        self.0[role as usize]
    }
}
