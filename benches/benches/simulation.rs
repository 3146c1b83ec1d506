//! How a tick's time grows with bodies, loaded chunks and floods, and how long light takes.
//! Ticks run as in the game: on loaded chunks only.

use std::collections::BTreeSet;

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_sim::command::{Blast, Fill, Sphere};
use adit_sim::{Body, Sim, TICK_SECONDS};
use adit_world::{CellBox, ChunkPos, Lighting, Terrain, World, blocks};
use glam::{DVec3, IVec3, ivec3};

const TICK_MICROSECONDS: f64 = TICK_SECONDS * 1e6;

fn loaded(terrain: Terrain, from: IVec3, to: IVec3) -> World {
    let mut world = World::new(terrain);
    CellBox::new(from, to).chunks().for_each(|pos| drop(world.load(pos)));
    world
}

fn live(world: World) -> Sim {
    let mut sim = Sim::new(world);
    sim.go_live();
    sim
}

fn bodies(sim: &Sim) -> usize {
    sim.entities().query::<&Body>().iter().len()
}

fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

/// A slab of sand, 100 m a side, dropped on natural ground.
fn falling_sand(count: i32) -> Sim {
    let mut sim = live(loaded(Terrain::natural(1), ivec3(-64, -352, -64), ivec3(63, 319, 63)));
    sim.apply(Fill::new(ivec3(-50, 250, -50), ivec3(49, 249 + count / 10_000, 49), blocks::SAND)).unwrap();
    sim
}

/// A ball of rock, blown up over natural ground.
fn flying_debris(count: i32) -> Sim {
    let mut sim = live(loaded(Terrain::natural(1), ivec3(-128, -352, -128), ivec3(127, 383, 127)));
    let (centre, radius) = (DVec3::Y * 250.0, (f64::from(count) * 0.75 / std::f64::consts::PI).cbrt());
    sim.apply(Sphere::new(centre, radius, blocks::STONE)).unwrap();
    sim.apply(Blast::new(centre, radius)).unwrap();
    sim
}

/// Ticks the sizes in turn, so that a busy machine slows them alike, from the first launch to the last landing.
fn compare_sizes(name: &str, make: fn(i32) -> Sim) {
    let mut runs = [10_000, 30_000, 100_000].map(|count| (make(count), Vec::new(), 0));
    while runs.iter().any(|(sim, ..)| sim.active() > 0) && runs[0].1.len() < 3000 {
        for (sim, times, most) in &mut runs {
            times.push((bodies(sim), microseconds(|| sim.tick())));
            *most = bodies(sim).max(*most);
        }
    }
    let all_in_flight = |tick: &usize| runs.iter().all(|(_, times, most)| times[*tick].0 == *most);
    let ticks: Vec<_> = (0..runs[0].1.len()).filter(all_in_flight).collect();
    let per_body = |run: usize| -> Vec<f64> {
        ticks.iter().map(|tick| runs[run].1[*tick]).map(|(bodies, time)| time / bodies as f64).collect()
    };
    for (index, (_, times, most)) in runs.iter().enumerate() {
        let busy: Vec<_> = times.iter().filter(|(bodies, _)| *bodies > 0).map(|(_, time)| *time).collect();
        say!(
            "{name:<8} {most:>7} {:>9.2} {:>8.1} {:>12.2}x {:>7.2} {:>12.0}%",
            median(&per_body(index)) * *most as f64 / 1e3,
            median(&per_body(index)) * 1e3,
            paired_ratio(&per_body(index), &per_body(0)),
            percentile(&busy, 0.99) / 1e3,
            percentile(&busy, 0.99) / TICK_MICROSECONDS * 100.0,
        );
    }
}

fn compare_at_rest() {
    let mut runs = [2, 25].map(|chunks| {
        let reach = ivec3(chunks, 2, chunks) * 32;
        (live(loaded(Terrain::natural(1), -reach, reach - 1)), Vec::new())
    });
    for _ in 0..50 {
        for (sim, times) in &mut runs {
            times.push(microseconds(|| (0..200).for_each(|_| sim.tick())) / 200.0);
        }
    }
    say!("\nat rest: loaded chunks  tick µs  against the first");
    for (sim, times) in &runs {
        let (chunks, ratio) = (sim.world().loaded_chunks().len(), paired_ratio(times, &runs[0].1));
        say!("{chunks:>22} {:>8.2} {ratio:>17.2}x", median(times));
    }
}

