//! The keys of looks, and of the parts that they are put together from.

use reader::Field;
use runtime::{Side, Size};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::picture::ArtKeys;

/// A look that is put together from parts and ramps.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct LookKeys {
    /// A look of the kit, whose parts and ramps hold unless set here.
    pub(crate) like: Field<String>,
    /// One of the kit's `bodies`.
    pub(crate) body: Field<String>,
    /// One of the kit's `faces`, or `false` for none.
    pub(crate) face: Field<Option<String>>,
    /// One of the kit's `hair`, or `false` for none.
    pub(crate) hair: Field<Option<String>>,
    /// One of the kit's `beards`, or `false` for none.
    pub(crate) beard: Field<Option<String>>,
    /// One of the kit's `hats`, or `false` for none.
    pub(crate) hat: Field<Option<String>>,
    /// One of the kit's `outfits`.
    pub(crate) outfit: Field<String>,
    /// One of the kit's `items`, to hold, or `false` for none.
    pub(crate) item: Field<Option<String>>,
    /// The ramp of the skin.
    pub(crate) skin: Field<String>,
    /// The ramp of the hair and the beard.
    #[serde(alias = "hair_colour")]
    pub(crate) hair_color: Field<String>,
    /// The main ramp of the outfit.
    pub(crate) coat: Field<String>,
    /// The ramp of collars, sashes and hatbands.
    pub(crate) trim: Field<String>,
    /// The ramp of trousers and stockings.
    pub(crate) legs: Field<String>,
    /// The ramp of the hat.
    #[serde(alias = "hat_colour")]
    pub(crate) hat_color: Field<String>,
}

/// An entry of `looks`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct LookSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) keys: LookKeys,
    /// An artist's own walking sheet, in place of parts.
    pub(crate) sheet: Field<WalkingSheetSpec>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct WalkingSheetSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// A usual order of frames, which sets `rows`, `columns`, `stand` and `walk`.
    pub(crate) layout: Field<WalkingLayout>,
    /// The side that each row faces, from the top.
    pub(crate) rows: Field<Vec<Side>>,
    /// How many frames each side has.
    pub(crate) columns: Field<i32>,
    /// Whether each side is a column of the picture, and not a row.
    pub(crate) transposed: Field<bool>,
    /// The frames that face north, as picture keys such as a `tag`.
    pub(crate) north: Field<ArtKeys>,
    /// The frames that face east.
    pub(crate) east: Field<ArtKeys>,
    /// The frames that face south.
    pub(crate) south: Field<ArtKeys>,
    /// The frames that face west.
    pub(crate) west: Field<ArtKeys>,
    /// The frame for standing, counted from 1.
    pub(crate) stand: Field<i32>,
    /// The frames of the walk, counted from 1.
    pub(crate) walk: Field<Vec<i32>>,
    /// Pixels from the top of a frame to the bottom of the cell that it stands on.
    pub(crate) feet: Field<i32>,
    /// Whether forge adds a shadow under the feet.
    pub(crate) shadow: Field<bool>,
    /// The ramps of the picture that a look may replace.
    pub(crate) paint: Field<PaintSpec>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WalkingLayout {
    Walker,
    Rpgmaker,
    RpgmakerXp,
    #[serde(rename = "rpgmaker-2000")]
    Rpgmaker2000,
    Lpc,
}

/// The ramp that a picture is drawn in, for each key of a look that recolours it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct PaintSpec {
    /// The ramp that a look's `skin` replaces.
    pub(crate) skin: Field<String>,
    /// The ramp that a look's `hair_color` replaces.
    #[serde(alias = "hair_colour")]
    pub(crate) hair_color: Field<String>,
    /// The ramp that a look's `coat` replaces.
    pub(crate) coat: Field<String>,
    /// The ramp that a look's `trim` replaces.
    pub(crate) trim: Field<String>,
    /// The ramp that a look's `legs` replaces.
    pub(crate) legs: Field<String>,
    /// The ramp that a look's `hat_color` replaces.
    #[serde(alias = "hat_colour")]
    pub(crate) hat_color: Field<String>,
}

/// An entry of `faces`, `hair`, `beards` or `items`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct PartSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Pixels from the top of the frame to the top of the picture.
    pub(crate) y: Field<i32>,
    /// The ramps of the picture that a look may replace.
    pub(crate) paint: Field<PaintSpec>,
}

/// An entry of `hats`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct HatSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Pixels from the top of the frame to the top of the picture.
    pub(crate) y: Field<i32>,
    /// The ramps of the picture that a look may replace.
    pub(crate) paint: Field<PaintSpec>,
    /// So many rows of the frame, from its top, show neither hair nor head.
    pub(crate) brim: Field<i32>,
}

/// An entry of `outfits`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct OutfitSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Pixels from the top of the frame to the top of the picture.
    pub(crate) y: Field<i32>,
    /// The ramps of the picture that a look may replace.
    pub(crate) paint: Field<PaintSpec>,
    /// The ramp of the sleeves, if it is not the coat's.
    pub(crate) sleeves: Field<String>,
    /// What is drawn over the arms, such as a cape.
    pub(crate) over: Field<ViewsSpec>,
    /// What is drawn in place of the body's legs, such as the short steps under a skirt.
    pub(crate) legs: Field<ViewsSpec>,
}

/// An entry of `bodies`. Its own picture is the head.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct BodySpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Pixels from the top of the frame to the top of the head.
    pub(crate) y: Field<i32>,
    /// The ramps of its pictures that a look may replace.
    pub(crate) paint: Field<PaintSpec>,
    /// What is drawn over the outfit.
    pub(crate) arms: Field<ViewsSpec>,
    /// What is drawn under the outfit.
    pub(crate) legs: Field<ViewsSpec>,
    /// [width, height] of a frame, in pixels.
    pub(crate) size: Field<Size>,
    /// How many pixels a part with one frame drops on a step.
    pub(crate) bob: Field<i32>,
    /// Rows of the frame that are taken out below the head, which makes a shorter person.
    pub(crate) omit: Field<Vec<i32>>,
    /// The ramp whose darkest stop is drawn round the whole.
    pub(crate) outline: Field<String>,
    /// How many pixels wide that line is.
    pub(crate) outline_width: Field<i32>,
}

/// A further picture of a part.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct ViewsSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Pixels from the top of the frame to the top of the picture.
    pub(crate) y: Field<i32>,
}
