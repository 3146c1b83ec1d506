//! `adit info`.

use std::fmt;
use std::path::PathBuf;

use adit_sim::{Event, Sim};
use adit_world::{ChunkTotals, TerrainKind};
use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;
use serde::Serialize;

use super::report::{Output, warn_of_stray_log};

/// Show a world's seed, versions, sizes and counts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  adit info site.adit --verify")]
pub(super) struct Args {
    /// The world to look at; it may be open in the game
    world: PathBuf,
    /// Read every record and name any damage; the exit status is 1 if there is some
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    terrain: &'static str,
    seed: u64,
    format_version: u32,
    generator_version: u32,
    file_bytes: u64,
    chunks: u64,
    chunk_bytes: u64,
    block_kinds: usize,
    structures: usize,
    active: u64,
    verified: bool,
    damage: Vec<String>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut sim = Sim::open_read_only(&args.world)?;
    let mut damage: Vec<_> = sim.take_events().into_iter().filter_map(describe_damage).collect();
    let (file, world) = (sim.file().context("the world has no file")?, sim.world());
    warn_of_stray_log(file);
    if args.verify {
        damage.extend(file.verify(world).iter().map(ToString::to_string));
        damage.sort();
        damage.dedup();
    }
    let ChunkTotals { count: chunks, bytes: chunk_bytes, .. } = file.chunk_totals().unwrap_or_else(|fault| {
        damage.push(fault.to_string());
        ChunkTotals::default()
    });
    let report = Report {
        terrain: match world.terrain().kind() {
            TerrainKind::Natural => "natural",
            TerrainKind::Flat => "flat",
            TerrainKind::Empty => "empty",
            _ => "heightmap",
        },
        seed: world.terrain().seed(),
        format_version: file.format_version()?,
        generator_version: world.terrain().version(),
        file_bytes: args.world.metadata()?.len(),
        chunks,
        chunk_bytes,
        block_kinds: world.registry().iter().count(),
        structures: sim.structures().len(),
        active: sim.active(),
        verified: args.verify,
        damage,
    };
    args.output.print(&report)?;
    let (path, first) = (args.world.display(), report.damage.first().filter(|_| args.verify));
    ensure!(
        first.is_none(),
        "{path} has damage in {} of its records: {}",
        report.damage.len(),
        report.damage[0]
    );
    Ok(())
}

fn describe_damage(event: Event) -> Option<String> {
    if let Event::Damaged(fault) = event { Some(fault.to_string()) } else { None }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "terrain        {}, seed {}", self.terrain, self.seed)?;
        writeln!(f, "versions       format {}, generator {}", self.format_version, self.generator_version)?;
        writeln!(f, "file           {}", HumanBytes(self.file_bytes))?;
        writeln!(f, "edited chunks  {}, in {}", self.chunks, HumanBytes(self.chunk_bytes))?;
        writeln!(f, "block kinds    {}", self.block_kinds)?;
        writeln!(f, "structures     {}", self.structures)?;
        write!(f, "still moving   {} cells and bodies", self.active)?;
        if self.verified && self.damage.is_empty() {
            write!(f, "\ndamage         none")?;
        }
        self.damage.iter().try_for_each(|fault| write!(f, "\ndamage         {fault}"))
    }
}