/// The sea wells up through the whole floor of a pit.
fn compare_floods() {
    let mut runs = [100, 320, 1000].map(|side| {
        let mut sim = live(loaded(Terrain::flat(0), IVec3::splat(-96), ivec3(side + 32, 31, side + 32)));
        sim.apply(Fill::new(ivec3(0, -60, 0), ivec3(side - 1, -1, side - 1), blocks::AIR)).unwrap();
        sim.apply(Fill::new(ivec3(0, -60, 0), ivec3(side - 1, -60, side - 1), blocks::SEA)).unwrap();
        (side, sim, Vec::new())
    });
    for _ in 0..600 {
        runs.iter_mut().for_each(|(_, sim, times)| times.push(microseconds(|| sim.tick())));
    }
    say!("\nflood: square metres  tick ms  p99 ms  against the first");
    for (side, _, times) in &runs {
        let (p50, p99) = (median(times) / 1e3, percentile(times, 0.99) / 1e3);
        say!("{:>20} {p50:>8.2} {p99:>7.2} {:>17.2}x", side * side, paired_ratio(times, &runs[0].2));
    }
}

fn time_light() {
    let mut world = loaded(Terrain::natural(1), ivec3(-288, -96, -288), ivec3(287, 255, 287));
    let mut lighting = Lighting::new(&world);
    let columns = CellBox::new(ivec3(-256, 0, -256), ivec3(255, 0, 255));
    let ground = |pos: ChunkPos| {
        let height = world.terrain().highest_opaque(pos.x, pos.z)[3 + 32 * 29];
        pos.origin().with_y(height) + ivec3(3, 0, 29)
    };
    let cells: Vec<_> = columns.chunks().map(ground).collect();
    let mut light = |cell: IVec3| microseconds(|| lighting.job(ChunkPos::containing(cell)).run());
    let first: Vec<_> = cells.iter().map(|cell| light(*cell)).collect();
    let again: Vec<_> = cells.iter().map(|cell| light(*cell)).collect();
    let buried: Vec<_> = cells.iter().map(|cell| light(cell.with_y(-200))).collect();
    // As in the game, the chunks round an edit have their light.
    let relight = |lighting: &mut Lighting, pos| {
        let light = lighting.job(pos).run();
        lighting.keep(pos, light);
    };
    for pos in BTreeSet::from_iter(cells.iter().flat_map(|&cell| CellBox::from(cell).grown(15).chunks())) {
        relight(&mut lighting, pos);
    }
    let mut edit = |cell: IVec3, block| {
        world.set(cell, block).unwrap();
        let changes = world.take_changes();
        microseconds(|| {
            for pos in lighting.update(&world, changes) {
                relight(&mut lighting, pos);
            }
        })
    };
    let dug: Vec<_> = cells.iter().map(|cell| edit(*cell, blocks::AIR)).collect();
    let lamp: Vec<_> = cells.iter().map(|cell| edit(*cell, blocks::LAMP)).collect();
    say!("\n{:<44} p50 µs  p99 µs", "light");
    for (name, times) in [
        ("a surface chunk, with its column heights", first),
        ("a surface chunk again", again),
        ("a buried chunk", buried),
        ("following the digging of a block", dug),
        ("following the placing of a lamp", lamp),
    ] {
        say!("{name:<44} {:>6.0} {:>7.0}", median(&times), percentile(&times, 0.99));
    }
}

fn main() {
    say!("{} threads\n", rayon::current_num_threads());
    say!("          bodies   tick ms  ns each  against 10k  p99 ms  p99 of 1/60 s");
    compare_sizes("sand", falling_sand);
    compare_sizes("debris", flying_debris);
    compare_at_rest();
    compare_floods();
    time_light();
}
