//! Resolving all the pieces of one kind.

use source::{Named, Reported, Spanned};
use typed_index_collections::TiVec;

use crate::load::chain::merged::Entries;

/// The pieces of one kind: what the catalog lists of each, and its art.
pub(super) struct PieceTable<Id, Listed, Art> {
    pub(super) listed: Named<Listed, Id>,
    pub(super) art: TiVec<Id, Art>,
}

/// Resolves the entries in order. All are tried, so that each reports its own errors.
pub(super) fn resolve_table<'a, Spec, SpecId, Id, Listed, Art>(
    entries: &Entries<'a, Spec, SpecId>,
    mut resolve: impl FnMut(Spanned<&'a Spec>) -> Result<(Listed, Art), Reported>,
) -> Result<PieceTable<Id, Listed, Art>, Reported>
where
    SpecId: Copy + From<usize> + Into<usize>,
    Id: Copy + From<usize> + Into<usize>,
{
    collect_table(entries, |id| resolve(entries[id]))
}

/// What `resolve` makes of each entry, under the entry's name.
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

/// [`resolve_table`] for pieces of which the catalog lists only the names.
pub(super) fn resolve_art_table<'a, Spec, Id, Art>(
    entries: &Entries<'a, Spec, Id>,
    mut resolve: impl FnMut(Spanned<&'a Spec>) -> Result<Art, Reported>,
) -> Result<PieceTable<Id, (), Art>, Reported>
where
    Id: Copy + From<usize> + Into<usize>,
{
    resolve_table(entries, |entry| Ok(((), resolve(entry)?)))
}
