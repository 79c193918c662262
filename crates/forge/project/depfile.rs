//! A build's inputs as a rule for Make and Ninja.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use anyhow::{Result, ensure};
use export::path::{self, MANIFEST};
use same_file::is_same_file;
use source::slashed;

use crate::files::inputs::{Inputs, nearest_existing};
use crate::files::write::create_parent;
use crate::ship::staging::STAGING;

/// A file that never exists. It replaces an input whose path cannot be written in a rule, so that the rule
/// always runs.
const ALWAYS_MISSING: &str = ".forge-always";
/// Ninja 1.12 and later make this file in their build folder, and delete it, on every run.
const NINJA_LOCK: &str = ".ninja_lock";
const INPUT_SEPARATOR: &str = " \\\n  ";

/// Writes the rule for the manifest in `out`, with paths from the current folder.
pub(super) fn write(file: &Path, inputs: &Inputs, out: &Path) -> Result<()> {
    let here = dunce::canonicalize(".")?;
    let target = relative_path(&out.join(MANIFEST), &here);
    let is_syntax = |letter: char| letter.is_control() || ";=|%".contains(letter);
    ensure!(
        !target.contains(is_syntax),
        "a rule cannot be named {target:?}; keep `; = | %` out of that path"
    );
    ensure!(
        !is_touched_by_ship(&here.join(file), out),
        "a ship writes there itself"
    );
    if file.is_file() {
        ensure!(
            may_replace(file, inputs, &rule_for(&target, inputs, &here))?,
            "it is already there, and is no depfile of forge's"
        );
    }

    create_folders_beside_ninja(inputs)?;
    create_parent(file)?;
    // The file is written in place, because renaming a new file over it would change its folder, which may
    // be an input. The rule is made last, since it names only the inputs that exist.
    fs::write(file, rule_for(&target, inputs, &here))?;
    Ok(())
}

/// Whether a ship into `out` may write or delete a file.
fn is_touched_by_ship(file: &Path, out: &Path) -> bool {
    let Ok(inside) = file.strip_prefix(out) else {
        return false;
    };
    let inside = slashed(inside);
    inside == MANIFEST
        || inside == STAGING
        || path::is_in(&inside, STAGING)
        || path::is_ours(&inside)
}

/// Whether a file is a depfile of forge's, or holds only the start of `new_rule`, as it does if the process
/// was killed or the disk was full.
fn may_replace(file: &Path, inputs: &Inputs, new_rule: &str) -> io::Result<bool> {
    let old = fs::read(file)?;
    if is_depfile(&old) {
        return Ok(true);
    }
    let is_cut_short = new_rule.as_bytes().starts_with(&old);
    let is_input = inputs
        .files
        .iter()
        .any(|input| is_same_file(input, file).unwrap_or(false));
    Ok(is_cut_short && !is_input)
}

/// Whether a file has the very form that forge writes, and nothing besides.
fn is_depfile(bytes: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(bytes) else {
        return false;
    };
    let Some((target, rest)) = text.split_once(&format!(":{INPUT_SEPARATOR}")) else {
        return false;
    };
    let inputs: Vec<String> = rest
        .split(INPUT_SEPARATOR)
        .filter_map(|part| part.lines().next())
        .map(str::to_owned)
        .collect();
    target.ends_with(MANIFEST) && !target.contains('\n') && format_rule(target, &inputs) == text
}

/// Creates each missing input folder whose nearest existing ancestor is Ninja's build folder. The rule
/// would otherwise list that ancestor instead, and Ninja changes it on every run.
fn create_folders_beside_ninja(inputs: &Inputs) -> io::Result<()> {
    for folder in &inputs.folders {
        if let Some(above) = nearest_existing(folder)
            && above != folder
            && above.join(NINJA_LOCK).exists()
        {
            fs::create_dir_all(folder)?;
        }
    }
    Ok(())
}

/// The rule for `target`, with the inputs' paths from the folder `base`.
fn rule_for(target: &str, inputs: &Inputs, base: &Path) -> String {
    let mut paths = BTreeSet::new();
    for input in inputs.existing() {
        let path = relative_path(input, base);
        if path.chars().all(is_portable) {
            paths.insert(escape(&path));
        } else {
            paths.insert(ALWAYS_MISSING.to_owned());
        }
    }
    let paths: Vec<String> = paths.into_iter().collect();
    format_rule(&escape(target), &paths)
}

/// Whether Make and Ninja agree on a way to write this character in a path.
fn is_portable(letter: char) -> bool {
    letter.is_alphanumeric() || !letter.is_ascii() || " #$:/.,_-+@".contains(letter)
}

fn format_rule(target: &str, inputs: &[String]) -> String {
    let mut rule = format!("{target}:");
    for input in inputs {
        rule += INPUT_SEPARATOR;
        rule += input;
    }
    rule += "\n";
    // Without a rule of its own, an input that has been deleted would stop Make.
    for input in inputs {
        rule += input;
        rule += ":\n";
    }
    rule
}

fn relative_path(path: &Path, base: &Path) -> String {
    let relative = pathdiff::diff_paths(path, base);
    let text = slashed(relative.as_deref().unwrap_or(path));
    if text.is_empty() {
        ".".to_owned()
    } else {
        text
    }
}

fn escape(path: &str) -> String {
    path.replace('$', "$$")
        .replace(' ', "\\ ")
        .replace('#', "\\#")
        .replace(':', "\\:")
}
