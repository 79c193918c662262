//! What is kept from one piece to the next while a kit is resolved.

pub(crate) mod borrowing;
pub(crate) mod budget;
pub(crate) mod colors;
pub(crate) mod fallbacks;
pub(crate) mod picture_files;
pub(crate) mod reporter;
pub(crate) mod used_keys;

use source::Reported;

use crate::load::chain::merged::Chain;
use crate::load::resolver::borrowing::{Borrowing, Lenders};
use crate::load::resolver::budget::PixelBudget;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::fallbacks::Fallbacks;
use crate::load::resolver::picture_files::PictureFiles;
use crate::load::resolver::reporter::Reporter;
use crate::load::resolver::used_keys::UsedKeys;
use crate::spec::picture::ArtKeys;

/// All the state that making a picture needs. A function that needs less takes only the fields it uses.
pub(crate) struct KitResolver<'a> {
    pub(crate) chain: &'a Chain,
    pub(crate) reporter: Reporter<'a>,
    pub(crate) colors: Colors,
    pub(crate) borrowing: Borrowing<'a>,
    pub(crate) used: UsedKeys<'a>,
    pub(crate) files: PictureFiles<'a>,
    pub(crate) budget: PixelBudget,
}

impl<'a> KitResolver<'a> {
    pub(crate) fn new(
        reporter: Reporter<'a>,
        colors: Colors,
        lenders: &'a dyn Lenders,
        files: PictureFiles<'a>,
    ) -> Self {
        let ramps = reporter
            .chain
            .has_own_season()
            .then(|| colors.ramps.clone());
        Self {
            chain: reporter.chain,
            reporter,
            colors,
            borrowing: Borrowing::new(lenders),
            used: UsedKeys::new(ramps),
            files,
            budget: PixelBudget::default(),
        }
    }

    /// The tables that a picture takes its keys from: `keys`, what they borrow with `from`, and
    /// then `parent`.
    pub(crate) fn fallbacks(
        &mut self,
        keys: &'a ArtKeys,
        parent: &Fallbacks<'a>,
    ) -> Result<Fallbacks<'a>, Reported> {
        self.used.watch(keys);
        let borrowed = match keys.from.spanned() {
            Some(from) => self.borrowing.follow(from, self.reporter.diagnostics)?,
            None => Fallbacks::default(),
        };
        let further = borrowed.tables().chain(parent.tables());
        Ok(Fallbacks::new(keys, further))
    }
}
