//! Finds the cells that stop or give light differently after an edit.

use glam::IVec3;

use crate::{BlockId, CellBox, CellMask, Chunk, ChunkPos, Facing, Shape, Traffic, World};

/// The most cells that are followed one by one.
const MAX_CELLS: usize = 256;
/// In a box up to this large, reading each cell is quicker than making masks of the chunk.
const MAX_READ_CELLS: u64 = 64;

/// Where an edit matters to light. Water that runs, or a brick in place of a stone, does not.
pub(super) struct Difference {
    /// Round all such cells, each in one chunk.
    pub boxes: Vec<CellBox>,
    /// The cells themselves, unless there are many.
    pub cells: Option<Vec<IVec3>>,
}

impl Difference {
    /// Each of the `changed` boxes lies in one chunk.
    pub fn between(old: &World, new: &World, changed: &[CellBox]) -> Self {
        let mut difference = Self { boxes: Vec::new(), cells: Some(Vec::new()) };
        let stops = |id: BlockId| Traffic::Light.is_stopped_by(new.registry().block(id));
        let emission = |id: BlockId| new.registry().block(id).emission();
        // Stairs that pass light still turn the corners of those that do not.
        let has_faces = |id: BlockId| Traffic::Matter.is_stopped_by_faces_of(new.registry().block(id));
        for &cells in changed {
            let pos = ChunkPos::containing(cells.min());
            let (Some(before), Some(after)) = (old.loaded(pos), new.loaded(pos)) else {
                difference.add_unread(new, cells);
                continue;
            };
            if cells.volume() <= MAX_READ_CELLS {
                for cell in cells.cells() {
                    let (before, after) = (before.get(cell), after.get(cell));
                    if stops(before) != stops(after) || emission(before) != emission(after) {
                        difference.add(cell.into(), [cell]);
                    }
                    if before != after && (has_faces(before) || has_faces(after)) {
                        difference.add_faces(old, new, cell);
                    }
                }
                continue;
            }
            let mut differing = flipped(before, after, stops);
            if [before, after].iter().any(|chunk| chunk.may_contain(|id| emission(id) > 0)) {
                for bit in [1, 2, 4, 8] {
                    differing.union_with(&flipped(before, after, |id| emission(id) & bit != 0));
                }
            }
            if let Some(bounds) = differing.bounds() {
                difference.add(bounds.moved(pos.origin()), differing.cells().map(|cell| cell + pos.origin()));
            }
            if before.may_contain(has_faces) || after.may_contain(has_faces) {
                let mut shaped = before.mask(has_faces);
                shaped.union_with(&after.mask(has_faces));
                let changed = shaped.cells().filter(|&cell| before.get(cell) != after.get(cell));
                let changed: Vec<_> = changed.take(MAX_CELLS + 1).collect();
                if changed.len() > MAX_CELLS {
                    difference.add_unread(new, cells);
                    continue;
                }
                for cell in changed {
                    difference.add_faces(old, new, cell + pos.origin());
                }
            }
        }
        difference
    }

    /// Takes all of the `changed` boxes to matter.
    pub fn everywhere(world: &World, changed: &[CellBox]) -> Self {
        let mut difference = Self { boxes: Vec::new(), cells: None };
        for &cells in changed {
            difference.add_unread(world, cells);
        }
        difference
    }

    fn add_unread(&mut self, world: &World, cells: CellBox) {
        // A shape closes faces of its neighbours, and stairs turn their neighbours' corners.
        let reach = cells.grown(if world.registry().has_shapes() { 2 } else { 0 });
        for pos in reach.chunks().filter(|pos| pos.is_in_world()) {
            if let Some(part) = reach.intersection(pos.cells()) {
                self.add(part, part.cells());
            }
        }
    }

    /// Adds both cells of each face that has opened or closed through a change of the shape in `cell`.
    fn add_faces(&mut self, old: &World, new: &World, cell: IVec3) {
        let beside = Facing::ALL.into_iter().map(|side| cell + side.step());
        let is_stairs =
            |&cell: &IVec3| new.get(cell).is_ok_and(|id| new.registry().block(id).shape() == Shape::Stairs);
        for cell in beside.filter(is_stairs).chain([cell]) {
            for (axis, step) in IVec3::AXES.into_iter().enumerate() {
                for lower in [cell, cell - step] {
                    let [before, after] =
                        [old, new].map(|world| world.is_closed_by_shape(lower, axis, Traffic::Light));
                    for side in [lower, lower + step] {
                        if before != after && CellBox::WORLD.contains(side) {
                            self.add(side.into(), [side]);
                        }
                    }
                }
            }
        }
    }

    fn add(&mut self, bounds: CellBox, cells: impl IntoIterator<Item = IVec3>) {
        self.boxes.push(bounds);
        if let Some(listed) = &mut self.cells {
            listed.extend(cells.into_iter().take(MAX_CELLS + 1));
        }
        self.cells.take_if(|listed| listed.len() > MAX_CELLS);
    }
}

/// The cells whose block passes `test` in only one of the two.
fn flipped(before: &Chunk, after: &Chunk, test: impl Fn(BlockId) -> bool) -> CellMask {
    let mut mask = before.mask(&test);
    for (row, other) in mask.rows_mut().iter_mut().zip(after.mask(&test).rows()) {
        *row ^= other;
    }
    mask
}
