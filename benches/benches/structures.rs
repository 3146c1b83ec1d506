//! How the cost of structures grows: `cargo bench --bench structures [-- GROUP...]`.

use std::path::Path;

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_sim::Sim;
use adit_sim::command::{Add, Set, Tick, Update};
use adit_sim::structure::{
    Cable, Cylinder, Duct, KindMask, Laneway, LanewayNode, Scene, Shape, Structure, Wall,
};
use adit_world::{Terrain, World};
use anyhow::{Result, ensure};
use glam::{DVec3, dvec3, ivec3};

/// Times two cases in alternation, and prints their medians and ratio.
fn compare(
    what: &str,
    target: &str,
    rounds: usize,
    mut time: impl FnMut(usize) -> Result<f64>,
) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for case in (0..2 * rounds).map(|turn| turn % 2) {
        times[case].push(time(case)?);
    }
    let [small, large] = times.each_ref().map(|times| median(times));
    say!("{what}: {small:.2} us and {large:.2} us, {:.2}x ({target})", paired_ratio(&times[1], &times[0]));
    Ok(())
}

/// A path that winds and undulates underground, with a node every 20 m or so.
fn winding(nodes: usize) -> Vec<DVec3> {
    (0..nodes)
        .map(|i| i as f64)
        .map(|i| dvec3(i * 20.0, -50.0 + 2.0 * (i * 0.7).sin(), 6.0 * (i * 1.3).sin()))
        .collect()
}

fn laneway(path: Vec<DVec3>) -> Laneway {
    Laneway::new(path.into_iter().map(|at| LanewayNode::new(at, 2.0, 2.0, 3.0)))
}

fn flat() -> Sim {
    Sim::new(World::new(Terrain::flat(0)))
}

fn timed<T, E: Into<anyhow::Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<f64> {
    let mut result = None;
    let time = microseconds(|| result = Some(work()));
    result.transpose().map(|_| time).map_err(Into::into)
}

/// Linings are built when they are needed. This needs all of them.
fn line_all(sim: &Sim) {
    Scene::build_linings(sim.structures().iter());
}

fn rebuilding() -> Result<()> {
    let ducts = [100, 1000].map(|nodes| Structure::new("s", Duct::new(winding(nodes), 0.4)));
    compare("building a duct of 100 and 1,000 nodes", "linear is 10x", 31, |case| {
        // Both samples last as long and fill as much memory, so that being preempted and touching fresh
        // pages cost them alike.
        let repeats = [10, 1][case];
        let build = |_| Scene::from_structures([ducts[case].clone()]);
        Ok(timed(|| (0..repeats).map(build).collect::<Result<Vec<_>, _>>())? / f64::from(repeats))
    })?;
    let laneways = [100, 1000].map(|nodes| laneway(winding(nodes)));
    compare("carving and lining a laneway of 100 and 1,000 nodes", "linear is 10x", 5, |case| {
        let mut sim = flat();
        timed(|| sim.apply(Add::new(laneways[case].clone())).map(|_| line_all(&sim)))
    })
}

/// Structures of every kind in turn, on a square grid 20 m apart around the origin.
fn estate(count: usize) -> Vec<Structure> {
    let side = count.isqrt();
    let structure = |n: usize| {
        let (x, z) = (n % side, n / side);
        let at = (dvec3(x as f64, 0.0, z as f64) - dvec3(1.0, 0.0, 1.0) * (side / 2) as f64) * 20.0;
        let [start, end] = [dvec3(2.0, 3.0, 2.0), dvec3(12.0, 3.0, 2.0)].map(|offset| at + offset);
        let shape: Shape = match (x + z) % 5 {
            0 => Wall::new(start.with_y(0.0)).into(),
            1 => Cylinder::new(start, end, 0.5).into(),
            2 => Duct::new([start, end, end + DVec3::Z * 8.0], 0.5).into(),
            3 => Cable::new(start, end, 10.5).into(),
            _ => laneway(vec![start.with_y(-9.0), end.with_y(-9.0)]).into(),
        };
        Structure::new(n.to_string(), shape)
    };
    (0..count).map(structure).collect()
}

