//! The kinds of diagnostic.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An error stops a ship, and a warning does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Warning,
    Error,
}

/// What a diagnostic is about. `docs/gate.md` and `forge explain` describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    UnreachableDoor,
    UnreachableWarp,
    UnreachableMap,
    Unwinnable,
    Overlap,
    OutOfBounds,
    UnknownDestination,
    BadLanding,
    BadGround,
    BadSpec,
    UnknownName,
    DuplicateName,
    BadBuilding,
    BadPlan,
    BadHeight,
    BadPicture,
    Limit,
    Trap,
    UnusedMap,
    UnreachableEntity,
    NeverHappens,
    DeadEnd,
    TownsOverlap,
    NoEffect,
    Invisible,
    Unread,
    OffPalette,
    Seam,
    Shore,
    VariantWeight,
    SheetOrder,
    Rescued,
}

impl Code {
    /// The lints: the codes for which a project may choose error, warning or silence.
    pub const LINTS: &[Code] = &[
        Code::Trap,
        Code::UnusedMap,
        Code::UnreachableEntity,
        Code::NeverHappens,
        Code::DeadEnd,
        Code::TownsOverlap,
        Code::NoEffect,
        Code::Invisible,
        Code::Unread,
        Code::OffPalette,
        Code::Seam,
        Code::Shore,
        Code::VariantWeight,
        Code::SheetOrder,
    ];
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
