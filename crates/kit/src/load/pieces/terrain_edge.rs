//! Resolving a terrain's `edge`, with the keys that its rule takes.

use reader::Texts;
use runtime::Size;
use source::{Reported, Spanned};

use crate::art::terrain::Border;
use crate::catalog::ids::TerrainId;
use crate::load::chain::entry::Entry;
use crate::load::checks::pixels::{warn_of_glow, warn_of_texture_pixels};
use crate::load::pictures;
use crate::load::pictures::request::{Scale, Usage};
use crate::load::pieces::specs::PieceSpecs;
use crate::load::resolver::KitResolver;
use crate::load::resolver::reporter::Reporter;
use crate::patterns::border::{BorderRule, RuledBorder};
use crate::patterns::quay::wall_size;
use crate::patterns::surf::surf_clock;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::spec::terrain::TerrainSpec;

/// The border of a terrain that has no sheet. `priority` is its own.
pub(super) fn resolve_edge<'a>(
    resolver: &mut KitResolver<'a>,
    entry: Spanned<&'a TerrainSpec>,
    priority: i32,
    specs: &PieceSpecs,
) -> Result<Border, Reported> {
    let spec = entry.value;
    let Some(&rule) = spec.edge.get() else {
        return Ok(Border::Straight);
    };
    let mut border = RuledBorder {
        rule,
        body: Ramp::default(),
        rim: Ramp::default(),
        beaches: Vec::new(),
        surf_clock: surf_clock(),
        face: None,
    };
    if rule == BorderRule::Quay {
        border.face = resolve_face(resolver, spec);
    }
    let KitResolver {
        colors, reporter, ..
    } = resolver;
    if rule.has_body() {
        border.body = colors.required_ramp(&spec.body, "body", entry.span, reporter)?;
        border.beaches = find_beaches(spec, priority, specs, reporter);
    }
    if rule.has_rim() {
        border.rim = colors.required_ramp(&spec.rim, "rim", entry.span, reporter)?;
    }
    Ok(Border::Rule(border))
}

fn find_beaches(
    spec: &TerrainSpec,
    priority: i32,
    specs: &PieceSpecs,
    reporter: &mut Reporter,
) -> Vec<TerrainId> {
    let Some(Texts(names)) = spec.beach.get() else {
        return Vec::new();
    };
    let mut beaches = Vec::new();
    for name in names {
        let Some(index) = specs.terrain.find(name, "terrain", reporter.diagnostics) else {
            continue;
        };
        let land = specs.terrain[index].spec().value;
        let has_border = !land.edge.is_unset() || !land.layout.is_unset();
        let why = if !land.overlay.is_unset() {
            "lies on other terrain"
        } else if !land.like.is_unset() && !has_border {
            "counts as the terrain that it is `like`, having no border of its own"
        } else if land.priority.get().is_some_and(|level| *level > priority) {
            "has the higher `priority`, and so draws the border"
        } else {
            beaches.push(TerrainId::from(index));
            continue;
        };
        let message = format!("no surf is drawn on `{}`: it {why}", name.value.trim());
        reporter.warn(name.span, message);
    }
    beaches
}

fn resolve_face<'a>(resolver: &mut KitResolver<'a>, spec: &'a TerrainSpec) -> Option<Animation> {
    let span = spec.face.span()?;
    let face =
        pictures::part_animation(resolver, &spec.face, &spec.art, Usage::Looping, Scale::Kit)?;
    let reporter = &mut resolver.reporter;
    warn_of_glow(&face.frames, span, "terrain does not glow", reporter);
    warn_of_texture_pixels(&face.frames, span, reporter);
    let room = wall_size(resolver.chain.tile());
    let Size { x, y } = face.first_frame().size();
    if x > room.x || y > room.y {
        let message = format!(
            "only the first {} by {} pixels of a quay's `face` are drawn",
            room.x, room.y
        );
        reporter.warn(span, message);
    }
    Some(face)
}
