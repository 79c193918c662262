//! Cave mouths: the entries of `warps` that lie wholly on a cliff face whenever they are there.
//!
//! The bottom row of such a warp is its *mouth*, which gets a door's letter. A step knows nothing of
//! caves, so the rock round the mouth is what keeps a walker from entering it other than from the south.

use std::sync::Arc;

use runtime::{Cell, Condition, Legend, Rect, Side, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics};
use world::{
    ChangingGround, GroundChange, Map, PossibleGround, Warp, WarpId, WarpKind, condition_text,
};

use crate::placed::cave::{Cave, MouthColumn};

/// Finds the map's caves, and opens their mouths.
pub(super) fn open_caves(
    map: &mut Map,
    cliff_rows: i32,
    diagnostics: &mut Diagnostics,
) -> Vec<Cave> {
    let is_flat = map.collision.heights.is_none() && map.story.ground.is_empty();
    if is_flat || !map.warps.iter().any(|warp| warp.kind == WarpKind::Plain) {
        return Vec::new();
    }
    let mut survey = FaceSurvey {
        map,
        ground: map.changing_ground(),
    };
    let mut caves = Vec::new();
    let mut openings = Vec::new();
    let mut has_errors = false;
    for warp in &map.warps {
        let Some(mouth) = survey.mouth_of(warp) else {
            continue;
        };
        if !map.source.unknowns.ground {
            has_errors |= !survey.check_mouth(warp, mouth, diagnostics);
        }
        openings.extend(survey.openings(warp, mouth));
        let column = |cell: Cell| MouthColumn {
            x: cell.x,
            is_behind_fall: false,
            when: warp.when.clone(),
        };
        caves.push(Cave {
            mouth,
            is_tall: cliff_rows > 1 && survey.has_headroom(mouth, &warp.when),
            columns: mouth.cells().map(column).collect(),
        });
    }
    map.source.unknowns.ground |= has_errors;
    if !caves.is_empty() {
        apply_openings(map, openings, |letter| letter == Legend::CLIFF);
    }
    caves
}

/// Lets walkers into the mouths of some warps that lie in a wall, whatever height the story gives it.
pub fn open_mouths(map: &mut Map, mouths: &[(WarpId, Rect)]) {
    if mouths.is_empty() {
        return;
    }
    let mut survey = FaceSurvey {
        map,
        ground: map.changing_ground(),
    };
    let mut openings = Vec::new();
    for &(warp, mouth) in mouths {
        openings.extend(survey.openings(&map.warps[warp], mouth));
    }
    apply_openings(map, openings, |_| true);
}

/// Tells where a map has cliff faces, in all the stages of its story.
struct FaceSurvey<'a> {
    map: &'a Map,
    ground: ChangingGround<'a>,
}

