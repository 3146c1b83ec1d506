//! `adit new`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::arguments;
use super::report::Output;
use crate::creation::Recipe;

/// Make a world, never over an existing file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit new hills.adit --seed 7
  adit new mine.adit --demo
  adit new alps.adit --heightmap alps.png --cell-size 30 --height-range 450,4810")]
pub(super) struct Args {
    /// The file to make; its name ends in .adit
    #[arg(value_parser = arguments::world_path)]
    world: PathBuf,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    world: String,
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let sim = args.recipe.create(&args.world)?;
    args.output.print(&Report { world: args.world.display().to_string(), seed: sim.world().terrain().seed() })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Made {0}. Play it with: adit {0}", self.world)
    }
}
