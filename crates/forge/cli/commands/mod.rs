//! Running the command that the arguments name.

mod explain;
mod project;
mod standalone;

use anyhow::Result;
use townforge::Project;

use crate::args::{Cli, Command, ProjectCommand};
use crate::print::printer::{Printer, Verdict};
use crate::print::progress;

pub(crate) fn run(cli: Cli) -> Result<Verdict> {
    let folder = &cli.folder;
    let real_folder = dunce::canonicalize(folder);
    let printer = Printer {
        format: cli.message_format,
        is_quiet: cli.quiet,
        deny_warnings: cli.deny_warnings,
        root: real_folder.as_deref().unwrap_or(folder),
    };
    // The main thread joins rayon's pool, so that it does a share of the work instead of only waiting. In
    // `play` it stays out of the pool, since it has to block until a file is saved.
    if !matches!(cli.command, Command::InProject(ProjectCommand::Play(_))) {
        rayon::ThreadPoolBuilder::new()
            .use_current_thread()
            .build_global()?;
    }
    if !cli.quiet {
        progress::start();
    }

    match cli.command {
        Command::Init { dir } => standalone::init(folder, &dir, printer),
        Command::Atlas(args) => standalone::atlas(folder, args, printer),
        Command::Lint(args) => standalone::lint(folder, args, printer),
        Command::Schema { spec } => standalone::schema(&spec, printer),
        Command::Completions { shell } => standalone::completions(shell, printer),
        Command::Explain { code } => explain::explain(&code, printer),
        Command::InProject(command) => {
            let project = Project::find(folder)?
                .deny_warnings(cli.deny_warnings)
                .with_progress(progress::show);
            let printer = Printer {
                root: project.root(),
                ..printer
            };
            project::run(&project, command, printer)
        }
    }
}
