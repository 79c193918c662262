//! Terrains and cliffs.

use world::{At, Cell, Code, Legend, Named, Side, Span};

use super::Terrains;
use crate::lint::Shores;
use crate::spec::{ArtKeys, CliffSpec, PropSpec, TerrainSpec};
use crate::studio::Studio;
use crate::{Border, Cliff, Edge, Layout, Look, Overlay, Ramp, Sprite, Terrain};

/// Terrain ids are stored in a byte.
const MOST_TERRAINS: usize = 255;

impl<'a> Studio<'a> {
    pub(crate) fn legend(&mut self, terrain: &Terrains<'a>) -> Legend {
        let mut legend = Legend::of_things();
        if let Some(spec) = terrain.values().nth(MOST_TERRAINS) {
            self.faults.error(Code::Limit, spec.span, format!("a kit may have {MOST_TERRAINS} terrains"));
        }
        for (name, spec) in terrain.iter().filter(|(_, spec)| spec.value.like.is_unset()) {
            let Some(text) = spec.value.letter.required("letter", spec.span, self.faults) else { continue };
            let Some(letter) = Legend::letter(&text.value) else {
                self.faults.error(Code::BadSpec, text.span, "a `letter` is one letter, digit or sign of ASCII");
                continue;
            };
            if let Some(taken) = legend.get(letter) {
                let message = format!("the letter `{}` already means {}", char::from(letter), taken.is);
                self.faults.error(Code::DuplicateName, text.span, message);
            }
            let is_ledge = spec.value.overlay.get() == Some(&Overlay::Ledge);
            legend.define(letter, name, spec.value.walk.unwrap_or(true)).jump =
                is_ledge.then(|| spec.value.jump.unwrap_or(Side::South));
        }
        legend
    }

    pub(crate) fn texture(&mut self, keys: At<&'a ArtKeys>) -> Option<Vec<Look>> {
        let looks = self.looks(keys)?;
        for look in &looks[1..] {
            self.sized(look.still(), looks[0].still().size(), "its first variant", keys)?;
        }
        Some(looks)
    }

    pub(crate) fn terrain(
        &mut self,
        At { value: spec, span }: At<&'a TerrainSpec>,
        order: usize,
        all: &Terrains<'a>,
        fittings: &Named<At<&PropSpec>>,
    ) -> Option<Terrain> {
        let model = if spec.like.is_unset() { spec } else { all[self.other(all, &spec.like, "terrain")?].value };
        if let Some(like) =
            spec.like.span().filter(|_| !(model.like.is_unset() && spec.letter.is_unset() && spec.walk.is_unset()))
        {
            return self.refuse(like, "`like` takes the `letter` and `walk` of a terrain that has its own");
        }
        let (tile, layout) = (Cell::new(1, 1) * self.chain.tile(), spec.layout.unwrap_or(Layout::Plain));
        let art = At::new(&spec.art, span);
        let (texture, border) = if layout != Layout::Plain {
            let sheet = self.looks(art)?.swap_remove(0);
            let layout = if layout == Layout::Rpgmaker && sheet.still().h() == 2 * tile.y {
                Layout::RpgmakerWall
            } else {
                layout
            };
            let wanted = Cell::new(layout.grid().x * tile.x, layout.grid().y * tile.y);
            self.sized(sheet.still(), wanted, "a sheet of this layout", art)?;
            let texture = match spec.texture.at() {
                Some(texture) => self.texture(texture.with(&texture.value))?,
                None if layout == Layout::Skirt => {
                    return self.refuse(span, "a skirt is a mask, and needs a `texture`");
                }
                None => vec![sheet.map(|frame| layout.tile(frame, 0))],
            };
            (texture, Border::Sheet(layout, sheet))
        } else if !spec.art.has_picture()
            && spec.art.from.is_unset()
            && (!spec.walk.unwrap_or(true) || !spec.overlay.is_unset())
        {
            (vec![Sprite::new(tile).into()], Border::Straight)
        } else {
            (self.texture(art)?, self.rule(spec, span)?)
        };
        let blends = matches!(border, Border::Straight);
        Some(Terrain {
            letter: Legend::letter(model.letter.get()?)?,
            walk: model.walk.unwrap_or(true),
            road: spec.road.or(&model.road).unwrap_or(false),
            priority: (spec.priority.or(&model.priority).unwrap_or(0), order),
            period: texture[0].still().period(tile.x),
            texture,
            border,
            deep: self.other(all, &spec.deep, "terrain"),
            family: spec.like.get().filter(|_| blends).and_then(|like| all.position(like)).unwrap_or(order) as u8,
            liquid: spec.liquid.or(&model.liquid).unwrap_or(false),
            overlay: model.overlay.get().copied(),
            fittings: [&spec.fitting, &spec.fitting_across].map(|name| self.other(fittings, name, "fitting")),
            like: spec.like.get().and_then(|like| all.position(like)),
            shores: Shores::new(&spec.open, &spec.shore, |name| self.color(name)),
            span,
        })
    }

    pub(crate) fn cliff(&mut self, At { value: spec, span }: At<&'a CliffSpec>) -> Option<Cliff> {
        let face = self.part_of(At::new(&spec.art, span), &spec.art, false)?;
        let [tall, side] =
            [&spec.tall, &spec.side].map(|part| self.part(part, &spec.art, false).unwrap_or_else(|| face.clone()));
        let fall = spec.fall.at().and_then(|fall| self.moving_part(fall.with(&fall.value), &spec.art, false));
        Some(Cliff { face, tall, side, fall, rim: self.required_ramp(&spec.rim, "rim", span)? })
    }

    fn rule(&mut self, spec: &TerrainSpec, span: Span) -> Option<Border> {
        let Some(&edge) = spec.edge.get() else { return Some(Border::Straight) };
        let mut ramp =
            |needed: bool, key, name| if needed { self.required_ramp(key, name, span) } else { Some(Ramp::default()) };
        let ramps = [
            ramp(edge == Edge::Bank, &spec.body, "body")?,
            ramp(matches!(edge, Edge::Bank | Edge::Kerb), &spec.rim, "rim")?,
        ];
        Some(Border::Rule(edge, ramps))
    }
}
