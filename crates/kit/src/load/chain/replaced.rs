//! Inherited pieces that are drawn with a prop which a later kit has replaced.

use reader::Field;

use crate::catalog::ids::{FittingId, PropId};
use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::chain::merged::Chain;
use crate::spec::picture::ArtKeys;
use crate::spec::prop::PropSpec;

/// Leaves out a season's table for a grove if a later kit has replaced one of the grove's trees.
pub(crate) fn keep_own_trees(chain: &Chain, props: &mut LazyEntries<PropSpec, PropId>) {
    for id in props.ids().collect::<Vec<_>>() {
        let (prop, own) = (&props[id], props[id].unchanged());
        if prop.span == own.span {
            continue;
        }
        let trees = own.spec().value.grove.entries();
        let trees = trees.filter_map(|name| props.get(&name.value));
        if let Some(latest) = trees.map(|tree| chain.depth(tree.first_span().file)).max() {
            props[id] = prop.with_changes(&|change| chain.depth(change.file) >= latest);
        }
    }
}

/// The built-in fitting `NAME` that borrows the sheet of `props.NAME` takes `sheets.KIT-NAME` instead, if that prop has been
/// replaced with one of another layout.
pub(crate) fn take_spare_sheets(
    chain: &Chain,
    fittings: &mut LazyEntries<PropSpec, FittingId>,
    props: &LazyEntries<PropSpec, PropId>,
    sheets: &LazyEntries<ArtKeys>,
) {
    for (name, prop) in props.iter() {
        if chain.is_built_in(prop.span.file) {
            continue;
        }
        let spare = format!("{}-{name}", chain.base_name());
        if !sheets.contains(&spare) {
            continue;
        }
        let Some(id) = fittings.position(name) else {
            continue;
        };
        let fitting = fittings[id].spec().value;
        if let Some(from) = fitting.art.from.spanned()
            && chain.is_built_in(from.span.file)
            && fitting.layout.get() != prop.spec().value.layout.get()
        {
            let mut spec = fitting.clone();
            spec.art.from = Field::new(from.with(format!("sheets.{spare}")));
            fittings[id].rewrite(spec);
        }
    }
}