fn idling() -> Result<()> {
    compare("adding 1,000 and 10,000 structures at once", "linear is 10x", 3, |case| {
        let (mut sim, structures) = (flat(), estate([1000, 10_000][case]));
        timed(|| sim.apply(Add::all(structures)))
    })?;
    let mut sims = [flat(), flat()];
    for (sim, count) in sims.iter_mut().zip([100, 10_000]) {
        sim.apply(Add::all(estate(count)))?;
        sim.apply(Tick::new(600))?;
        ensure!(sim.active() == 0, "{} cables are still awake", sim.active());
    }
    const REPEATS: u32 = 1000;
    compare("a tick with 100 and 10,000 idle structures", "at most 3x", 31, |case| {
        Ok(microseconds(|| (0..REPEATS).for_each(|_| sims[case].tick())) / f64::from(REPEATS))
    })?;

    // The rays cross the part that both grids cover, and are timed against the structures alone.
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = |y| dvec3(random.f64() * 160.0 - 80.0, y, random.f64() * 160.0 - 80.0);
    let rays: Vec<_> = (0..REPEATS).map(|_| (point(3.2), point(2.5))).collect();
    let hits = |sim: &Sim| {
        let cast = |&(from, to): &(DVec3, DVec3)| {
            sim.structures().raycast(from, to - from, from.distance(to), KindMask::ALL)
        };
        rays.iter().filter_map(cast).count()
    };
    ensure!(hits(&sims[0]) == hits(&sims[1]) && hits(&sims[0]) > 300, "the rays meet different structures");
    compare("a ray among 100 and 10,000 structures", "at most 3x", 31, |case| {
        Ok(microseconds(|| hits(&sims[case])) / f64::from(REPEATS))
    })
}

fn moving_a_node() -> Result<()> {
    let (mut sim, mut long) = (flat(), laneway(winding(101)));
    let adding = timed(|| sim.apply(Add::all([Structure::new("s", long.clone())])).map(|_| line_all(&sim)))?;
    let all = sim.take_changes().cells.len();
    let (mut times, mut most) = (Vec::new(), 0);
    for _ in 0..31 {
        long.nodes[50].at.z += 0.25;
        times.push(timed(|| {
            sim.apply(Update::new(Structure::new("s", long.clone()))).map(|_| line_all(&sim))
        })?);
        most = most.max(sim.take_changes().cells.len());
    }
    let moving = median(&times);
    say!(
        "moving one node of a 2 km laneway: at most {most} of its {all} chunks are carved again, in {moving:.0} us, \
         {:.1}% of the time to add it",
        100.0 * moving / adding
    );
    Ok(())
}

/// Looks at the roof above `floor`, which has the rock there carved and lined.
fn look_up(sim: &Sim, floor: DVec3) -> Result<()> {
    let hit = sim.raycast(floor + DVec3::Y, DVec3::Y, 10.0, |block| block.is_solid())?;
    ensure!(hit.is_some_and(|hit| hit.id.is_some()), "there is no lining above {floor}");
    Ok(())
}

fn save_world(path: &Path, terrain: Terrain, laneways: impl Iterator<Item = Laneway>) -> Result<()> {
    let structures = laneways.enumerate().map(|(n, laneway)| Structure::new(n.to_string(), laneway));
    Sim::create(path, terrain)?.apply(Add::all(structures))?;
    Ok(())
}

