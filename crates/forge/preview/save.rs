//! Writing previews. Each is *signed* with a hash inside the PNG, so that forge can tell its own previews,
//! which it overwrites, from any other file, which it rescues first.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use atlas::{Hour, Scene};
use rayon::prelude::*;
use source::{Code, Span, fold};

use super::signature::{is_signed, sign, unsigned_preview_size};
use crate::files::rescue::{Contents, rescue};
use crate::files::write::{unless_missing, write_whole};
use crate::report::Report;

const FOLDER: &str = "preview";

/// What became of one picture.
pub(super) struct Saved {
    path: String,
    /// If a file at `path` had to be rescued, where that file is now.
    rescued_to: Option<String>,
    result: Result<()>,
}

/// What is at a picture's path before it is written. `None` if the path is free.
type OldPicture = io::Result<Option<Contents>>;

/// Writes a scene as it looks at each of `hours`.
pub(super) fn save_scene(
    scene: &Scene,
    stem: &str,
    hours: &[Hour],
    scale: i32,
    work_folder: &Path,
) -> Vec<Saved> {
    let old_pictures: Vec<OldPicture> = hours
        .iter()
        .map(|hour| unless_missing(Contents::read(&work_folder.join(picture_path(stem, *hour)))))
        .collect();
    let writer = PictureWriter {
        scene,
        scale,
        work_folder,
        replaces_unsigned: are_unsigned_previews(&old_pictures, work_folder),
    };
    let saved = hours.par_iter().zip(old_pictures).map(|(hour, old)| {
        let path = picture_path(stem, *hour);
        let mut rescued_to = None;
        let result = writer
            .write(&path, *hour, old, &mut rescued_to)
            .with_context(|| format!("cannot write {path}"));
        Saved {
            path,
            rescued_to,
            result,
        }
    });
    saved.collect()
}

/// The stem of a picture that is drawn in a season, or in none.
pub(super) fn stem_in_season(stem: &str, season: Option<&str>) -> String {
    match season {
        Some(season) => format!("{stem}.{}", fold(season)),
        None => stem.to_owned(),
    }
}

fn picture_path(stem: &str, hour: Hour) -> String {
    match hour {
        Hour::Day => format!("{FOLDER}/{stem}.png"),
        Hour::Night => format!("{FOLDER}/{stem}.night.png"),
    }
}

/// Whether some pictures are previews by forge 0.1, which signed nothing. Such previews are recognized by
/// having just the PNG chunks that forge writes, and by all being there with the same size.
fn are_unsigned_previews(pictures: &[OldPicture], work_folder: &Path) -> bool {
    let mut sizes = Vec::new();
    for picture in pictures {
        if let Ok(Some(contents)) = picture
            && let Some(size) = unsigned_preview_size(&contents.bytes)
        {
            sizes.push(size);
        } else {
            return false;
        }
    }
    // If `preview` is a symbolic link, it may lead to forge's atlases, which would pass the same test.
    sizes.iter().all(|size| *size == sizes[0]) && !work_folder.join(FOLDER).is_symlink()
}

/// What the pictures of one scene share.
struct PictureWriter<'a> {
    scene: &'a Scene,
    scale: i32,
    work_folder: &'a Path,
    /// Whether the old pictures are forge's although they have no signature.
    replaces_unsigned: bool,
}

impl PictureWriter<'_> {
    /// Sets `rescued_to` as soon as the old picture is rescued, even if writing then fails.
    fn write(
        &self,
        path: &str,
        hour: Hour,
        old: OldPicture,
        rescued_to: &mut Option<String>,
    ) -> io::Result<()> {
        let mut png = self.scene.preview(hour, self.scale)?;
        sign(path, &mut png);

        let folder = self.work_folder.join(FOLDER);
        let target = self.work_folder.join(path);
        match old? {
            None => fs::create_dir_all(&folder)?,
            Some(old) => {
                let is_ours = self.replaces_unsigned || is_signed(path, &old.bytes);
                if !is_ours {
                    *rescued_to = Some(rescue(&old, &target, path, self.work_folder)?);
                }
            }
        }
        // Removed first, since renaming over a file makes ext4 flush the new one, which is slow.
        unless_missing(fs::remove_file(&target))?;
        write_whole(&target, &png, &folder)
    }
}

/// Warns of every rescue, even if some picture failed, and gives the pictures' paths.
pub(super) fn report_saved(
    pictures: Vec<Saved>,
    settings_span: Span,
    report: &mut Report,
) -> Result<Vec<String>> {
    for picture in &pictures {
        if let Some(kept_path) = &picture.rescued_to {
            let path = &picture.path;
            let message = format!("{path} is not as forge drew it, and was moved to {kept_path}");
            report
                .diagnostics
                .warning(Code::Rescued, settings_span, message);
        }
    }
    report.sort();

    let mut paths = Vec::new();
    for picture in pictures {
        picture.result?;
        paths.push(picture.path);
    }
    Ok(paths)
}
