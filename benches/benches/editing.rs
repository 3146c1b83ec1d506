//! What edits cost in time, memory and disk: `cargo bench --bench editing`.

use std::path::Path;

use adit_benches::say;
use adit_benches::scenes::Scene;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_sim::Sim;
use adit_sim::command::{Add, Batch, Fill, Set, Teleport, Undo, Walk};
use adit_sim::structure::{Laneway, LanewayNode};
use adit_world::{CellBox, Model, Placement, Terrain, World, WorldFile};
use anyhow::{Context, Result, ensure};
use glam::{DVec3, IVec3, ivec3};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

const ROUNDS: usize = 21;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut paths = (0..).map(|n| folder.path().join(format!("{n}.adit")));
    let mut path = || paths.next().unwrap_or_default();

    for (name, spread) in [("clustered", 40), ("scattered", 40_000)] {
        let (mut times, mut bytes) = ([vec![], vec![]], [0.0; 2]);
        for _ in 0..ROUNDS {
            for (size, count) in [1000, 10_000].into_iter().enumerate() {
                let (time, held) = committed_edits(&path(), count, spread)?;
                times[size].push(time);
                bytes[size] = held;
            }
        }
        say!(
            "{name} edits, 10,000 against 1,000: time {:.1}x, memory {:.1}x (at most 12x); {:.0} us and {:.0} bytes an edit",
            paired_ratio(&times[1], &times[0]),
            bytes[1] / bytes[0],
            median(&times[1]) / 1e4,
            bytes[1] / 1e4,
        );
    }
    failed_batches()?;
    large_fill(&path())?;
    travel(&path())?;
    for (name, most) in [("hills", 1300), ("caves", 6500)] {
        say!("a stored chunk of {name}: {} bytes (at most {most})", stored_size(&path(), name)?);
    }
    Ok(())
}

/// Microseconds for `count` single blocks, each committed, and the bytes that the sim then holds more.
fn committed_edits(path: &Path, count: usize, spread: i32) -> Result<(f64, f64)> {
    let mut sim = Sim::create(path, Terrain::flat(0))?;
    let mut random = fastrand::Rng::with_seed(1);
    let heap = stats_alloc::Region::new(HEAP);
    let mut outcome = Ok(());
    let time = microseconds(|| {
        outcome = (0..count).try_for_each(|_| {
            let at = ivec3(random.i32(-spread..spread), random.i32(-30..30), random.i32(-spread..spread));
            sim.apply(Set::new(at, "brick")).map(drop)
        });
    });
    outcome?;
    Ok((time, heap.change().bytes_allocated as f64 - heap.change().bytes_deallocated as f64))
}

/// What is rolled back must not cost more for all that was edited before it.
fn failed_batches() -> Result<()> {
    let mut runs = Vec::new();
    for length in [20.0, 2000.0] {
        let mut sim = Sim::new(World::new(Terrain::flat(0)));
        sim.apply(Add::new(Laneway::new(
            [0.0, length].map(|x| LanewayNode::new([x, -20.0, 0.0], 2.0, 2.0, 3.0)),
        )))?;
        runs.push((sim, Vec::new()));
    }
    let batch = Batch::new([Set::new(IVec3::ZERO, "brick"), Set::new(IVec3::MAX, "brick")]);
    for _ in 0..100 {
        for (sim, times) in &mut runs {
            let mut is_refused = false;
            times.push(microseconds(|| is_refused = sim.apply(batch.clone()).is_err()));
            ensure!(is_refused, "the batch did not fail");
        }
    }
    let (short, long) = (&runs[0].1, &runs[1].1);
    say!(
        "a failed batch after 2 km of laneway against 20 m: {:.2}x; {:.0} us",
        paired_ratio(long, short),
        median(long)
    );
    Ok(())
}

fn large_fill(path: &Path) -> Result<()> {
    let mut sim = Sim::create(path, Terrain::flat(0))?;
    for (name, corner) in [("on chunk borders", 0), ("off them", 7)] {
        let mut changed = 0;
        let fill = Fill::new(IVec3::splat(corner), IVec3::splat(corner + 511), "brick");
        let time = microseconds(|| changed = sim.apply(fill).map_or(0, |reply| reply.changed()));
        ensure!(changed == 1 << 27, "the fill changed {changed} cells");
        let undo = microseconds(|| sim.apply(Undo::new()));
        say!("a 512^3 fill {name}: {:.0} ms with its commit, {:.0} ms to undo", time / 1e3, undo / 1e3);
    }
    Ok(())
}

fn travel(path: &Path) -> Result<()> {
    let mut sim = Sim::create(path, Terrain::natural(1))?;
    sim.apply(Teleport::new(DVec3::Y * 400.0).flying(true))?;
    for _ in 0..100 {
        let over = sim.player().position();
        let ground =
            sim.raycast(over, DVec3::NEG_Y, 1000.0, adit_world::Block::is_solid)?.context("no ground")?;
        sim.apply(Teleport::new(over - DVec3::Y * ground.distance).flying(false))?;
        sim.apply(Walk::new(DVec3::X, 300))?;
        sim.apply(Teleport::new(over + DVec3::X * 50.0))?;
    }
    let chunks = sim.file().context("no file")?.chunk_totals()?.count;
    say!("chunks written by {:.0} m of travel: {chunks} (at most 0)", sim.player().position().x);
    Ok(())
}

/// The mean bytes of the scene's eight chunk records.
fn stored_size(path: &Path, scene: &str) -> Result<u64> {
    let mut model = Model::new();
    model.set_frame(CellBox::new(IVec3::ZERO, IVec3::splat(63)));
    Scene::built_in(scene)?.chunks().try_for_each(|(pos, chunk)| model.set_chunk(pos.into(), chunk))?;
    let (mut file, mut world) = WorldFile::create(path, Terrain::empty())?;
    world.paste(&model, Placement::at(IVec3::ZERO))?;
    file.save(&mut world)?;
    let chunks = file.chunk_totals()?;
    Ok(chunks.bytes / chunks.count)
}
