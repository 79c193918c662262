//! The keys of an ejected kit's cliff.

use crate::art::cliff::{CliffArt, CliffRock};
use crate::eject::keys::Keys;
use crate::eject::pictures::Pictures;

/// Adds a cliff's pictures, and gives their keys.
pub(super) fn cliff_pictures(pictures: &mut Pictures, stem: &str, cliff: &CliffArt) -> Keys {
    let (face, mut parts, fall) = match &cliff.rock {
        CliffRock::Crags(rock) => (&rock.wall, vec![("crags", &rock.crags.sheet)], &rock.fall),
        CliffRock::Strips(rock) => {
            let parts = vec![("tall", &rock.tall), ("side", &rock.side)];
            (&rock.face, parts, &rock.fall)
        }
    };
    for (part, cave) in [("cave", &cliff.cave), ("low_cave", &cliff.low_cave)] {
        parts.extend(cave.as_ref().map(|cave| (part, cave)));
    }
    let mut keys = pictures.add_sprite(stem, face);
    for (part, sprite) in parts {
        pictures.add_part(&mut keys, stem, part, sprite);
    }
    if let Some(fall) = fall {
        keys.set(
            "fall",
            pictures.add_animation(&format!("{stem}.fall"), fall),
        );
    }
    keys
}
