//! `adit export`.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use adit_formats::plan::Paper;
use adit_sim::Sim;
use adit_world::CellBox;
use anyhow::{Result, bail};
use glam::IVec3;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::arguments;
use super::report::{Output, WrittenFile, warn, warn_of_damage};
use crate::exchange::{Export, ExportChoices, Exported, Only, Origin, PlanChoices};
use crate::interrupt;

const PROGRESS_STEPS: u64 = 1000;

/// Write a world, or a box of it, for another program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit export site.adit site.glb
  adit export site.adit hill.vox --from -64,-8,-64 --to 63,80,63
  adit export site.adit schedule.csv
  adit export site.adit plan.svg --level -60 --paper a4")]
pub(super) struct Args {
    /// The world to read; it may be open in the game
    world: PathBuf,
    /// The file to write: .glb or .obj (meshes), .vox or .schem (voxels), .json (structures), .csv (their schedule),
    /// .svg (a ventilation plan), .dxf (centrelines), .blueprint (blocks and structures, for another world)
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
    /// The world point at the origin of a mesh; auto is 0,0,0, or whole kilometres near a far scene
    /// [default: auto for .glb, 0,0,0 for .obj]
    #[arg(long, value_name = "X,Y,Z|auto", allow_hyphen_values = true, value_parser = origin)]
    origin: Option<Origin>,
    /// Draw only the level whose floor is at this height
    #[arg(long, value_name = "Y", allow_hyphen_values = true, value_parser = height)]
    level: Option<f64>,
    /// A plan's sheet, from a4 to a0 [default: a3]
    #[arg(long, value_name = "SIZE", value_parser = paper)]
    paper: Option<Paper>,
    /// Draw a plan at 1:N [default: the largest usual scale that fits]
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<u32>,
    /// The heading of a plan [default: the world's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Replace a file that is read-only or not Adit's own, or although there is nothing to write; never a world
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    file: WrittenFile,
    from: Option<[i32; 3]>,
    to: Option<[i32; 3]>,
    structures: usize,
    origin: Option<[f64; 3]>,
    scale: Option<u32>,
    warnings: Vec<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut sim = Sim::open_read_only(&args.world)?;
    warn_of_damage(&mut sim);
    let cells = args.from.zip(args.to).map(|(from, to)| CellBox::new(from, to));
    let plan = PlanChoices { level: args.level, paper: args.paper, scale: args.scale };
    let choices = ExportChoices { cells, only: args.only, origin: args.origin, plan, force: args.force };
    let name = || args.world.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let export = Export::new(&sim, args.title.unwrap_or_else(name), choices);

    let style = ProgressStyle::with_template("Exporting {wide_bar} {percent}%, {eta} left")?;
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    let written = write_unless_interrupted(&export, &args.file, &bar)?;
    drop(bar);

    written.warnings.iter().for_each(warn);
    args.output.print(&Report {
        file: WrittenFile::at(&args.file)?,
        from: written.cells.map(|cells| cells.min().into()),
        to: written.cells.map(|cells| cells.max().into()),
        structures: written.structures,
        origin: written.origin.map(Into::into),
        scale: written.scale,
        warnings: written.warnings,
    })
}

fn origin(text: &str) -> Result<Origin, String> {
    if text == "auto" { Ok(Origin::Near) } else { arguments::point(text).map(Origin::At) }
}

fn height(text: &str) -> Result<f64, String> {
    let height = text.parse().ok().filter(|height: &f64| height.is_finite());
    height.ok_or_else(|| "expected a height in metres, such as -60".into())
}

fn paper(text: &str) -> Result<Paper, String> {
    let paper = Paper::ALL.into_iter().find(|paper| paper.to_string().eq_ignore_ascii_case(text));
    paper.ok_or_else(|| "expected a4, a3, a2, a1 or a0".into())
}

fn scale(text: &str) -> Result<u32, String> {
    let scale = text.strip_prefix("1:").unwrap_or(text).parse().ok().filter(|&scale| scale > 0);
    scale.ok_or_else(|| "expected a whole number, such as 500 or 1:500".into())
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
        write!(f, "{}", self.file)?;
        if let (Some(from), Some(to)) = (self.from, self.to) {
            write!(f, "\ncells       {from:?} to {to:?}")?;
        }
        if self.structures > 0 {
            write!(f, "\nstructures  {}", self.structures)?;
        }
        if let Some(scale) = self.scale {
            write!(f, "\nscale       1:{scale}")?;
        }
        self.origin.iter().try_for_each(|origin| write!(f, "\norigin      {origin:?}"))
    }
}