/// 100 m of laneway whose points are each up to 3 cm off, along every axis.
fn noisy_laneway() -> Result<()> {
    let (folder, mut random) = (tempfile::tempdir()?, fastrand::Rng::with_seed(1));
    let files = [150, 1500].map(|points| (folder.path().join(format!("{points}.adit")), points));
    for (path, points) in &files {
        let mut noise = || DVec3::from(std::array::from_fn(|_| random.f64() * 0.06 - 0.03));
        let line =
            (0..*points).map(|i| dvec3(100.0 * f64::from(i) / f64::from(points - 1), -50.0, 0.0) + noise());
        save_world(path, Terrain::flat(0), [laneway(line.collect())].into_iter())?;
    }
    compare("opening a noisy laneway of 150 and 1,500 points", "at most 15x", 15, |case| {
        timed(|| Sim::open_read_only(&files[case].0))
    })?;
    compare("  and carving and lining all of it", "at most 15x", 9, |case| {
        timed(|| Sim::open_read_only(&files[case].0).inspect(line_all))
    })?;
    let mut sims = [Sim::open_read_only(&files[0].0)?, Sim::open_read_only(&files[1].0)?];
    sims.iter().for_each(line_all);
    let mut next = [20; 2];
    compare("breaking a block beside it, and lining it again", "at most 15x", 31, |case| {
        next[case] += 1;
        let (sim, cell) = (&mut sims[case], ivec3(next[case], -49, 3));
        timed(|| sim.apply(Set::new(cell, "air")).map(|_| line_all(sim)))
    })
}

fn junction() -> Result<()> {
    let spokes = |count: u32| {
        let centre = dvec3(0.0, -50.0, 0.0);
        let way = move |n| DVec3::X.rotate_y(std::f64::consts::TAU * f64::from(n) / f64::from(count));
        (0..count).map(move |n| Structure::new(n.to_string(), laneway(vec![centre, centre + way(n) * 50.0])))
    };
    compare("adding and lining 10 and 100 laneways at one junction", "at most 15x", 9, |case| {
        let mut sim = flat();
        timed(|| sim.apply(Add::all(spokes([10, 100][case]))).map(|_| line_all(&sim)))
    })?;
    compare("  added one by one", "at most 15x", 9, |case| {
        let mut sim = flat();
        timed(|| {
            let mut each = spokes([10, 100][case]);
            each.try_for_each(|spoke| sim.apply(Add::all([spoke])).map(drop)).map(|()| line_all(&sim))
        })
    })
}

fn colours() -> Result<()> {
    for (place, side) in [("over a floor 100 m wide", 100), ("in one chunk", 32)] {
        compare(&format!("setting 1,000 and 10,000 new colours {place}"), "at most 15x", 3, |case| {
            let (mut sim, mut colours) = (flat(), 0..[1000, 10_000][case]);
            let cell = |n: i32| ivec3(n % side, n / (side * side), n / side % side);
            timed(|| {
                colours.try_for_each(|n| sim.apply(Set::new(cell(n), format!("#{:06x}", n * 1021))).map(drop))
            })
        })?;
    }
    Ok(())
}

/// Mines of laneways 500 m long, 40 m apart, ten to a level.
fn opening() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let files = [10, 100].map(|km| (folder.path().join(format!("{km}.adit")), km));
    for (path, km) in &files {
        let drive = |n: i32| {
            let offset = ivec3(0, -40 * (n / 10), 40 * (n % 10)).as_dvec3();
            laneway(winding(26).into_iter().map(|at| at + offset).collect())
        };
        save_world(path, Terrain::natural(7), (0..2 * km).map(drive))?;
    }
    compare("opening a world with 10 and 100 km of laneways", "at most 2x", 31, |case| {
        timed(|| Sim::open(&files[case].0))
    })?;
    compare("  and looking at the roof of one", "at most 2x", 31, |case| {
        timed(|| look_up(&Sim::open(&files[case].0)?, winding(2)[0].midpoint(winding(2)[1])))
    })
}

fn main() -> Result<()> {
    type Group = fn() -> Result<()>;
    let groups: [(&str, Group); 7] = [
        ("opening", opening),
        ("noisy", noisy_laneway),
        ("junction", junction),
        ("colours", colours),
        ("rebuilding", rebuilding),
        ("moving", moving_a_node),
        ("idling", idling),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names = groups.map(|(name, _)| name);
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "the groups are {}", names.join(", "));
    for (name, group) in groups {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            group()?;
        }
    }
    Ok(())
}
