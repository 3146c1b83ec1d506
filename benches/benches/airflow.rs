//! How the cost of airflow grows with the mine, and how little of it an edit pays: `cargo bench --bench airflow`.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_mesher::structure::{Fan, Laneway, LanewayNode, Lining, Scene, Structure};
use adit_sim::{Airflow, AirflowSolver};
use adit_world::glam::{IVec3, ivec3};
use adit_world::{CellBox, Region, Terrain, World, blocks};
use anyhow::{Result, ensure};

const ROUNDS: i32 = 9;
const DENSITY: f64 = Airflow::STANDARD_DENSITY;

struct Mine {
    scene: Scene,
    world: World,
}

impl Mine {
    fn new(laneways: impl Iterator<Item = Laneway>) -> Result<Self> {
        let structures = laneways.enumerate().map(|(n, laneway)| Structure::new(n.to_string(), laneway));
        let scene = Scene::from_structures(structures)?;
        let mut world = World::new(Terrain::flat(0));
        world.set_carver(scene.carver());
        Ok(Self { scene, world })
    }

    /// A square grid of `count` laneways of one length, with a fan at one corner and a portal at the other.
    fn grid(count: usize, length: f64, fan: Option<Fan>) -> Result<Self> {
        let side = (count as f64 / 2.0).sqrt().ceil() as usize;
        Self::new((0..count).map(|n| {
            let (x, z) = (n / 2 % side, n / 2 / side);
            let ends = [[x, z], [x + n % 2, z + 1 - n % 2]];
            let mut laneway = level(ends.map(|end| end.map(|place| place as f64 * length)));
            laneway.portal = Some([n == 0, n == count - 1]);
            laneway.fan = fan.clone().filter(|_| n == 0);
            laneway
        }))
    }

    /// Rooms and pillars dug by hand, of about `cells` cubic metres, between an intake and a return.
    fn dug(cells: f64) -> Result<Self> {
        // Passages 4 m square, 16 m apart, take 448 cells for each crossing.
        let crossings = (cells / 448.0).sqrt().round() as i32;
        let size = crossings * 16;
        let (far, last_passage) = (f64::from(size), f64::from(size - 14));
        let mut intake = level([[-20.0, 2.0], [0.0, 2.0]]);
        intake.portal = Some([true, false]);
        intake.fan = Some(Fan::Pressure(2000.0));
        let mut exhaust = level([[far, last_passage], [far + 20.0, last_passage]]);
        exhaust.portal = Some([false, true]);
        let mut mine = Self::new([intake, exhaust].into_iter())?;
        for place in (0..size).step_by(16) {
            mine.dig(ivec3(0, -50, place), ivec3(size - 1, -47, place + 3))?;
            mine.dig(ivec3(place, -50, 0), ivec3(place + 3, -47, size - 1))?;
        }
        Ok(mine)
    }

    fn dig(&mut self, from: IVec3, to: IVec3) -> Result<()> {
        self.world.fill(&Region::cuboid(CellBox::new(from, to))?, blocks::AIR)?;
        Ok(())
    }

    fn solve(&self) -> adit_sim::Result<Airflow> {
        Airflow::solve(&self.scene, &self.world, DENSITY)
    }
}

fn level(ends: [[f64; 2]; 2]) -> Laneway {
    let mut laneway = Laneway::new(ends.map(|[x, z]| LanewayNode::new([x, -50.0, z], 2.0, 2.0, 3.0)));
    laneway.lining = Lining::None;
    laneway
}

fn compare(name: &str, target: &str, rounds: &[[f64; 2]]) {
    let [first, second] = [0, 1].map(|side| rounds.iter().map(|round| round[side]).collect::<Vec<_>>());
    let [over, under] = [&first, &second].map(|times| median(times) / 1e3);
    say!("{name}: {over:.2} ms against {under:.2} ms; {:.3}x ({target})", paired_ratio(&first, &second));
}

fn compare_solves(name: &str, target: &str, mines: [&Mine; 2]) -> Result<()> {
    ensure!(mines[1].solve()?.top_speed() > 1.0, "{name}: no air moves");
    mines[0].solve()?;
    let rounds: Vec<_> = (0..ROUNDS).map(|_| mines.map(|mine| microseconds(|| mine.solve()))).collect();
    compare(name, target, &rounds);
    Ok(())
}

fn main() -> Result<()> {
    let fan = || Some(Fan::Pressure(2000.0));
    let mut mine = Mine::grid(100, 100.0, fan())?;
    let mut solver = AirflowSolver::new();
    solver.solve(&mine.scene, &mine.world, &[], DENSITY)?;
    let mut rounds = Vec::new();
    for depth in 0..ROUNDS {
        mine.world.set(ivec3(250, -49, 302 + depth), blocks::AIR)?;
        let (changed, mut followed) = (mine.world.take_changes(), None);
        let again =
            microseconds(|| followed = Some(solver.solve(&mine.scene, &mine.world, &changed, DENSITY)));
        ensure!(followed == Some(mine.solve()), "following a dig gives another answer");
        rounds.push([again, microseconds(|| mine.solve())]);
    }
    compare("10 km of laneways, after one dig and from nothing", "at most 0.1x", &rounds);

    let unventilated = Mine::grid(100, 100.0, None)?;
    compare_solves("the same with no fan and with one", "at most 0.01x", [&unventilated, &mine])?;
    let dug = [Mine::dug(1e6)?, Mine::dug(1e5)?];
    compare_solves("1,000,000 dug cells and 100,000", "at most 13x", dug.each_ref())?;
    let grids = [Mine::grid(10_000, 20.0, fan())?, Mine::grid(1000, 20.0, fan())?];
    compare_solves("10,000 laneways and 1,000", "at most 30x", grids.each_ref())
}
