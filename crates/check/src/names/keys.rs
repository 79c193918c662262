//! Finding where each key lies.

use source::{Code, Diagnostics, Named, Spanned};
use world::{KeyId, KeyOrigin, Landing, Link};

use super::places::find_place;
use super::table::Names;

/// Where a walker gets a key.
#[derive(Debug)]
pub(crate) enum KeyPlace {
    /// The walker holds the key from the start: the game grants it, or an error hides where it lies.
    Held,
    /// The key lies nowhere, and only things give it.
    Given,
    /// The key is picked up on a cell.
    Lies(Spanned<Landing>),
}

impl KeyPlace {
    pub(crate) fn landing(&self) -> Option<&Landing> {
        match self {
            Self::Held | Self::Given => None,
            Self::Lies(place) => Some(&place.value),
        }
    }
}

pub(crate) fn find_keys(names: &Names, diagnostics: &mut Diagnostics) -> Named<KeyPlace, KeyId> {
    names.rules.story.keys.map(|key| match &key.origin {
        KeyOrigin::Game => KeyPlace::Held,
        KeyOrigin::Given => KeyPlace::Given,
        KeyOrigin::Lies(link) => find_key(names, link, diagnostics),
    })
}

fn find_key(names: &Names, link: &Link, diagnostics: &mut Diagnostics) -> KeyPlace {
    let Ok(found) = find_place(names, link, diagnostics) else {
        return KeyPlace::Held;
    };
    let map = names.maps[found.map];
    let cell = found.cell.value;
    if map.bounds().has(cell) {
        let landing = Landing {
            instance: found.instance,
            ..Landing::new(found.map, cell)
        };
        return KeyPlace::Lies(Spanned::new(landing, link.span));
    }
    // A map that could not be read has no size.
    if map.bounds().area() > 0 {
        let cell = map.source.cell_in_file(cell);
        let last = map.source.cell_in_file(map.size().by(-1, -1));
        let message = format!("this key lies at {cell}, and `{}` ends at {last}", map.name);
        diagnostics
            .error(Code::OutOfBounds, link.span, message)
            .on(&map.name, []);
    }
    KeyPlace::Held
}
