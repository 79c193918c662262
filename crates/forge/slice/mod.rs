//! `forge atlas`: slicing any pictures into one atlas, with no project. Each picture gets a *map*: a
//! `STEM.map.json` that says which tile is on each of its cells.

mod earlier;
mod old_maps;
mod options;
mod output;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atlas::{BadPicture, Gaps, Picture, Slicer};
use same_file::is_same_file;
use source::{Code, Source, Span, Spanned, fold, slashed};

use self::earlier::ExistingOutput;
use self::old_maps::{OldMaps, file_name};
pub use self::options::SliceOptions;
use self::output::{ATLAS, MAP_ENDING, Output, SlicedPicture};
use crate::files::disk::{Disk, locate};
use crate::progress::Progress;
use crate::report::Report;

const READ_BUFFER_BYTES: usize = 1 << 16;

/// How much was sliced.
#[derive(Clone, Copy, Debug)]
pub struct Sliced {
    /// The number of cells in all frames of all pictures.
    pub cells: u64,
    /// The number of tiles in the atlas.
    pub tiles: usize,
}

/// Slices `images`, and writes the atlas and the maps. Paths are relative to `folder`. Nothing is written
/// if any picture is refused. `progress` is told which picture is being read, and what share of it is done.
pub fn slice(
    folder: &Path,
    images: &[PathBuf],
    options: &SliceOptions,
    progress: Progress,
) -> Result<(Report, Option<Sliced>)> {
    ensure!(
        options.tile > 0 && options.margin >= 0 && options.spacing >= 0,
        "a tile or a gap cannot be that small"
    );
    let out = folder.join(&options.out);
    for image in images {
        ensure!(
            !is_same_file(folder.join(image), out.join(ATLAS)).unwrap_or(false),
            "{} would be overwritten; give another folder with -o",
            image.display()
        );
    }

    let mut report = Report::default();
    let mut slicer = Slicer::new(options.tile, options.flips);
    let kept = match &options.keep {
        Some(path) => Some(keep_atlas(
            &mut slicer,
            folder,
            path,
            options.tile,
            &mut report,
        )?),
        None => None,
    };
    let pictures = add_pictures(&mut slicer, folder, images, options, progress, &mut report)?;
    if report.errors() > 0 {
        return Ok((report, None));
    }

    write(&out, &slicer, &pictures, kept, options)?;
    let frames = pictures.iter().flat_map(|picture| &picture.slices.frames);
    let sliced = Sliced {
        cells: frames.map(|frame| frame.bounds().area()).sum(),
        tiles: slicer.count(),
    };
    Ok((report, Some(sliced)))
}

/// The atlas that `--keep` names.
struct KeptAtlas {
    path: PathBuf,
    maps_beside: OldMaps,
}

/// Starts `slicer` from an earlier atlas, or reports what is wrong with that atlas.
fn keep_atlas(
    slicer: &mut Slicer,
    folder: &Path,
    path: &Path,
    tile: i32,
    report: &mut Report,
) -> Result<KeptAtlas> {
    let picture = kit::read_picture(&Disk::new(folder), &slashed(path))?;
    let found = locate(folder, &slashed(path));
    let kept = KeptAtlas {
        maps_beside: OldMaps::read(found.parent().unwrap_or(folder))?,
        path: found,
    };
    let result = check_tile_size(&kept, tile).and_then(|()| keep_picture(slicer, &picture?));
    if let Err(bad) = result {
        let span = span_of_file(path, report);
        report.diagnostics.error(bad.code, span, bad.why);
    }
    Ok(kept)
}

/// Refuses the kept atlas if the first map beside it that uses it records a tile size other than `tile`.
fn check_tile_size(kept: &KeptAtlas, tile: i32) -> Result<(), BadPicture> {
    if let Some((name, map)) = kept.maps_beside.of_atlas(&file_name(&kept.path)).next()
        && map.tile != tile
    {
        let own = map.tile;
        return Err(BadPicture {
            code: Code::BadPicture,
            why: format!(
                "{name} says that the tiles of this atlas are {own} pixels a side, not {tile}; add --tile {own}"
            ),
        });
    }
    Ok(())
}

fn keep_picture(slicer: &mut Slicer, picture: &Picture) -> Result<(), BadPicture> {
    match &picture.frames[..] {
        [atlas] => slicer.keep(atlas),
        frames => Err(BadPicture::new(format!(
            "an atlas is one frame, and this has {}",
            frames.len()
        ))),
    }
}

/// Slices every image, and makes the atlas wide enough for them. Gives the pictures that were not refused.
fn add_pictures(
    slicer: &mut Slicer,
    folder: &Path,
    images: &[PathBuf],
    options: &SliceOptions,
    progress: Progress,
    report: &mut Report,
) -> Result<Vec<SlicedPicture>> {
    let gaps = Gaps {
        margin: options.margin,
        spacing: options.spacing,
    };
    let mut pictures = Vec::new();
    let mut spans_by_map_name = BTreeMap::new();
    let mut last_span = Span::default();
    for image in images {
        let span = span_of_file(image, report);
        last_span = span;
        let stem = image.file_stem().unwrap_or_default().to_string_lossy();
        let map_name = format!("{stem}{MAP_ENDING}");
        if let Some(first) = spans_by_map_name.insert(fold(&map_name).into_owned(), span) {
            let name = Spanned::new(map_name.clone(), span);
            report.diagnostics.duplicate("file", &name, first);
        }

        let file = File::open(folder.join(image))
            .with_context(|| format!("cannot read {}", image.display()))?;
        let file = BufReader::with_capacity(READ_BUFFER_BYTES, file);
        match slicer.add(file, gaps, &|share| {
            progress(&image.to_string_lossy(), share)
        }) {
            Ok(slices) => pictures.push(SlicedPicture { map_name, slices }),
            Err(bad) => {
                report.diagnostics.error(bad.code, span, bad.why);
            }
        }
    }
    if let Err(too_many_tiles) = slicer.widen_to_fit() {
        let message = format!("these are {too_many_tiles}");
        report.diagnostics.error(Code::Limit, last_span, message);
    }
    Ok(pictures)
}

/// A place for a diagnostic about a picture, which has no text to point into.
fn span_of_file(path: &Path, report: &mut Report) -> Span {
    Span::top(report.sources.add(Source::new(slashed(path), "")))
}

/// Writes the atlas and its maps into `out`, unless something there would be lost.
fn write(
    out: &Path,
    slicer: &Slicer,
    pictures: &[SlicedPicture],
    kept: Option<KeptAtlas>,
    options: &SliceOptions,
) -> Result<()> {
    let mut output = Output::new(slicer, pictures, options)?;
    let kept_path = kept.as_ref().map(|kept| kept.path.clone());
    // The kept atlas is most often the one in `out`, whose maps have then been read already.
    let old_maps = match kept {
        Some(kept) if is_same_file(&kept.maps_beside.folder, out).unwrap_or(false) => {
            kept.maps_beside
        }
        _ => OldMaps::read(out)?,
    };
    let existing = ExistingOutput {
        folder: out,
        kept_atlas: kept_path.as_deref(),
        options,
    };
    let refreshed_maps = existing.check_and_refresh(old_maps, &output, slicer)?;
    output.maps.extend(refreshed_maps);
    output
        .write(out)
        .with_context(|| format!("cannot write into {}", options.out.display()))
}
