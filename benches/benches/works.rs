//! How a tick's time grows with carts that haul, and what machines cost at rest.
//! Ticks run as in the game: on loaded chunks only.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_sim::command::{Add, Batch, Fill, SetCart, SetSeep};
use adit_sim::structure::{Pipe, Pump, Rail, Structure};
use adit_sim::{Command, Drive, Sim, TICK_SECONDS};
use adit_world::{CellBox, Terrain, World, blocks};
use glam::{DVec3, IVec3, ivec3};

/// The corners of `count` yards of 96 by 16 m.
fn yards(count: i32) -> impl Iterator<Item = (i32, IVec3)> {
    (0..count).map(|number| (number, ivec3(number % 10 * 96, 0, number / 10 * 16)))
}

fn live(count: i32, commands: Vec<Command>) -> Sim {
    let mut world = World::new(Terrain::flat(0));
    for pos in CellBox::new(IVec3::splat(-32), ivec3(991, 31, count / 10 * 16 + 47)).chunks() {
        world.load(pos).unwrap();
    }
    let mut sim = Sim::new(world);
    sim.go_live();
    sim.apply(Batch::new(commands)).unwrap();
    sim
}

/// A rail of 60 m with a cart that hauls.
fn line(number: i32, corner: IVec3) -> [Command; 2] {
    let (id, start) = (format!("rail {number}"), corner.as_dvec3());
    let cart = SetCart::new(format!("cart {number}")).on(id.clone()).at(f64::from(10 + number % 45));
    let rail = Structure::new(id, Rail::new([start, start + DVec3::X * 60.0]));
    [Add::all([rail]).into(), cart.drive(Drive::Haul).into()]
}

/// Each cart has a heap that outlasts the run.
fn hauling(count: i32) -> Sim {
    let mut commands = Vec::new();
    for (number, corner) in yards(count) {
        commands.extend(line(number, corner));
        commands.push(Fill::new(corner + ivec3(0, 0, -2), corner + ivec3(4, 1, 1), blocks::GRAVEL).into());
    }
    live(count, commands)
}

/// Carts that wait for rock, pumps that wait for water, and seeps whose sumps are full.
fn waiting(count: i32) -> Sim {
    let mut commands = Vec::new();
    for (number, corner) in yards(count) {
        commands.extend(line(number, corner));
        let mut pipe = Pipe::new([3.0, 9.0].map(|x| corner.as_dvec3() + DVec3::new(x, 0.5, 6.0)), 0.1);
        pipe.pump = Some(Pump::new(1.0));
        commands.push(Add::new(pipe).into());
        let sump = corner + ivec3(20, -1, 6);
        commands.push(Fill::new(sump, sump, blocks::WATER).into());
        commands.push(SetSeep::new(format!("seep {number}")).at(sump).into());
    }
    let mut sim = live(1000, commands);
    sim.tick();
    while sim.active() > 0 {
        sim.tick();
    }
    sim
}

fn compare_hauling() {
    let mut runs = [100, 1000].map(|count| (count, hauling(count), Vec::new()));
    for _ in 0..3600 {
        for (_, sim, times) in &mut runs {
            times.push(microseconds(|| sim.tick()));
        }
    }
    say!("carts hauling  mean tick ms  p99 ms  p99 of 1/60 s  m³ tipped in a minute");
    for (count, sim, times) in &mut runs {
        times.sort_by(f64::total_cmp);
        let (mean, p99) = (times.iter().sum::<f64>() / times.len() as f64, times[times.len() * 99 / 100]);
        let (share, tipped) = (p99 / TICK_SECONDS / 1e4, sim.tipped(CellBox::WORLD).values().sum::<u64>());
        say!("{count:>13} {:>13.2} {:>7.2} {share:>13.0}% {tipped:>22}", mean / 1e3, p99 / 1e3);
    }
}

fn compare_at_rest() {
    let mut runs = [1, 1000].map(|count| (count, waiting(count), Vec::new()));
    for _ in 0..50 {
        for (_, sim, times) in &mut runs {
            times.push(microseconds(|| (0..200).for_each(|_| sim.tick())) / 200.0);
        }
    }
    say!("\nat rest: carts, pumps and seeps, each  tick µs  against the first");
    for (count, _, times) in &runs {
        say!("{count:>37} {:>8.2} {:>17.2}x", median(times), paired_ratio(times, &runs[0].2));
    }
}

fn main() {
    compare_hauling();
    compare_at_rest();
}
