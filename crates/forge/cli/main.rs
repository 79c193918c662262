//! The `forge` command: arguments in, a report and an exit status out.

mod args;
mod progress;
mod report;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use townforge::{Counts, Kind, LintOptions, PreviewOptions, Project, Report, SliceOptions};

use crate::args::{Cli, Command, Draw, Format, Previews};
use crate::progress::Progress;
use crate::report::count;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // The Aseprite library panics on some damaged files. That is caught, and reported as the file's fault.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("ah-asefile")) {
            usual(panic);
        }
    }));
    match run(Cli::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            report::failure(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Tells whether the input was sound.
fn run(Cli { folder, message_format: format, command }: Cli) -> Result<bool> {
    let project = || Project::find(&folder);
    match command {
        Command::Init { dir } => {
            let files = townforge::init(&folder.join(&dir))?;
            format.result(&format!(
                "wrote {}\nnext, in {}: `forge town` to see it, `forge ship` to ship it",
                files.join(", "),
                dir.display()
            ))?;
            Ok(true)
        }
        Command::Check => {
            let build = project()?.check()?;
            conclude(
                build.report(),
                format,
                Some(format!("checked {}: no errors", count(build.map_count(), "map"))),
                "",
            )
        }
        Command::Town(Draw { ship: true, previews })
        | Command::Interiors(Draw { ship: true, previews })
        | Command::Ship { check: false, previews } => ship(&project()?, &previews, format),
        Command::Town(draw) => preview(&project()?, Kind::Town, &draw.previews, format),
        Command::Interiors(draw) => preview(&project()?, Kind::Interior, &draw.previews, format),
        Command::Ship { check: true, .. } => compare(&project()?, format),
        Command::Kit { eject: Some(name), .. } => {
            let (report, files) = project()?.eject_kit(&name)?;
            let said = files.map(|files| {
                format!(
                    "wrote {} into kits/{name}; to use it, set kit = \"{name}\" in forge.toml",
                    count(files, "file")
                )
            });
            conclude(&report, format, said, "")
        }
        Command::Atlas { images, out, tile, flips, keep } => {
            let (options, progress) = (SliceOptions { out, tile: tile.tile, flips, keep }, Progress::start());
            let sliced =
                townforge::slice(&folder, &images, &options, &|image, share| progress.show(image.display(), share));
            drop(progress);
            let (report, sliced) = sliced?;
            let said = sliced
                .map(|sliced| format!("sliced {} into {}", count(sliced.cells, "cell"), count(sliced.tiles, "tile")));
            conclude(&report, format, said, "; nothing was written")
        }
        Command::Kit { scale, .. } => {
            let (report, counts, files) = project()?.preview_kit(PreviewOptions { scale: scale.scale, grid: false })?;
            drew(&files, format)?;
            linted(&report, counts, format)
        }
        Command::Lint { sheets, palette, layout, tile } => {
            let (report, counts) =
                townforge::lint(&folder, &sheets, &LintOptions { palette, layout, tile: tile.tile })?;
            linted(&report, counts, format)
        }
    }
}

fn linted(report: &Report, counts: Counts, format: Format) -> Result<bool> {
    format.diagnostics(report.diagnostics(), report.sources())?;
    let (joins, pairs) = (count(counts.joins, "join"), count(counts.pixel_pairs, "pixel pair"));
    let (edges, findings) = (count(counts.shore_edges, "shore edge"), count(report.diagnostics().len(), "finding"));
    format.result(&format!("checked {joins}, {pairs} and {edges}: {findings}"))?;
    Ok(report.errors() == 0)
}

fn options(previews: &Previews) -> PreviewOptions {
    PreviewOptions { scale: previews.scale.scale, grid: previews.grid }
}

fn drew(files: &[String], format: Format) -> Result<()> {
    match files {
        [] => {}
        few if few.len() <= 4 => format.result(&format!("drew {}", few.join(", ")))?,
        many => format.result(&format!("drew {} into preview/", count(many.len(), "picture")))?,
    }
    Ok(())
}

fn preview(project: &Project, kind: Kind, previews: &Previews, format: Format) -> Result<bool> {
    let mut build = project.check()?;
    drew(&build.preview(Some(kind), &previews.names, options(previews))?, format)?;
    conclude(build.report(), format, None, "")
}

fn ship(project: &Project, previews: &Previews, format: Format) -> Result<bool> {
    let began = Instant::now();
    let (mut build, shipped) = project.ship()?;
    let drawn = build.preview(None, &previews.names, options(previews));
    drew(drawn.as_deref().unwrap_or_default(), format)?;
    let summary = shipped.map(|shipped| {
        let removed = if shipped.removed > 0 { format!(", {} removed", shipped.removed) } else { String::new() };
        let (maps, cells, tiles) =
            (count(shipped.maps, "map"), count(shipped.cells, "cell"), count(shipped.tiles, "distinct tile"));
        format!(
            "shipped {maps}, {cells}, {tiles}, {} written{removed}, in {} ms",
            count(shipped.written, "file"),
            began.elapsed().as_millis()
        )
    });
    let sound = conclude(build.report(), format, summary, "; nothing was shipped")?;
    drawn.map(|_| sound)
}

fn compare(project: &Project, format: Format) -> Result<bool> {
    let (build, differences) = project.differences()?;
    let differences = differences.unwrap_or_default();
    let sound = conclude(
        build.report(),
        format,
        differences.is_empty().then(|| "the shipped files are up to date".to_owned()),
        "",
    )?;
    if !differences.is_empty() {
        report::failure(&format!(
            "a ship would change {}:\n{}",
            count(differences.len(), "file"),
            differences.join("\n")
        ));
    }
    Ok(sound && differences.is_empty())
}

/// Prints a report, then either `success` or how many errors there were.
fn conclude(report: &Report, format: Format, success: Option<String>, consequence: &str) -> Result<bool> {
    format.diagnostics(report.diagnostics(), report.sources())?;
    match (report.errors(), success) {
        (0, Some(line)) => format.result(&line)?,
        (0, None) => {}
        (errors, _) => report::failure(&format!("found {}{consequence}", count(errors, "error"))),
    }
    Ok(report.errors() == 0)
}
