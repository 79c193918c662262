//! Resolving all the pieces of one kind.

use source::{Named, Reported};
use typed_index_collections::TiVec;

/// The pieces of one kind: what the catalog lists of each, and its art.
pub(super) struct PieceTable<Id, Listed, Art> {
    pub(super) listed: Named<Listed, Id>,
    pub(super) art: TiVec<Id, Art>,
}

/// What `resolve` makes of each entry, under the entry's name. All are tried, so that each reports its
/// own errors.
pub(super) fn collect_table<Entry, SpecId, Id, Listed, Art>(
    entries: &Named<Entry, SpecId>,
    mut resolve: impl FnMut(SpecId) -> Result<(Listed, Art), Reported>,
) -> Result<PieceTable<Id, Listed, Art>, Reported>
where
    SpecId: Copy + From<usize> + Into<usize>,
    Id: Copy + From<usize> + Into<usize>,
{
    let mut table = PieceTable {
        listed: Named::default(),
        art: TiVec::with_capacity(entries.len()),
    };
    for (id, name) in entries.ids().zip(entries.names()) {
        if let Ok((listed, art)) = resolve(id) {
            table.listed.insert(name, listed);
            table.art.push(art);
        }
    }
    if table.art.len() < entries.len() {
        return Err(Reported);
    }
    Ok(table)
}
