//! The ground of a small town, as the manual says that its areas make it.

use serde_json::{Value, json};

use crate::support::json::Cell;

/// The width and height of every random town, in cells.
pub(crate) const SIDE: usize = 7;

/// A grid of letters as the JSON holds it.
pub(crate) fn rows(mut letter: impl FnMut(usize, usize) -> u8) -> Vec<String> {
    let mut rows = Vec::new();
    for y in 0..SIDE {
        rows.push((0..SIDE).map(|x| char::from(letter(x, y))).collect());
    }
    rows
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AreaKind {
    Grass,
    Void,
    Plateau,
    Stairs,
    Water,
    SouthLedge,
    WestLedge,
    EastLedge,
    Bridge,
}

impl AreaKind {
    /// The name and letter of its terrain.
    fn terrain(self) -> Option<(&'static str, u8)> {
        match self {
            Self::Plateau => None,
            Self::Grass => Some(("grass", b'.')),
            Self::Void => Some(("void", b'-')),
            Self::Stairs => Some(("stairs", b'^')),
            Self::Water => Some(("water", b'w')),
            Self::SouthLedge => Some(("ledge", b'v')),
            Self::WestLedge => Some(("ledge-west", b'<')),
            Self::EastLedge => Some(("ledge-east", b'>')),
            Self::Bridge => Some(("bridge", b'=')),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub kind: AreaKind,
    /// Left, top, columns and rows.
    pub rect: [usize; 4],
    /// Only a plateau or a bridge uses it.
    pub height: u8,
}

impl Area {
    /// Its `terrain` and its `height`, as a spec has them.
    pub(crate) fn keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        if let Some((name, _)) = self.kind.terrain() {
            keys.push(format!("terrain = '{name}'"));
        }
        if matches!(self.kind, AreaKind::Plateau | AreaKind::Bridge) {
            keys.push(format!("height = {}", self.height));
        }
        keys
    }
}

#[derive(Clone, Copy)]
struct GroundCell {
    /// The letter of the last terrain that was laid here.
    terrain: u8,
    height: u8,
    /// The height of the last bridge that was laid here.
    deck: Option<u8>,
    /// Whether water was ever laid here.
    is_wet: bool,
}

const GRASS: GroundCell = GroundCell {
    terrain: b'.',
    height: 0,
    deck: None,
    is_wet: false,
};

impl GroundCell {
    /// What the map's `heights` holds for it.
    fn height_letter(self) -> u8 {
        match (self.terrain, self.deck) {
            (b'^', _) => b'^',
            (b'=', Some(deck)) if deck > self.height && !self.is_wet => b'=',
            (b'=', Some(deck)) => b'0' + deck,
            _ => b'0' + self.height,
        }
    }
}

/// The cells of a town, row by row.
pub(crate) struct Ground([[GroundCell; SIDE]; SIDE]);

impl Ground {
    pub(crate) fn painted<'a>(areas: impl IntoIterator<Item = &'a Area>) -> Self {
        let mut ground = Self([[GRASS; SIDE]; SIDE]);
        for area in areas {
            ground.apply(area);
        }
        ground
    }

    /// What the map's `letters` and `heights` hold for a cell.
    pub(crate) fn letters_at(&self, (x, y): Cell) -> (u8, u8) {
        let (x, y) = (x as usize, y as usize);
        (self.letter(x, y), self.get(x, y).height_letter())
    }

    fn get(&self, x: usize, y: usize) -> GroundCell {
        self.0[y][x]
    }

    fn apply(&mut self, area: &Area) {
        let [left, top, columns, rows] = area.rect;
        for row in &mut self.0[top..][..rows] {
            for cell in &mut row[left..][..columns] {
                if let Some((_, letter)) = area.kind.terrain() {
                    cell.terrain = letter;
                }
                match area.kind {
                    AreaKind::Plateau => cell.height = area.height,
                    AreaKind::Bridge => cell.deck = Some(area.height),
                    AreaKind::Water => cell.is_wet = true,
                    _ => {}
                }
            }
        }
    }

    /// What the map's `letters` holds for a cell: its terrain, or the face of a cliff.
    fn letter(&self, x: usize, y: usize) -> u8 {
        let cell = self.get(x, y);
        if y > 0 && matches!(cell.terrain, b'.' | b'w') {
            let north = self.get(x, y - 1);
            if north.height > cell.height && north.terrain != b'^' {
                return b'%';
            }
        }
        cell.terrain
    }

    pub(crate) fn has_ambiguous_deck(&self) -> bool {
        (0..SIDE).any(|y| (0..SIDE).any(|x| self.is_ambiguous_deck(x, y)))
    }

    /// Whether a cell is a bridge below its ground, or one of two levels beside a cell of a third.
    fn is_ambiguous_deck(&self, x: usize, y: usize) -> bool {
        let cell = self.get(x, y);
        if cell.terrain != b'=' {
            return false;
        }
        let deck = cell.deck.unwrap();
        if deck < cell.height {
            return true;
        }
        if cell.height_letter() != b'=' {
            return false;
        }
        for (x, y) in [
            (x + 1, y),
            (x.wrapping_sub(1), y),
            (x, y + 1),
            (x, y.wrapping_sub(1)),
        ] {
            if x >= SIDE || y >= SIDE || matches!(self.letter(x, y), b'w' | b'%') {
                continue;
            }
            let neighbor = self.get(x, y);
            let fits = match neighbor.height_letter() {
                b'=' => neighbor.height == cell.height && neighbor.deck == cell.deck,
                level => level == b'0' + cell.height || level == b'0' + deck,
            };
            if !fits {
                return true;
            }
        }
        false
    }

    pub(crate) fn to_json(&self) -> Value {
        let open = json!({ "walk": true });
        let ledge = |jump: &str| json!({ "walk": true, "jump": jump });
        json!({
            "kind": "town",
            "size": [SIDE, SIDE],
            "letters": rows(|x, y| self.letter(x, y)),
            "heights": rows(|x, y| self.get(x, y).height_letter()),
            "legend": {
                ".": open,
                "w": { "is": "water", "walk": false },
                "^": open,
                "=": open,
                "v": ledge("south"),
                "<": ledge("west"),
                ">": ledge("east"),
            },
            "warps": [],
            "edges": [],
        })
    }
}
