//! The steps before and after meshing, and other layouts of an array, against meshing the same cells.

use std::hint::black_box;
use std::io::{Write, stdout};

use adit_benches::timing::{paired_ratio, thread_microseconds};
use adit_mesher::{AxisOrder, ChunkMesh, Mesher, Triangles, Volume};
use adit_world::{BlockId, CHUNK_VOLUME, Chunk};
use anyhow::Result;
use bytemuck::fill_zeroes;

use crate::job::{Job, Mode, Sample};
use crate::race::shuffled;

const SIDE: usize = 34;

#[derive(Clone, Copy)]
enum Step {
    Mesh,
    FromCells,
    Triangles,
    ReusedTriangles,
    Memset,
    Bytes,
    Xyz,
    Zyx,
}

const STEPS: [(Step, &str); 8] = [
    (Step::Mesh, "meshing"),
    (Step::FromCells, "`Chunk::from_cells`"),
    (Step::Triangles, "`triangles()`"),
    (Step::ReusedTriangles, "`Triangles::add`"),
    (Step::Memset, "`memset` of as many bytes"),
    (Step::Bytes, "u8 ids"),
    (Step::Xyz, "x, y, z order"),
    (Step::Zyx, "z, y, x order"),
];

/// A padded chunk in the form that each step takes.
struct Forms<'a> {
    padded: &'a [BlockId],
    inner: Box<[BlockId; CHUNK_VOLUME]>,
    mesh: ChunkMesh,
    bytes: Vec<u8>,
    xyz: Vec<BlockId>,
    zyx: Vec<BlockId>,
}

/// Prints a line for each job of padded 34^3 arrays.
pub fn print(jobs: &[Job], rounds: u32) -> Result<()> {
    let mut out = stdout().lock();
    let jobs: Vec<_> = jobs.iter().filter(|job| job.mode == Mode::Padded34).collect();
    if jobs.is_empty() {
        return Ok(());
    }
    writeln!(out, "Time against that of meshing the same padded 34^3 arrays.\n")?;
    let titles: String = STEPS[1..].iter().map(|(_, title)| format!(" {title} |")).collect();
    writeln!(out, "| voxels       |{titles}\n|--------------|{}", "--:|".repeat(STEPS.len() - 1))?;
    for job in jobs {
        let times = race(&job.samples, rounds);
        write!(out, "| {:12} |", job.name)?;
        for ((_, title), own) in STEPS.iter().zip(&times).skip(1) {
            write!(out, " {:1$.2} |", paired_ratio(own, &times[0]), title.len())?;
        }
        writeln!(out)?;
    }
    Ok(writeln!(out)?)
}

/// Microseconds as `[step][round]`.
fn race(samples: &[Sample], rounds: u32) -> Vec<Vec<f64>> {
    let (mut mesher, mut triangles) = (Mesher::new(), Triangles::default());
    let forms: Vec<_> = samples.iter().map(|sample| Forms::new(&sample.padded.cells, &mut mesher)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut times = vec![Vec::new(); STEPS.len()];
    for _ in 0..rounds {
        for step in shuffled(&mut random, STEPS.len()) {
            let each = forms.iter().map(|forms| forms.time(STEPS[step].0, &mut mesher, &mut triangles));
            times[step].push(each.sum());
        }
    }
    times
}

impl<'a> Forms<'a> {
    fn new(padded: &'a [BlockId], mesher: &mut Mesher) -> Self {
        let cell = |x: usize, y: usize, z: usize| padded[x + SIDE * (z + SIDE * y)];
        let digits = (0..padded.len()).map(|i| [i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE]);
        let mesh = mesher.mesh_volume(&inner(Volume::new(padded, [SIDE; 3])));
        Self {
            padded,
            inner: Box::new(std::array::from_fn(|i| cell(1 + i % 32, 1 + i / 1024, 1 + i / 32 % 32))),
            mesh: mesh.chunks().next().expect("a sample has faces").1.clone(),
            bytes: padded.iter().map(|&id| if id > 255 { (1 + id % 255) as u8 } else { id as u8 }).collect(),
            xyz: digits.clone().map(|[x, y, z]| cell(x, y, z)).collect(),
            zyx: digits.map(|[z, y, x]| cell(x, y, z)).collect(),
        }
    }

    /// Reads the step's input, and then times the step.
    fn time(&self, step: Step, mesher: &mut Mesher, triangles: &mut Triangles) -> f64 {
        let mut mesh = |volume: Volume| thread_microseconds(|| mesher.mesh_volume(&volume).quad_count());
        let array = |cells| inner(Volume::new(cached(cells), [SIDE; 3]));
        match step {
            Step::Mesh => mesh(array(self.padded)),
            Step::Bytes => mesh(inner(Volume::from_bytes(cached(&self.bytes), [SIDE; 3]))),
            Step::Xyz => mesh(array(&self.xyz).with_order(AxisOrder::Xyz)),
            Step::Zyx => mesh(array(&self.zyx).with_order(AxisOrder::Zyx)),
            Step::FromCells => {
                cached(&*self.inner);
                thread_microseconds(|| Chunk::from_cells(&self.inner))
            }
            Step::Triangles => {
                cached(self.mesh.quads());
                thread_microseconds(|| self.mesh.triangles())
            }
            Step::ReusedTriangles => {
                let quads = cached(self.mesh.quads());
                triangles.clear();
                thread_microseconds(|| triangles.add(glam::UVec3::ZERO, quads))
            }
            Step::Memset => {
                triangles.clear();
                triangles.add(glam::UVec3::ZERO, self.mesh.quads());
                thread_microseconds(|| {
                    fill_zeroes(&mut triangles.positions);
                    fill_zeroes(&mut triangles.normals);
                    fill_zeroes(&mut triangles.uvs);
                    fill_zeroes(&mut triangles.blocks);
                    fill_zeroes(&mut triangles.occlusion);
                    fill_zeroes(&mut triangles.indices);
                })
            }
        }
    }
}

fn inner<'a>(volume: Result<Volume<'a>, adit_mesher::VolumeError>) -> Volume<'a> {
    volume.and_then(|all| all.within([1; 3], [SIDE - 1; 3])).expect("a sample is a cube of that side")
}

fn cached<T: bytemuck::NoUninit>(values: &[T]) -> &[T] {
    black_box(bytemuck::cast_slice::<T, u8>(values).iter().fold(0, |all, byte| all | byte));
    values
}
