//! A kit with every name resolved.

use std::sync::Arc;

use source::{Name, Named};
use typed_index_collections::TiVec;

use crate::art::Art;
use crate::art::walking_sheet::WalkingSheet;
use crate::catalog::Catalog;
use crate::catalog::ids::PropId;
use crate::catalog::look::Look;
use crate::catalog::roles::FittingRole;
use crate::load::chain::merged::Chain;
use crate::patterns::person::draw_look;
use crate::pixels::sprite::Sprite;
use crate::spec::palette_file::PaletteFile;

/// The pieces that maps are made of. A piece has the same id in the catalog and in the art.
#[derive(Debug)]
pub struct Kit {
    pub catalog: Arc<Catalog>,
    pub art: Art,
    /// The name of the file that defines each prop, without its folder and its ending.
    pub prop_files: TiVec<PropId, Name>,
    /// The file that the kit's `palette` key names. The lints take each colour's material from its
    /// name there, as `soil` from `soil-dark`.
    pub(crate) palette_file: Option<PaletteFile>,
    /// Its files, which its seasons are laid over.
    pub(crate) chain: Chain,
}

impl Kit {
    /// The seasons that it has, each with whether the project has files of it.
    pub fn seasons(&self) -> Named<bool> {
        self.chain.season_names()
    }

    /// Every frame of a look of this kit.
    pub fn walking_sheet(&self, look: &Look) -> WalkingSheet {
        draw_look(
            &self.catalog.people.wardrobe,
            &self.art.people,
            look,
            self.art.tile,
        )
    }

    /// The first picture of the fitting that plays a role, if the kit has it.
    pub fn fitting_picture(&self, role: FittingRole) -> Option<&Sprite> {
        let id = self.catalog.fitting(role)?;
        Some(self.art.fittings[id].variants[0].first_frame())
    }
}
