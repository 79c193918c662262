//! The keys that make a thing of a prop or an entity.

use reader::{Field, Texts};
use source::Span;

use crate::spec::shared::{EntitySpec, PropSpec};

/// Those keys of one entry, borrowed. The specs of props and entities each list them, since the reader
/// can flatten only one struct into another, and in a prop that is its shape.
pub(crate) struct ThingKeys<'a> {
    pub needs: &'a Field<String>,
    pub takes: &'a Field<Texts>,
    pub gives: &'a Field<Texts>,
    pub lock: &'a Field<String>,
    pub sets: &'a Field<Texts>,
    pub clears: &'a Field<Texts>,
    pub toggles: &'a Field<Texts>,
    pub to: &'a Field<String>,
}

macro_rules! thing_keys_of {
    ($spec:ty) => {
        impl $spec {
            pub(crate) fn thing_keys(&self) -> ThingKeys<'_> {
                ThingKeys {
                    needs: &self.needs,
                    takes: &self.takes,
                    gives: &self.gives,
                    lock: &self.lock,
                    sets: &self.sets,
                    clears: &self.clears,
                    toggles: &self.toggles,
                    to: &self.to,
                }
            }
        }
    };
}

thing_keys_of!(PropSpec);
thing_keys_of!(EntitySpec);

impl ThingKeys<'_> {
    /// Where the keys are written that say what using it does.
    pub(crate) fn effect_spans(&self) -> impl Iterator<Item = Span> + use<> {
        let spans = [
            self.takes.span(),
            self.gives.span(),
            self.lock.span(),
            self.sets.span(),
            self.clears.span(),
            self.toggles.span(),
            self.to.span(),
        ];
        spans.into_iter().flatten()
    }

    /// Whether an error hides one of those keys.
    pub(crate) fn has_bad_effect(&self) -> bool {
        let lists = [self.takes, self.gives, self.sets, self.clears, self.toggles];
        lists.iter().any(|list| list.is_bad()) || self.lock.is_bad() || self.to.is_bad()
    }
}
