//! Putting off the pieces of the built-in kit until something looks at them.
//!
//! Those pieces have no errors and get no warnings, so nothing is lost by waiting. A project's own
//! pieces are resolved at once.

use std::sync::Arc;

use self_cell::self_cell;
use source::{Diagnostics, Reported, Span, Spanned};

use crate::lazy::Lazy;
use crate::load::chain::entry::{Entry, LazyEntries, PieceSpec, built_in};
use crate::load::chain::merged::Chain;
use crate::load::chain::replaced::{keep_own_trees, take_spare_sheets};
use crate::load::pieces::specs::PieceSpecs;
use crate::load::pieces::table::{PieceTable, collect_table};
use crate::load::resolver::KitResolver;
use crate::load::resolver::colors::Colors;
use crate::load::resolver::picture_files::PictureFiles;
use crate::load::resolver::reporter::Reporter;

self_cell!(
    /// A chain together with its merged tables, which point into it.
    pub(super) struct MergedChain {
        owner: Chain,
        #[covariant]
        dependent: PieceSpecs,
    }
);

/// Picks one table.
type SelectTable<Spec, Id> = for<'s> fn(&'s PieceSpecs<'s>) -> &'s LazyEntries<'s, Spec, Id>;

/// Makes a piece from its spec.
type Resolve<Spec, Made> =
    for<'s> fn(&mut KitResolver<'s>, Spanned<&'s Spec>, &PieceSpecs<'s>) -> Result<Made, Reported>;

/// All that resolving a piece takes, kept for as long as any piece waits.
pub(super) struct Deferred {
    merged: MergedChain,
    /// The kit's ramps. The built-in kit's pieces have no other colours.
    ramps: Colors,
    /// Where the built-in pieces lie that may borrow from a piece of the project, or that its rules name. Those
    /// may have errors.
    at_risk: Vec<Span>,
    /// Whether the project has replaced a piece that built-in ones borrow from.
    has_replaced_lender: bool,
}

impl Deferred {
    /// Fits inherited pieces to the props that have been replaced, and resolves the ramps.
    pub(super) fn new(mut merged: MergedChain, diagnostics: &mut Diagnostics) -> Arc<Self> {
        if merged.borrow_owner().layer_count() > 1 {
            merged.with_dependent_mut(|chain, specs| {
                keep_own_trees(chain, &mut specs.props);
                take_spare_sheets(chain, &mut specs.fittings, &specs.props, &specs.sheets);
            });
        }
        let (chain, specs) = (merged.borrow_owner(), merged.borrow_dependent());
        let nights = chain.table("night ramp", |spec| &spec.night, diagnostics);
        let season_days = chain.season_table("ramp", |spec| &spec.ramps, diagnostics);
        let season_nights = chain.season_table("night ramp", |spec| &spec.night, diagnostics);
        let mut reporter = Reporter::new(chain, diagnostics);
        let mut ramps = Colors::from_ramps(&specs.ramps, &nights, &mut reporter);
        ramps.apply_season(&season_days, &season_nights, &mut reporter);
        let mut at_risk = specs.foliage.check(&specs.props, &ramps, &mut reporter);
        let has_replaced_lender = specs.has_replaced_lender(chain);
        if has_replaced_lender {
            at_risk.extend(chain.embedded_borrowers());
        }
        Arc::new(Self {
            ramps,
            at_risk,
            has_replaced_lender,
            merged,
        })
    }

    pub(super) fn chain(&self) -> &Chain {
        self.merged.borrow_owner()
    }

