//! `forge lint`: checking sheets of tiles against a palette and a file of tile groups, with no project.

use std::path::{Path, PathBuf};

use anyhow::Result;
use kit::{LintCounts, PaletteFile, TileGroups};
use source::{Source, Span, slashed};

use crate::files::disk::Disk;
use crate::report::Report;

/// What [`lint`] checks sheets against.
#[derive(Clone, Debug)]
pub struct LintOptions {
    /// The file of the colours that sheets may use.
    pub palette: PathBuf,
    /// A TOML file that says which tiles belong together.
    pub layout: Option<PathBuf>,
    /// Pixels along a tile's side.
    pub tile: i32,
}

/// Checks sheets of tiles for stray colours and seams. Paths are relative to `folder`.
pub fn lint(
    folder: &Path,
    sheets: &[PathBuf],
    options: &LintOptions,
) -> Result<(Report, LintCounts)> {
    let disk = Disk::new(folder);
    let mut report = Report::default();
    let mut counts = LintCounts::default();
    let Report {
        sources,
        diagnostics,
    } = &mut report;

    let palette_file = sources.add(Source::load(&disk, &slashed(&options.palette))?);
    let layout_file = match &options.layout {
        Some(path) => Some(sources.add(Source::load(&disk, &slashed(path))?)),
        None => None,
    };
    let Ok(palette) = PaletteFile::read(sources, palette_file, diagnostics) else {
        return Ok((report, counts));
    };
    let groups = match layout_file {
        Some(file) => TileGroups::read(sources, file, &palette, diagnostics).unwrap_or_default(),
        None => TileGroups::default(),
    };

    for sheet in sheets {
        let path = slashed(sheet);
        let span = Span::top(sources.add(Source::new(&path, "")));
        match kit::read_picture(&disk, &path)? {
            Ok(picture) => kit::lint_sheet(
                &picture.frames,
                span,
                options.tile,
                &palette,
                &groups,
                &mut counts,
                diagnostics,
            ),
            Err(bad) => {
                diagnostics.error(bad.code, span, bad.why);
            }
        }
    }
    Ok((report, counts))
}
