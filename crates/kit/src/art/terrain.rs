//! The art of a terrain: its texture, and its border with other terrains.

use runtime::Size;
use source::Span;

use crate::art::bridge::BridgeArt;
use crate::art::shores::Shores;
use crate::catalog::ids::TerrainId;
use crate::patterns::border::{BorderRule, RuledBorder};
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::sheet::layout::SheetLayout;

/// How a terrain is drawn.
#[derive(Debug)]
pub struct TerrainArt {
    /// The variants of a picture that repeats.
    pub texture: Vec<Animation>,
    /// After how many cells the texture repeats.
    pub period: Size,
    /// Whether every pixel of the texture hides what lies under it.
    pub is_opaque: bool,
    pub border: Border,
    pub priority: Priority,
    /// The terrain that this one counts as when borders are drawn. That is the terrain which its
    /// `like` key names, if it has that key and no border of its own, and otherwise itself.
    pub family: TerrainId,
    /// The terrain whose letter it has: its `like`, or else itself.
    pub model: TerrainId,
    pub is_liquid: bool,
    /// The terrain that is drawn instead on cells whose neighbours are all of this terrain, such as
    /// deep water in a lake.
    pub deep: Option<TerrainId>,
    /// If more than 1, `deep` begins about so many cells from land instead.
    pub shelf: i32,
    /// The terrain that is drawn instead near a beach.
    pub shallows: Option<TerrainId>,
    pub structure: Option<BridgeArt>,
    pub(crate) shores: Shores,
    /// Where the terrain is defined, for the lints to point at.
    pub(crate) span: Span,
}

impl TerrainArt {
    /// Whether it is drawn from a sheet that lets the ground show through.
    pub fn is_see_through(&self) -> bool {
        match &self.border {
            Border::Sheet(sheet) => sheet.has_gaps || !self.is_opaque,
            Border::Straight | Border::Rule(_) => false,
        }
    }

    /// The ramp of a liquid that has banks.
    pub fn liquid_ramp(&self) -> Option<Ramp> {
        let border = self.ruled_border()?;
        (self.is_liquid && border.rule.has_body()).then_some(border.body)
    }

    /// Its border, if a rule draws that.
    pub fn ruled_border(&self) -> Option<&RuledBorder> {
        match &self.border {
            Border::Rule(border) => Some(border),
            Border::Straight | Border::Sheet(_) => None,
        }
    }

    /// Whether it meets `land` with surf.
    pub fn has_beach(&self, land: &Self) -> bool {
        self.ruled_border().is_some_and(|border| {
            border.beaches.contains(&land.family) || border.beaches.contains(&land.model)
        })
    }

    /// Whether the two are depths of one water, which share a bank and have none between them.
    pub fn shares_bank_with(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (self.ruled_border(), other.ruled_border()) else {
            return false;
        };
        self.model == other.model
            && own.rule.has_body()
            && others.rule.has_body()
            && [own.rule, others.rule].contains(&BorderRule::Coast)
    }

    /// How many pictures a cell may choose from.
    pub fn variant_count(&self) -> usize {
        match &self.border {
            Border::Sheet(sheet) => sheet.variants.len().max(self.texture.len()),
            Border::Straight | Border::Rule(_) => self.texture.len(),
        }
    }
}

/// Of two terrains that meet, the greater draws the border. No two terrains of a kit are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// The terrain's `priority` key.
    pub(crate) level: i32,
    /// Breaks a tie: the later terrain wins.
    pub(crate) terrain: TerrainId,
}

/// How a terrain ends where it meets another.
#[derive(Debug)]
pub enum Border {
    /// Along the sides of its cells.
    Straight,
    /// Along an outline that code draws, as chosen by the terrain's `edge` key.
    Rule(RuledBorder),
    Sheet(BorderSheet),
}

/// A terrain's sheet of borders.
#[derive(Debug)]
pub struct BorderSheet {
    pub layout: SheetLayout,
    /// Each variant is a whole sheet.
    pub variants: Vec<Animation>,
    /// Whether the sheet is drawn over a separate picture, given by the terrain's `texture` key.
    pub is_mask: bool,
    /// Whether the terrain's cells are drawn by the sheet alone, and the sheet has pixels that are
    /// not opaque.
    pub has_gaps: bool,
}