impl FaceSurvey<'_> {
    /// Whether a cell is a cliff face all the while that `when` holds.
    fn is_face(&mut self, cell: Cell, when: &When) -> bool {
        if !self.map.bounds().has(cell) {
            return false;
        }
        let mut grounds = self.ground.all(cell, when).peekable();
        grounds.peek().is_some() && grounds.all(|ground| ground.letter == Legend::CLIFF)
    }

    /// The mouth of a warp that is a cave.
    fn mouth_of(&mut self, warp: &Warp) -> Option<Rect> {
        if warp.kind != WarpKind::Plain || warp.cells.is_empty() {
            return None;
        }
        let rect = Rect::around(&warp.cells);
        // A warp that overlaps another has lost some of its cells, and has its error.
        let is_whole = rect.area() == warp.cells.len() as u64;
        if is_whole && rect.cells().all(|cell| self.is_face(cell, &warp.when)) {
            Some(rect.rim(Side::South, 1))
        } else {
            None
        }
    }

    /// Whether the face goes on above a mouth and above the cells beside it.
    fn has_headroom(&mut self, mouth: Rect, when: &When) -> bool {
        let above = Rect::new(mouth.x - 1, mouth.y - 1, mouth.w + 2, 1);
        above.cells().all(|cell| self.is_face(cell, when))
    }

    /// Whether a mouth can be entered only from the south. If not, that is reported.
    fn check_mouth(&mut self, warp: &Warp, mouth: Rect, diagnostics: &mut Diagnostics) -> bool {
        let map = self.map;
        let span = map.source.span(warp.entry);
        let mut in_front = mouth.moved(Side::South.offset()).cells();
        if let Some(mut foot) = in_front.find(|cell| self.is_face(*cell, &warp.when)) {
            let cell = foot.toward(Side::North);
            while self.is_face(foot.toward(Side::South), &warp.when) {
                foot = foot.toward(Side::South);
            }
            let message = format!("the cave mouth at {cell} is not at the foot of its cliff");
            diagnostics
                .error(Code::BadGround, span, message)
                .help(format!("the face ends at {foot}"))
                .on(&map.name, [cell]);
            return false;
        }
        let Some((cell, ground)) = self.gap_round(mouth, &warp.when) else {
            return true;
        };
        let is = ground
            .as_ref()
            .map_or("outside the map", |ground| map.letter_name(ground.letter));
        let message = format!(
            "the cave mouth at {} needs cliff round it, and {cell} is {is}",
            mouth.corner()
        );
        let diagnostic = diagnostics
            .error(Code::BadGround, span, message)
            .help("a cave is entered only from the south; move it along the face")
            .on(&map.name, mouth.cells());
        if let Some(when) = ground.and_then(|ground| ground.when) {
            let when = condition_text(&when);
            diagnostic.note(format!("the ground is like that when `{when}`"));
        }
        false
    }

    /// A cell beside a mouth that is no cliff face, or one above it from which a walker might step in.
    /// It has no ground if it is outside the map.
    fn gap_round(&mut self, mouth: Rect, when: &When) -> Option<(Cell, Option<PossibleGround>)> {
        for beside in [mouth.corner().by(-1, 0), mouth.corner().by(mouth.w, 0)] {
            if !self.map.bounds().has(beside) {
                return Some((beside, None));
            }
            let is_open = |ground: &PossibleGround| ground.letter != Legend::CLIFF;
            if let Some(ground) = self.ground.find(beside, when, is_open) {
                return Some((beside, Some(ground)));
            }
        }
        for cell in mouth.cells() {
            let above = cell.toward(Side::North);
            for own in self.ground.all(cell, when) {
                let leads_in = |ground: &PossibleGround| {
                    ground.letter != Legend::CLIFF
                        && (ground.height == own.height || !ground.height.is_level())
                };
                let when = Condition::both(when, &own.when);
                if let Some(ground) = self.ground.find(above, &when, leads_in) {
                    return Some((above, Some(ground)));
                }
            }
        }
        None
    }

    /// The changes that open a mouth: one for each ground that each of its cells can have.
    fn openings(&mut self, warp: &Warp, mouth: Rect) -> Vec<GroundChange> {
        let mut changes: Vec<GroundChange> = Vec::new();
        for cell in mouth.cells() {
            for ground in self.ground.all(cell, &warp.when) {
                let when = Condition::both(&warp.when, &ground.when);
                let is_alike =
                    |other: &&mut GroundChange| other.when == when && other.height == ground.height;
                match changes.iter_mut().find(is_alike) {
                    Some(change) => change.cells.push(cell),
                    None => changes.push(GroundChange {
                        when,
                        letter: Legend::DOOR,
                        height: ground.height,
                        cells: vec![cell],
                        entry: warp.entry,
                    }),
                }
            }
        }
        changes
    }
}

/// Writes the mouths into the map's bare ground, or into its changes if they depend on the story.
/// `is_rock` tells the letters that they are cut into.
fn apply_openings(map: &mut Map, openings: Vec<GroundChange>, is_rock: fn(u8) -> bool) {
    let mut is_open: FxHashMap<Cell, When> = FxHashMap::default();
    for opening in &openings {
        for &cell in &opening.cells {
            is_open
                .entry(cell)
                .and_modify(|when| *when = Condition::either(when, &opening.when))
                .or_insert_with(|| opening.when.clone());
        }
    }
    // Only one change may hold on a cell, so the face that an area makes gives way to the mouth.
    let mut changes = Vec::new();
    for mut change in std::mem::take(&mut map.story.ground) {
        if is_rock(change.letter) {
            for cell in change
                .cells
                .extract_if(.., |cell| is_open.contains_key(cell))
            {
                if let Some(open) = &is_open[&cell] {
                    changes.push(GroundChange {
                        when: Condition::both(&change.when, &Some(Arc::new(open.negated()))),
                        letter: change.letter,
                        height: change.height,
                        cells: vec![cell],
                        entry: change.entry,
                    });
                }
            }
        }
        if !change.cells.is_empty() {
            changes.push(change);
        }
    }
    for opening in openings {
        if opening.when.is_none()
            && opening
                .cells
                .iter()
                .all(|cell| map.collision.height(*cell) == opening.height)
        {
            for cell in opening.cells {
                map.terrain[cell] = opening.letter;
            }
        } else {
            changes.push(opening);
        }
    }
    map.story.ground = changes;
    map.derive_collision();
}
