//! The rules for the tiles of one terrain: `seam`, `shore` and `variant-weight`.

use std::collections::BTreeMap;

use atlas::Rgba;
use schemars::JsonSchema;
use serde::Deserialize;
use world::{At, Cell, Code, Faults, Grid, Key, Side, Span};

use super::swatches::hex_of;

/// Variants may differ by this much in mean brightness, of 255.
const BRIGHTNESS: u64 = 2;

/// How much was compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    pub joins: usize,
    pub pixel_pairs: usize,
    pub shore_edges: usize,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ShoreKeys {
    /// The colour on the north side.
    north: Key<String>,
    /// The colour on the east side.
    east: Key<String>,
    /// The colour on the south side.
    south: Key<String>,
    /// The colour on the west side.
    west: Key<String>,
}

/// The colour along the middle of an open side, and along each side that meets other terrain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shores {
    open: Option<Rgba>,
    sides: [Option<Rgba>; 4],
}

impl Shores {
    pub(crate) fn new(
        open: &Key<String>,
        shore: &Key<ShoreKeys>,
        mut color: impl FnMut(&At<String>) -> Option<Rgba>,
    ) -> Self {
        let sides =
            shore.get().map(|keys| [&keys.north, &keys.east, &keys.south, &keys.west].map(|key| color(key.at()?)));
        Self { sides: sides.unwrap_or_default(), open: open.at().and_then(color) }
    }
}

pub(super) struct Member {
    pub label: String,
    /// North 1, east 2, south 4, west 8: set where the tile meets other terrain.
    pub mask: u8,
    pub pixels: Grid<Rgba>,
}

pub(super) struct Family<'a> {
    pub name: &'a str,
    pub members: Vec<Member>,
    pub shores: Shores,
    /// A colour's name. Its material is the name up to the first `-`.
    pub name_of: &'a dyn Fn(Rgba) -> Option<String>,
    pub span: Span,
}

impl Member {
    fn is_open(&self, side: Side) -> bool {
        self.mask & (1 << side as u8) == 0
    }

    fn edge(&self, side: Side) -> Vec<Rgba> {
        let last = self.pixels.size().by(-1, -1);
        match side {
            Side::North | Side::South => self.pixels.row(if side == Side::North { 0 } else { last.y }).to_vec(),
            Side::West | Side::East => {
                (0..=last.y).map(|y| self.pixels[Cell::new(if side == Side::West { 0 } else { last.x }, y)]).collect()
            }
        }
    }

    /// Summed brightness in thousandths, and how many pixels are not of the commonest colour.
    fn weight(&self) -> (u64, usize) {
        let mut counts = BTreeMap::<Rgba, usize>::new();
        self.pixels.values().iter().for_each(|pixel| *counts.entry(*pixel).or_default() += 1);
        let light = |[r, g, b, _]: Rgba| 299 * u64::from(r) + 587 * u64::from(g) + 114 * u64::from(b);
        let marks = self.pixels.values().len() - counts.values().max().copied().unwrap_or(0);
        (counts.into_iter().map(|(color, count)| light(color) * count as u64).sum(), marks)
    }
}

impl Family<'_> {
    pub(super) fn check(&self, counts: &mut Counts, faults: &mut Faults) {
        self.seams(counts, faults);
        self.members.iter().for_each(|member| self.shore(member, counts, faults));
        self.weights(faults);
    }

    fn title(&self, color: Rgba) -> Option<String> {
        if color[3] == 0 { Some("clear".to_owned()) } else { (self.name_of)(color) }
    }

    /// Materials are compared, not colours, or no texture could come near an edge.
    fn seams(&self, counts: &mut Counts, faults: &mut Faults) {
        let material = |name: &String| world::fold(name.split('-').next().unwrap_or_default()).into_owned();
        for (side, place, along) in [(Side::East, "west of", "row"), (Side::South, "above", "column")] {
            let edges = |side: Side| {
                let open = self.members.iter().filter(|member| member.is_open(side));
                open.map(|member| (member, member.edge(side).into_iter().map(|color| self.title(color)).collect()))
                    .collect::<Vec<(_, Vec<_>)>>()
            };
            let facing = edges(side.opposite());
            for ((first, near), (second, far)) in
                edges(side).iter().flat_map(|near| facing.iter().map(move |far| (near, far)))
            {
                counts.joins += 1;
                counts.pixel_pairs += near.len();
                // A colour without a name is off the palette, which is said elsewhere.
                let mut pairs =
                    near.iter().zip(far).enumerate().filter_map(|(at, (a, b))| Some((at, a.as_ref()?, b.as_ref()?)));
                if let Some((at, a, b)) = pairs.find(|(_, a, b)| material(a) != material(b)) {
                    let message = format!(
                        "{} of `{}` {place} {}: {a} meets {b} at {along} {at}",
                        first.label, self.name, second.label
                    );
                    faults.error(Code::Seam, self.span, message);
                }
            }
        }
    }

    /// Only the middle half of an edge is judged, since a corner belongs to two sides.
    fn shore(&self, member: &Member, counts: &mut Counts, faults: &mut Faults) {
        let mut wrong = Vec::new();
        for side in Side::ALL {
            let Some(wanted) = (if member.is_open(side) { self.shores.open } else { self.shores.sides[side as usize] })
            else {
                continue;
            };
            counts.shore_edges += 1;
            let edge = member.edge(side);
            if edge[edge.len() / 4..edge.len() - edge.len() / 4].iter().any(|color| *color != wanted) {
                let kind = if member.is_open(side) { "open" } else { "a shore" };
                wrong.push(format!(
                    "its {side} edge should be {kind}, in {}",
                    self.title(wanted).unwrap_or_else(|| hex_of(wanted))
                ));
            }
        }
        if !wrong.is_empty() {
            let message = format!(
                "{} of `{}` disagrees with its mask {}: {}",
                member.label,
                self.name,
                member.mask,
                world::listed(&wrong)
            );
            faults.error(Code::Shore, self.span, message);
        }
    }

    /// A variant that is lighter or busier than the first turns a field into a chessboard.
    fn weights(&self, faults: &mut Faults) {
        let mut open = self.members.iter().filter(|member| member.mask == 0);
        let Some(first) = open.next() else { return };
        let ((light, marks), area) = (first.weight(), first.pixels.values().len());
        for member in open {
            let (other_light, other_marks) = member.weight();
            let how = if light.abs_diff(other_light) > BRIGHTNESS * 1000 * area as u64 {
                let by = light.abs_diff(other_light) / (1000 * area as u64);
                format!(
                    "{} than {} by {by} of 255",
                    if other_light > light { "lighter" } else { "darker" },
                    first.label
                )
            } else if marks.abs_diff(other_marks) > (area / 16).max(marks.min(other_marks) / 2) {
                format!("marked on {other_marks} pixels, and {} on {marks}", first.label)
            } else {
                continue;
            };
            faults.warning(Code::VariantWeight, self.span, format!("{} of `{}` is {how}", member.label, self.name));
        }
    }
}
