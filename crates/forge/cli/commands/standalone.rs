//! The commands that need no project. Paths in their arguments are relative to `folder`.

use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use townforge::{LintOptions, SliceOptions};

use crate::args::{AtlasArgs, Cli, LintArgs};
use crate::print::printer::{Printer, Verdict, count};
use crate::print::progress;

pub(super) fn init(folder: &Path, dir: &Path, printer: Printer) -> Result<Verdict> {
    let paths = townforge::init(&folder.join(dir))?;
    printer.summary(&format!(
        "wrote {}\nnext, in {}: `forge play` to walk it, `forge ship` to ship it",
        paths.join(", "),
        dir.display()
    ))?;
    Ok(Verdict::Passed)
}

pub(super) fn atlas(folder: &Path, args: AtlasArgs, printer: Printer) -> Result<Verdict> {
    let options = SliceOptions {
        out: args.out,
        tile: args.tile_size.tile,
        margin: args.margin,
        spacing: args.spacing,
        flips: args.flips,
        keep: args.keep,
    };
    let (report, sliced) = townforge::slice(folder, &args.images, &options, progress::show)?;
    let verdict = printer.report_with_consequence(&report, "; nothing was written")?;
    if verdict == Verdict::Passed
        && let Some(sliced) = sliced
    {
        let cells = count(sliced.cells, "cell");
        let tiles = count(sliced.tiles, "tile");
        printer.summary(&format!("sliced {cells} into {tiles}"))?;
    }
    Ok(verdict)
}

pub(super) fn lint(folder: &Path, args: LintArgs, printer: Printer) -> Result<Verdict> {
    let options = LintOptions {
        palette: args.palette,
        layout: args.layout,
        tile: args.tile_size.tile,
    };
    let (report, counts) = townforge::lint(folder, &args.sheets, &options)?;
    Ok(printer.lint_report(&report, counts)?)
}

pub(super) fn schema(spec: &str, printer: Printer) -> Result<Verdict> {
    printer.output(&townforge::schema(spec).unwrap_or_default())?;
    Ok(Verdict::Passed)
}

pub(super) fn completions(shell: Shell, printer: Printer) -> Result<Verdict> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "forge", &mut script);
    printer.output(&String::from_utf8_lossy(&script))?;
    Ok(Verdict::Passed)
}
