//! The pictures in `preview/`.

mod canvas;
mod marks;
mod sheet;
mod showcase;
mod street;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use atlas::{Hour, Scene, fitting_scale};
use rayon::prelude::*;
use world::{Code, Faults, Kind, Named, Severity, limit};

use crate::Build;
use crate::disk::write_whole;
use crate::laid::Laid;
use crate::maps::Maps;

const FOLDER: &str = "preview";

#[derive(Clone, Copy, Debug)]
pub struct PreviewOptions {
    /// Screen pixels to one of the art's. It is lowered for a map whose picture would pass the limit.
    pub scale: i32,
    /// Whether to add rulers, ids, spots and entities.
    pub grid: bool,
}

/// Writes a scene as it looks at each of `hours`, and gives the files' paths.
fn write(root: &Path, stem: &str, scene: &Scene, hours: &[Hour], scale: i32) -> Result<Vec<String>> {
    let write = |hour: &Hour| {
        let path = format!("{FOLDER}/{stem}{}.png", if *hour == Hour::Night { ".night" } else { "" });
        let written = scene.preview(*hour, scale).and_then(|png| {
            // Replacing a file makes ext4 flush the new one.
            fs::remove_file(root.join(&path)).or_else(|_| fs::create_dir_all(root.join(FOLDER)))?;
            write_whole(&root.join(&path), &png, &root.join(FOLDER))
        });
        written.with_context(|| format!("cannot write {path}")).map(|()| path)
    };
    hours.par_iter().map(write).collect()
}

/// Every map that forge draws, and a draft's faults.
fn previewable(maps: &Maps) -> Named<(&Laid, Option<&Faults>)> {
    let drafts = maps.drafts.iter().map(|draft| (&draft.laid, Some(&draft.faults)));
    drafts.chain(maps.shipping.iter().map(|laid| (laid, None))).map(|entry| (&entry.0.map().name, entry)).collect()
}

fn positions<T>(all: &Named<T>, names: &[String]) -> Result<Vec<usize>> {
    names.iter().map(|name| all.look_up(name, "map").map_err(anyhow::Error::msg)).collect()
}

impl Build {
    /// Fails if [`preview`](Self::preview) would not know one of some names.
    pub fn can_preview(&self, names: &[String]) -> Result<()> {
        positions(&previewable(&self.maps), names).map(drop)
    }

    /// Draws the maps that are named, or else every map of a kind, faults and all. Gives the files' paths.
    pub fn preview(&mut self, kind: Option<Kind>, names: &[String], options: PreviewOptions) -> Result<Vec<String>> {
        let all = previewable(&self.maps);
        let named = positions(&all, names)?;
        let wanted =
            |at: &usize| if names.is_empty() { Some(all[*at].0.map().kind) == kind } else { named.contains(at) };
        let Some(easel) = &self.stills else { return Ok(Vec::new()) };

        let mut drawn = Vec::new();
        for (laid, draft_faults) in (0..all.len()).filter(wanted).map(|at| all[at]) {
            // A draft's faults stop nothing, but whoever looks at it wants to know.
            let softened = draft_faults
                .iter()
                .flat_map(|faults| &faults.0)
                .map(|fault| world::Diagnostic { severity: Severity::Warning, ..fault.clone() });
            self.report.faults.0.extend(softened);
            let map = laid.map();
            match fitting_scale(map.letters.size(), easel.painter.kit.tile, options.scale) {
                _ if matches!(laid, Laid::Unreadable(_)) => {}
                0 => {
                    let message = format!(
                        "`{}` is not previewed: its picture would pass {} pixels a side",
                        map.name,
                        limit::PICTURE_SIDE
                    );
                    self.report.faults.warning(Code::Limit, map.span, message).on(&map.name, []);
                }
                scale => drawn.push((laid, scale)),
            }
        }
        self.report.settle();

        let begin = self.counter(drawn.len());
        let draw = |(laid, scale): &(&Laid, i32)| {
            begin(&laid.map().name);
            let (name, mut scene) = (&laid.map().name, laid.paint(easel));
            let faults = self.report.faults.0.iter().filter(|fault| fault.map.as_ref() == Some(name));
            if options.grid {
                marks::grid(&mut scene, laid.map());
            }
            marks::faults(&mut scene, faults.flat_map(|fault| fault.cells.iter().copied()));
            write(&self.home, name, &scene, &[Hour::Day, Hour::Night], *scale)
        };
        Ok(drawn.par_iter().map(draw).collect::<Result<Vec<_>>>()?.concat())
    }
}
