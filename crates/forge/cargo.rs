//! Shipping from another package's build script.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use source::{Diagnostic, Severity, Sources};

use crate::log::inert;
use crate::project::Project;

/// The root of the project that this run of a build script has shipped.
static SHIPPED_ROOT: OnceLock<PathBuf> = OnceLock::new();

/// Ships the project in `folder` into `$OUT_DIR/forge`, and gives that path. It writes nothing in
/// the project.
///
/// Cargo is told of every input and every warning. The error lists each of the project's errors
/// with its file and line. A build script may ship only one project this way, since a second would
/// take the place of the first.
pub fn build_script(folder: impl AsRef<Path>) -> Result<PathBuf> {
    let out_dir =
        env::var_os("OUT_DIR").context("OUT_DIR is not set: this is for build scripts")?;
    let work_folder = PathBuf::from(out_dir);
    let real_work_folder = dunce::canonicalize(&work_folder)?;
    let out = work_folder.join("forge");
    let project = Project::find(folder.as_ref())?.with_out(&out, &work_folder);

    let first_root = SHIPPED_ROOT.get_or_init(|| project.root().to_owned());
    ensure!(
        first_root == project.root(),
        "$OUT_DIR/forge holds the project in {}; ship another with `Project::with_out`",
        first_root.display()
    );
    let (build, _) = project.ship()?;

    for input in build.inputs().existing() {
        // Cargo looks through a whole folder, so a folder that contains `OUT_DIR` would always seem
        // changed.
        if !real_work_folder.starts_with(input) {
            let path = on_one_line(&input.to_string_lossy());
            println!("cargo::rerun-if-changed={path}");
        }
    }

    let mut errors = Vec::new();
    for diagnostic in build.report().diagnostics() {
        let line = describe(diagnostic, build.report().sources());
        match diagnostic.severity {
            Severity::Error => errors.push(line),
            Severity::Warning => println!("cargo::warning={line}"),
        }
    }
    if !errors.is_empty() {
        bail!("nothing was shipped:\n{}", errors.join("\n"));
    }
    Ok(out)
}

/// A diagnostic as `file:line:column: code: message`, escaped so that no CI runner takes it for a command.
fn describe(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let source = &sources[diagnostic.span.file];
    let (line, column) = source.place(diagnostic.span.start);
    let text = format!(
        "{}:{line}:{column}: {}: {}",
        source.path, diagnostic.code, diagnostic.message
    );
    inert(&on_one_line(&text))
}

/// Replaces line breaks with spaces, since Cargo would read a second line as another instruction.
fn on_one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}
