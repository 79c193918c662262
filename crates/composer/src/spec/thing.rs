//! The keys that turn a prop or an entity into a thing, which does something when it is used.

use reader::{Field, Texts};
use source::Span;

use crate::spec::shared::{EntitySpec, PropSpec};

/// References to the keys that say what using a prop or an entity needs and does. `PropSpec` and
/// `EntitySpec` each declare these keys themselves, since the reader can flatten only one struct into
/// another, and `PropSpec` already flattens its shape.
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
    /// The spans of the keys that say what using the thing does.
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

    /// Whether any key that says what using the thing does has a bad value.
    pub(crate) fn has_bad_effect(&self) -> bool {
        let lists = [self.takes, self.gives, self.sets, self.clears, self.toggles];
        lists.iter().any(|list| list.is_bad()) || self.lock.is_bad() || self.to.is_bad()
    }
}
