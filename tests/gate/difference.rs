//! A point on which forge and the player part.

pub(super) struct Difference {
    /// The same for all differences of one kind.
    pub kind: &'static str,
    pub details: String,
}

pub(super) fn require(holds: bool, kind: &'static str, details: &str) -> Result<(), Difference> {
    if holds {
        return Ok(());
    }
    let details = details.to_owned();
    Err(Difference { kind, details })
}
