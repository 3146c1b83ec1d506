//! Meshes an array of your own, a stone ball in a glass shell, and prints it as a Wavefront OBJ file.
//!
//! ```sh
//! cargo run -p adit-mesher --example mesh_array > ball.obj
//! ```

use std::io::{BufWriter, Write};

use adit_mesher::glam::Vec3;
use adit_mesher::{BlockTable, Mesher, Pass, Volume};

const SIDE: usize = 50;
const STONE: u16 = 1;
const GLASS: u16 = 2;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let block = |index: usize| {
        let (x, y, z) = (index % SIDE, index / SIDE / SIDE, index / SIDE % SIDE);
        match Vec3::new(x as f32, y as f32, z as f32).distance(Vec3::splat(24.5)) {
            ..15.0 => STONE,
            22.0..25.0 => GLASS,
            _ => 0,
        }
    };
    let cells: Vec<u16> = (0..SIDE.pow(3)).map(block).collect();

    let table = BlockTable::default().with_group(Pass::SeeThrough, &[GLASS]);
    let mut mesher = Mesher::new();
    eprintln!("meshing with {}", mesher.backend());
    let mesh = mesher.mesh_volume(&Volume::new(&cells, [SIDE; 3])?.with_blocks(&table));
    let faces: u32 = mesh.quads().map(|(_, quad)| quad.area()).sum();
    eprintln!("{faces} faces became {} quads", mesh.quad_count());

    let triangles = mesh.triangles();
    let mut obj = BufWriter::new(std::io::stdout().lock());
    for [x, y, z] in triangles.positions {
        writeln!(obj, "v {x} {y} {z}")?;
    }
    for [a, b, c] in triangles.indices.as_chunks().0 {
        writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    Ok(obj.flush()?)
}
