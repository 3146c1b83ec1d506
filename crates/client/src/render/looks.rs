//! How each block of a registry is drawn.

use std::sync::Arc;

use adit_mesher::{BlockTable, Pass};
use adit_world::{Block, BlockId, Opacity, Registry, Shape, blocks};

use super::look::Look;

/// What meshing needs to know of a registry. Cloning is O(1).
#[derive(Clone)]
pub struct Looks {
    registry: Registry,
    table: BlockTable,
    /// Leaves are opaque in it, as they are drawn from afar, and so hide what they touch.
    coarse_table: BlockTable,
    blocks: Arc<[Look]>,
}

impl Looks {
    pub fn new(registry: &Registry) -> Self {
        let blocks = (0..registry.id_count()).map(|id| Look::of(registry.block(id as BlockId))).collect();
        let table = BlockTable::from_registry(registry);
        let leaves: Vec<_> =
            registry.iter().map(|(id, _)| id).filter(|&id| table.pass(id) == Some(Pass::CutOut)).collect();
        let coarse_table = with_shapes_as_cubes(table.clone().with_group(Pass::Opaque, &leaves), registry);
        Self { registry: registry.clone(), table, coarse_table, blocks }
    }

    /// Takes in the blocks that were registered or redefined since.
    pub(super) fn follow(&mut self, registry: &Registry) {
        if registry.id_count() != self.blocks.len() || registry.is_redefined_since(&self.registry) {
            *self = Self::new(registry);
        }
    }

    pub(super) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(super) fn table(&self) -> &BlockTable {
        &self.table
    }

    pub(super) fn coarse_table(&self) -> &BlockTable {
        &self.coarse_table
    }

    pub(super) fn is_opaque(&self, id: BlockId) -> bool {
        self.registry.block(id).is_opaque()
    }

    /// Whether two blocks that can be seen through show no faces to each other.
    pub(super) fn are_joined(&self, id: BlockId, other: BlockId) -> bool {
        let group = |id| self.registry.block(id).cull_group();
        self.table.pass(other).is_some() && group(id) == group(other)
    }

    /// An id that is not registered looks like stone.
    pub(super) fn get(&self, id: BlockId) -> Look {
        *self.blocks.get(usize::from(id)).unwrap_or(&self.blocks[usize::from(blocks::STONE)])
    }
}

/// The pass in which a shaped block is drawn.
pub(super) fn pass(block: &Block) -> Pass {
    match block.opacity() {
        Opacity::Opaque => Pass::Opaque,
        Opacity::CutOut => Pass::CutOut,
        _ => Pass::SeeThrough,
    }
}

/// Whether the far view takes it for a cube, as it does what roofs and walls are built of.
pub(super) fn is_bulky(shape: Shape) -> bool {
    use Shape::*;
    matches!(shape, Cube | Slab | Stairs | Wall | Pane | Door | Trapdoor)
}

/// `table` with the bulky shapes as cubes, for the far view.
fn with_shapes_as_cubes(table: BlockTable, registry: &Registry) -> BlockTable {
    let bulky = registry.iter().filter(|(_, block)| block.is_shaped() && is_bulky(block.shape()));
    let (clear, opaque): (Vec<_>, Vec<_>) =
        bulky.map(|(id, _)| id).partition(|&id| pass(registry.block(id)) == Pass::SeeThrough);
    table.with_group(Pass::Opaque, &opaque).with_group(Pass::SeeThrough, &clear)
}
