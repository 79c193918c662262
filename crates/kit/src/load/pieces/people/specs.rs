//! The merged tables of looks and of parts.

use source::{Diagnostics, Span};

use crate::catalog::ids::{LookId, PartId};
use crate::load::chain::entry::LazyEntries;
use crate::load::chain::merged::Chain;
use crate::load::resolver::reporter::Reporter;
use crate::spec::people::{BodySpec, HatSpec, LookSpec, OutfitSpec, PartSpec};

pub(crate) struct PeopleSpecs<'a> {
    pub(crate) bodies: LazyEntries<'a, BodySpec, PartId>,
    pub(crate) faces: LazyEntries<'a, PartSpec, PartId>,
    pub(crate) hair: LazyEntries<'a, PartSpec, PartId>,
    pub(crate) beards: LazyEntries<'a, PartSpec, PartId>,
    pub(crate) hats: LazyEntries<'a, HatSpec, PartId>,
    pub(crate) outfits: LazyEntries<'a, OutfitSpec, PartId>,
    pub(crate) items: LazyEntries<'a, PartSpec, PartId>,
    pub(crate) looks: LazyEntries<'a, LookSpec, LookId>,
}

impl<'a> PeopleSpecs<'a> {
    pub(crate) fn merge(chain: &'a Chain, diagnostics: &mut Diagnostics) -> Self {
        Self {
            bodies: chain.pieces("bodies", "body", |spec| &spec.bodies, diagnostics),
            faces: chain.pieces("faces", "face", |spec| &spec.faces, diagnostics),
            hair: chain.pieces("hair", "hair", |spec| &spec.hair, diagnostics),
            beards: chain.pieces("beards", "beard", |spec| &spec.beards, diagnostics),
            hats: chain.pieces("hats", "hat", |spec| &spec.hats, diagnostics),
            outfits: chain.pieces("outfits", "outfit", |spec| &spec.outfits, diagnostics),
            items: chain.pieces("items", "item", |spec| &spec.items, diagnostics),
            looks: chain.pieces("looks", "look", |spec| &spec.looks, diagnostics),
        }
    }

    /// Warns of each of these that a season has a table for.
    pub(crate) fn check_season(&self, reporter: &mut Reporter) {
        let mut spans: Vec<Span> = Vec::new();
        spans.extend(self.bodies.values().map(|entry| entry.span));
        for parts in [&self.faces, &self.hair, &self.beards, &self.items] {
            spans.extend(parts.values().map(|entry| entry.span));
        }
        spans.extend(self.hats.values().map(|entry| entry.span));
        spans.extend(self.outfits.values().map(|entry| entry.span));
        spans.extend(self.looks.values().map(|entry| entry.span));
        for span in spans {
            if reporter.chain.is_season(span.file) {
                reporter.warn(span, "this has no effect: a season does not change people");
            }
        }
    }
}
