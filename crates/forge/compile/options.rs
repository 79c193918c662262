//! The choices that the caller and `forge.toml` make about a build.

use std::collections::BTreeSet;
use std::path::PathBuf;

use atlas::Packing;
use export::Export;

/// What the caller decides about a compilation.
#[derive(Clone, Debug, Default)]
pub struct CompileOptions {
    /// Whether a warning counts as an error.
    pub deny_warnings: bool,
    /// Whether a world whose only errors are traps is kept, so that the traps can be played. They are still
    /// reported.
    pub keep_traps: bool,
    /// The folder that the world will be shipped to, if not the one that `forge.toml` names. A Tiled export
    /// there is not mistaken for maps to import.
    pub out: Option<PathBuf>,
}

/// Which files are rendered, and how.
#[derive(Clone, Debug)]
pub(crate) struct OutputOptions {
    pub packing: Packing,
    pub has_shared_atlas: bool,
    pub exports: BTreeSet<Export>,
}
