//! Linting a kit's terrain.

use atlas::Rgba;
use world::Faults;

use super::Counts;
use super::family::{Family, Member};
use crate::{Border, Ink, Kit, Sprite};

impl Kit {
    /// Holds each terrain's variants, and the tiles of a sheet that carries its own borders, to the rules of a sheet.
    pub fn lint(&self, faults: &mut Faults) -> Counts {
        let mut counts = Counts::default();
        let name_of = |color: Rgba| self.color_name(color);
        for (name, terrain) in self.terrain.iter() {
            let texture = terrain.texture[0].still();
            let member = |label: String, mask: u8, sprite: &Sprite| {
                let flat = Sprite::from_fn(sprite.size(), |at| {
                    sprite[at].stencilled(texture.wrapped(at), texture.wrapped(at))
                });
                Member { label, mask, pixels: flat.map(|pixel| self.palette.color(pixel.ink).day) }
            };
            let members = match &terrain.border {
                Border::Sheet(layout, sheet) if layout.stays_inside() => {
                    let others = |mask: u8| (0..4).map(|side| ((mask >> side) & 1) << (2 * side)).sum();
                    (0..16)
                        .map(|mask| member(format!("tile {mask}"), mask, &layout.tile(sheet.still(), others(mask))))
                        .collect()
                }
                _ => terrain
                    .texture
                    .iter()
                    .enumerate()
                    .map(|(at, look)| member(format!("variant {at}"), 0, look.still()))
                    .collect(),
            };
            Family { name, members, shores: terrain.shores, name_of: &name_of, span: terrain.span }
                .check(&mut counts, faults);
        }
        counts
    }

    /// By the kit's palette file, or else as `ramp-stop`.
    fn color_name(&self, color: Rgba) -> Option<String> {
        let named = self.swatches.as_ref().and_then(|swatches| swatches.name(color)).map(str::to_owned);
        let stop = |(name, ramp): (&world::Name, &crate::Ramp)| {
            let ink: Ink = ramp.inks().find(|ink| self.palette.color(*ink).day == color)?;
            Some(format!("{}-{}", name.replace('-', " "), ink.stop()))
        };
        named.or_else(|| self.palette.ramps.iter().find_map(stop))
    }
}
