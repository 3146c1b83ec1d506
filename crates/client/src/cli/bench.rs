//! `adit bench`.

use std::collections::BTreeSet;
use std::fmt;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use adit_mesher::{Backend, BlockTable, Mesher, Neighborhood, ShapeMesher};
use adit_world::{BlockId, ChunkPos, Placement, Terrain, World, blocks};
use anyhow::{Context, Result, ensure};
use glam::IVec3;
use serde::Serialize;

use super::report::Output;
use crate::exchange::{Import, ImportChoices};
use crate::render::{Looks, Schedule, percentile};

/// The generated terrain is a square of this many chunks a side.
const TERRAIN_SIDE: i32 = 16;
/// A chunk's time is the median of this many, so that the worst is a hard chunk and not an interrupt.
const PASSES: usize = 7;

/// Measure how long this machine takes to remesh a chunk
#[derive(clap::Args)]
#[command(after_help = "Examples:
  adit bench
  ADIT_SIMD=avx2 adit bench castle.vox town.schem --json

ADIT_SIMD=avx512|avx2|portable caps the mesher's back end.")]
pub(super) struct Args {
    /// Voxel files (.vox, .schem) to use instead of generated terrain
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The seed of the generated terrain
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Report {
    backend: &'static str,
    /// Those that have faces.
    chunks: usize,
    quads: usize,
    #[serde(flatten)]
    mesher: Latency,
    edit: Latency,
}

#[derive(Serialize)]
struct Latency {
    p50_us: f64,
    p99_us: f64,
    worst_us: f64,
}

/// A chunk that has faces, and its times in each pass.
struct Sample {
    pos: ChunkPos,
    quads: usize,
    /// One of its visible blocks, which the passes break and put back in turn.
    target: (IVec3, BlockId),
    mesher: [Duration; PASSES],
    edit: [Duration; PASSES],
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut samples = Vec::new();
    if args.files.is_empty() {
        let world = World::new(Terrain::natural(args.seed));
        let chunks = surface_chunks(world.terrain());
        samples = measure(world, chunks)?;
    }
    for path in &args.files {
        let (world, chunks) = model_world(path)?;
        samples.extend(measure(world, chunks)?);
    }
    ensure!(!samples.is_empty(), "there is nothing to measure: no block has a face");
    args.output.print(&Report {
        backend: Backend::detect().name(),
        chunks: samples.len(),
        quads: samples.iter().map(|sample| sample.quads).sum(),
        mesher: Latency::over(samples.iter().map(|sample| sample.mesher)),
        edit: Latency::over(samples.iter().map(|sample| sample.edit)),
    })
}

/// The chunks that hold the surface, and those just under it, where the caves are.
fn surface_chunks(terrain: &Terrain) -> Vec<ChunkPos> {
    let column = |i| {
        let (x, z) = (i % TERRAIN_SIDE - TERRAIN_SIDE / 2, i / TERRAIN_SIDE - TERRAIN_SIDE / 2);
        let (low, high) = terrain.height_range(x, z)?;
        Some((low.div_euclid(32) - 1..=high.div_euclid(32)).map(move |y| ChunkPos::new(x, y, z)))
    };
    (0..TERRAIN_SIDE * TERRAIN_SIDE).filter_map(column).flatten().collect()
}

/// An empty world with the file's voxels in it, and the chunks that hold them.
fn model_world(path: &Path) -> Result<(World, Vec<ChunkPos>)> {
    let import = Import::read(path, &ImportChoices::default())?;
    let model = import.model().with_context(|| format!("{} holds no voxels", path.display()))?;
    let mut world = World::new(Terrain::empty());
    let pasted =
        world.paste(model, Placement::at(IVec3::ZERO)).with_context(|| path.display().to_string())?;
    let chunks = pasted.chunks().collect();
    Ok((world, chunks))
}

fn measure(mut world: World, chunks: Vec<ChunkPos>) -> Result<Vec<Sample>> {
    // An edit at a border remeshes a neighbour, which reads its own neighbours.
    let needed: BTreeSet<_> = chunks.iter().flat_map(|pos| pos.cells().grown(33).chunks()).collect();
    for pos in needed {
        world.load(pos)?;
    }
    world.take_changes();

    // A pass takes each chunk once, since repeating one would teach the processor its branches.
    let table = BlockTable::from_registry(world.registry());
    let mut mesher = Mesher::new().with_ambient_occlusion(true);
    let mut shapes = ShapeMesher::new();
    let around = |pos: ChunkPos| Neighborhood::from_fn(|offset| world.loaded(pos.offset(offset)));
    let sample = |pos: ChunkPos| {
        let quads = mesher.mesh_chunk(&around(pos), &table).quads();
        let shaped = shapes.mesh_chunk(&around(pos), world.registry());
        let cube = quads.get(quads.len() * 2 / 5).map(|quad| (quad.cell(), quad.block()));
        let (cell, block) = cube.or_else(|| shaped.first().map(|quad| (quad.cell(), quad.block())))?;
        let target = (pos.origin() + cell.as_ivec3(), block);
        Some(Sample {
            pos,
            quads: quads.len() + shaped.len(),
            target,
            mesher: Default::default(),
            edit: Default::default(),
        })
    };
    let mut samples: Vec<_> = chunks.into_iter().filter_map(sample).collect();
    for pass in 0..PASSES {
        for sample in &mut samples {
            let chunks = around(sample.pos);
            let started = Instant::now();
            black_box(mesher.mesh_chunk(&chunks, &table));
            black_box(shapes.mesh_chunk(&chunks, world.registry()));
            sample.mesher[pass] = started.elapsed();
        }
    }

    time_edits(world, &mut samples)?;
    Ok(samples)
}

/// Takes each edit through the game's own schedule, up to where that would upload.
fn time_edits(mut world: World, samples: &mut [Sample]) -> Result<()> {
    let looks = Looks::new(world.registry());
    let mut schedule = Schedule::new(&world, &looks);
    // The game shows all the chunks round the player, whether they have faces or not.
    let shown: BTreeSet<_> = samples.iter().flat_map(|sample| sample.pos.cells().grown(1).chunks()).collect();
    schedule.keep(&Vec::from_iter(shown), schedule.revision());
    for pass in 0..PASSES {
        for sample in &mut *samples {
            schedule.settle();
            let (cell, block) = sample.target;
            let started = Instant::now();
            world.set(cell, if pass % 2 == 0 { blocks::AIR } else { block })?;
            let changes = world.take_changes();
            black_box(schedule.advance((&world, &looks), None, &changes, |_| true));
            sample.edit[pass] = started.elapsed();
        }
    }
    Ok(())
}

impl Latency {
    fn over(chunks: impl Iterator<Item = [Duration; PASSES]>) -> Self {
        let mut times: Vec<_> = chunks.map(|mut passes| *passes.select_nth_unstable(PASSES / 2).1).collect();
        let [p50_us, p99_us, worst_us] =
            [50, 99, 100].map(|percent| (percentile(&mut times, percent) * 1e8).round() / 100.0);
        Self { p50_us, p99_us, worst_us }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { backend, chunks, quads, mesher, edit } = self;
        writeln!(
            f,
            "{chunks} chunks of 32^3 cells with faces, {quads} quads, back end {backend}, one thread.\n"
        )?;
        write!(f, "{:52}{:>9}{:>9}{:>9}", "microseconds", "p50", "p99", "worst")?;
        let rows = [
            ("meshing a chunk, with ambient occlusion", mesher),
            ("an edit, up to buffers: store, light, gather, mesh", edit),
        ];
        rows.iter().try_for_each(|(what, Latency { p50_us, p99_us, worst_us })| {
            write!(f, "\n{what:52}{p50_us:9.1}{p99_us:9.1}{worst_us:9.1}")
        })
    }
}
