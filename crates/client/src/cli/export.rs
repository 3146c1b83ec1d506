//! `adit export`.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use adit_sim::Sim;
use adit_world::CellBox;
use anyhow::{Result, bail};
use glam::{DVec3, IVec3};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::arguments;
use super::report::{Output, warn, warn_of_damage};
use crate::exchange::{Export, Exported, Only, extension};
use crate::interrupt;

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
    let mut written = write_unless_interrupted(&export, &args.file, &bar)?;
    drop(bar);

    if written.cells.is_none() && written.structures == 0 {
        let wants_voxels =
            args.only != Some(Only::Structures) && matches!(&*extension(&args.file), "glb" | "obj");
        let cause =
            if wants_voxels { "untouched terrain needs --from and --to" } else { "no structure was found" };
        written.warnings.push(format!("there was nothing to export: {cause}"));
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

/// Ctrl+C unwinds the writer from its next report of progress, so that its temporary files are deleted.
/// A second one ends the process at once.
fn write_unless_interrupted(export: &Export, file: &Path, bar: &ProgressBar) -> Result<Exported> {
    struct Interruption;

    interrupt::defer();
    let progress = |part: f64| {
        if interrupt::is_requested() {
            panic::resume_unwind(Box::new(Interruption));
        }
        bar.set_position((part * PROGRESS_STEPS as f64) as u64);
    };
    match panic::catch_unwind(AssertUnwindSafe(|| export.write(file, &progress))) {
        Ok(written) => written,
        Err(cause) if cause.is::<Interruption>() => {
            bail!("interrupted, so {} was not written", file.display())
        }
        Err(cause) => panic::resume_unwind(cause),
    }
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