    pub(super) fn specs(&self) -> &PieceSpecs<'_> {
        self.merged.borrow_dependent()
    }

    /// A resolver that has made nothing yet.
    pub(super) fn resolver<'a>(
        &'a self,
        files: PictureFiles<'a>,
        diagnostics: &'a mut Diagnostics,
    ) -> KitResolver<'a> {
        let reporter = Reporter::new(self.chain(), diagnostics);
        KitResolver::new(reporter, self.ramps.clone(), self.specs(), files)
    }

    /// What `make` makes of the piece whose name is at `span`: now, or later if it can wait.
    pub(super) fn piece<'a, Made: Send + 'static>(
        self: &'a Arc<Self>,
        resolver: &mut KitResolver<'a>,
        span: Span,
        make: impl for<'s> Fn(&mut KitResolver<'s>, &'s PieceSpecs<'s>) -> Result<Made, Reported>
        + Send
        + 'static,
    ) -> Result<Lazy<Made>, Reported> {
        if !self.can_wait(span) {
            return make(resolver, self.specs()).map(Lazy::ready);
        }
        let deferred = Arc::clone(self);
        Ok(Lazy::new(move || deferred.make_late(make)))
    }

    /// The pieces of one kind, each with what the catalog lists of it and its art.
    pub(super) fn table<'a, Spec, Id, Listed, Art>(
        self: &'a Arc<Self>,
        resolver: &mut KitResolver<'a>,
        select: SelectTable<Spec, Id>,
        resolve: Resolve<Spec, (Listed, Art)>,
    ) -> Result<PieceTable<Id, Lazy<Listed>, Lazy<Art>>, Reported>
    where
        Spec: PieceSpec + 'static,
        Id: Copy + From<usize> + Into<usize> + Send + 'static,
        Listed: Send + 'static,
        Art: Send + 'static,
    {
        let entries = select(self.specs());
        collect_table(entries, |id| {
            if !self.can_wait(entries[id].span) {
                let (listed, art) = resolve(resolver, entries[id].spec(), self.specs())?;
                return Ok((Lazy::ready(listed), Lazy::ready(art)));
            }
            let deferred = Arc::clone(self);
            Ok(Lazy::pair(move || {
                deferred
                    .make_late(|resolver, specs| resolve(resolver, select(specs)[id].spec(), specs))
            }))
        })
    }

    /// [`table`](Self::table) for pieces of which the catalog lists only the names.
    pub(super) fn art_table<'a, Spec, Id, Art>(
        self: &'a Arc<Self>,
        resolver: &mut KitResolver<'a>,
        select: SelectTable<Spec, Id>,
        resolve: Resolve<Spec, Art>,
    ) -> Result<PieceTable<Id, (), Lazy<Art>>, Reported>
    where
        Spec: PieceSpec + 'static,
        Id: Copy + From<usize> + Into<usize> + Send + 'static,
        Art: Send + 'static,
    {
        let entries = select(self.specs());
        collect_table(entries, |id| {
            let art = self.piece(resolver, entries[id].span, move |resolver, specs| {
                resolve(resolver, select(specs)[id].spec(), specs)
            })?;
            Ok(((), art))
        })
    }

    fn can_wait(&self, piece: Span) -> bool {
        let holds_piece = |section: &Span| {
            section.file == piece.file && (section.start..section.end).contains(&piece.start)
        };
        // A season's table with no `from` of its own keeps that of the piece which it changes.
        let may_borrow = self.has_replaced_lender && self.chain().is_season(piece.file);
        self.chain().is_embedded(piece.file) && !may_borrow && !self.at_risk.iter().any(holds_piece)
    }

    fn make_late<Made>(
        &self,
        make: impl for<'s> Fn(&mut KitResolver<'s>, &'s PieceSpecs<'s>) -> Result<Made, Reported>,
    ) -> Made {
        let mut diagnostics = Diagnostics::default();
        let mut resolver = self.resolver(PictureFiles::default(), &mut diagnostics);
        let made = make(&mut resolver, self.specs());
        assert!(
            resolver.colors.palette.len() == self.ramps.palette.len(),
            "a piece of the built-in kit has a colour that is on no ramp"
        );
        built_in(made.ok(), &diagnostics)
    }
}
