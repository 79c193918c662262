//! forge compiles top-down pixel-art worlds: TOML in, checked maps and atlases out.
//!
//! ```no_run
//! let project = townforge::Project::find("game".as_ref())?;
//! let (build, shipped) = project.ship()?;
//! assert!(shipped.is_some(), "{} errors", build.report().errors());
//! # anyhow::Ok(())
//! ```

mod build;
mod files;
mod init;
mod lint;
mod maps;
mod output;
mod preview;
mod project;
mod report;
mod settings;
mod ship;
mod slice;

pub use build::Build;
pub use init::init;
pub use kit::Counts;
pub use lint::{LintOptions, lint};
pub use preview::PreviewOptions;
pub use project::Project;
pub use report::Report;
pub use ship::Shipped;
pub use slice::{SliceOptions, Sliced, slice};
pub use world::{Code, Diagnostic, Kind, Severity, Sources, Span};
