//! The looks that a kit names, and those that specs put together.

use std::sync::Arc;

use reader::{Field, TextOr};
use source::{Diagnostics, Name, Named, Reported, Spanned};

use crate::catalog::ids::LookId;
use crate::catalog::look::{Figure, Look, PartKind};
use crate::catalog::wardrobe::Wardrobe;
use crate::lazy::Lazy;
use crate::pixels::ink::Ramp;
use crate::spec::people::LookKeys;

#[derive(Debug)]
pub struct People {
    pub looks: Named<Lazy<Look>, LookId>,
    pub(crate) wardrobe: Arc<Wardrobe>,
}

/// The value of a key such as an entity's `look`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChosenLook {
    /// As the kit spells it. `None` for a look that the spec puts together.
    pub name: Option<Name>,
    pub look: Look,
}

impl People {
    /// Resolves a key that is the name of a look, or a table that puts one together. `ramps` are the kit's.
    pub fn choose(
        &self,
        key: &Spanned<TextOr<LookKeys>>,
        ramps: &Named<Ramp>,
        diagnostics: &mut Diagnostics,
    ) -> Result<ChosenLook, Reported> {
        let keys = match &key.value {
            TextOr::Text(name) => return self.find(&key.with(name.clone()), diagnostics),
            TextOr::Table(keys) => keys,
        };
        let base = match &keys.like {
            Field::Unset => self.wardrobe.plain_look(key.span, diagnostics)?,
            Field::Bad => return Err(Reported),
            Field::Set(name) => self.find(name, diagnostics)?.look,
        };
        Ok(ChosenLook {
            name: None,
            look: self.wardrobe.dress(base, keys, ramps, diagnostics),
        })
    }

    /// For each table of parts, its name, and each part's name with a plain look that wears it.
    pub fn part_samples(&self) -> Vec<(&'static str, Vec<(&Name, Look)>)> {
        let Some(plain) = self.wardrobe.first_parts() else {
            return Vec::new();
        };
        let mut tables = Vec::new();
        for (kind, table) in PartKind::ALL.into_iter().zip(&self.wardrobe.parts) {
            let mut samples = Vec::new();
            for id in table.ids() {
                let mut parts = plain;
                parts[kind as usize] = Some(id);
                samples.push((table.name(id), Figure::Parts(parts).into()));
            }
            tables.push((kind.table(), samples));
        }
        tables
    }

    fn find(
        &self,
        name: &Spanned<String>,
        diagnostics: &mut Diagnostics,
    ) -> Result<ChosenLook, Reported> {
        let id = self.looks.find(name, "look", diagnostics).ok_or(Reported)?;
        Ok(ChosenLook {
            name: Some(self.looks.name(id).clone()),
            look: *self.looks[id],
        })
    }
}
