//! How the cost of airflow grows with the network: `cargo bench --bench airflow`.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_mesher::structure::{Fan, Laneway, LanewayNode, Lining, Scene, Structure};
use adit_sim::Airflow;
use adit_world::{Terrain, World};
use anyhow::{Result, ensure};

/// A room-and-pillar mine: a square grid of `count` laneways, with a fan at one corner and a portal at the other.
fn mine(count: usize) -> Result<Scene> {
    let side = (count as f64 / 2.0).sqrt().ceil() as usize;
    let mut random = fastrand::Rng::with_seed(1);
    let node =
        |x: usize, z: usize| LanewayNode::new([x as f64 * 20.0, -50.0, z as f64 * 20.0], 2.0, 2.0, 3.0);
    let laneways = (0..count).map(|n| {
        let (x, z) = (n / 2 % side, n / 2 / side);
        let mut laneway = Laneway::new([node(x, z), node(x + n % 2, z + 1 - n % 2)]);
        laneway.lining = Lining::None;
        laneway.resistance = Some(10f64.powf(random.f64() * 3.0 - 3.0));
        laneway.portal = Some([n == 0, n == count - 1]);
        laneway.fan = (n == 0).then_some(Fan::Pressure(2000.0));
        Structure::new(n.to_string(), laneway)
    });
    Ok(Scene::from_structures(laneways)?)
}

fn main() -> Result<()> {
    let (world, mines) = (World::new(Terrain::flat(0)), [mine(1000)?, mine(10_000)?]);
    let solve = |scene| Airflow::solve(scene, &world, Airflow::STANDARD_DENSITY);
    for scene in &mines {
        let moving = solve(scene)?.iter().filter(|(_, airway)| airway.is_ventilated()).count();
        ensure!(moving > scene.len() * 9 / 10, "air moves in only {moving} laneways");
    }
    let rounds: Vec<_> = (0..9).map(|_| [0, 1].map(|size| microseconds(|| solve(&mines[size])))).collect();
    let [small, large] = [0, 1].map(|size| rounds.iter().map(|round| round[size]).collect::<Vec<_>>());
    say!(
        "deriving and solving 1,000 branches: {:.1} ms; 10,000: {:.1} ms; {:.1}x (at most 30x)",
        median(&small) / 1e3,
        median(&large) / 1e3,
        paired_ratio(&large, &small)
    );
    Ok(())
}
