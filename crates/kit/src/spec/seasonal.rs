//! How a season's table changes the piece of the same name.
//!
//! Each key is of one of three sorts. A *fixed* key is one that layout or the shipped JSON depends on, and no
//! season can change it. A *drawn* key goes with the picture, so it is dropped if the season redraws the piece.
//! A *kept* key holds unless the season gives it.

use reader::{Field, List};
use source::{Span, fold};

use crate::spec::building::{DoorSpec, RoofSpec, StampSpec, TrimSpec, WallSpec};
use crate::spec::interior::WallpaperSpec;
use crate::spec::people::{BodySpec, HatSpec, LookSpec, OutfitSpec, PartSpec};
use crate::spec::picture::ArtKeys;
use crate::spec::prop::PropSpec;
use crate::spec::terrain::{CliffSpec, StructureSpec, TerrainSpec};
use crate::spec::tower::TowerSpec;

/// The fixed keys that a season tried to change.
pub(crate) type Refused = Vec<(&'static str, Span)>;

/// The keys of a piece that a season can change.
pub(crate) trait Seasonal {
    /// This piece as it is in a season whose table for it is `change`.
    fn changed_by(&self, change: &Self, refused: &mut Refused) -> Self;
}

/// Implements [`Seasonal`]. Every key must be listed, or it does not compile. `fixed` keys are plain values,
/// `names` and `rows` are fixed too, and `special` ones have a function of their own.
macro_rules! seasonal {
    ($spec:ident {
        $(art: $art:ident;)?
        $(fixed: $($fixed:ident),+;)?
        $(names: $($name:ident),+;)?
        $(rows: $($rows:ident),+;)?
        $(drawn: $($drawn:ident),+;)?
        $(kept: $($kept:ident),+;)?
        $(special: $($special:ident by $merge:ident),+;)?
    }) => {
        impl Seasonal for $spec {
            #[allow(unused_variables, reason = "not every piece has keys of each sort")]
            fn changed_by(&self, change: &Self, refused: &mut Refused) -> Self {
                let is_redrawn = false $(|| change.$art.is_drawn())?;
                Self {
                    $($art: self.$art.changed_by(&change.$art, refused),)?
                    $($($fixed: fixed(stringify!($fixed), &self.$fixed, &change.$fixed, PartialEq::eq, refused),)+)?
                    $($($name: fixed(stringify!($name), &self.$name, &change.$name, |a, b| fold(a) == fold(b), refused),)+)?
                    $($($rows: fixed_rows(stringify!($rows), &self.$rows, &change.$rows, refused),)+)?
                    $($($drawn: drawn(&self.$drawn, &change.$drawn, is_redrawn),)+)?
                    $($($kept: change.$kept.or(&self.$kept).clone(),)+)?
                    $($($special: $merge(self, change, refused),)+)?
                }
            }
        }
    };
}

seasonal!(TerrainSpec {
    art: art;
    fixed: letter, yields, walk, road, liquid, overlay, jump;
    names: like;
    drawn: layout, texture, edge, body, rim, beach, face, open, shore;
    kept: priority, deep, shelf, shallows, fitting, fitting_across;
    special: structure by structure;
});

seasonal!(StructureSpec {
    art: art;
    fixed: form;
    drawn: slope;
    kept: face, rail, post, pile, rim;
});

seasonal!(CliffSpec {
    art: art;
    kept: crags, cave, low_cave, tall, side, fall, rim;
});

seasonal!(PropSpec {
    art: art;
    fixed: footprint, stand, walk, fence, gateway, counter, light, facing, doorway, stepped, fragile;
    rows: solid;
    drawn: snow, layout, paint, grove;
    kept: rampart, sink, shadow, ground, open;
    special: on by on;
});

seasonal!(WallSpec {
    art: art;
    drawn: slice, sunlit;
    kept: west, east, beam, band, plinth, jetty, bracket, panel, corner_panel, bargeboard, steps, coping, inset,
        window, narrow_window, attic_window, shop_window;
});

seasonal!(RoofSpec {
    art: art;
    drawn: slice, hipped, sides, ridge, stagger;
    kept: flat, lip, paint, fascia, colors;
});

seasonal!(DoorSpec {
    art: art;
    fixed: bays;
    kept: accent;
});

seasonal!(TrimSpec {
    art: art;
    fixed: place, bays;
    drawn: snow, on_gable, paint, tint;
    kept: y, drop;
});

seasonal!(StampSpec {
    art: art;
    fixed: door;
    rows: solid;
    drawn: snow;
});

seasonal!(TowerSpec {
    fixed: cap, width, storeys, light;
    names: wall, roof, color, door_style;
    kept: window, inset, taper, stripes, hoops, lantern, sails, finial, contrast, hub, floor;
});

seasonal!(WallpaperSpec {
    art: art;
    kept: top, tops, accent, fittings, floor, cliff, plates, flutes, daylight;
});

/// People are the same in every season.
macro_rules! unchanging {
    ($($spec:ident),+) => {
        $(impl Seasonal for $spec {
            fn changed_by(&self, _: &Self, _: &mut Refused) -> Self {
                self.clone()
            }
        })+
    };
}

unchanging!(BodySpec, HatSpec, LookSpec, OutfitSpec, PartSpec);

impl Seasonal for ArtKeys {
    fn changed_by(&self, change: &Self, _: &mut Refused) -> Self {
        if change.is_drawn() {
            return change.clone();
        }
        macro_rules! kept {
            ($($key:ident),+) => { Self { $($key: change.$key.or(&self.$key).clone()),+ } };
        }
        kept! {
            pixels, key, image, lit_image, rect, tile, tiles, margin, spacing, from, swap, shade, lit, frames, tag,
            frame, ms, variants
        }
    }
}

fn fixed<T: Clone>(
    key: &'static str,
    own: &Field<T>,
    change: &Field<T>,
    is_same: impl Fn(&T, &T) -> bool,
    refused: &mut Refused,
) -> Field<T> {
    if let Some(given) = change.spanned()
        && !own.get().is_some_and(|own| is_same(own, &given.value))
    {
        refused.push((key, given.span));
    }
    own.clone()
}

fn fixed_rows(
    key: &'static str,
    own: &List<String>,
    change: &List<String>,
    refused: &mut Refused,
) -> List<String> {
    let is_same = |own: &reader::Items<String>, given: &reader::Items<String>| {
        own.iter().map(Field::get).eq(given.iter().map(Field::get))
    };
    fixed(key, own, change, is_same, refused)
}

fn drawn<T: Clone>(own: &Field<T>, change: &Field<T>, is_redrawn: bool) -> Field<T> {
    if is_redrawn {
        change.clone()
    } else {
        change.or(own).clone()
    }
}

/// A season can change a bridge's parts, but cannot make a terrain a bridge.
fn structure(
    own: &TerrainSpec,
    change: &TerrainSpec,
    refused: &mut Refused,
) -> Field<StructureSpec> {
    let Some(given) = change.structure.spanned() else {
        return own.structure.clone();
    };
    let Some(parts) = own.structure.get() else {
        refused.push(("structure", given.span));
        return Field::Unset;
    };
    Field::new(given.with(parts.changed_by(&given.value, refused)))
}

/// As a picture `on` is kept, and as the name of a terrain it is fixed.
fn on(own: &PropSpec, change: &PropSpec, refused: &mut Refused) -> Field<reader::TextOr<ArtKeys>> {
    let terrain_of = |spec: &PropSpec| spec.on_terrain().map(|name| fold(&name.value).into_owned());
    if let Some(given) = change.on_terrain()
        && terrain_of(own) != terrain_of(change)
    {
        refused.push(("on", given.span));
    }
    change.on.or(&own.on).clone()
}
