//! The keys of a building, and of a *style*: a named table of defaults for buildings.

use reader::{Field, List};
use runtime::{Cell, PropertyTable};
use schemars::JsonSchema;
use serde::Deserialize;
use source::Span;

use crate::spec::shared::PassageKeys;

// The least and the most that a key may be.
pub(crate) const WIDTHS: [i32; 2] = [3, 32];
pub(crate) const STOREYS: [i32; 2] = [1, 8];
pub(crate) const ROOF_ROWS: [i32; 2] = [1, 16];
pub(crate) const GABLES: [i32; 2] = [1, 10];
pub(crate) const WING_DEPTHS: [i32; 2] = [1, 16];

/// The message for a key such as `wall` or `width` on a building that has a `stamp`, which is an
/// artist's picture of the whole building.
pub(crate) const STAMP_IS_WHOLE: &str =
    "a `stamp` is a whole building, so this key has nothing to change";

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BuildingSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) passage: PassageKeys,
    /// Its name, and that of the spot south of its door.
    pub(crate) id: Field<String>,
    /// A table of `styles` to take defaults from.
    pub(crate) style: Field<String>,
    /// Its top left cell, roof included.
    pub(crate) at: Field<Cell>,
    /// Its door's cell, in place of `at`.
    pub(crate) door_at: Field<Cell>,
    /// 3 to 32 bays; a tower may have 2.
    pub(crate) width: Field<i32>,
    /// 1 to 8.
    #[serde(alias = "stories")]
    pub(crate) storeys: Field<i32>,
    /// A wall of the kit.
    pub(crate) wall: Field<String>,
    /// A wall of the kit, for all that is above the ground storey.
    pub(crate) upper_wall: Field<String>,
    /// The upper storeys overhang the ground storey.
    pub(crate) jetty: Field<bool>,
    /// It shares its end walls with the buildings beside it that have this key too.
    pub(crate) terrace: Field<bool>,
    /// A roof of the kit.
    pub(crate) roof: Field<String>,
    /// The roof's ramp.
    #[serde(alias = "colour")]
    pub(crate) color: Field<String>,
    /// The roof's form.
    pub(crate) roof_shape: Field<RoofShape>,
    /// How many gables a front-gable or gambrel roof has, side by side.
    pub(crate) gables: Field<i32>,
    /// The roof's height in cells, 1 to 16.
    pub(crate) roof_rows: Field<i32>,
    /// Whether a walker may pass behind the top row.
    pub(crate) ridge: Field<Ridge>,
    /// Only so many bottom rows are the footprint.
    pub(crate) depth: Field<i32>,
    /// The door's bay, or `false`.
    pub(crate) door: Field<Option<i32>>,
    /// A door of the kit.
    pub(crate) door_style: Field<String>,
    /// The letter of the door's cell.
    pub(crate) letter: Field<String>,
    /// More doors, each with its own destination.
    pub(crate) doors: List<DoorSpec>,
    /// The bays that are an arch, which is walked through.
    #[serde(rename = "passage")]
    pub(crate) passage_bays: List<i32>,
    /// The bays with a window on every storey.
    pub(crate) windows: List<i32>,
    /// The bays with a shop window.
    pub(crate) shop_windows: List<i32>,
    /// A list of "NAME@BAY".
    pub(crate) trims: List<String>,
    /// Gabled blocks that stand south of the front.
    pub(crate) wings: List<WingSpec>,
    /// A skirt of roof between the storeys.
    pub(crate) tiered: Field<bool>,
    /// The side on which an outside stair leads onto a flat roof, or `false`.
    pub(crate) stair: Field<Option<StairSide>>,
    /// Whether it holds its room, which is walked into with no warp.
    pub(crate) cutaway: Field<bool>,
    /// A floor of the kit, for the room of a cutaway.
    pub(crate) floor: Field<String>,
    /// A wallpaper of the kit, for the room of a cutaway.
    pub(crate) wallpaper: Field<String>,
    /// A kind of round tower of the kit.
    pub(crate) tower: Field<String>,
    /// A whole building from the kit.
    pub(crate) stamp: Field<String>,
    /// It is burnt out: always, or while a condition holds.
    pub(crate) ruined: Field<Ruined>,
    /// A condition. It is there only while that holds.
    pub(crate) when: Field<String>,
    /// A table of your own, shipped untouched.
    pub(crate) properties: Field<PropertyTable>,
}

impl BuildingSpec {
    /// The name of the style that it asks for.
    pub fn style(&self) -> Option<&str> {
        self.style.get().map(String::as_str)
    }

    /// The spans of the keys that put a building together from the kit's parts, and so do not apply to
    /// a `stamp`.
    pub(crate) fn composing_key_spans(&self) -> impl Iterator<Item = Span> + use<> {
        let spans = [
            self.width.span(),
            self.tower.span(),
            self.storeys.span(),
            self.wall.span(),
            self.upper_wall.span(),
            self.jetty.span(),
            self.terrace.span(),
            self.gables.span(),
            self.roof.span(),
            self.color.span(),
            self.roof_shape.span(),
            self.roof_rows.span(),
            self.passage_bays.span(),
            self.windows.span(),
            self.shop_windows.span(),
            self.trims.span(),
            self.wings.span(),
            self.tiered.span(),
            self.stair.span(),
            self.cutaway.span(),
            self.floor.span(),
            self.wallpaper.span(),
        ];
        spans.into_iter().flatten()
    }

    /// The spans of the keys that describe the main door alone, other than `to`.
    pub(crate) fn door_key_spans(&self) -> impl Iterator<Item = Span> + use<> {
        let PassageKeys {
            to: _,
            lock,
            needs,
            sets,
            clears,
            hours,
            facing,
            one_way,
        } = &self.passage;
        let spans = [
            lock.span(),
            needs.span(),
            sets.span(),
            clears.span(),
            hours.span(),
            facing.span(),
            one_way.span(),
        ];
        spans.into_iter().flatten()
    }
}

/// An entry of a building's `doors`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct DoorSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub passage: PassageKeys,
    /// Its bay; of a wide door, the west one.
    pub bay: Field<i32>,
    /// Names the spot south of it.
    pub id: Field<String>,
    /// A door of the kit, if not the building's.
    pub door_style: Field<String>,
    /// The letter of its cells, if not the building's.
    pub letter: Field<String>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct WingSpec {
    /// Its first bay.
    pub bay: Field<i32>,
    /// How many bays it spans.
    pub width: Field<i32>,
    /// How many rows it stands out.
    pub depth: Field<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoofShape {
    Gabled,
    Hipped,
    Flat,
    #[serde(rename = "front-gable")]
    FrontGable,
    Gambrel,
    Battlement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ridge {
    Walk,
    Blocked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StairSide {
    West,
    East,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "should be `true`, `false` or a condition")]
pub(crate) enum Ruined {
    Always(bool),
    While(String),
}
