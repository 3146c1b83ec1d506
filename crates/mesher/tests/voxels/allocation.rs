//! A warm mesher allocates nothing.

use adit_mesher::adit_world::{Chunk, Registry};
use adit_mesher::{Backend, BlockTable, Mesher, Neighborhood, Volume};

#[test]
fn a_warm_mesher_allocates_nothing() {
    // Every built-in block, in a size that cuts chunks short.
    let cells: Vec<u16> =
        (0..40 * 40 * 40u32).map(|i| (i.wrapping_mul(i) / 7 % 90).saturating_sub(45) as u16).collect();
    let table = BlockTable::from_registry(&Registry::new());
    let volume = Volume::new(&cells, [40; 3]).unwrap().with_blocks(&table);
    let chunk = Chunk::from_cells(cells.first_chunk().unwrap());
    let chunks = Neighborhood::from_fn(|_| Some(&chunk));

    for backend in Backend::available() {
        let mut mesher = Mesher::new().with_backend(backend).with_ambient_occlusion(true);
        let mut allocations = || {
            let counted = allocation_counter::measure(|| {
                mesher.mesh_volume(&volume);
                mesher.mesh_chunk(&chunks, &table);
            });
            counted.count_total
        };
        assert!(allocations() > 0, "the counter sees a cold mesher allocate");
        assert_eq!(allocations(), 0, "{backend}");
    }
}
