//! `forge atlas`: any pictures into one atlas and a map each, with no project.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atlas::{BadPicture, Slicer};
use world::{At, Code, Source, Span, fold, slashed};

use crate::disk::{Disk, write_whole};
use crate::{Progress, Report};

const ATLAS: &str = "atlas.png";

#[derive(Clone, Debug)]
pub struct SliceOptions {
    pub out: PathBuf,
    pub tile: i32,
    /// Whether mirrored tiles count as one.
    pub flips: bool,
    /// An earlier atlas, whose tiles keep their indices.
    pub keep: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sliced {
    pub cells: u64,
    pub tiles: usize,
}

/// Paths are taken from `folder`. Nothing is written if any picture is refused. `progress` is told which picture
/// is being read, and what share of it is done.
pub fn slice(
    folder: &Path,
    images: &[PathBuf],
    options: &SliceOptions,
    progress: Progress,
) -> Result<(Report, Option<Sliced>)> {
    let out = folder.join(&options.out);
    let names: Vec<String> = images
        .iter()
        .map(|image| format!("{}.map.json", image.file_stem().unwrap_or_default().to_string_lossy()))
        .collect();
    for target in
        names.iter().map(String::as_str).chain([ATLAS]).map(|name| out.join(name)).filter(|target| target.exists())
    {
        if let Some(image) =
            images.iter().find(|image| same_file::is_same_file(folder.join(image), &target).unwrap_or(false))
        {
            bail!("{} would be overwritten; give another folder with -o", image.display());
        }
    }

    let (mut report, mut slicer) = (Report::default(), Slicer::new(options.tile, options.flips));
    let Report { sources, faults } = &mut report;
    let mut top = |path: &Path| Span::top(sources.add(Source::new(slashed(path), "")));
    if let Some(path) = &options.keep {
        let old = kit::read_picture(&Disk::new(folder), &slashed(path))?;
        if let Err(bad) = old.and_then(|old| slicer.keep(&old.frames[0])) {
            faults.error(bad.code, top(path), bad.why);
        }
    }
    let (mut maps, mut taken, mut last) = (Vec::new(), BTreeMap::new(), Span::default());
    for (image, name) in images.iter().zip(&names) {
        last = top(image);
        if let Some(first) = taken.insert(fold(name), last) {
            faults.duplicate("file", &At::new(name.clone(), last), first);
        }
        let file = File::open(folder.join(image)).with_context(|| format!("cannot read {}", image.display()))?;
        match slicer.add(BufReader::with_capacity(1 << 16, file), &|share| progress(&image.to_string_lossy(), share)) {
            Ok(cells) => maps.push(cells),
            Err(BadPicture { code, why }) => _ = faults.error(code, last, why),
        }
    }
    if let Err(tiles) = slicer.settle() {
        faults.error(Code::Limit, last, format!("these are {tiles}"));
    }
    if report.errors() > 0 {
        return Ok((report, None));
    }

    let json = |cells| formats::sliced_json(cells, &slicer, ATLAS, options.tile, options.flips);
    let (png, jsons) = rayon::join(|| slicer.png(), || maps.iter().map(json).collect::<Result<Vec<_>, _>>());
    let png = png?;
    guard(&out, &names, &png, options.keep.as_ref().map(|keep| folder.join(keep)))?;
    for (name, bytes) in [(ATLAS, png)].into_iter().chain(names.iter().map(String::as_str).zip(jsons?)) {
        let written = fs::create_dir_all(&out).and_then(|()| write_whole(&out.join(name), &bytes, &out));
        written.with_context(|| format!("cannot write {}", options.out.join(name).display()))?;
    }
    Ok((report, Some(Sliced { cells: maps.iter().map(|map| map.bounds().area()).sum(), tiles: slicer.count() })))
}

/// Refuses to replace an atlas that forge did not write, or that maps other than `names` still index.
fn guard(out: &Path, names: &[String], png: &[u8], keep: Option<PathBuf>) -> Result<()> {
    let atlas = out.join(ATLAS);
    let Some(old) = fs::read(&atlas).ok().filter(|old| old != png) else { return Ok(()) };
    if keep.is_some_and(|keep| fs::read(keep).is_ok_and(|kept| kept == old)) {
        return Ok(());
    }
    let files = out.read_dir()?.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let maps = Vec::from_iter(files.filter(|name| name.ends_with(".map.json") && !world::is_hidden(name.as_ref())));
    ensure!(
        !maps.is_empty(),
        "{} has no map beside it, so it may be your own art; move it, or give another folder with -o",
        atlas.display()
    );
    if let Some(other) = maps.iter().filter(|map| !names.iter().any(|name| fold(name) == fold(map))).min() {
        bail!(
            "{other} would point at the wrong tiles; slice its image too, add --keep {}, or delete it",
            atlas.display()
        );
    }
    Ok(())
}
