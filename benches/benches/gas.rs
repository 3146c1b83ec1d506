//! What gas costs a tick, and how that grows with the mine: `cargo bench --bench gas`.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_mesher::structure::{Fan, Laneway, LanewayNode, Lining};
use adit_sim::command::{Add, Release};
use adit_sim::{Gas, Sim};
use adit_world::glam::dvec3;
use adit_world::{Terrain, World};
use anyhow::{Result, ensure};

const ROUNDS: usize = 9;
/// Each round is one second of the world's time.
const TICKS: usize = 60;

/// A ladder of 100 m laneways, with a fan at one corner and a portal at the other. Gas is let out in every
/// one, by a command of its own, so that as many clouds are kept apart as can be.
fn mine(kilometres: usize, has_gas: bool) -> Result<Sim> {
    let mut sim = Sim::new(World::new(Terrain::flat(0)));
    let count = 10 * kilometres;
    for number in 0..count {
        let x = (number / 3 * 100) as f64;
        let ends = match number % 3 {
            0 => [[x, 0.0], [x, 100.0]],
            1 => [[x, 0.0], [x + 100.0, 0.0]],
            _ => [[x, 100.0], [x + 100.0, 100.0]],
        };
        let mut laneway = Laneway::new(ends.map(|[x, z]| LanewayNode::new([x, -50.0, z], 2.0, 2.0, 3.0)));
        laneway.lining = Lining::None;
        laneway.portal = Some([number == 0, number == count - 1]);
        laneway.fan = (number == 1).then_some(Fan::Flow(30.0));
        sim.apply(Add::new(laneway))?;
        if has_gas {
            let [[x0, z0], [x1, z1]] = ends;
            sim.apply(Release::new(dvec3(x0.midpoint(x1), -49.0, z0.midpoint(z1)), 1.0))?;
        }
    }
    // The first ticks lay the gas out, and look at what carving has woken.
    second(&mut sim);
    while sim.active() > 0 {
        sim.tick();
    }
    Ok(sim)
}

/// In microseconds.
fn second(sim: &mut Sim) -> f64 {
    microseconds(|| (0..TICKS).for_each(|_| sim.tick()))
}

fn main() -> Result<()> {
    let mut sims =
        [mine(1, true)?, mine(10, true)?, mine(10, false)?, Sim::new(World::new(Terrain::flat(0)))];
    let downwind = |sim: &Sim| sim.gas().ppm(dvec3(60.0, -49.0, 0.0));
    let before = downwind(&sims[1]);
    let rounds: Vec<_> = (0..ROUNDS).map(|_| sims.each_mut().map(second)).collect();
    ensure!(downwind(&sims[1]) != before && !sims[0].gas().is_empty(), "no gas moves");
    let [small, large, clear, bare] =
        [0, 1, 2, 3].map(|sim| rounds.iter().map(|round| round[sim]).collect::<Vec<_>>());
    say!(
        "a second with gas in 10 km of airways and in 1 km: {:.2} ms against {:.2} ms; {:.1}x (at most 13x)",
        median(&large) / 1e3,
        median(&small) / 1e3,
        paired_ratio(&large, &small)
    );
    say!("the 10 km against real time: {:.4}x (at most 0.1x)", median(&large) / 1e6);
    say!(
        "the 10 km with no gas, and a world with nothing in it: {:.1} µs against {:.1} µs; {:.2}x (at most 1.5x)",
        median(&clear),
        median(&bare),
        paired_ratio(&clear, &bare)
    );
    let mut seconds = None;
    let forecast = microseconds(|| seconds = sims[1].gas().reentry(Gas::LIMIT));
    say!(
        "foretelling re-entry to the 10 km, {:.0} s away: {:.0} ms",
        seconds.unwrap_or(f64::INFINITY),
        forecast / 1e3
    );
    Ok(())
}
