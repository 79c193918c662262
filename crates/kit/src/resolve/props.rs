//! Props, and what rooms are papered with.

use world::{At, Cell, Code, Legend, Named, Rect};

use super::Terrains;
use crate::spec::{PropSpec, WallpaperSpec};
use crate::studio::Studio;
use crate::{Layout, Prop, Shadow, Stand, Wallpaper};

impl<'a> Studio<'a> {
    pub(crate) fn prop(
        &mut self,
        At { value: spec, span }: At<&'a PropSpec>,
        props: &Named<At<&PropSpec>>,
        terrain: &Terrains<'a>,
    ) -> Option<Prop> {
        let looks = self.looks(At::new(&spec.art, span))?;
        let (footprint, layout) = (spec.footprint.unwrap_or(Cell::new(1, 1)), spec.layout.unwrap_or(Layout::Plain));
        if !Rect::new(1, 1, 64, 64).has(footprint) {
            return self.refuse(spec.footprint.span()?, "a `footprint` is [width, height], each from 1 to 64 cells");
        }
        if let Some(at) = spec.layout.span().filter(|_| layout != Layout::Plain) {
            let grid = layout.grid();
            if !layout.stays_inside() || footprint != Cell::new(1, 1) {
                return self.refuse(at, "a joining prop is one cell, in any layout but `dual` and `skirt`");
            }
            if looks.iter().any(|look| look.still().w() % grid.x != 0 || look.still().h() % grid.y != 0) {
                return self
                    .refuse(at, format!("a sheet of this layout must divide into {} by {} pictures", grid.x, grid.y));
            }
        }
        let stand = spec.stand.unwrap_or(if spec.walk.unwrap_or(false) { Stand::Loose } else { Stand::Solid });
        let usual_shadow = match stand {
            Stand::Solid => Shadow::Base,
            Stand::Loose | Stand::Hung => Shadow::Drop,
            Stand::Flat | Stand::Top => Shadow::None,
        };
        Some(Prop {
            footprint,
            looks,
            layout,
            stand,
            letter: if spec.fence.unwrap_or(false) { Legend::FENCE } else { Legend::SOLID },
            is_counter: spec.counter.unwrap_or(false),
            paint: self.optional_ramp(&spec.paint),
            shadow: spec.shadow.unwrap_or(usual_shadow),
            light: spec.light.within("light", [0, 16], 0, Code::BadSpec, self.faults)?,
            grove: spec.grove.entries().filter_map(|name| props.find(name, "prop", self.faults)).collect(),
            ground: self.other(terrain, &spec.ground, "terrain"),
            on: self.other(terrain, &spec.on, "terrain"),
        })
    }

    pub(crate) fn wallpaper(&mut self, At { value: spec, span }: At<&'a WallpaperSpec>) -> Option<Wallpaper> {
        let strip = self.sprite(At::new(&spec.art, span))?;
        self.sized(
            &strip,
            Cell::new(strip.w(), 2 * self.chain.tile()),
            "a wallpaper, two tiles tall,",
            At::new(&spec.art, span),
        )?;
        Some(Wallpaper {
            strip,
            top: self.required_ramp(&spec.top, "top", span)?,
            accent: self.optional_ramp(&spec.accent),
        })
    }
}
