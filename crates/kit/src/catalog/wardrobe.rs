//! What looks are made of, and how the keys of a look choose from it. A kit's looks and an entity's go by the same rules.

use reader::Field;
use source::{Code, Diagnostics, Named, Reported, Span, Spanned};

use crate::catalog::ids::{LookId, PartId};
use crate::catalog::look::{Dye, Dyes, Figure, Look, PartKind, Parts};
use crate::lazy::Lazy;
use crate::pixels::ink::Ramp;
use crate::spec::people::LookKeys;

/// A kit's parts and artists' sheets, each with the ramps of its `paint`.
#[derive(Debug)]
pub(crate) struct Wardrobe {
    /// By [`PartKind`].
    pub(crate) parts: [Named<Lazy<Dyes>, PartId>; PartKind::ALL.len()],
    /// For every look of the kit. One that has no sheet has no paint.
    pub(crate) sheets: Named<Lazy<Dyes>, LookId>,
}

impl Wardrobe {
    /// The first part of each kind that everybody has. `None` if the kit has no body.
    pub(crate) fn first_parts(&self) -> Option<Parts> {
        let parts = PartKind::ALL.map(|kind| {
            let first = self.parts[kind as usize].ids().next();
            if kind.has_default() { first } else { None }
        });
        parts[PartKind::Body as usize].and(Some(parts))
    }

    /// What a look with no `like` starts from. `span` is where it is written.
    pub(crate) fn plain_look(
        &self,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<Look, Reported> {
        let Some(parts) = self.first_parts() else {
            let message = "a look that is put together needs a body, and the kit has none";
            return Err(diagnostics
                .error(Code::UnknownName, span, message)
                .reported());
        };
        Ok(Figure::Parts(parts).into())
    }

    /// `look` with the parts and ramps that `keys` give. A key with an error changes nothing.
    pub(crate) fn dress(
        &self,
        mut look: Look,
        keys: &LookKeys,
        ramps: &Named<Ramp>,
        diagnostics: &mut Diagnostics,
    ) -> Look {
        let mut are_parts_known = true;
        for kind in PartKind::ALL {
            let chosen = self.choose_part(&mut look.figure, kind, keys, diagnostics);
            are_parts_known &= chosen.is_ok();
        }
        let painted = self.own_dyes(look.figure);
        for dye in Dye::ALL {
            let name = dye_key(keys, dye).spanned();
            if let Some(ramp) = name.and_then(|name| ramps.find(name, "ramp", diagnostics)) {
                look.dyes[dye] = Some(ramps[ramp]);
            }
            if painted[dye].is_some() {
                continue;
            }
            look.dyes[dye] = None;
            if let Some(name) = name
                && are_parts_known
            {
                let key = dye.key();
                let message = format!(
                    "`{key}` has no effect: nothing of this look has `{key}` in its `paint`"
                );
                diagnostics.warning(Code::NoEffect, name.span, message);
            }
        }
        look
    }

    /// The ramps of a look: those that it gives, and else those that its figure is drawn in.
    pub(crate) fn dyes_of(&self, look: &Look) -> Dyes {
        let mut dyes = self.own_dyes(look.figure);
        for dye in Dye::ALL {
            dyes[dye] = look.dyes[dye].or(dyes[dye]);
        }
        dyes
    }

    pub(crate) fn paint_of(&self, kind: PartKind, id: PartId) -> Dyes {
        *self.parts[kind as usize][id]
    }

    fn own_dyes(&self, figure: Figure) -> Dyes {
        let parts = match figure {
            Figure::Parts(parts) => parts,
            Figure::Sheet(id) => return *self.sheets[id],
        };
        let mut dyes = Dyes::default();
        for dye in Dye::ALL {
            let mut kinds = std::iter::once(dye.leading_part()).chain(PartKind::ALL);
            dyes[dye] = kinds.find_map(|kind| self.paint_of(kind, parts[kind as usize]?)[dye]);
        }
        dyes
    }

    fn choose_part(
        &self,
        figure: &mut Figure,
        kind: PartKind,
        keys: &LookKeys,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let choice = match part_key(keys, kind) {
            Field::Unset => return Ok(()),
            Field::Bad => return Err(Reported),
            Field::Set(choice) => choice,
        };
        let Figure::Parts(parts) = figure else {
            let message = format!("a look that is an artist's sheet takes no `{}`", kind.key());
            return Err(diagnostics
                .error(Code::BadSpec, choice.span, message)
                .reported());
        };
        let Some(name) = choice.value else {
            parts[kind as usize] = None;
            return Ok(());
        };
        let name = Spanned::new(name, choice.span);
        let id = self.parts[kind as usize].find(&name, kind.key(), diagnostics);
        parts[kind as usize] = Some(id.ok_or(Reported)?);
        Ok(())
    }
}

/// The key that names a part. Its value is `None` for no such part.
fn part_key(keys: &LookKeys, kind: PartKind) -> Field<Option<String>> {
    let always = |key: &Field<String>| match key {
        Field::Unset => Field::Unset,
        Field::Bad => Field::Bad,
        Field::Set(name) => Field::new(name.with(Some(name.value.clone()))),
    };
    match kind {
        PartKind::Body => always(&keys.body),
        PartKind::Face => keys.face.clone(),
        PartKind::Hair => keys.hair.clone(),
        PartKind::Beard => keys.beard.clone(),
        PartKind::Hat => keys.hat.clone(),
        PartKind::Outfit => always(&keys.outfit),
        PartKind::Item => keys.item.clone(),
    }
}

fn dye_key(keys: &LookKeys, dye: Dye) -> &Field<String> {
    match dye {
        Dye::Skin => &keys.skin,
        Dye::Hair => &keys.hair_color,
        Dye::Coat => &keys.coat,
        Dye::Trim => &keys.trim,
        Dye::Legs => &keys.legs,
        Dye::Hat => &keys.hat_color,
    }
}
