//! The command line. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use townforge::PreviewOptions;

// In pixels.
const MAX_GAP: i64 = 16_384;
const MAX_TILE_SIZE: i64 = 256;

/// A compiler for top-down pixel-art worlds: TOML in, checked maps and atlases out.
#[derive(Debug, Parser)]
#[command(name = "forge", version)]
pub(crate) struct Cli {
    /// Look for forge.toml from DIR instead of the current folder
    #[arg(
        short = 'C',
        global = true,
        value_name = "DIR",
        default_value = ".",
        hide_default_value = true
    )]
    pub folder: PathBuf,
    /// How to print errors and warnings
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub message_format: Format,
    /// Treat warnings as errors
    #[arg(long, global = true)]
    pub deny_warnings: bool,
    /// Print only errors and warnings
    #[arg(short, long, global = true)]
    pub quiet: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// With the source lines, on stderr
    Human,
    /// One object a line, on stdout
    Json,
    /// Annotations for GitHub Actions, on stdout
    Github,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Write a small starter project; nothing is overwritten
    Init {
        /// Where to put it
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    #[command(flatten)]
    InProject(ProjectCommand),
    /// Slice pictures into one deduped atlas and a map each; needs no project
    Atlas(AtlasArgs),
    /// Check sheets of tiles for stray colours and broken seams; needs no project
    Lint(LintArgs),
    /// Print the JSON Schema of a kind of spec
    Schema {
        #[arg(value_parser = townforge::SPECS)]
        spec: String,
    },
    /// Say what a code means, with an example and its fix
    Explain { code: String },
    /// Print a script that completes forge's commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Subcommand)]
pub(crate) enum ProjectCommand {
    /// Run every check and write nothing
    Check,
    /// Check the project and draw towns into preview/
    Town(DrawArgs),
    /// Check the project and draw interiors into preview/
    Interiors(DrawArgs),
    /// Check the whole project, and write out/ only if there is no error
    Ship {
        /// Write nothing; fail if out/ is not what a ship would leave
        #[arg(long, conflicts_with_all = ["names", "set", "used"])]
        check: bool,
        /// List every input in FILE, as a rule for Make or Ninja
        #[arg(long, value_name = "FILE", conflicts_with = "check")]
        depfile: Option<PathBuf>,
        #[command(flatten)]
        previews: PreviewArgs,
    },
    /// Print one way from the start to the goal, with no step that could be left out
    Route {
        /// Go to this place instead, written as in a warp's `to`
        #[arg(long, value_name = "DESTINATION")]
        to: Option<String>,
    },
    /// Walk the project in a browser, built again on every save
    Play(PlayArgs),
    /// Lint the kit, and draw its contact sheet and a sample street into preview/
    Kit {
        /// A folder under kits/, or "village"; by default the kit of forge.toml
        kit: Option<String>,
        /// Draw the kit as it is in a season
        #[arg(long, value_name = "NAME", conflicts_with = "eject")]
        season: Option<String>,
        /// Instead, write the kit to kits/NAME/ as PNGs to paint over
        #[arg(long, value_name = "NAME")]
        eject: Option<String>,
        #[command(flatten)]
        scale: Scale,
    },
}

#[derive(Debug, Args)]
pub(crate) struct AtlasArgs {
    /// PNG or Aseprite files
    #[arg(required = true, value_name = "IMAGE")]
    pub images: Vec<PathBuf>,
    /// Where to write atlas.png and STEM.map.json
    #[arg(short, long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub tile_size: TileSize,
    /// Pixels before the first tile of each image, on the left and at the top
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(i32).range(0..=MAX_GAP))]
    pub margin: i32,
    /// Pixels between the tiles of each image
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(i32).range(0..=MAX_GAP))]
    pub spacing: i32,
    /// Count mirrored tiles as one
    #[arg(long)]
    pub flips: bool,
    /// Leave this atlas's tiles at their indices, and add the new after them
    #[arg(long, value_name = "OLD_ATLAS")]
    pub keep: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub(crate) struct LintArgs {
    #[arg(required = true, value_name = "SHEET")]
    pub sheets: Vec<PathBuf>,
    /// A .gpl, JASC .pal or .hex file
    #[arg(long, value_name = "FILE")]
    pub palette: PathBuf,
    /// A TOML file that says which tiles belong together
    #[arg(long, value_name = "FILE")]
    pub layout: Option<PathBuf>,
    #[command(flatten)]
    pub tile_size: TileSize,
}

#[derive(Debug, Args)]
pub(crate) struct PlayArgs {
    /// The map to begin on, instead of the start
    pub name: Option<String>,
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub port: u16,
    /// Only print the address
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Debug, Args)]
pub(crate) struct TileSize {
    /// Pixels along a tile's side
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(i32).range(1..=MAX_TILE_SIZE))]
    pub tile: i32,
}

#[derive(Debug, Args)]
pub(crate) struct DrawArgs {
    /// Ship the whole project too, and draw only the maps that are named
    #[arg(long)]
    pub ship: bool,
    #[command(flatten)]
    pub previews: PreviewArgs,
}

#[derive(Debug, Args)]
pub(crate) struct PreviewArgs {
    /// The maps to draw
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// Add rulers, ids, spots and entities to previews
    #[arg(long)]
    pub grid: bool,
    /// Take the covers off cutaways in previews, to show their rooms
    #[arg(long)]
    pub inside: bool,
    /// Preview another stage than a new game: NAME, NAME=false or KEY=N; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    pub set: Vec<String>,
    /// Preview the thing with this id as used or opened; may be repeated
    #[arg(long, value_name = "ID")]
    pub used: Vec<String>,
    /// Preview a season of the kit, as NAME.SEASON.png
    #[arg(long, value_name = "SEASON")]
    pub season: Option<String>,
    #[command(flatten)]
    pub scale: Scale,
}

impl PreviewArgs {
    pub(crate) fn options(&self) -> PreviewOptions {
        PreviewOptions {
            scale: self.scale.scale,
            grid: self.grid,
            inside: self.inside,
            set: self.set.clone(),
            used: self.used.clone(),
            season: self.season.clone(),
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct Scale {
    /// Enlarge previews N times, or less where they would pass 16,384 pixels a side
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(i32).range(1..))]
    pub scale: i32,
}
