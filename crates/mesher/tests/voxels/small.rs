//! A case that is small enough for Miri, and reaches every `unsafe` block of the voxel mesher.

use adit_mesher::adit_world::{CellBox, Chunk, blocks};
use adit_mesher::glam::{IVec3, UVec3};
use adit_mesher::{Backend, Mesher, Neighborhood, Volume};

use crate::naive::{self, Blocks};
use crate::say_which_back_ends_are_skipped;

const SIZE: [usize; 3] = [34, 3, 5];

/// Strips that merge, single cells that do not, and an id over 255 in the last layer.
fn block(cell: IVec3) -> u16 {
    match cell.to_array() {
        _ if !CellBox::new(IVec3::ZERO, IVec3::new(33, 2, 4)).contains(cell) => blocks::AIR,
        [33, 2, 4] => 300,
        [x, 0, z] if (x / 6 + z / 3) % 2 == 0 => blocks::STONE,
        [x, 1, z] if x % 11 == z => blocks::GLASS,
        [0 | 33, _, 1 | 4] => blocks::DIRT,
        _ => blocks::AIR,
    }
}

#[test]
fn a_small_array_and_chunk_give_the_faces_of_the_naive_mesher() {
    say_which_back_ends_are_skipped();
    let wide: Vec<_> = naive::cells(IVec3::new(34, 3, 5)).map(block).collect();
    let narrow: Vec<_> = wide.iter().map(|&id| id.min(255) as u8).collect();
    let inner = CellBox::new(IVec3::X, IVec3::new(32, 2, 4));
    let mut chunk = Chunk::default();
    for cell in inner.cells() {
        chunk.set(cell - IVec3::X, block(cell));
    }
    let table = Blocks::BuiltIn.table();
    let of_array = naive::faces(inner, block, Blocks::BuiltIn, true);
    let alone = |cell| if inner.contains(cell) { block(cell) } else { blocks::AIR };
    let of_chunk = naive::faces(inner, alone, Blocks::BuiltIn, true);

    for backend in Backend::available() {
        for merging in [true, false] {
            let mut mesher =
                Mesher::new().with_backend(backend).with_ambient_occlusion(true).with_merging(merging);
            for volume in [Volume::new(&wide, SIZE), Volume::from_bytes(&narrow, SIZE)] {
                let volume = volume.unwrap().within([1, 0, 0], [33, 3, 5]).unwrap().with_blocks(&table);
                let mesh = mesher.mesh_volume(&volume);
                assert_eq!(naive::covered(mesh.chunks()), of_array, "{backend}");
                assert_eq!(mesh.triangles().indices.len(), 6 * mesh.quad_count());
            }
            let mesh = mesher.mesh_chunk(&Neighborhood::new(&chunk), &table);
            assert_eq!(naive::covered([(UVec3::X, mesh)]), of_chunk, "{backend}");
        }
    }
}
