//! What is meshed, and when it shows. None of it needs a GPU.

use adit_mesher::Pass;
use adit_world::{CellBox, ChunkPos, Region, Terrain, World, blocks};
use glam::{IVec2, IVec3, ivec2, ivec3};

use super::job::{Job, Snapshot};
use super::packing::{PackedQuad, cut};
use super::plan::{Brief, Plan};
use super::schedule::{Renewal, Schedule};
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
        settled.schedule.settle();
        settled
    }

    /// One frame's update. Gives what shows at once.
    fn advance(&mut self) -> Vec<Renewal> {
        let changes = self.world.take_changes();
        self.schedule.advance((&self.world, &self.looks), None, &changes, |_| true)
    }

    /// Of the chunks whose vertices are among `renewals`.
    fn quads(&self, renewals: &[Renewal]) -> usize {
        meshed(renewals).filter_map(|pos| self.schedule.vertices(pos)).map(ChunkVertices::quad_count).sum()
    }

    fn fill_large_box(&mut self) {
        self.world
            .fill(&Region::cuboid(CellBox::new(IVec3::splat(-60), IVec3::splat(59))).unwrap(), blocks::STONE)
            .unwrap();
    }
}

fn meshed(renewals: &[Renewal]) -> impl Iterator<Item = ChunkPos> {
    renewals.iter().filter_map(|renewal| match renewal {
        Renewal::Vertices(pos, _) => Some(*pos),
        Renewal::Light(..) => None,
    })
}

/// Whether any of them took meshing a whole chunk.
fn any_meshed_whole(renewals: &[Renewal]) -> bool {
    renewals.iter().any(|renewal| matches!(renewal, Renewal::Vertices(_, Some(_))))
}

/// All but the caps, with their runs, and cut into the faces of single cells.
fn faces(vertices: &ChunkVertices) -> Vec<(usize, [i32; 3], PackedQuad)> {
    let mut faces = Vec::new();
    for run in 0..group::CAPS {
        for index in vertices.runs.quads(run..run + 1).map(|index| index as usize) {
            for cell in vertices.footprints[index].cells().cells() {
                let mut quad = cut(vertices.quads[index], cell.into());
                // A merged quad of water takes its clearness, and the height of its side, from its corners.
                if run == group::WATER {
                    let is_side = !matches!(quad[0][0] >> 22 & 7, 2 | 3);
                    let ignored = 3 << 25 | if is_side { 1023 << 12 } else { 0 };
                    quad = quad.map(|[word, paint]| [word & !ignored, paint]);
                }
                faces.push((run, cell.to_array(), quad));
            }
        }
    }
    faces.sort_unstable();
    faces
}

#[test]
fn an_edit_shows_in_its_own_frame_across_chunk_borders() {
    let mut scene = Settled::new();
    scene.world.set(ivec3(-1, 0, 0), blocks::STONE).unwrap();
    let renewals = scene.advance();
    assert_eq!(scene.quads(&renewals), 6);
    scene.schedule.settle();
    // The first block, in the next chunk, loses the face that this one covers.
    scene.world.set(IVec3::ZERO, blocks::LAMP).unwrap();
    let renewals = scene.advance();
    assert_eq!(scene.quads(&renewals), 10);
    assert!(!any_meshed_whole(&renewals));
    let corner = ChunkPos::new(-1, -1, -1);
    assert!(renewals.iter().any(|renewal| matches!(renewal, Renewal::Light(pos, _) if *pos == corner)));
    assert!(scene.schedule.lighting().get(corner).unwrap().get(IVec3::splat(31)).unwrap().lamp() > 0);
}

#[test]
fn a_large_edit_is_meshed_in_the_background_and_shows_whole() {
    let mut scene = Settled::new();
    scene.fill_large_box();
    assert!(scene.advance().is_empty());
    let deliveries = scene.schedule.settle();
    let counts: Vec<_> =
        deliveries.iter().map(|renewals| scene.quads(renewals)).filter(|&count| count > 0).collect();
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
    let renewals = scene.advance();
    assert_eq!(scene.quads(&renewals), 6);
    let late: Vec<_> = scene.schedule.settle().iter().flat_map(|renewals| meshed(renewals)).collect();
    assert!(late.len() > 30 && !late.contains(&ChunkPos::containing(dug)));
}

