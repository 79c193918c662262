//! What a build read, so that Make, Ninja, Cargo and `forge play` know when to run it again.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Every file that was read, or was looked for in vain.
    pub files: BTreeSet<PathBuf>,
    /// Every folder that was listed, or was looked for in vain. A file added to one may change the result.
    pub folders: BTreeSet<PathBuf>,
}

/// In a depfile, a file that is never there, so that the rule always runs.
const ALWAYS: &str = ".forge-always";

impl Inputs {
    /// The files and folders to watch. For one that is missing, that is the nearest folder above it.
    pub fn existing(&self) -> BTreeSet<&Path> {
        self.files.iter().chain(&self.folders).filter_map(|path| path.ancestors().find(|path| path.exists())).collect()
    }

    /// A rule for Make and Ninja, with paths from the folder `base`.
    pub fn depfile(&self, target: &Path, base: &Path) -> String {
        let from_base = |path: &Path| {
            let path = pathdiff::diff_paths(path, base).unwrap_or_else(|| path.to_owned());
            let text = world::slashed(&path);
            if text.is_empty() { ".".to_owned() } else { text }
        };
        // Make and Ninja agree on no way to write the other signs.
        let is_plain = |letter: char| letter.is_alphanumeric() || !letter.is_ascii() || " #$:/.,_-+@".contains(letter);
        let inputs = self.existing().into_iter().map(from_base);
        let inputs: BTreeSet<String> =
            inputs.map(|path| if path.chars().all(is_plain) { escaped(&path) } else { ALWAYS.to_owned() }).collect();
        let mut rule = format!("{}:", escaped(&from_base(target)));
        inputs.iter().for_each(|input| _ = write!(rule, " \\\n  {input}"));
        rule.push('\n');
        // Without a rule of its own, an input that has been deleted would stop Make.
        inputs.iter().for_each(|input| _ = writeln!(rule, "{input}:"));
        rule
    }
}

fn escaped(path: &str) -> String {
    path.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace(':', "\\:")
}
