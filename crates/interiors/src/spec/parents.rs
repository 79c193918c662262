//! Following `layout` keys from an interior to its parent, and on from there.

use reader::Field;
use source::{Code, Diagnostics, Named, Reported};

use crate::spec::interior::InteriorSpec;

/// The longest chain of parents.
const MOST_ANCESTORS: usize = 64;

/// Every interior of a project. The value is `None` for an interior whose file could not be read.
pub type InteriorsByName<'a> = Named<Option<&'a InteriorSpec>>;

/// The interiors that an interior inherits from.
#[derive(Debug)]
pub struct Ancestors {
    /// Indices into the [`InteriorsByName`], nearest first.
    pub indices: Vec<usize>,
    /// `false` if an error has cut the chain short.
    pub is_complete: bool,
}

/// An interior's parent, that one's parent, and so on.
pub fn ancestors(
    spec: &InteriorSpec,
    all: &InteriorsByName,
    diagnostics: &mut Diagnostics,
) -> Ancestors {
    let mut indices = Vec::new();
    let is_complete = follow_parents(spec, all, &mut indices, diagnostics).is_ok();
    Ancestors {
        indices,
        is_complete,
    }
}

fn follow_parents(
    start: &InteriorSpec,
    all: &InteriorsByName,
    chain: &mut Vec<usize>,
    diagnostics: &mut Diagnostics,
) -> Result<(), Reported> {
    let mut spec = start;
    loop {
        let name = match &spec.layout {
            Field::Unset => return Ok(()),
            Field::Bad => return Err(Reported),
            Field::Set(name) => name,
        };
        let parent = all.find(name, "interior", diagnostics).ok_or(Reported)?;
        if let Some(first) = chain.iter().position(|known| *known == parent) {
            return Err(report_circle(&chain[first..], all, diagnostics));
        }
        if chain.len() == MOST_ANCESTORS {
            let span = start.layout.span().unwrap_or(name.span);
            let message = format!("a chain of layouts may be {MOST_ANCESTORS} long");
            return Err(diagnostics.error(Code::Limit, span, message).reported());
        }
        chain.push(parent);
        spec = all[parent].ok_or(Reported)?;
    }
}

/// Reports a cycle of parents. The error is always at the interior with the lowest index, so that every
/// interior of the cycle reports the same diagnostic.
fn report_circle(
    circle: &[usize],
    all: &InteriorsByName,
    diagnostics: &mut Diagnostics,
) -> Reported {
    if let Some(&first) = circle.iter().min()
        && let Some(spec) = all[first]
        && let Some(span) = spec.layout.span()
    {
        diagnostics.error(Code::BadSpec, span, "this `layout` goes round in a circle");
    }
    Reported
}
