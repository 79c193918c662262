//! The errors and warnings that many parts of a kit give alike.

use reader::Field;
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Named, Reported, Span, Spanned};

use crate::load::chain::merged::Chain;
use crate::pixels::ink::Ramp;

/// Reports errors and warnings about a kit. It drops warnings about the built-in kit, since the
/// user cannot edit that.
pub(crate) struct Reporter<'a> {
    pub(crate) chain: &'a Chain,
    pub(crate) diagnostics: &'a mut Diagnostics,
    /// The spans of the pieces that were warned about because their sheet's tiles seem to be in
    /// another order than their `layout` says.
    pub(crate) misordered: FxHashSet<Span>,
    /// The ramps that a key has named, or that a picture file has a colour of.
    pub(crate) used_ramps: FxHashSet<Ramp>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(chain: &'a Chain, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            chain,
            diagnostics,
            misordered: FxHashSet::default(),
            used_ramps: FxHashSet::default(),
        }
    }

    pub(crate) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        self.diagnostics.error(code, span, message).reported()
    }

    pub(crate) fn bad_spec(&mut self, span: Span, message: impl Into<String>) -> Reported {
        self.error(Code::BadSpec, span, message)
    }

    /// Gives a `no-effect` warning.
    pub(crate) fn warn(&mut self, span: Span, message: impl Into<String>) {
        if !self.chain.is_built_in(span.file) {
            self.diagnostics.warning(Code::NoEffect, span, message);
        }
    }

    /// Warns that a key has no effect. `given` is where it is written, if it is.
    pub(crate) fn no_effect(&mut self, key: &str, given: Option<Span>, why: &str) {
        if let Some(span) = given {
            self.warn(span, format!("`{key}` has no effect: {why}"));
        }
    }

    /// [`no_effect`](Self::no_effect) for several keys with one reason.
    pub(crate) fn no_effect_all(&mut self, keys: &[(&str, Option<Span>)], why: &str) {
        for (key, given) in keys {
            self.no_effect(key, *given, why);
        }
    }

    /// The value of a required key. A missing key is reported at the span `piece`.
    pub(crate) fn required<'f, T>(
        &mut self,
        field: &'f Field<T>,
        key: &str,
        piece: Span,
    ) -> Result<&'f Spanned<T>, Reported> {
        field.required(key, piece, self.diagnostics).ok_or(Reported)
    }

    /// A number that must lie between two limits, or `default` if it is unset.
    pub(crate) fn within(
        &mut self,
        field: &Field<i32>,
        key: &str,
        limits: [i32; 2],
        default: i32,
    ) -> Result<i32, Reported> {
        let number = field.within(key, limits, default, Code::BadSpec, self.diagnostics);
        number.ok_or(Reported)
    }

    /// The piece that an optional key names. An unknown name is reported and counts as unset, so
    /// that the rest of the piece is still checked.
    pub(crate) fn find<T, Id: Copy + From<usize> + Into<usize>>(
        &mut self,
        table: &Named<T, Id>,
        field: &Field<String>,
        what: &str,
    ) -> Option<Id> {
        table.find(field.spanned()?, what, self.diagnostics)
    }
}
