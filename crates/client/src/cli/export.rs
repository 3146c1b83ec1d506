//! `adit export`.

use std::fmt;
use std::path::PathBuf;

use adit_sim::Sim;
use adit_world::CellBox;
use anyhow::Result;
use glam::{DVec3, IVec3};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::arguments;
use super::report::{Output, warn, warn_of_damage};
use crate::exchange::{Export, Only};

const PROGRESS_STEPS: u64 = 1000;

/// Write a world, or a box of it, for another program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit export site.adit site.glb
  adit export site.adit hill.vox --from -64,-8,-64 --to 63,80,63
  adit export site.adit schedule.csv")]
pub(super) struct Args {
    /// The world to read; it may be open in the game
    world: PathBuf,
    /// The file to write: .glb or .obj (meshes), .vox or .schem (voxels), .json (structures), .csv (their schedule)
    file: PathBuf,
    /// One corner cell of the box [default: the box around all edits and structures]
    #[arg(long, value_name = "X,Y,Z", requires = "to", allow_hyphen_values = true, value_parser = arguments::cell)]
    from: Option<IVec3>,
    /// The opposite corner cell
    #[arg(long, value_name = "X,Y,Z", requires = "from", allow_hyphen_values = true, value_parser = arguments::cell)]
    to: Option<IVec3>,
    /// Leave everything else out of a mesh
    #[arg(long, value_enum)]
    only: Option<Only>,
    /// The world point at the origin of a .glb [default: 0,0,0, or whole kilometres near a far scene]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    origin: Option<DVec3>,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    file: String,
    bytes: u64,
    from: Option<[i32; 3]>,
    to: Option<[i32; 3]>,
    structures: usize,
    origin: Option<[f64; 3]>,
    warnings: Vec<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut sim = Sim::open_read_only(&args.world)?;
    warn_of_damage(&mut sim);
    let cells = args.from.zip(args.to).map(|(from, to)| CellBox::new(from, to));
    let export = Export::new(&sim, cells, args.only).with_origin(args.origin);

    let style = ProgressStyle::with_template("Exporting {wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut written =
        export.write(&args.file, &|part| bar.set_position((part * PROGRESS_STEPS as f64) as u64))?;
    drop(bar);

    if written.cells.is_none() && written.structures == 0 {
        written.warnings.push("there was nothing to export; untouched terrain needs --from and --to".into());
    }
    written.warnings.iter().for_each(warn);
    args.output.print(&Report {
        file: args.file.display().to_string(),
        bytes: args.file.metadata()?.len(),
        from: written.cells.map(|cells| cells.min().into()),
        to: written.cells.map(|cells| cells.max().into()),
        structures: written.structures,
        origin: written.origin.map(Into::into),
        warnings: written.warnings,
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wrote {} ({})", self.file, HumanBytes(self.bytes))?;
        if let (Some(from), Some(to)) = (self.from, self.to) {
            write!(f, "\ncells       {from:?} to {to:?}")?;
        }
        if self.structures > 0 {
            write!(f, "\nstructures  {}", self.structures)?;
        }
        self.origin.iter().try_for_each(|origin| write!(f, "\norigin      {origin:?}"))
    }
}
