//! The commands that work on a project.

use std::mem;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use townforge::{Build, MapKind, PreviewOptions, Project, Shipped, inert};

use crate::args::{DrawArgs, PreviewArgs, ProjectCommand};
use crate::play::play;
use crate::print::printer::{Printer, Verdict, count, print_fatal};

/// If more pictures than this are drawn, they are counted instead of named.
const MAX_PICTURES_NAMED: usize = 4;

pub(super) fn run(project: &Project, command: ProjectCommand, printer: Printer) -> Result<Verdict> {
    match command {
        ProjectCommand::Check => check(project, printer),
        ProjectCommand::Town(args) => draw(project, MapKind::Town, &args, printer),
        ProjectCommand::Interiors(args) => draw(project, MapKind::Interior, &args, printer),
        ProjectCommand::Ship { check: true, .. } => compare(project, printer),
        ProjectCommand::Ship {
            previews, depfile, ..
        } => ship(project, &previews, depfile.as_deref(), printer),
        ProjectCommand::Route { to } => route(project, to.as_deref(), printer),
        ProjectCommand::Play(args) => play(project, &args, printer),
        ProjectCommand::Kit {
            kit,
            season,
            eject,
            scale,
        } => {
            let project = &match kit {
                Some(name) => project.clone().with_kit(&name),
                None => project.clone(),
            };
            match eject {
                Some(name) => eject_kit(project, &name, printer),
                None => preview_kit(project, scale.scale, season, printer),
            }
        }
    }
}

fn check(project: &Project, printer: Printer) -> Result<Verdict> {
    let build = project.check()?;
    let verdict = printer.report(build.report())?;
    if verdict == Verdict::Passed {
        let maps = count(build.map_count(), "map");
        let warps = count(build.warp_count(), "warp");
        printer.summary(&format!("checked {maps} and {warps}: no errors"))?;
    }
    leak(build);
    Ok(verdict)
}

fn route(project: &Project, destination: Option<&str>, printer: Printer) -> Result<Verdict> {
    let compilation = project.check()?.into_compilation();
    if printer.report(&compilation.report)? == Verdict::Failed {
        return Ok(Verdict::Failed);
    }
    match compilation.route(destination) {
        Ok(route) => {
            printer.route(&route)?;
            Ok(Verdict::Passed)
        }
        Err(reason) => {
            print_fatal(&inert(&reason), printer.format);
            Ok(Verdict::Failed)
        }
    }
}

fn draw(project: &Project, kind: MapKind, args: &DrawArgs, printer: Printer) -> Result<Verdict> {
    let previews = &args.previews;
    if args.ship {
        return ship(project, previews, None, printer);
    }
    let mut build = project.check()?;
    build.can_preview(Some(kind), &previews.names, &previews.options())?;
    let pictures = build.preview(Some(kind), &previews.names, previews.options());
    if let Ok(paths) = &pictures {
        print_pictures(paths, printer)?;
    }
    // The report is printed even if a picture failed, since it tells of files that were rescued.
    let verdict = printer.report(build.report())?;
    leak(build);
    pictures?;
    Ok(verdict)
}

fn ship(
    project: &Project,
    previews: &PreviewArgs,
    depfile: Option<&Path>,
    printer: Printer,
) -> Result<Verdict> {
    let asks_for_a_stage = !previews.set.is_empty() || !previews.used.is_empty();
    if asks_for_a_stage && previews.names.is_empty() {
        bail!(
            "`--set` and `--used` change only previews, and a ship draws only the maps that are named"
        );
    }
    let began = Instant::now();
    let (mut build, shipped) = project.ship_after(|build| {
        build.can_preview(None, &previews.names, &previews.options())?;
        if let Some(path) = depfile {
            build
                .write_depfile(path)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    })?;
    let pictures = build.preview(None, &previews.names, previews.options());
    if let Ok(paths) = &pictures {
        print_pictures(paths, printer)?;
    }
    let elapsed = began.elapsed();

    // The report is printed even if a picture failed, since it tells of files that were rescued.
    let verdict = printer.report_with_consequence(build.report(), "; nothing was shipped")?;
    if verdict == Verdict::Passed
        && let Some(shipped) = shipped
    {
        printer.summary(&ship_summary(shipped, elapsed))?;
    }
    leak(build);
    pictures?;
    Ok(verdict)
}

fn ship_summary(shipped: Shipped, elapsed: Duration) -> String {
    let mut summary = format!(
        "shipped {}, {}, {}, {} written",
        count(shipped.maps, "map"),
        count(shipped.cells, "cell"),
        count(shipped.tiles, "distinct tile"),
        count(shipped.written, "file")
    );
    if shipped.removed > 0 {
        summary += &format!(", {} removed", shipped.removed);
    }
    format!("{summary}, in {} ms", elapsed.as_millis())
}

fn compare(project: &Project, printer: Printer) -> Result<Verdict> {
    let (build, differences) = project.compare()?;
    let verdict = printer.report(build.report())?;
    leak(build);
    let differences = differences.unwrap_or_default();
    if !differences.is_empty() {
        printer.differences(&differences)?;
        return Ok(Verdict::Failed);
    }
    if verdict == Verdict::Passed {
        printer.summary("the shipped files are up to date")?;
    }
    Ok(verdict)
}

fn eject_kit(project: &Project, name: &str, printer: Printer) -> Result<Verdict> {
    let (report, file_count) = project.eject_kit(name)?;
    let verdict = printer.report(&report)?;
    if verdict == Verdict::Passed
        && let Some(file_count) = file_count
    {
        let files = count(file_count, "file");
        printer.summary(&format!(
            "wrote {files} into kits/{name}; to use it, set kit = \"{name}\" in forge.toml"
        ))?;
    }
    Ok(verdict)
}

fn preview_kit(
    project: &Project,
    scale: i32,
    season: Option<String>,
    printer: Printer,
) -> Result<Verdict> {
    let options = PreviewOptions {
        scale,
        season,
        ..PreviewOptions::default()
    };
    let (report, counts, paths) = project.preview_kit(options)?;
    print_pictures(&paths, printer)?;
    Ok(printer.lint_report(&report, counts)?)
}

fn print_pictures(paths: &[String], printer: Printer) -> Result<()> {
    if paths.len() > MAX_PICTURES_NAMED {
        let pictures = count(paths.len(), "picture");
        printer.summary(&format!("drew {pictures} into preview/"))?;
    } else if !paths.is_empty() {
        printer.summary(&format!("drew {}", paths.join(", ")))?;
    }
    Ok(())
}

/// Skips dropping `build`. The process is about to end, and freeing a large world piece by piece would only
/// delay the exit.
fn leak(build: Build) {
    mem::forget(build);
}
