//! How fast terrain is generated, against sampling `noise` at every voxel, and how heightmaps scale.

use adit_benches::say;
use adit_benches::timing::{median, microseconds, paired_ratio};
use adit_world::{ChunkPos, Heightmap, Terrain};
use glam::{DVec2, UVec2};
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

const SEED: u64 = 1;
const COLUMNS: i32 = 600;

/// The chunks that hold the ground in the middle of columns spread over 8 km around the spawn.
fn surface_chunks(terrain: &Terrain) -> Vec<ChunkPos> {
    let centre = ChunkPos::containing(terrain.spawn().as_ivec3());
    let columns =
        (0..COLUMNS).map(|index| (centre.x + index * 37 % 251 - 125, centre.z + index * 101 % 241 - 120));
    columns.map(|(x, z)| ChunkPos::new(x, terrain.highest_opaque(x, z)[16 + 32 * 16] >> 5, z)).collect()
}

/// Times each chunk as the first of its column, so it pays for planning the whole column.
fn compare_with_noise(name: &str, make: impl Fn() -> Terrain, keep: fn(&ChunkPos) -> bool) {
    let fbm = Fbm::<Perlin>::new(1).set_octaves(4);
    let sample_every_voxel = |pos: ChunkPos| {
        pos.cells().cells().map(|cell| fbm.get(((cell.as_dvec3() + 0.5) / 64.0).to_array())).sum::<f64>()
    };
    let terrain = make();
    let time = |pos| (microseconds(|| terrain.generate(pos)), microseconds(|| sample_every_voxel(pos)));
    let (adit, noise): (Vec<f64>, Vec<f64>) =
        surface_chunks(&make()).into_iter().filter(keep).map(time).unzip();
    let (chunks, ratio) = (adit.len(), paired_ratio(&noise, &adit));
    say!("{name:<22} {chunks:>6} {:>8.0} {:>9.0} {ratio:>5.1}x", median(&adit), median(&noise));
}

/// Rolling ground 30 m a sample, a fifth of it voids.
fn heights(side: u32) -> Vec<f32> {
    let height = |x: f32, z: f32| {
        1500.0 + 900.0 * (x / 47.0).sin() * (z / 61.0).cos() + 40.0 * (x / 3.0 + z / 5.0).sin()
    };
    let sample = |x: u32, z: u32| {
        if (x / 40 + z / 25).is_multiple_of(5) { f32::NAN } else { height(x as f32, z as f32) }
    };
    (0..side * side).map(|index| sample(index % side, index / side)).collect()
}

fn heightmap_terrain(side: u32, heights: Vec<f32>) -> Terrain {
    let map = Heightmap::new(UVec2::splat(side), heights, DVec2::ZERO, DVec2::splat(30.0));
    Terrain::heightmap(map.expect("the grid is within the limits"), SEED)
}

/// The median time to fill the voids of a heightmap, write its record and read it back.
fn heightmap_round_trip(side: u32) -> f64 {
    let round = |heights| microseconds(|| Terrain::from_bytes(&heightmap_terrain(side, heights).to_bytes()));
    median(&std::iter::repeat_n(heights(side), 5).map(round).collect::<Vec<_>>())
}

fn main() {
    say!("surface chunks         chunks  Adit us  noise us  ratio");
    compare_with_noise("natural", || Terrain::natural(SEED), |_| true);
    compare_with_noise("natural, above y = 96", || Terrain::natural(SEED), |pos| pos.y >= 3);
    compare_with_noise("heightmap", || heightmap_terrain(500, heights(500)), |_| true);

    let [usual, tenfold] = [1201, 3798].map(heightmap_round_trip);
    say!(
        "\nheightmap filled, written and read: 1201^2 in {:.0} ms, 10x the samples in {:.1}x the time",
        usual / 1e3,
        tenfold / usual
    );
}
