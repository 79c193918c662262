//! forge compiles top-down pixel-art worlds: TOML in, checked maps and atlases out.
//!
//! A `build.rs` needs only [`build_script`]. Other programs start from a [`Project`]:
//!
//! ```no_run
//! let project = townforge::Project::find("game".as_ref())?;
//! let (build, shipped) = project.ship()?;
//! assert!(shipped.is_some(), "{} errors", build.report().errors());
//! # anyhow::Ok(())
//! ```
//!
//! # The phases
//!
//! A [`Project`] is a folder on the disk. For files from anywhere else, run the phases yourself.
//! Only the last of them touches the disk.
//!
//! 1. [`compile()`] reads [`ProjectFiles`] into a [`Compilation`], which holds a [`CheckedWorld`]
//!    if there is no error.
//! 2. [`render()`] turns that into [`Artifacts`]: every file, in memory.
//! 3. [`ship()`] brings an output folder in line with those.
//!
//! ```
//! use townforge::{CompileOptions, MemoryFiles, compile, render};
//!
//! let mut files = MemoryFiles::default();
//! files.insert("forge.toml", "");
//! files.insert("towns/lawn.toml", "size = [4, 4]\narrival = [0, 0]");
//!
//! let mut compilation = compile(&files, &CompileOptions::default())?;
//! let world = compilation.world.expect("the lawn has no error");
//! let artifacts = render(&world, &mut compilation.report)?.expect("its atlas is small");
//! assert!(artifacts.files().iter().any(|file| file.path() == "maps/lawn.json"));
//! # anyhow::Ok(())
//! ```

mod cargo;
mod compile;
mod files;
mod log;
mod preview;
mod progress;
mod project;
mod render;
mod report;
mod ship;
mod slice;
mod tools;

pub use check::{Route, RouteLine};
pub use kit::LintCounts;
pub use runtime::{Cell, Height, MapKind, Place, Position, Side};
pub use source::{Code, Diagnostic, Files, Reported, Severity, Sources, Span};
pub use world::{Map, MapId};

pub use crate::cargo::build_script;
pub use crate::compile::checked_world::CheckedWorld;
pub use crate::compile::compilation::Compilation;
pub use crate::compile::compile;
pub use crate::compile::options::CompileOptions;
pub use crate::files::built_in::BuiltInKits;
pub use crate::files::disk::Disk;
pub use crate::files::inputs::Inputs;
pub use crate::files::memory::MemoryFiles;
pub use crate::files::project_files::ProjectFiles;
pub use crate::log::inert;
pub use crate::preview::maps::PreviewOptions;
pub use crate::progress::Progress;
pub use crate::project::Project;
pub use crate::project::build::Build;
pub use crate::render::artifacts::{Artifact, Artifacts};
pub use crate::render::{render, render_manifest, render_map};
pub use crate::report::Report;
pub use crate::ship::differences::Difference;
pub use crate::ship::plan::Shipped;
pub use crate::ship::ship;
pub use crate::ship::target::ShipTarget;
pub use crate::slice::{SliceOptions, Sliced, slice};
pub use crate::tools::init::init;
pub use crate::tools::lint::{LintOptions, lint};
pub use crate::tools::schema::{SPECS, schema};
