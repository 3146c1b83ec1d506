//! `adit copy`.

use std::path::PathBuf;

use adit_world::{RecordChanges, WorldFile};
use anyhow::Result;

use super::arguments;
use super::report::{Output, WrittenFile, warn_of_stray_log};

/// Save a copy of a world, as a backup or to pass on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  adit copy site.adit site-monday.adit")]
pub(super) struct Args {
    /// The world to read; it may be open in the game
    world: PathBuf,
    /// The file to make, never over an existing one; its name ends in .adit
    #[arg(value_parser = arguments::world_path)]
    copy: PathBuf,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (file, world) = WorldFile::open_read_only(&args.world)?;
    warn_of_stray_log(&file);
    file.save_copy(&args.copy, &world, &RecordChanges::default())?;
    args.output.print(&WrittenFile::at(&args.copy)?)
}
