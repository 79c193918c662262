//! The pictures of `forge kit`: the contact sheet and the sample street.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use atlas::{Hour, Scene, fitting_scale};
use kit::Kit;
use source::{Code, Span, limit};

use super::maps::PreviewOptions;
use super::save::{report_saved, save_scene, stem_in_season};
use super::{sheet, street};
use crate::compile::render_cache::RenderCache;
use crate::report::Report;

struct KitPicture {
    /// The file's name without `.png`. It contains a dot, which no map's name does, so it cannot collide
    /// with a map's preview.
    stem: &'static str,
    scene: Scene,
    hours: &'static [Hour],
}

/// Writes the pictures into `preview` in `work_folder`, and gives their paths.
pub(crate) fn preview_kit(
    kit: &Arc<Kit>,
    options: &PreviewOptions,
    work_folder: &Path,
    settings_span: Span,
    report: &mut Report,
) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for KitPicture { stem, scene, hours } in draw_pictures(&RenderCache::still(kit)) {
        let stem = &stem_in_season(stem, options.season.as_deref());
        let scale = fitting_scale(scene.ground.size(), scene.tile, options.scale);
        if scale == 0 {
            let message = format!(
                "{stem}.png is not drawn: it would pass {} pixels a side",
                limit::PICTURE_SIDE
            );
            report
                .diagnostics
                .warning(Code::Limit, settings_span, message);
            continue;
        }
        let saved = save_scene(&scene, stem, hours, scale, work_folder);
        paths.extend(report_saved(saved, settings_span, report)?);
    }
    Ok(paths)
}

fn draw_pictures(render_cache: &RenderCache) -> Vec<KitPicture> {
    let mut pictures = vec![KitPicture {
        stem: "kit.sheet",
        scene: sheet::draw(&render_cache.renderer),
        hours: &[Hour::Day],
    }];
    if let Some(scene) = street::render(render_cache) {
        pictures.push(KitPicture {
            stem: "kit.street",
            scene,
            hours: &[Hour::Day, Hour::Night],
        });
    }
    pictures
}
