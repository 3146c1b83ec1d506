//! Meshes a chunk map of your own for a renderer with a texture array, and remeshes after an edit.
//!
//! ```sh
//! cargo run -p adit-mesher --example own_chunks > before_and_after.ppm
//! ```
//!
//! A texture array lets a merged quad repeat its texture, which an atlas cannot. `renderer.rs` stands in
//! for a GPU, with the vertex and index buffers that one takes.

mod renderer;

use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::io::{BufWriter, Write};

use adit_mesher::adit_world::CellBox;
use adit_mesher::glam::{IVec3, UVec3, ivec3};
use adit_mesher::{AxisOrder, BlockTable, Face, Mesher, Pass, Triangles, Volume, VolumeError};

use crate::renderer::{Renderer, TEXTURE_SIDE, Texture, Vertex};

const SIDE: i32 = 16;
/// A chunk keeps a copy of the cells round it, which hide and shade its faces.
const PADDED: usize = SIDE as usize + 2;

const AIR: u8 = 0;
const DIRT: u8 = 1;
const GRASS: u8 = 2;
const LEAVES: u8 = 3;

/// The layers of the texture array: soil, turf and foliage.
const COLORS: [[u8; 3]; 3] = [[150, 105, 70], [110, 175, 70], [45, 125, 60]];

fn texture_layer(block: u8, face: Face) -> u32 {
    match (block, face) {
        (GRASS, Face::PosY) => 1,
        (LEAVES, _) => 2,
        _ => 0,
    }
}

#[derive(Default)]
struct ChunkMap {
    /// Indexed `x + PADDED * (y + PADDED * z)`.
    chunks: HashMap<IVec3, Vec<u8>>,
    /// Those whose meshes are out of date.
    stale: BTreeSet<[i32; 3]>,
}

impl ChunkMap {
    /// Writes the cell in its own chunk, and in the padding of those that it touches.
    fn set(&mut self, cell: IVec3, block: u8) {
        let [first, last] = [cell - 1, cell + 1].map(|near| near.div_euclid(IVec3::splat(SIDE)));
        for chunk in cells(first, last) {
            let [x, y, z] = (cell - chunk * SIDE + 1).to_array().map(|at| at as usize);
            let ids = self.chunks.entry(chunk).or_insert_with(|| vec![AIR; PADDED.pow(3)]);
            ids[x + PADDED * (y + PADDED * z)] = block;
            self.stale.insert(chunk.to_array());
        }
    }
}

/// What is reused from one chunk to the next.
struct Remesher {
    mesher: Mesher,
    table: BlockTable,
    triangles: Triangles,
}

impl Remesher {
    /// Replaces the buffers of every stale chunk, and gives how many they were.
    fn update(&mut self, map: &mut ChunkMap, renderer: &mut Renderer) -> Result<usize, VolumeError> {
        let stale = std::mem::take(&mut map.stale);
        for chunk in stale.iter().copied().map(IVec3::from) {
            let volume = Volume::from_bytes(&map.chunks[&chunk], [PADDED; 3])?
                .with_order(AxisOrder::Xyz)
                .with_blocks(&self.table)
                .within([1; 3], [PADDED - 1; 3])?;
            let mut vertices = Vec::new();
            self.triangles.clear();
            // There is one part for each 32^3 cells, so here at most one. Its quads count from the first
            // cell inside the padding.
            if let Some((_, mesh)) = self.mesher.mesh_volume(&volume).chunks().next() {
                self.triangles.add(UVec3::ZERO, mesh.quads());
                for (number, quad) in mesh.quads().iter().enumerate() {
                    vertices.extend((4 * number..4 * number + 4).map(|corner| Vertex {
                        position: self.triangles.positions[corner],
                        uv: self.triangles.uvs[corner],
                        layer: texture_layer(quad.block() as u8, quad.face()),
                        light: (0.8 + 0.1 * quad.face().normal().dot(ivec3(-1, 2, 0)) as f32)
                            * (1.0 - 0.2 * f32::from(self.triangles.occlusion[corner])),
                    }));
                }
            }
            renderer.upload(chunk * SIDE, vertices, self.triangles.indices.clone());
        }
        Ok(stale.len())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut map = ChunkMap::default();
    for cell in cells(IVec3::ZERO, ivec3(47, 23, 47)) {
        let ground = (9.0 + 3.0 * (cell.x as f32 / 7.0).sin() + 2.0 * (cell.z as f32 / 5.0).cos()) as i32;
        if cell.y <= ground {
            map.set(cell, if cell.y == ground { GRASS } else { DIRT });
        } else if cell.distance_squared(ivec3(12, 14, 16)) < 30 {
            map.set(cell, LEAVES);
        }
    }

    let mut renderer = Renderer::new((0..COLORS.len()).map(texture).collect());
    let mut remesher = Remesher {
        mesher: Mesher::new().with_ambient_occlusion(true),
        table: BlockTable::default().with_inner_faces(Pass::CutOut, &[LEAVES.into()]),
        triangles: Triangles::default(),
    };
    eprintln!("meshed {} chunks", remesher.update(&mut map, &mut renderer)?);
    let before = renderer.draw();

    let crater = ivec3(32, 8, 36);
    for cell in cells(crater - 6, crater + 6).filter(|cell| cell.distance_squared(crater) < 36) {
        map.set(cell, AIR);
    }
    eprintln!("dug a crater, and remeshed {} chunks", remesher.update(&mut map, &mut renderer)?);
    let after = renderer.draw();

    let mut picture = BufWriter::new(std::io::stdout().lock());
    writeln!(picture, "P6 {} {} 255", renderer::WIDTH, 2 * renderer::HEIGHT)?;
    picture.write_all(before.as_flattened())?;
    picture.write_all(after.as_flattened())?;
    Ok(picture.flush()?)
}

/// One layer of the array: a speckled colour, with holes if it is foliage.
fn texture(layer: usize) -> Texture {
    std::array::from_fn(|texel| {
        let speckle = (texel * texel / TEXTURE_SIDE + texel) % 3;
        let [red, green, blue] = COLORS[layer].map(|channel| channel - 14 * speckle as u8);
        [red, green, blue, if layer == 2 && speckle == 0 { 0 } else { 255 }]
    })
}

/// From `first` to `last`, both included.
fn cells(first: IVec3, last: IVec3) -> impl Iterator<Item = IVec3> {
    CellBox::new(first, last).cells()
}
