//! Adit against itself: with see-through blocks, and on two threads.

use std::io::{Write, stdout};

use adit_benches::scenes::{Scene, TYPICAL};
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_mesher::{Backend, BlockTable, Mesher, Neighborhood, Volume};
use adit_world::Registry;
use anyhow::Result;
use glam::IVec3;
use rayon::ThreadPoolBuilder;
use rustc_hash::FxHashMap;

use crate::contenders::Contender;
use crate::job::{Job, Mode};
use crate::landscape::Landscape;
use crate::race::{self, Heat};

const MODES: [Mode; 2] = [Mode::Plain, Mode::Game];

/// Prints the time a quad on a scene of forest, glass and water, against that on the hills.
pub fn see_through(rounds: u32) -> Result<()> {
    for mode in MODES {
        let job = |scene| Job::new(&mut Landscape::of_scene(scene), mode).expect("the scenes have faces");
        let (forest, hills) = (job(Scene::forest()?), job(Scene::built_in("hills")?));
        let warm_up = &job(Scene::built_in("buildings")?);
        let heat = |job, table| Heat {
            job,
            warm_up,
            contenders: vec![Contender::adit(Backend::detect(), mode, table)],
        };
        let mut heats =
            [heat(&forest, BlockTable::from_registry(&Registry::new())), heat(&hills, BlockTable::default())];
        let times = race::warm(&mut heats, rounds);
        let [forest, hills] = [0, 1].map(|number| {
            let Heat { job, contenders, .. } = &mut heats[number];
            let quads = contenders[0].tally(job).quads as f64;
            times[number][0].iter().map(|time| 1000.0 * time / quads).collect::<Vec<_>>()
        });
        writeln!(
            stdout(),
            "Forest, glass and water, {}: {:.1} ns a quad, {:.2}x the {:.1} ns of hills.",
            mode.title(),
            median(&forest),
            paired_ratio(&forest, &hills),
            median(&hills),
        )?;
    }
    Ok(())
}

/// Prints how much faster two threads mesh a region than one.
pub fn two_threads(rounds: u32) -> Result<()> {
    const SIZE: [usize; 3] = [1024, 64, 512];
    let scenes = TYPICAL.into_iter().map(Scene::built_in).collect::<Result<Vec<_>>>()?;
    let tiles = (0..16 * 8).map(|tile| {
        (IVec3::new(tile % 16, 0, tile / 16), &scenes[(tile + tile / 16) as usize % scenes.len()])
    });

    let mut cells = vec![0; SIZE.iter().product()];
    let mut stored = FxHashMap::default();
    for (tile, scene) in tiles {
        for (row, ids) in scene.cells.chunks(64).enumerate() {
            let (x, y, z) = (tile.x as usize * 64, row / 64, tile.z as usize * 64 + row % 64);
            cells[x + SIZE[0] * (z + SIZE[2] * y)..][..64].copy_from_slice(ids);
        }
        stored.extend(scene.chunks().map(|(octant, chunk)| (tile * 2 + octant, chunk)));
    }
    let volume = Volume::new(&cells, SIZE)?;
    let chunks: Vec<_> =
        stored.keys().map(|at| Neighborhood::from_fn(|offset| stored.get(&(at + offset)))).collect();

    let pools =
        [ThreadPoolBuilder::new().num_threads(1).build()?, ThreadPoolBuilder::new().num_threads(2).build()?];
    for mode in MODES {
        let mesher = Mesher::new().with_ambient_occlusion(mode == Mode::Game);
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..rounds as usize {
            for pool in [round % 2, 1 - round % 2] {
                times[pool].push(pools[pool].install(|| match mode {
                    Mode::Game => microseconds(|| mesher.par_mesh_chunks(&chunks, &BlockTable::default())),
                    _ => microseconds(|| mesher.par_mesh_volume(&volume)),
                }));
            }
        }
        let [one, two] = &times;
        writeln!(
            stdout(),
            "A region of {} chunks, {}: {:.1} ms on 1 thread, {:.1} ms on 2, {:.2}x faster.",
            chunks.len(),
            mode.title(),
            median(one) / 1000.0,
            median(two) / 1000.0,
            paired_ratio(one, two),
        )?;
    }
    Ok(())
}