#[test]
fn patched_vertices_show_what_meshing_afresh_shows() {
    use blocks::*;
    let kinds = [
        AIR,
        AIR,
        AIR,
        AIR,
        STONE,
        GRASS,
        LAMP,
        GLASS,
        GLASS,
        LEAVES,
        PINE_LEAVES,
        TALL_GRASS,
        WATER,
        water(3),
        SEA,
    ];
    let shapes = [
        "brick_stairs[facing=east]",
        "brick_stairs[facing=north]",
        "grass_slab",
        "fence",
        "leaves_wall",
        "pane",
        "door",
        "torch",
        "log[axis=x]",
        "grass",
    ];
    let mut random = fastrand::Rng::with_seed(18);
    let mut patched = 0;
    for (ground, cutaway) in [(0, None), (2, Some(1)), (32, None)] {
        // Eight chunks meet at the origin.
        let shown = CellBox::from(IVec3::ZERO).grown(1);
        let mut world = World::new(Terrain::flat(ground));
        for pos in shown.grown(32).chunks() {
            world.load(pos).unwrap();
        }
        let kinds = [&kinds[..], &shapes.map(|name| world.resolve(name).unwrap())].concat();
        let looks = Looks::new(world.registry());
        let mut schedule = Schedule::new(&world, &looks);
        schedule.advance((&world, &looks), cutaway, &[], |_| true);
        schedule.keep(&Vec::from_iter(shown.chunks()), 1);
        for frame in 0..120 {
            schedule.settle();
            for _ in 0..random.usize(1..3) {
                let min = IVec3::from_array([0; 3].map(|_| random.i32(-5..4)));
                let size = IVec3::from_array([0; 3].map(|_| random.i32(-6..3).max(0)));
                let block = *random.choice(&kinds).unwrap();
                world.fill(&Region::cuboid(CellBox::new(min, min + size)).unwrap(), block).unwrap();
            }
            let changes = world.take_changes();
            let renewals = schedule.advance((&world, &looks), cutaway, &changes, |_| true);
            patched += usize::from(!any_meshed_whole(&renewals));

            let now = Snapshot { world: world.clone(), looks: looks.clone(), cutaway, revision: 0 };
            for pos in shown.chunks() {
                let (fresh, _) = Job { pos, mesh: true, light: None }.run(&now).vertices.unwrap();
                let kept = schedule.vertices(pos).unwrap();
                assert!(faces(kept) == faces(&fresh), "chunk {pos} in frame {frame} on ground {ground}");
                for &pass in Pass::ALL {
                    let [mut kept, mut fresh] = [kept, &fresh].map(|it| it.shapes.quads(pass).to_vec());
                    kept.sort_unstable();
                    fresh.sort_unstable();
                    assert!(kept == fresh, "shapes of {pos} in frame {frame} on ground {ground}");
                }
                for run in group::CAPS..group::END {
                    let [kept, fresh] = [kept, &fresh].map(|vertices| {
                        vertices.runs.quads(run..run + 1).map(|index| vertices.quads[index as usize]).next()
                    });
                    assert!(fresh.is_none() || kept == fresh, "cap {run} of {pos} in frame {frame}");
                }
                let ([low, high], [min, max]) = (kept.bounds, fresh.bounds);
                assert!(fresh.quad_count() == 0 || low.cmple(min).all() && high.cmpge(max).all());
            }
        }
    }
    assert!(patched > 300, "only {patched} frames were patched");
}

#[test]
fn a_chunk_that_patches_have_cut_up_is_meshed_again() {
    let mut scene = Settled::new();
    let floor = CellBox::new(ivec3(1, 5, 1), ivec3(30, 5, 30));
    scene.world.fill(&Region::cuboid(floor).unwrap(), blocks::STONE).unwrap();
    scene.advance();
    scene.schedule.settle();
    let mut most = 0;
    for cell in floor.cells().step_by(7) {
        for block in [blocks::BRICK, blocks::STONE] {
            scene.world.set(cell, block).unwrap();
            let renewals = scene.advance();
            most = most.max(scene.quads(&renewals));
        }
    }
    assert!((256..340).contains(&most), "{most}");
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
    let mut scene = Settled::new();
    let pos = ChunkPos::new(0, 0, 0);
    scene.world.fill(&Region::cuboid(pos.cells()).unwrap(), blocks::STONE).unwrap();
    for (x, level) in [(4, 8), (5, 4)] {
        scene.advance();
        scene.schedule.settle();
        scene.world.set(ivec3(x, 31, 4), blocks::water(level)).unwrap();
    }
    assert!(!any_meshed_whole(&scene.advance()));
    let meshed = ChunkVertices::build(|offset| scene.world.loaded(pos.offset(offset)), &scene.looks);
    for vertices in [&meshed, scene.schedule.vertices(pos).unwrap()] {
        let mut heights: Vec<_> = (vertices.runs.quads(group::WATER..group::PLANTS))
            .map(|quad| {
                let sixteenths =
                    vertices.quads[quad as usize].map(|[place, _]| (place >> 12 & 1023) - 31 * 16);
                (sixteenths[0].min(sixteenths[2]), sixteenths[0].max(sixteenths[2]))
            })
            .collect();
        heights.sort();
        assert_eq!(heights, [(7, 7), (7, 14), (14, 14)]);
    }
}

#[test]
fn only_the_top_of_stacked_turf_has_a_green_edge() {
    let mut world = World::new(Terrain::empty());
    let stack = CellBox::new(ivec3(4, 29, 4), ivec3(6, 32, 4));
    world.fill(&Region::cuboid(stack).unwrap(), blocks::GRASS).unwrap();
    world.set(ivec3(5, 32, 4), blocks::AIR).unwrap();
    let looks = Looks::new(world.registry());
    let now = Snapshot { world, looks: looks.clone(), cutaway: None, revision: 0 };
    let (vertices, _) =
        Job { pos: ChunkPos::new(0, 0, 0), mesh: true, light: None }.run(&now).vertices.unwrap();
    let edge = u32::from_le_bytes(looks.get(blocks::GRASS).paint(adit_assets::Side::Side));
    let edged: Vec<_> =
        faces(&vertices).into_iter().filter(|face| face.2[0][1] == edge).map(|face| face.1).collect();
    assert_eq!(edged, [[5, 31, 4]; 2]);
}
