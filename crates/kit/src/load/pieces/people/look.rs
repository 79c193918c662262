//! Resolving the looks that a kit names.

use source::{Code, Diagnostics, Reported};

use crate::catalog::ids::LookId;
use crate::catalog::look::{Figure, Look};
use crate::catalog::wardrobe::Wardrobe;
use crate::load::chain::entry::{Entry, LazyEntries};
use crate::load::resolver::KitResolver;
use crate::spec::people::LookSpec;

/// The most looks that may follow one another by `like`.
const MAX_CHAIN: usize = 32;

pub(super) fn resolve_look(
    resolver: &mut KitResolver,
    looks: &LazyEntries<LookSpec, LookId>,
    id: LookId,
    wardrobe: &Wardrobe,
) -> Result<Look, Reported> {
    let diagnostics = &mut *resolver.reporter.diagnostics;
    let chain = like_chain(looks, id, diagnostics)?;
    let first = chain[chain.len() - 1];
    let mut look = if looks[first].spec().value.sheet.is_unset() {
        wardrobe.plain_look(looks[id].span, diagnostics)?
    } else {
        Figure::Sheet(first).into()
    };
    let ramps = &resolver.colors.ramps;
    // Each of the others reports its own keys.
    for &other in chain[1..].iter().rev() {
        let keys = &looks[other].spec().value.keys;
        look = wardrobe.dress(look, keys, ramps, &mut Diagnostics::default());
    }
    Ok(wardrobe.dress(look, &looks[id].spec().value.keys, ramps, diagnostics))
}

/// A look, the one that it is `like`, and so on.
fn like_chain(
    looks: &LazyEntries<LookSpec, LookId>,
    id: LookId,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<LookId>, Reported> {
    let spec = looks[id].spec().value;
    let Some(own) = spec.keys.like.spanned() else {
        return Ok(vec![id]);
    };
    if !spec.sheet.is_unset() {
        let message = "give `like` or `sheet`, not both";
        return Err(diagnostics
            .error(Code::BadSpec, own.span, message)
            .reported());
    }
    let mut chain = vec![id];
    let mut next = looks.find(own, "look", diagnostics);
    loop {
        let other = next.ok_or(Reported)?;
        if chain.contains(&other) {
            let message = "this `like` goes round in a circle";
            return Err(diagnostics
                .error(Code::BadSpec, own.span, message)
                .reported());
        }
        if chain.len() == MAX_CHAIN {
            let message = format!("{MAX_CHAIN} looks may follow one another by `like`");
            return Err(diagnostics.error(Code::Limit, own.span, message).reported());
        }
        chain.push(other);
        match looks[other].spec().value.keys.like.get() {
            Some(name) => next = looks.position(name),
            None => return Ok(chain),
        }
    }
}
