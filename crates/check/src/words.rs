//! How messages name a warp and show a place.

use world::{Cell, Map, Rect, Warp, Way};

/// How a message names a warp that is on its map.
pub(crate) fn title(map: &Map, warp: &Warp) -> String {
    let kind = match &warp.way {
        Way::Door { thing, .. } => return format!("the door of {}", map.things[*thing].title()),
        Way::Drawn { title, .. } => return title.clone(),
        Way::Stair => "stair",
        Way::Lift(_) => "lift",
        Way::Mat => "mat",
        Way::Plain => "warp",
    };
    format!("the {kind} at {}", warp.cells[0])
}

/// The letters round a cell, with the `marked` ones in brackets.
pub(crate) fn excerpt(map: &Map, centre: Cell, marked: &[Cell]) -> String {
    let view = Rect::new(centre.x - 7, centre.y - 3, 15, 7).clipped(map.bounds());
    let mut text = format!("the letters of `{}`, columns {} to {}:", map.name, view.x, view.right() - 1);
    for y in view.y..view.bottom() {
        text += &format!("\n{y:>4} ");
        for cell in Rect::new(view.x, y, view.w + 1, 1).cells() {
            text.push(match (marked.contains(&cell.by(-1, 0)), marked.contains(&cell) && view.has(cell)) {
                (true, true) => '|',
                (true, false) => ']',
                (false, true) => '[',
                (false, false) => ' ',
            });
            text.extend(view.has(cell).then(|| char::from(map.letters[cell])));
        }
        text.truncate(text.trim_end().len());
    }
    text
}
