//! The grammar of a `to`: `leave`, `floor:MAP`, or `MAP:INSTANCE#SPOT`.

use runtime::Cell;
use source::{Span, Spanned, fold, is_name};

const LEAVE: &str = "leave";
const FLOOR: &str = "floor";
const LIFT: &str = "lift";

/// Coordinates stay below this, so that sums of a few never overflow.
const COORDINATE_LIMIT: u32 = 1 << 30;

/// A `to` as it was written, and what it says.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// This is what ships, and what is looked for among the project's externals.
    pub text: String,
    pub span: Span,
    pub destination: Destination,
}

/// What a `to` says, with its names not yet looked up.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// Back to where this visit indoors began.
    Leave,
    /// To the named interior, at the foot of its stair that leads back.
    Floor(String),
    /// To the lift of any of these interiors.
    Lift(Vec<Spanned<String>>),
    Place(PlaceName),
}

/// `MAP:INSTANCE#SPOT`, of which only the map must be given.
#[derive(Clone, Debug, PartialEq)]
pub struct PlaceName {
    pub map: String,
    pub instance: Option<String>,
    pub spot: LandingSpot,
}

/// The part of a destination after `#`.
#[derive(Clone, Debug, PartialEq)]
pub enum LandingSpot {
    /// There is no `#`, so the map's spot named `arrival` is meant.
    Default,
    Named(String),
    /// `X,Y`, in the coordinates of the target map's own file.
    Cell(Cell),
}

impl Link {
    pub fn parse(written: &Spanned<String>) -> Self {
        Self {
            text: written.value.clone(),
            span: written.span,
            destination: Destination::parse(&written.value),
        }
    }

    /// The link of an exit mat.
    pub fn leave(span: Span) -> Self {
        Self {
            text: LEAVE.to_owned(),
            span,
            destination: Destination::Leave,
        }
    }

    /// The link of a stair to the interior `floor`.
    pub fn floor(floor: &Spanned<String>) -> Self {
        let name = floor.value.trim();
        Self {
            text: format!("{FLOOR}:{name}"),
            span: floor.span,
            destination: Destination::Floor(name.to_owned()),
        }
    }

    /// The link of a lift that offers `floors`.
    pub fn lift(floors: Vec<Spanned<String>>, span: Span) -> Self {
        Self {
            text: LIFT.to_owned(),
            span,
            destination: Destination::Lift(floors),
        }
    }

    /// Whether the link is the word `lift`, which stands for the floors in the interior's `lift` key.
    pub fn says_lift(&self) -> bool {
        fold(&self.text) == LIFT
    }

    /// The place that the link names. `None` for `leave`, a floor or a lift.
    pub fn place(&self) -> Option<&PlaceName> {
        match &self.destination {
            Destination::Place(place) => Some(place),
            _ => None,
        }
    }
}

impl Destination {
    /// Whether a map with this name could be written in a destination. The words of the grammar are
    /// reserved.
    pub fn can_name(map: &str) -> bool {
        is_name(map) && !matches!(&*fold(map), LEAVE | FLOOR | LIFT)
    }

    /// Parsing never fails. The gate checks later whether the names in the destination exist.
    pub fn parse(text: &str) -> Self {
        let (before_spot, spot) = split_at_mark(text, '#');
        let (word, after_colon) = split_at_mark(before_spot, ':');
        if spot.is_none() {
            match (&*fold(word), after_colon) {
                (LEAVE, None) => return Self::Leave,
                (FLOOR, Some(floor)) => return Self::Floor(floor.to_owned()),
                _ => {}
            }
        }
        Self::Place(PlaceName {
            map: word.to_owned(),
            instance: after_colon.map(str::to_owned),
            spot: spot.map_or(LandingSpot::Default, LandingSpot::parse),
        })
    }
}

impl LandingSpot {
    fn parse(text: &str) -> Self {
        if let Some((x, y)) = text.split_once(',')
            && let Some(x) = coordinate(x)
            && let Some(y) = coordinate(y)
        {
            return Self::Cell(Cell::new(x, y));
        }
        Self::Named(text.to_owned())
    }
}

fn coordinate(text: &str) -> Option<i32> {
    let number = text.trim().parse::<i32>().ok();
    number.filter(|number| number.unsigned_abs() < COORDINATE_LIMIT)
}

/// The text before the first `mark` and, if there is one, the text after it. Both are trimmed.
fn split_at_mark(text: &str, mark: char) -> (&str, Option<&str>) {
    match text.split_once(mark) {
        Some((before, after)) => (before.trim(), Some(after.trim())),
        None => (text.trim(), None),
    }
}
