//! Resolving looks, and the parts and sheets that they are drawn with.

mod look;
mod paint;
mod parts;
mod sheet;
pub(super) mod specs;

use std::sync::Arc;

use source::Reported;

use crate::art::people::PeopleArt;
use crate::catalog::ids::LookId;
use crate::catalog::people::People;
use crate::catalog::wardrobe::Wardrobe;
use crate::load::pieces::deferred::Deferred;
use crate::load::pieces::table::{PieceTable, collect_table};
use crate::load::resolver::KitResolver;

pub(super) fn resolve_people<'a>(
    resolver: &mut KitResolver<'a>,
    deferred: &'a Arc<Deferred>,
) -> Result<(People, PeopleArt), Reported> {
    let bodies = deferred.table(resolver, |specs| &specs.people.bodies, parts::resolve_body);
    let faces = deferred.table(resolver, |specs| &specs.people.faces, parts::resolve_part);
    let hair = deferred.table(resolver, |specs| &specs.people.hair, parts::resolve_part);
    let beards = deferred.table(resolver, |specs| &specs.people.beards, parts::resolve_part);
    let hats = deferred.table(resolver, |specs| &specs.people.hats, parts::resolve_hat);
    let outfits = deferred.table(
        resolver,
        |specs| &specs.people.outfits,
        parts::resolve_outfit,
    );
    let items = deferred.table(resolver, |specs| &specs.people.items, parts::resolve_part);
    let sheets = deferred.table(resolver, |specs| &specs.people.looks, sheet::resolve_sheet);
    let (bodies, faces, hair, beards) = (bodies?, faces?, hair?, beards?);
    let (hats, outfits, items, sheets) = (hats?, outfits?, items?, sheets?);

    let wardrobe = Arc::new(Wardrobe {
        parts: [
            bodies.listed,
            faces.listed,
            hair.listed,
            beards.listed,
            hats.listed,
            outfits.listed,
            items.listed,
        ],
        sheets: sheets.listed,
    });
    let entries = &deferred.specs().people.looks;
    let looks: PieceTable<LookId, _, ()> = collect_table(entries, |id| {
        let wardrobe = Arc::clone(&wardrobe);
        let look = deferred.piece(resolver, entries[id].span, move |resolver, specs| {
            look::resolve_look(resolver, &specs.people.looks, id, &wardrobe)
        })?;
        Ok((look, ()))
    })?;
    let people = People {
        looks: looks.listed,
        wardrobe,
    };
    let art = PeopleArt {
        bodies: bodies.art,
        faces: faces.art,
        hair: hair.art,
        beards: beards.art,
        hats: hats.art,
        outfits: outfits.art,
        items: items.art,
        sheets: sheets.art,
    };
    Ok((people, art))
}
