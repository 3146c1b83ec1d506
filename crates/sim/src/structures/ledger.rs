//! What must be remembered of each structure; everything else is built from it.

use std::sync::Arc;

use adit_mesher::structure::{CableChain, Duct, DuctPath, Shape, Structure, StructureId};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub structure: Arc<Structure>,
    /// Where a cable's joints are.
    pub chain: Option<Arc<CableChain>>,
}

/// Cloning is O(1), so that any command can be rolled back.
#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub entries: imbl::OrdMap<StructureId, Entry>,
    pub unsaved_structures: imbl::OrdSet<StructureId>,
    pub unsaved_chains: imbl::OrdSet<StructureId>,
}

impl Entry {
    pub fn is(&self, other: &Self) -> bool {
        let chain = |entry: &Self| entry.chain.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.structure, &other.structure) && chain(self) == chain(other)
    }

    fn heap_bytes(&self) -> usize {
        let lists = match &self.structure.shape {
            Shape::Duct(Duct { path: DuctPath::Nodes(nodes), .. }) => size_of_val(&nodes[..]),
            Shape::Duct(duct) => size_of_val(duct.route()),
            Shape::Laneway(laneway) => size_of_val(&laneway.nodes[..]),
            Shape::Wall(wall) => size_of_val(&wall.openings[..]),
            // A joint has a position, a velocity, a support and a tension.
            Shape::Cable(cable) => cable.links as usize * 11 * size_of::<f64>(),
            _ => 0,
        };
        size_of::<Structure>() + self.structure.name.len() + lists
    }
}

/// What some structures are to be, with `None` for absent. Applying one gives the one that takes it back.
#[derive(Clone, Debug)]
pub(crate) struct StructurePatch(pub(super) Vec<(StructureId, Option<Entry>)>);

impl StructurePatch {
    /// Whether it names the same structures as `later`, and so takes that back too.
    pub fn covers(&self, later: &Self) -> bool {
        self.0.iter().map(|(id, _)| id).eq(later.0.iter().map(|(id, _)| id))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.0[..])
            + self.0.iter().flat_map(|(_, entry)| entry).map(Entry::heap_bytes).sum::<usize>()
    }
}
