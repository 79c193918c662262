//! The pictures in `preview/`.

mod canvas;
mod marks;
mod sheet;
mod street;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use atlas::{Hour, Scene, fitting_scale};
use composer::Painter;
use kit::Counts;
use rayon::prelude::*;
use world::{Code, Faults, Kind, Named, Severity, limit, nearest};

use crate::maps::Laid;
use crate::{Build, Project, Report};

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
            // Writing over a file makes ext4 flush it, and would follow a link.
            fs::remove_file(root.join(&path)).or_else(|_| fs::create_dir_all(root.join(FOLDER)))?;
            fs::write(root.join(&path), png)
        });
        written.with_context(|| format!("cannot write {path}")).map(|()| path)
    };
    hours.par_iter().map(write).collect()
}

impl Build {
    /// Draws the maps that are named, or else every map of a kind, faults and all. Gives the files' paths.
    pub fn preview(&mut self, kind: Option<Kind>, names: &[String], options: PreviewOptions) -> Result<Vec<String>> {
        let mut all = Named::<(&Laid, Option<&Faults>)>::default();
        let drafts = self.maps.drafts.iter().map(|draft| (&draft.laid, Some(&draft.faults)));
        for (laid, faults) in drafts.chain(self.maps.shipping.iter().map(|laid| (laid, None))) {
            all.insert(&laid.map().name, (laid, faults));
        }
        if let Some(name) = names.iter().find(|name| all.get(name).is_none()) {
            let hint = nearest(name, all.names()).map_or(String::new(), |near| format!("; did you mean `{near}`?"));
            bail!("there is no map named `{name}`{hint}");
        }
        let named: Vec<usize> = names.iter().filter_map(|name| all.position(name)).collect();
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

impl Project {
    /// Lints the kit alone and, if it can be read, draws its contact sheet and a sample street. Gives the files' paths.
    pub fn preview_kit(&self, options: PreviewOptions) -> Result<(Report, Counts, Vec<String>)> {
        let (mut build, settings) = Build::kit_only(self)?;
        let Some((kit, settings)) = build.kit().cloned().zip(settings) else {
            return Ok((build.report, Counts::default(), Vec::new()));
        };
        let counts = kit.lint(&mut build.report.faults);
        let levels = settings.levels(&mut build.report.faults);
        build.report.faults.apply(&levels);
        build.report.settle();
        let painter = Painter::still(&kit);
        let street = street::draw(&painter, &mut build.report.sources);
        let mut paths = Vec::new();
        // No map's name has a dot, so these collide with none.
        for (stem, scene, hours) in [
            ("kit.sheet", Some(sheet::draw(&painter)), &[Hour::Day][..]),
            ("kit.street", street, &[Hour::Day, Hour::Night]),
        ] {
            let Some(scene) = scene else { continue };
            match fitting_scale(scene.ground.size(), scene.tile, options.scale) {
                0 => {
                    _ = build.report.faults.warning(
                        Code::Limit,
                        build.top,
                        format!("{stem}.png is not drawn: it would pass {} pixels a side", limit::PICTURE_SIDE),
                    )
                }
                scale => paths.extend(write(&self.home, stem, &scene, hours, scale)?),
            }
        }
        Ok((build.report, counts, paths))
    }
}
