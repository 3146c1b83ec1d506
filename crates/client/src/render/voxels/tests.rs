//! What is meshed, and when it shows. None of it needs a GPU.

use std::time::Duration;

use adit_world::{CellBox, Chunk, ChunkPos, Region, Terrain, World, blocks};
use glam::{IVec2, IVec3, ivec2, ivec3};

use super::job::Outcome;
use super::plan::{Brief, Plan};
use super::schedule::Schedule;
use super::vertices::{ChunkVertices, group};
use crate::render::looks::Looks;

/// An empty world whose chunks round the origin are loaded, planned and meshed.
struct Settled {
    world: World,
    looks: Looks,
    schedule: Schedule,
}

impl Settled {
    fn new() -> Self {
        let mut world = World::new(Terrain::empty());
        let within =
            |reach: i32| CellBox::new(IVec3::splat(-32 * reach), IVec3::splat(32 * reach - 1)).chunks();
        within(4).for_each(|pos| drop(world.load(pos)));
        let looks = Looks::new(world.registry());
        let mut settled = Self { schedule: Schedule::new(&world, &looks), world, looks };
        settled.schedule.keep(&within(3).collect::<Vec<_>>(), 1);
        settled.deliveries();
        settled
    }

    /// One frame's update. Gives what shows at once.
    fn advance(&mut self) -> Vec<Outcome> {
        let changes = self.world.take_changes();
        self.schedule.advance((&self.world, &self.looks), None, &changes, |_| true)
    }

    /// Runs the background jobs until none is left.
    fn deliveries(&mut self) -> Vec<Vec<Outcome>> {
        let mut deliveries = Vec::new();
        for _ in 0..60_000 {
            deliveries.extend(std::iter::from_fn(|| self.schedule.receive()));
            self.schedule.start_jobs(false);
            if self.schedule.pending() == 0 {
                return deliveries;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("the jobs never ended");
    }

    fn fill_large_box(&mut self) {
        self.world
            .fill(&Region::cuboid(CellBox::new(IVec3::splat(-60), IVec3::splat(59))).unwrap(), blocks::STONE)
            .unwrap();
    }
}

fn quads(outcomes: &[Outcome]) -> usize {
    outcomes.iter().flat_map(|outcome| &outcome.vertices).map(|(vertices, _)| vertices.quad_count()).sum()
}

#[test]
fn an_edit_shows_in_its_own_frame_across_chunk_borders() {
    let mut scene = Settled::new();
    scene.world.set(ivec3(-1, 0, 0), blocks::STONE).unwrap();
    assert_eq!(quads(&scene.advance()), 6);
    // The first block, in the next chunk, loses the face that this one covers.
    scene.world.set(IVec3::ZERO, blocks::LAMP).unwrap();
    let outcomes = scene.advance();
    assert_eq!(quads(&outcomes), 10);
    let lit = outcomes.iter().find(|outcome| outcome.pos == ChunkPos::new(-1, -1, -1)).unwrap();
    assert!(lit.light.as_ref().unwrap().get(IVec3::splat(31)).unwrap().lamp() > 0);
    assert_eq!(scene.schedule.pending(), 0);
}

#[test]
fn a_large_edit_is_meshed_in_the_background_and_shows_whole() {
    let mut scene = Settled::new();
    scene.fill_large_box();
    assert!(scene.advance().is_empty());
    let counts: Vec<_> =
        scene.deliveries().iter().map(|outcomes| quads(outcomes)).filter(|&count| count > 0).collect();
    assert_eq!(counts, [6 * 16]);
}

#[test]
fn a_slow_job_never_replaces_a_newer_mesh() {
    let mut scene = Settled::new();
    scene.fill_large_box();
    scene.advance();
    scene.schedule.start_jobs(false);
    let dug = IVec3::splat(10);
    scene.world.set(dug, blocks::AIR).unwrap();
    assert_eq!(quads(&scene.advance()), 6);
    let late: Vec<_> =
        scene.deliveries().into_iter().flatten().filter(|outcome| outcome.vertices.is_some()).collect();
    assert!(late.len() > 30 && late.iter().all(|outcome| outcome.pos != ChunkPos::containing(dug)));
}

#[test]
fn buried_chunks_are_skipped_unless_they_are_near_or_hollowed() {
    let mut world = World::new(Terrain::flat(0));
    world.set(ivec3(130, -200, 5), blocks::AIR).unwrap();
    let columns: Vec<IVec2> = (-5..=5).flat_map(|x| (-5..=5).map(move |z| ivec2(x, z))).collect();
    let brief = Brief { columns, focus: ChunkPos::new(0, 0, 0), vertical_reach: 12, cutaway: None };
    let plan = Plan::new(&world, &brief, &Default::default());
    let layers = |x, z| {
        let mut layers: Vec<_> =
            plan.meshed.iter().filter(|pos| (pos.x, pos.z) == (x, z)).map(|pos| pos.y).collect();
        layers.sort();
        layers
    };
    assert_eq!(layers(-5, 5), [-1]);
    assert_eq!(layers(0, 0), [-1, 0, 1]);
    assert_eq!(layers(4, 0), [-8, -7, -6, -1]);
    assert_eq!(plan.meshed[0], brief.focus);
    assert!(plan.loaded.contains(&ChunkPos::new(-6, -2, 6)));
}

#[test]
fn water_stands_at_its_level_and_the_step_between_levels_is_closed() {
    let mut chunk = Chunk::uniform(blocks::STONE);
    for (x, level) in [(4, 8), (5, 4)] {
        chunk.set(ivec3(x, 31, 4), blocks::water(level));
    }
    let looks = Looks::new(&Default::default());
    let vertices = ChunkVertices::build(|offset| (offset == IVec3::ZERO).then_some(&chunk), &looks);
    let mut heights: Vec<_> = (vertices.runs.quads(group::WATER..group::PLANTS))
        .map(|quad| {
            let sixteenths = vertices.quads[quad as usize].map(|[place, _]| (place >> 12 & 1023) - 31 * 16);
            (sixteenths[0].min(sixteenths[2]), sixteenths[0].max(sixteenths[2]))
        })
        .collect();
    heights.sort();
    assert_eq!(heights, [(7, 7), (7, 14), (14, 14)]);
}
